/* Taking orders, from a player, a script or the journal. */
#include "gamed/match/orders.h"

#include "gamed/match/journal.h"
#include "gamed/match/undo.h"
#include "gamed/scenario/ai/note.h"
#include "gamed/scenario/scenario.h"
#include "proto/base/atom.h"
#include "proto/rules/vision.h"

#define CHECK(name)                                                       \
    static bool name##_check(struct game *game __attribute__((unused)),   \
                             struct order *order __attribute__((unused)), \
                             struct error *err __attribute__((unused)))
#define RUN(name) \
    static void name##_run(struct game *game, const struct order *order __attribute__((unused)))

CHECK(undo)
{
    return game_can_undo(game) || error_set(err, "there is nothing to undo");
}

RUN(undo)
{
    undo_last(game);
}

CHECK(stop_unit)
{
    const struct unit *unit = board_unit_at(game->board, hex_read(order->cfg));
    return (unit && unit->side == order->side) || error_set(err, "you have no unit there");
}

RUN(stop_unit)
{
    unit_stop(board_unit_at(game->board, hex_read(order->cfg)), order->cfg);
}

CHECK(ai_note)
{
    if (!order->trusted && board_side(game->board, order->side)->controller != CONTROLLER_AI)
        return error_set(err, "only an AI keeps notes");
    return ai_note_is_allowed(game->board, order->side, order->cfg, err);
}

RUN(ai_note)
{
    ai_note_take(game, order->side, order->cfg);
}

CHECK(fire_event)
{
    if (order->trusted)
        return true;
    struct wml *menu = wml_new("menu");
    scenario_list_menu(game, hex_read(wml_child(order->cfg, "source")), menu);
    bool is_offered = wml_child_with(menu, "item", "raise", wml_get(order->cfg, "raise"));
    wml_free(menu);
    return is_offered ||
           error_set(err, "a player can raise only a menu item that is offered there");
}

CHECK(select)
{
    return vision_unit_at(game->board, order->trusted ? ALL_SEEING : order->side,
                          hex_read(order->cfg)) ||
           error_set(err, "there is nobody there");
}

RUN(select)
{
    event_fire(game,
               &(struct event){ "select", NULL, event_party_at(game->board, hex_read(order->cfg)),
                                EVENT_NOBODY });
}

CHECK(words)
{
    enum { MAX_BYTES = 256 };
    const struct unit *unit = board_unit_at(game->board, hex_read(order->cfg));
    if (strlen(wml_get(order->cfg, "text")) > MAX_BYTES)
        return error_set(err, "the text is longer than %d bytes", MAX_BYTES);
    if (wml_is(order->cfg, "name_unit"))
        return (unit && unit->side == order->side &&
                !wml_get_bool(unit->details, "unrenamable", false)) ||
               error_set(err, "you have no unit there that can be renamed");
    return map_contains(&game->board->map, hex_read(order->cfg)) ||
           error_set(err, "that is not on the map");
}

RUN(name_unit)
{
    board_unit_at(game->board, hex_read(order->cfg))->name =
        (struct wml_value){ atom(wml_get(order->cfg, "text")) };
}

/* A side's own, on the hex if the order names one. */
RUN(erase_labels)
{
    struct wml *scenery = board_edit_scenery(game->board);
    for (size_t i = wml_child_count(scenery); i-- > 0;) {
        const struct wml *label = wml_child_at(scenery, i);
        if (wml_get_int(label, "author", 0) == order->side &&
            (!wml_has(order->cfg, "x") || hex_equal(hex_read(label), hex_read(order->cfg))))
            wml_free(wml_detach(scenery, i));
    }
}

RUN(write_label)
{
    erase_labels_run(game, order);
    if (!*wml_get(order->cfg, "text"))
        return;
    struct wml *label = wml_add(board_edit_scenery(game->board), "label");
    hex_write(hex_read(order->cfg), label);
    wml_set(label, "text", wml_get(order->cfg, "text"));
    wml_set_int(label, "author", order->side);
    if (wml_get_bool(order->cfg, "for_team", false))
        wml_set(label, "team_name", board_side(game->board, order->side)->team_name);
}

CHECK(take_side)
{
    return (order->trusted && board_side(game->board, wml_get_int(order->cfg, "side", 0))) ||
           error_set(err, "that side cannot be taken");
}

RUN(take_side)
{
    board_side(game->board, wml_get_int(order->cfg, "side", 0))->controller = CONTROLLER_HUMAN;
}

RUN(fire_event)
{
    event_fire(game, &(struct event){
                         wml_get(order->cfg, "raise"), NULL,
                         event_party_at(game->board, hex_read(wml_child(order->cfg, "source"))),
                         EVENT_NOBODY });
}

CHECK(anything)
{
    return true;
}

RUN(custom_command)
{
    struct error err;
    game_forbid_undo(game);
    if (!scenario_custom_command(game, order->cfg, &err))
        game_report(game, &err);
}

RUN(update_shroud)
{
    game_update_sight(game, order->side, false);
    event_pump(game);
}

RUN(surrender)
{
    board_side(game->board, order->side)->defeat_condition = DEFEAT_ALWAYS;
    game_end_turn_soon(game, 0);
}

