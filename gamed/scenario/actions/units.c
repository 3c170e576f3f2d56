/* The actions that make, move and change units. */
#include "gamed/scenario/actions/action.h"
#include "proto/base/atom.h"
#include "proto/rules/modification.h"
#include "proto/rules/path.h"
#include "proto/rules/recruit.h"

ACTION(unit)
{
    const char *path = wml_get(action->cfg, "to_variable");
    if (!*path)
        return game_spawn(action->game, wml_get_int(action->cfg, "side", 1), action->cfg, true,
                          action->err)
            .value;
    struct unit *unit = unit_new(action->board, action->cfg, game_dice(action->game), action->err);
    if (!unit)
        return false;
    struct wml *list = wml_new("units"), *stored = wml_add(list, "unit");
    unit_write(unit, stored);
    wml_copy_attrs(stored, action->cfg, "x,y");
    variable_write_array(variables_for(action->game, path), path, ARRAY_REPLACE, list);
    wml_free(list);
    unit_free(unit);
    return true;
}

/* Takes over the unit. It replaces any earlier self of it. */
static bool put_back(const struct action *action, struct unit *unit, struct hex hex)
{
    struct board *board = action->board;
    if (!board_side(board, unit->side)) {
        int side = unit->side;
        unit_free(unit);
        return action_fail(action, "there is no side %d for this unit", side);
    }
    game_welcome(action->game, unit);
    if (map_contains(&board->map, hex))
        board_place(board, unit, hex);
    else
        board_place_on_recall(board, unit);
    return true;
}

static struct hex target_of(const struct action *action, const struct wml *fallback)
{
    const struct wml *cfg = action->cfg;
    if (*wml_get(cfg, "location_id"))
        return map_location(&action->board->map, wml_get(cfg, "location_id"));
    return hex_read(wml_has(cfg, "x") ? cfg : fallback);
}

ACTION(unstore_unit)
{
    const char *path = wml_get(action->cfg, "variable");
    const struct wml *stored = variable_element(variables_for(action->game, path), path);
    if (!*wml_get(stored, "type"))
        return action_fail(action, "[unstore_unit]: '%s' holds no unit", path);
    struct hex hex = target_of(action, stored);
    struct unit *unit = unit_new(action->board, stored, game_dice(action->game), action->err);
    if (!unit)
        return false;
    if (wml_get_bool(action->cfg, "find_vacant", false))
        hex = board_vacant_hex(action->board, hex, VACANT_ANY,
                               wml_get_bool(action->cfg, "check_passability", true) ? unit : NULL,
                               ALL_SEEING);
    if (!put_back(action, unit, hex))
        return false;
    if (wml_get_bool(action->cfg, "advance", true))
        game_advance_unit(action->game, unit->id, wml_get_bool(action->cfg, "fire_event", false),
                          wml_get_bool(action->cfg, "animate", true));
    return true;
}

static void merge_changes(struct wml *stored, const struct wml *changes)
{
    struct wml *merged = wml_new("changes");
    wml_copy_attrs(merged, changes, NULL);
    wml_unset(merged, "type");
    wml_each_child (child, changes)
        if (!list_contains("filter,object,trait,advancement,effect,set_variable,clear_variable",
                           wml_tag(child)))
            wml_add_copy(merged, NULL, child);
    wml_merge(stored, merged);
    wml_free(merged);
}

/* [set_variable] inside [modify_unit] works on the unit's own variables. */
static void change_variables(const struct action *action, struct unit *unit, const struct wml *tag)
{
    struct wml *outer = action->game->scenario->variables;
    struct error err;
    action->game->scenario->variables = unit->variables;
    bool done = action_run_built_in(action->game, action_find(wml_tag(tag)), tag, &err);
    action->game->scenario->variables = outer;
    if (!done)
        game_report(action->game, &err);
}

/* type= works as an advancement to that type, with its events and its choice. */
static void prepare_to_become(struct board *board, struct unit *unit, const char *id)
{
    const struct unit_type *type = unit_type_find(board->rules, id);
    unit->advances_to = type ? type->id : unit->advances_to;
    unit->experience = unit->max_experience;
    if (type && !hex_is_somewhere(unit->hex))
        unit_advance(board, unit, (struct advancement){ type });
}

