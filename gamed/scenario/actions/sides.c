/* The actions on sides: gold, recruits, villages, sight and turns. */
#include "gamed/scenario/actions/action.h"
#include "gamed/scenario/ai/config.h"
#include "proto/base/atom.h"
#include "proto/rules/vision.h"

ACTION(gold)
{
    if (!wml_has(action->cfg, "amount"))
        return action_fail(action, "[gold] needs amount=");
    struct side_vec sides = action_sides(action);
    vec_each (side, &sides)
        (*side)->gold =
            int_saturate((int64_t)(*side)->gold + wml_get_int(action->cfg, "amount", 0));
    vec_free(&sides);
    return true;
}

ACTION(change_recruits)
{
    char verb = wml_tag(action->raw)[0];
    const char *types = wml_get(action->cfg, verb == 's' ? "recruit" : "type");
    struct side_vec sides = action_sides(action);
    vec_each (side, &sides) {
        const char *kept = verb == 's' || (verb == 'd' && !*types) ? "" : (*side)->recruit;
        (*side)->recruit = (verb == 'd' ? atom_list_remove : atom_list_add)(kept, types);
    }
    vec_free(&sides);
    return true;
}

static void cover_map(struct board *board, int side, unsigned bits)
{
    for (size_t cell = 0; cell < map_cells(&board->map); cell++)
        board_side(board, side)->sight[cell] &= ~bits;
    board->revision.sight++;
}

static void change_ai(const struct action *action, struct side *side)
{
    struct wml *owner = substitute(action->game, action->raw, true);
    bool replaces = false;
    wml_each (ai, owner, "ai")
        replaces |= wml_has(ai, "ai_algorithm");
    (replaces ? ai_config_replace : ai_config_append)(action->game, side, owner);
    wml_free(owner);
}

static bool switch_ai(const struct action *action, const struct side_vec *sides)
{
    const char *name = wml_get(action->cfg, "switch_ai");
    if (!*name)
        return true;
    struct wml *file = content_load_file(action->game->content, name, "", action->err);
    if (!file)
        return error_wrap(action->err, "[modify_side] switch_ai=");
    vec_each (side, sides)
        ai_config_replace(action->game, *side, file);
    wml_free(file);
    return true;
}

ACTION(modify_side)
{
    struct wml *filter = wml_new("filter");
    wml_copy_attrs(filter, action->cfg, "side");
    struct side_vec sides = { 0 };
    sides_find(action->board,
               wml_child(action->cfg, "filter_side") ? wml_child(action->cfg, "filter_side")
                                                     : filter,
               &sides);
    bool done = switch_ai(action, &sides);
    vec_each (side, &sides) {
        side_read(action->board, *side, action->cfg);
        if (wml_child(action->cfg, "ai"))
            change_ai(action, *side);
        cover_map(action->board, (*side)->number,
                  (wml_get_bool(action->cfg, "reset_maps", false) ? SIGHT_EXPLORED : 0) |
                      (wml_get_bool(action->cfg, "reset_view", false) ? SIGHT_IN_VIEW : 0));
        vision_read(action->board, (*side)->number, SIGHT_EXPLORED,
                    wml_get(action->cfg, "shroud_data"));
    }
    vec_free(&sides);
    wml_free(filter);
    return done;
}

ACTION(capture_village)
{
    struct side_vec sides = action_sides(action);
    bool named = *wml_get(action->cfg, "side") || wml_child(action->cfg, "filter_side");
    struct hex_vec hexes = { 0 };
    hexes_find(action->board, action->raw, false, &hexes);
    int side = named && sides.count ? sides.items[0]->number : 0;
    if (side && !game_side_stands(action->board, sides.items[0]))
        hexes.count = 0;
    vec_each (hex, &hexes) {
        if (wml_get_bool(action->cfg, "fire_event", false))
            game_capture_village(action->game, *hex, side, true);
        else
            board_set_village_owner(action->board, *hex, side);
    }
    vec_free(&hexes);
    vec_free(&sides);
    return true;
}

ACTION(change_sight)
{
    const char *tag = wml_tag(action->raw);
    bool is_fog = string_ends_with(tag, "fog"),
         reveals = list_contains("remove_shroud,lift_fog", tag);
    unsigned bits = !is_fog                                                     ? SIGHT_EXPLORED
                    : !reveals || wml_get_bool(action->cfg, "multiturn", false) ? SIGHT_FOG_LIFTED
                                                                                : SIGHT_IN_VIEW;
    struct side_vec sides = action_sides(action);
    struct hex_vec hexes = { 0 };
    hexes_find(action->board, action->raw, true, &hexes);
    vec_each (side, &sides) {
        vec_each (hex, &hexes)
            vision_mark(action->board, (*side)->number, *hex, bits, reveals);
        if (wml_get_bool(action->cfg, "reset_view", false))
            vision_refog(action->board, (*side)->number);
    }
    vec_free(&hexes);
    vec_free(&sides);
    return true;
}

ACTION(redraw)
{
    bool named = *wml_get(action->cfg, "side") || wml_child(action->cfg, "filter_side");
    struct side_vec sides = action_sides(action);
    if (named || wml_get_bool(action->cfg, "clear_shroud", false))
        vec_each (side, &sides)
            game_update_sight(action->game, (*side)->number, false);
    vec_free(&sides);
    return true;
}

ACTION(modify_turns)
{
    struct board *board = action->board;
    int limit = wml_has(action->cfg, "add")
                    ? int_saturate((int64_t)board->turn_limit + wml_get_int(action->cfg, "add", 0))
                    : wml_get_int(action->cfg, "value", board->turn_limit);
    board->turn_limit = int_max(-1, limit);
    int turn = wml_get_int(action->cfg, "current", board->turn);
    if (turn == board->turn)
        return true;
    if (turn < 1 || (board->turn_limit >= 0 && turn > board->turn_limit))
        return action_fail(action, "[modify_turns]: there is no turn %d", turn);
    board_set_turn(board, turn);
    return action_set_number(action, "turn_number", turn);
}

const struct action_row side_actions[] = {
    ROW(gold),
    { "allow_recruit", run_change_recruits },
    { "disallow_recruit", run_change_recruits },
    { "set_recruit", run_change_recruits },
    ROW(modify_side),
    ROW(capture_village),
    { "remove_shroud", run_change_sight },
    { "place_shroud", run_change_sight },
    { "lift_fog", run_change_sight },
    { "reset_fog", run_change_sight },
    ROW(redraw),
    ROW(modify_turns),
    { 0 },
};
