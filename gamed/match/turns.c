/* The course of a game: its start, each side's turn, and its end. */
#include "gamed/match/aftermath.h"
#include "gamed/match/journal.h"
#include "gamed/match/orders.h"
#include "gamed/scenario/ai/config.h"
#include "gamed/scenario/scenario.h"
#include "proto/rules/heal.h"
#include "proto/rules/modification.h"

/* The first side from `number` on that takes turns; 0 if there is none. */
static int playing_side_from(const struct board *board, int number)
{
    for (const struct side *side; (side = board_side(board, number)); number++)
        if (side->controller != CONTROLLER_NULL)
            return number;
    return 0;
}

static void set_variable(struct game *game, const char *name, int value)
{
    wml_set_int(scenario_variables(game), name, value);
}

static void end_as(struct game *game, const char *result, bool decided)
{
    struct wml *ending = wml_new("endlevel");
    wml_set(ending, "result", result);
    wml_set_bool(ending, decided ? "by_conquest" : "undecided", true);
    game_end_level(game, ending);
    wml_free(ending);
}

void turns_preload(struct game *game)
{
    if (game->turn->has_preloaded)
        return;
    game->turn->has_preloaded = true;
    enum game_phase phase = game->phase;
    game->phase = PHASE_PRELOAD;
    event_announce(game, "preload");
    game->phase = phase == PHASE_INITIAL ? PHASE_PRELOAD : phase;
}

void turns_start(struct game *game)
{
    struct board *board = game->board;
    scenario_tell_story(game);
    game->phase = PHASE_PRESTART;
    set_variable(game, "turn_number", board->turn);
    ai_config_start_micro_ais(game);
    event_announce(game, "prestart");
    for (int side = 1; board_side(board, side); side++)
        game_update_sight(game, side, false);
    game->phase = PHASE_START;
    if (!game->ending)
        event_announce(game, "start");
    board_each_side (side, board)
        side->start_gold = side->gold;
    game->phase = PHASE_PLAY;
    board->current_side = playing_side_from(board, 1);
    if (!board->current_side)
        end_as(game, "defeat", false);
}

static void refresh_units(struct game *game, struct side *side)
{
    board_each_unit (unit, game->board) {
        if (unit->side != side->number)
            continue;
        unit_expire_modifications(game->board, unit, "turn");
        unit->moves = unit->max_moves;
        unit->attacks_left = unit->max_attacks;
        unit->status &= ~(unsigned)STATUS_UNCOVERED;
    }
    struct ledger ledger = board_ledger(game->board, side->number);
    side->gold = int_saturate((int64_t)side->gold + ledger.income - ledger.expenses);
}

static void heal_units(struct game *game, int side)
{
    struct arena_mark mark = arena_save(game->scratch);
    struct heal_plan plan = heal_plan_for_side(game->scratch, game->board, side);
    vec_each (heal, &plan) {
        struct unit *patient = board_unit(game->board, heal->patient);
        patient->hitpoints += heal->hitpoints;
        patient->status &= heal->cures_poison ? ~(unsigned)STATUS_POISONED : ~0U;
        struct wml *cue = wml_new("healed");
        wml_set_int(cue, "unit", heal->patient.value);
        wml_set_int(cue, "healer", heal->healer.value);
        wml_set_int(cue, "amount", heal->hitpoints);
        wml_set_bool(cue, "cured", heal->cures_poison);
        game_cue(game, cue);
    }
    arena_rewind(game->scratch, mark);
}

static void announce_side_turn(struct game *game, int turn, const char *suffix)
{
    int side = game->board->current_side;
    const char *subject = string_equal(suffix, " refresh") ? "turn" : "side turn";
    event_announce(game, "%s%s", subject, suffix);
    event_announce(game, "side %d turn%s", side, suffix);
    event_announce(game, "%s %d%s", subject, turn, suffix);
    event_announce(game, "side %d turn %d%s", side, turn, suffix);
}

void turns_begin_side(struct game *game)
{
    struct board *board = game->board;
    struct side *side = board_side(board, board->current_side);
    game->turn->side_has_begun = true;
    set_variable(game, "side_number", side->number);
    struct wml *cue = wml_new("turn_began");
    wml_set_int(cue, "turn", board->turn);
    wml_set_int(cue, "side", side->number);
    game_cue(game, cue);
    if (!game->turn->turn_has_begun) {
        game->turn->turn_has_begun = true;
        event_announce(game, "turn %d", board->turn);
        event_announce(game, "new turn");
    }
    int turn = board->turn; /* the events keep their names, even if one changes the turn */
    announce_side_turn(game, turn, "");
    if (board->turn > 1)
        refresh_units(game, side);
    if (game->turn->heals)
        heal_units(game, side->number);
    game->turn->heals = true;
    board_each_unit (unit, board)
        unit->resting |= unit->side == side->number;
    announce_side_turn(game, turn, " refresh");
    game_update_sight(game, side->number, true);
    event_pump(game);
    game_forbid_undo(game);
    game_check_victory(game);
    game->turn->ends_soon |= side->controller == CONTROLLER_HUMAN && board->units.count &&
                             !board_ledger(board, side->number).units;
}

bool end_turn_check(struct game *game, struct order *order, struct error *err)
{
    return order->trusted || board_side(game->board, order->side)->controller != CONTROLLER_HUMAN ||
           wml_get_bool(game->settings, "can_end_turn", true) ||
           error_set(err, "%s",
                     wml_get_or(game->settings, "cannot_end_turn_reason",
                                "you cannot end your turn yet"));
}