static bool modify_one(const struct action *action, struct unit *old)
{
    struct board *board = action->board;
    binding_push(action->game, (struct binding){ "this_unit", old });
    struct wml *changes = substitute(action->game, action->raw, true), *stored = wml_new("unit");
    binding_pop(action->game);
    unit_write(old, stored);
    merge_changes(stored, changes);
    struct unit *unit = unit_new(board, stored, NULL, action->err);
    struct hex hex = hex_read(stored);
    wml_free(stored);
    if (unit) {
        unit->hex = old->hex;
        wml_each_child (child, changes) {
            if (list_contains("object,trait,advancement", wml_tag(child)))
                unit_add_modification(board, unit, wml_tag(child), child, true);
            else if (wml_is(child, "effect"))
                unit_apply_effect(board, unit, wml_get(child, "apply_to"), child);
            else if (list_contains("set_variable,clear_variable", wml_tag(child)))
                change_variables(action, unit, child);
        }
        if (wml_has(changes, "type"))
            prepare_to_become(board, unit, wml_get(changes, "type"));
        unit_free(board_extract(board, old));
    }
    wml_free(changes);
    if (!unit || !put_back(action, unit, hex))
        return false;
    game_advance_unit(action->game, unit->id, true, true);
    return true;
}

/* Runs `change` on each unit that matches and is still there when its turn comes. */
static bool for_each_unit(const struct action *action, const struct wml *filter, unsigned scope,
                          bool (*change)(const struct action *action, struct unit *unit))
{
    struct id_vec ids = action_units(action, filter, scope);
    bool done = true;
    vec_each (id, &ids) {
        struct unit *unit = board_find_unit(action->board, *id);
        done = done && (!unit || change(action, unit));
    }
    vec_free(&ids);
    return done;
}

ACTION(modify_unit)
{
    if (!wml_child(action->raw, "filter"))
        return action_fail(action, "[modify_unit] needs a [filter]");
    return for_each_unit(action, wml_child(action->raw, "filter"), UNITS_ON_MAP | UNITS_ON_RECALL,
                         modify_one);
}

static bool change_one(const struct action *action, struct unit *unit)
{
    const struct wml *cfg = action->cfg;
    const char *tag = wml_tag(cfg);
    if (string_ends_with(tag, "petrify")) {
        unit_set_status(unit, "petrified", *tag == 'p');
    } else if (string_ends_with(tag, "hide_unit")) {
        unit->hidden = *tag == 'h';
    } else if (string_ends_with(tag, "extra_recruit")) {
        unit->extra_recruit = (*tag == 'd' ? atom_list_remove : atom_list_add)(
            *tag == 's' ? "" : unit->extra_recruit, wml_get(cfg, "extra_recruit"));
    } else if (string_ends_with(tag, "unit_overlay")) {
        struct wml *object = wml_new("object"), *effect = wml_add(object, "effect");
        wml_set(effect, "apply_to", "overlay");
        wml_set(effect, *tag == 'r' ? "remove" : "add", wml_get(cfg, "image"));
        unit_add_modification(action->board, unit, "object", object, true);
        wml_free(object);
    } else {
        bool is_trait = string_equal(tag, "remove_trait");
        struct wml *wanted = wml_new("filter");
        wml_set(wanted, "id", wml_get(cfg, is_trait ? "trait_id" : "object_id"));
        unit_remove_modifications(action->board, unit, is_trait ? "trait" : "object", wanted);
        wml_free(wanted);
    }
    return true;
}

ACTION(change_units)
{
    const struct wml *filter = wml_child(action->cfg, "filter");
    return for_each_unit(action, filter ? filter : action->raw, UNITS_ON_MAP | UNITS_ON_RECALL,
                         change_one);
}

static bool transform_one(const struct action *action, struct unit *unit)
{
    struct slice first = { "" };
    list_next(&(const char *){ unit->advances_to }, ',', &first);
    bool is_named = wml_has(action->cfg, "transform_to");
    const char *id = is_named ? wml_get(action->cfg, "transform_to") : atom_of_slice(first);
    const struct unit_type *type = unit_type_find(action->game->rules, id);
    if (type)
        unit_transform(action->board, unit, type);
    unit->hitpoints = int_min(unit->hitpoints, unit->max_hitpoints);
    return type || (!*id && !is_named) || action_fail(action, "there is no unit type '%s'", id);
}

ACTION(transform_unit)
{
    return for_each_unit(action, action->raw, UNITS_ON_MAP, transform_one);
}

static bool send_to_recall(const struct action *action, struct unit *unit)
{
    if (wml_get_bool(action->cfg, "heal", false)) {
        unit->hitpoints = unit->max_hitpoints;
        unit->moves = unit->max_moves;
        unit->attacks_left = unit->max_attacks;
        unit->status &= ~(unsigned)(STATUS_POISONED | STATUS_SLOWED);
    }
    return put_back(action, board_extract(action->board, unit), HEX_NOWHERE);
}

ACTION(put_to_recall_list)
{
    return for_each_unit(action, action->raw, UNITS_ON_MAP, send_to_recall);
}