static const struct order_kind {
    const char *tag;
    bool (*check)(struct game *game, struct order *order, struct error *err);
    void (*run)(struct game *game, const struct order *order);
} kinds[] = {
    { "move", move_check, move_run },
    { "attack", attack_check, attack_run },
    { "recruit", recruit_check, recruit_run },
    { "recall", recall_check, recall_run },
    { "disband", disband_check, disband_run },
    { "end_turn", end_turn_check, end_turn_run },
    { "undo", undo_check, undo_run },
    { "stop_unit", stop_unit_check, stop_unit_run },
    { "ai_note", ai_note_check, ai_note_run },
    { "fire_event", fire_event_check, fire_event_run },
    { "select", select_check, select_run },
    { "name_unit", words_check, name_unit_run },
    { "write_label", words_check, write_label_run },
    { "erase_labels", anything_check, erase_labels_run },
    { "take_side", take_side_check, take_side_run },
    { "custom_command", anything_check, custom_command_run },
    { "update_shroud", anything_check, update_shroud_run },
    { "surrender", anything_check, surrender_run },
};

static void perform(struct game *game, const struct order_kind *kind, const struct order *order)
{
    if (game_is_synced(game)) {
        kind->run(game, order);
        return;
    }
    journal_add_command(game, order->side, order->cfg);
    if (kind->run == end_turn_run) { /* it has several stretches, each with its own seed */
        end_turn_run(game, order);
    } else {
        journal_begin(game, "checkup");
        kind->run(game, order);
        game_check_victory(game);
        journal_end(game);
    }
    turns_conclude(game);
    journal_flush(game);
}

static bool obey(struct game *game, const struct wml *cfg, bool trusted, struct error *err)
{
    const struct order_kind *kind = kinds;
    while (kind < kinds + COUNT_OF(kinds) && !wml_is(cfg, kind->tag))
        kind++;
    if (kind == kinds + COUNT_OF(kinds))
        return error_set(err, "[%s] is not an order", wml_tag(cfg));
    struct order order = { wml_copy(cfg), int_max(1, game->board->current_side), trusted };
    bool valid = kind->check(game, &order, err);
    if (valid)
        perform(game, kind, &order);
    wml_free(order.cfg);
    return valid;
}

bool game_command(struct game *game, int side, const struct wml *order, struct error *err)
{
    if (game->phase != PHASE_PLAY)
        return error_set(err, "the game is over");
    if (side != game->board->current_side || !game->turn->side_has_begun)
        return error_set(err, "it is not your turn");
    return obey(game, order, false, err);
}

bool game_do_command(struct game *game, const struct wml *order, struct error *err)
{
    if (list_contains("end_turn,undo", wml_tag(order)))
        return error_set(err, "a script cannot give the order [%s]", wml_tag(order));
    return obey(game, order, true, err);
}

static void take_own_step(struct game *game, const char *tag, void (*step)(struct game *))
{
    struct wml *command = wml_new(tag);
    if (step == turns_begin_side)
        wml_set_int(command, "side_number", game->board->current_side);
    journal_add_command(game, 0, command);
    wml_free(command);
    journal_begin(game, "checkup");
    step(game);
    journal_end(game);
    turns_conclude(game);
    journal_flush(game);
}

void game_proceed(struct game *game)
{
    turns_preload(game);
    if (game->phase < PHASE_PLAY)
        take_own_step(game, "start", turns_start);
    while (game->phase == PHASE_PLAY && (!game->turn->side_has_begun || game->turn->ends_soon)) {
        if (game->turn->side_has_begun) {
            struct error err;
            struct wml *order = wml_new("end_turn");
            obey(game, order, true, &err);
            wml_free(order);
            continue;
        }
        if (game->host.turn_begins)
            game->host.turn_begins(game->host.context);
        take_own_step(game, "init_side", turns_begin_side);
    }
    if (game->phase == PHASE_PLAY)
        scenario_show_new_objectives(game);
}

static void replay_command(struct game *game, const struct wml *entry)
{
    const struct wml *order = wml_child_at(entry, 0);
    struct error err;
    if (wml_is(order, "start") && game->phase < PHASE_PLAY)
        take_own_step(game, "start", turns_start);
    else if (game->phase != PHASE_PLAY)
        journal_disagree(game, "the game is not under way");
    else if (wml_is(order, "init_side") && !game->turn->side_has_begun)
        take_own_step(game, "init_side", turns_begin_side);
    else if (wml_get_bool(entry, "dependent", false))
        journal_disagree(game, "nothing asked for it");
    else if (!obey(game, order, true, &err))
        journal_disagree(game, "%s", err.text);
}

bool game_replay(struct game *game, const struct wml *tape, size_t *position, size_t most,
                 struct error *err)
{
    struct journal *journal = game->journal;
    turns_preload(game);
    journal->tape = tape;
    journal->position = *position;
    for (size_t played = 0; (!most || played < most) && !journal->disagrees &&
                            (journal->recorded = journal_peek(journal));
         played++) {
        journal->position++;
        replay_command(game, journal->recorded);
    }
    journal_peek(journal);
    *position = journal->position;
    journal->tape = journal->recorded = journal->expected = NULL;
    return !journal->disagrees || error_set(err, "%s", journal->disagreement.text);
}