static void end_side(struct game *game, int side)
{
    game_forbid_undo(game);
    board_each_unit (unit, game->board) {
        if (unit->side != side)
            continue;
        unit_expire_modifications(game->board, unit, "turn end");
        unit->resting &= unit->moves == unit->max_moves || unit->status & STATUS_NOT_MOVED;
        unit->status &= ~(unsigned)(STATUS_SLOWED | STATUS_NOT_MOVED);
    }
    journal_begin(game, "checkup1");
    game_update_sight(game, side, false);
    event_pump(game);
    if (game->host.turn_ends)
        game->host.turn_ends(game->host.context);
    announce_side_turn(game, game->board->turn, " end");
    game_update_sight(game, side, true);
    event_pump(game);
    game_check_victory(game);
    journal_end(game);
}

static bool time_is_over(const struct board *board)
{
    return board->turn_limit >= 0 && board->turn > board->turn_limit;
}

static void end_round(struct game *game)
{
    struct board *board = game->board;
    journal_begin(game, "checkup2");
    event_announce(game, "turn end");
    event_announce(game, "turn %d end", board->turn);
    journal_end(game);
    if (game->ending)
        return;
    board_set_turn(board, board->turn + 1);
    set_variable(game, "turn_number", board->turn);
    game->turn->turn_has_begun = false;
    if (!time_is_over(board))
        return;
    journal_begin(game, "checkup3");
    event_announce(game, "time over");
    if (time_is_over(board)) {
        game_check_victory(game);
        end_as(game, "defeat", false);
    }
    journal_end(game);
}

void end_turn_run(struct game *game, const struct order *order)
{
    struct turn_state *turn = game->turn;
    end_side(game, order->side);
    int wanted = turn->next_side ? turn->next_side : order->side + 1,
        sides = (int)game->board->sides.count;
    turn->side_has_begun = turn->ends_soon = false;
    turn->next_side = 0;
    int next = playing_side_from(game->board, wanted);
    if (!next && !game->ending) {
        end_round(game);
        next = playing_side_from(game->board, wanted > sides ? wanted - sides : 1);
    }
    if (next)
        game->board->current_side = next;
    else
        end_as(game, "defeat", false);
}

void game_end_turn_soon(struct game *game, int next_side)
{
    game->turn->ends_soon = true;
    game->turn->next_side = next_side;
}

void game_end_level(struct game *game, const struct wml *ending)
{
    if (!game->ending)
        game->ending = wml_copy(ending);
    const char *verdict = wml_get(ending, "test_result");
    if (*verdict && game->test_result == TEST_UNDECIDED)
        game->test_result = string_equal(verdict, "pass")      ? TEST_PASS
                            : string_equal(verdict, "victory") ? TEST_VICTORY
                            : string_equal(verdict, "defeat")  ? TEST_DEFEAT
                                                               : TEST_FAIL;
}

bool game_side_stands(const struct board *board, const struct side *side)
{
    if (side->defeat_condition == DEFEAT_NO_LEADER)
        return board_leader(board, side->number);
    return side->defeat_condition == DEFEAT_NEVER ||
           (side->defeat_condition == DEFEAT_NO_UNITS && board_ledger(board, side->number).units);
}

void game_check_victory(struct game *game)
{
    struct board *board = game->board;
    if (game->ending)
        return;
    bool stands[MAX_SIDES + 1], contested = false, player_stands = false;
    board_each_side (side, board) {
        stands[side->number] = game_side_stands(board, side);
        if (wml_get_bool(game->settings, "remove_from_carryover_on_defeat", true))
            side->lost = !stands[side->number];
        if (!stands[side->number]) {
            for (size_t i = 0; board->village_counts[side->number] && i < board->villages.count;
                 i++)
                if (board_village_owner(board, board->villages.items[i]) == side->number)
                    board_set_village_owner(board, board->villages.items[i], 0);
            continue;
        }
        player_stands |= side->controller == CONTROLLER_HUMAN;
        for (int other = 1; other < side->number; other++)
            contested |= stands[other] && board_enemies(board, side->number, other);
    }
    if (contested)
        return;
    if (player_stands)
        event_announce(game, "enemies defeated");
    if (!player_stands || wml_get_bool(game->settings, "victory_when_enemies_defeated", true))
        end_as(game, player_stands ? "victory" : "defeat", true);
}

bool game_side_won(const struct game *game, int number)
{
    const struct side *side = board_side(game->board, number);
    if (!side || !game->ending || wml_has(game->ending, "undecided"))
        return false;
    if (wml_has(game->ending, "by_conquest"))
        return game_side_stands(game->board, side);
    bool with_player = false;
    board_each_side (other, game->board)
        with_player |= other->controller == CONTROLLER_HUMAN &&
                       !board_enemies(game->board, number, other->number);
    return with_player != string_equal(wml_get(game->ending, "result"), "defeat");
}

void turns_conclude(struct game *game)
{
    if (!game->ending || game->phase == PHASE_OVER)
        return;
    bool won = !string_equal(wml_get(game->ending, "result"), "defeat");
    event_announce(game, won ? "local victory" : "local defeat");
    journal_begin(game, "checkup_end");
    event_announce(game, won ? "victory" : "defeat");
    event_announce(game, "scenario end");
    journal_end(game);
    won = !string_equal(wml_get(game->ending, "result"), "defeat"); /* a script can overrule it */
    if (won)
        aftermath_settle(game);
    game->phase = PHASE_OVER;
    game_forbid_undo(game);
    if (game->test_result == TEST_UNDECIDED)
        game->test_result = won ? TEST_VICTORY : TEST_DEFEAT;
}

bool game_turn_is_ending(const struct game *game)
{
    return game->phase != PHASE_PLAY || !game->turn->side_has_begun || game->turn->ends_soon;
}

bool game_side_is_due(const struct game *game)
{
    return !game->turn->side_has_begun;
}