static void relocate(const struct action *action, struct unit *unit, struct hex hex)
{
    if (!hex_equal(hex, unit->hex))
        hex = board_vacant_hex(action->board, hex, VACANT_ANY,
                               wml_get_bool(action->cfg, "check_passability", true) ? unit : NULL,
                               ALL_SEEING);
    if (hex_is_somewhere(hex) && !hex_equal(hex, unit->hex)) {
        unit->facing = hex_direction_to(unit->hex, hex);
        board_move(action->board, unit, hex);
    }
}

ACTION(teleport)
{
    const struct wml *filter = wml_child(action->cfg, "filter");
    const struct event *event = action->game->scenario->event;
    struct unit *unit = filter  ? action_first_unit(action, filter)
                        : event ? board_unit_at(action->board, event->first.hex)
                                : NULL;
    if (!unit)
        return true;
    relocate(action, unit, target_of(action, NULL));
    if (wml_get_bool(action->cfg, "clear_shroud", true))
        game_unit_looks(action->game, unit, unit->hex);
    game_capture_village(action->game, unit->hex, unit->side, true);
    return true;
}

static void show_walk(const struct action *action, const struct unit *unit, struct hex from)
{
    enum { LONGEST = 1000 };
    struct unit walker = *unit;
    walker.hex = from;
    struct route route = route_find(
        action->game->scratch, action->board,
        &(struct path_query){ &walker, ALL_SEEING, .ignore_units = true }, unit->hex, LONGEST);
    struct wml *cue = wml_new("moved");
    wml_set_int(cue, "unit", unit->id.value);
    hex_write_path(route.count ? route.items : (struct hex[]){ from, unit->hex },
                   route.count ? route.count : 2, cue);
    game_cue(action->game, cue);
}

static bool move_one(const struct action *action, struct unit *unit)
{
    struct arena *scratch = action->game->scratch;
    struct string_list xs = string_split(scratch, wml_get(action->cfg, "to_x"), ',', 0),
                       ys = string_split(scratch, wml_get(action->cfg, "to_y"), ',', 0);
    struct hex from = unit->hex, to = from;
    list_each (name, wml_get(action->cfg, "to_location"))
        to = map_location(&action->board->map, atom_of_slice(name));
    list_each (leg, wml_get(action->cfg, "dir")) { /* "sw", or "sw:3" for three steps */
        const char *colon = memrchr(leg.start, ':', leg.length);
        int steps = colon ? slice_leading_int(slice_of(colon + 1), 0) : 0;
        leg.length = steps ? (size_t)(colon - leg.start) : leg.length;
        to = hex_step(to, direction_parse(leg), int_clamp(steps, 1, MAP_MAX_SIZE));
    }
    to.x = xs.count ? slice_leading_int(slice_of(xs.items[xs.count - 1]), to.x) : to.x;
    to.y = ys.count ? slice_leading_int(slice_of(ys.items[ys.count - 1]), to.y) : to.y;
    if (!map_contains(&action->board->map, to))
        return action_fail(action, "[move_unit] leads off the map, to %d,%d", to.x, to.y);
    relocate(action, unit, to);
    if (action->game->phase >= PHASE_START)
        show_walk(action, unit, from);
    if (wml_get_bool(action->cfg, "clear_shroud", false))
        game_unit_looks(action->game, unit, unit->hex);
    if (wml_get_bool(action->cfg, "fire_event", false))
        event_fire(action->game, &(struct event){ "moveto",
                                                  NULL,
                                                  event_party_at(action->board, unit->hex),
                                                  { from, { 0 }, from } });
    return true;
}

ACTION(move_unit)
{
    return for_each_unit(action, action->raw, UNITS_ON_MAP, move_one);
}

static bool recall_one(const struct action *action, struct unit *veteran, struct hex wish)
{
    struct board *board = action->board;
    const struct unit *caller = NULL;
    board_each_unit (leader, board)
        if (!caller && leader->side == veteran->side && leader->can_recruit &&
            unit_matches(board, leader, wml_child(action->cfg, "secondary_unit")) &&
            unit_matches(board, veteran, wml_child(leader->details, "filter_recall")))
            caller = leader;
    struct hex hex = board_vacant_hex(
        board, map_contains(&board->map, wish) || !caller ? wish : caller->hex, VACANT_ANY,
        wml_get_bool(action->cfg, "check_passability", true) ? veteran : NULL, ALL_SEEING);
    if (hex_is_somewhere(hex))
        game_muster(action->game, board_extract(board, veteran),
                    &(struct arrival){ hex, caller ? caller->hex : HEX_NOWHERE,
                                       direction_parse(slice_of(wml_get(action->cfg, "facing"))), 0,
                                       true, wml_get_bool(action->cfg, "show", true),
                                       wml_get_bool(action->cfg, "fire_event", false), true });
    return hex_is_somewhere(hex);
}

ACTION(recall)
{
    struct wml *filter = wml_copy(action->raw);
    wml_unset(filter, "x");
    wml_unset(filter, "y");
    struct id_vec ids = action_units(action, filter, UNITS_ON_RECALL);
    vec_each (id, &ids)
        if (recall_one(action, board_find_unit(action->board, *id), target_of(action, NULL)))
            break;
    vec_free(&ids);
    wml_free(filter);
    return true;
}

static struct unit *find_for_role(const struct action *action, struct wml *filter, unsigned scope)
{
    struct string_list types =
        string_split(action->game->scratch, wml_get(action->cfg, "type"), ',', 0);
    struct unit *found = NULL;
    for (size_t i = 0; !found && (i < types.count || !i);
         i++) { /* the types are in order of preference */
        if (types.count)
            wml_set(filter, "type", types.items[i]);
        struct id_vec ids = action_units(action, filter, scope);
        found = ids.count ? board_find_unit(action->board, ids.items[0]) : NULL;
        vec_free(&ids);
    }
    return found;
}

ACTION(role)
{
    const char *role = wml_get(action->cfg, "role");
    bool only_recall = string_equal(wml_get(action->cfg, "search_recall_list"), "only");
    unsigned scope = (only_recall ? 0 : UNITS_ON_MAP) |
                     (wml_get_bool(action->cfg, "search_recall_list", true) ? UNITS_ON_RECALL : 0);
    struct wml *filter = wml_new("filter");
    wml_set(filter, "role", role);
    struct id_vec holders =
        action_units(action, filter, wml_get_bool(action->cfg, "reassign", true) ? 0 : scope);
    struct unit *unit = holders.count ? board_find_unit(action->board, holders.items[0]) : NULL;
    wml_append(filter, action->raw);
    wml_unset(filter, "role");
    unit = unit ? unit : find_for_role(action, filter, scope & UNITS_ON_MAP);
    unit = unit ? unit : find_for_role(action, filter, scope & UNITS_ON_RECALL);
    vec_free(&holders);
    wml_free(filter);
    if (unit)
        unit->role = atom(role);
    struct action recall = *action;
    if (unit && !hex_is_somewhere(unit->hex) &&
        (recall.cfg = wml_child(action->cfg, "auto_recall")))
        recall_one(&recall, unit, target_of(&recall, NULL));
    wml_each (otherwise, unit ? NULL : action->cfg, "else")
        actions_run(action->game, otherwise);
    return true;
}

ACTION(object)
{
    struct game *game = action->game;
    const char *id = wml_get(action->cfg, "id");
    bool once = *id && wml_get_bool(action->cfg, "take_only_once", true);
    if (once && wml_has(wml_child(game->scenario->memory, "used_items"), id))
        return true;
    const struct wml *filter = wml_child(action->cfg, "filter");
    struct unit *unit = filter ? action_first_unit(action, filter)
                        : game->scenario->event
                            ? board_unit_at(action->board, game->scenario->event->first.hex)
                            : NULL;
    struct wml *object = wml_get_bool(action->cfg, "delayed_variable_substitution", false)
                             ? wml_copy(action->raw)
                             : substitute(game, action->raw, true);
    list_each (tag, "filter,then,else")
        wml_remove_all(object, atom_of_slice(tag));
    if (unit)
        unit_add_modification(action->board, unit, "object", object, true);
    if (unit && *id)
        wml_set_bool(wml_ensure(game->scenario->memory, "used_items"), id, true);
    struct wml_value text = wml_get_value(object, unit ? "description" : "cannot_use_message");
    if (!wml_get_bool(object, "silent", !*text.text)) {
        struct wml *message = wml_new("message");
        wml_set_value(message, "caption", wml_get_value(object, "name"));
        wml_set_value(message, "message", text);
        wml_copy_attrs(message, object, "image");
        action_show(action, message);
        wml_free(message);
    }
    wml_free(object);
    wml_each (branch, action->cfg, unit ? "then" : "else")
        actions_run(game, branch);
    return true;
}

const struct action_row unit_actions[] = {
    ROW(unit, ALL_LEVELS),
    ROW(unstore_unit),
    ROW(modify_unit, AS_WRITTEN),
    ROW(transform_unit),
    ROW(put_to_recall_list),
    ROW(teleport),
    ROW(move_unit),
    ROW(recall),
    ROW(role),
    ROW(object),
    { "petrify", run_change_units },
    { "unpetrify", run_change_units },
    { "hide_unit", run_change_units },
    { "unhide_unit", run_change_units },
    { "allow_extra_recruit", run_change_units },
    { "disallow_extra_recruit", run_change_units },
    { "set_extra_recruit", run_change_units },
    { "unit_overlay", run_change_units },
    { "remove_unit_overlay", run_change_units },
    { "remove_object", run_change_units },
    { "remove_trait", run_change_units },
    { 0 },
};
