#include "gamed/match/aftermath.h"

#include "gamed/saves/carryover.h"
#include "proto/rules/modification.h"

#include <math.h>

enum { USUAL_PERCENTAGE = 80 };

static bool carries_on(const struct side *side)
{
    return side->persistent && !side->lost;
}

static int turns_left(const struct board *board)
{
    return int_max(0, board->turn_limit - board->turn);
}

/* What each turn that was saved would have paid, had the side held every village. */
static int bonus_per_turn(const struct board *board, const struct side *side)
{
    double income = (double)board->villages.count * side->village_gold + board->rules->base_income +
                    side->income;
    double share = wml_get_double(side->details, "carryover_bonus",
                                  wml_get_bool(side->details, "carryover_bonus", true));
    return (int)fmax(INT16_MIN, fmin(INT16_MAX, income * share));
}

static int percentage(const struct side *side)
{
    return wml_get_int(side->details, "carryover_percentage", USUAL_PERCENTAGE);
}

static void rest(struct board *board, struct unit *unit)
{
    unit_expire_modifications(board, unit, "");
    unit->hitpoints = unit->max_hitpoints;
    unit->moves = unit->max_moves;
    unit->attacks_left = unit->max_attacks;
    unit->destination = HEX_NOWHERE;
    unit->status &=
        ~(unsigned)(STATUS_POISONED | STATUS_SLOWED | STATUS_PETRIFIED | STATUS_UNCOVERED);
}

void aftermath_settle(struct game *game)
{
    struct board *board = game->board;
    board_each_unit (unit, board)
        if (board_side(board, unit->side)->persistent)
            rest(board, unit);
    board_each_side (side, board) {
        vec_each (veteran, &side->recalls)
            rest(board, *veteran);
        int64_t hundredths =
            (int64_t)int_saturate(side->gold +
                                  (int64_t)bonus_per_turn(board, side) * turns_left(board)) *
            percentage(side);
        wml_set_int(side->details, "carryover_gold",
                    int_saturate((hundredths + (hundredths < 0 ? -50 : 50)) / 100));
    }
}

static bool is_victory(const struct game *game)
{
    return !string_equal(wml_get(game->ending, "result"), "defeat");
}

static bool goes_on(const struct game *game)
{
    return is_victory(game) &&
           !string_equal(wml_get_or(game->settings, "next_scenario", "null"), "null");
}

static void describe_gold(const struct board *board, const struct side *side, struct wml *purse)
{
    wml_set_int(purse, "side", side->number);
    wml_set_int(purse, "gold", side->gold);
    wml_set_int(purse, "turns_left", turns_left(board));
    wml_set_int(purse, "bonus_per_turn", bonus_per_turn(board, side));
    wml_set_int(purse, "percentage", percentage(side));
    wml_copy_attrs(purse, side->details, "carryover_gold,carryover_add");
}

static void describe_standing(const struct board *board, const struct side *side,
                              struct wml *standing)
{
    int64_t army = 0;
    board_each_unit (unit, board)
        army += unit->side == side->number ? unit->cost : 0;
    wml_set_int(standing, "side", side->number);
    wml_copy_attrs(standing, side->details, "faction");
    wml_set_int(standing, "villages", board->village_counts[side->number]);
    wml_set_int(standing, "army", army);
}

struct wml *aftermath_describe(const struct game *game)
{
    const struct board *board = game->board;
    struct wml *over = wml_new("game_over");
    struct text winners = { 0 };
    board_each_side (side, board) {
        if (game_side_won(game, side->number))
            text_printf(&winners, "%s%d", winners.length ? "," : "", side->number);
        if (goes_on(game) && carries_on(side) && side->controller == CONTROLLER_HUMAN)
            describe_gold(board, side, wml_add(over, "purse"));
        if (*wml_get(side->details, "faction") && side->controller != CONTROLLER_NULL)
            describe_standing(board, side, wml_add(over, "standing"));
    }
    wml_set(over, "winners", text_string(&winners));
    text_free(&winners);
    wml_set(over, "scenario", wml_get(game->settings, "id"));
    wml_set_int(over, "turns",
                board->turn_limit < 0 ? board->turn : int_min(board->turn, board->turn_limit));
    wml_set_bool(over, "ends_campaign",
                 is_victory(game) && !goes_on(game) && *wml_get(game->settings, "campaign"));
    wml_copy_attrs(over, game->settings,
                   "linger_mode,carryover_report,reveal_map,end_text,end_credits");
    wml_set(
        over, "music",
        wml_get_or(game->ending, "music",
                   wml_get(game->settings, is_victory(game) ? "victory_music" : "defeat_music")));
    return over;
}

struct wml *aftermath_sequel(struct game *game)
{
    if (!goes_on(game))
        return NULL;
    struct wml *snapshot = game_snapshot(game), *start = carryover_sequel(snapshot);
    const char *kind =
        *wml_get(snapshot, "campaign") ? "scenario" : wml_get(snapshot, "campaign_type");
    wml_copy_attrs(start, wml_child_with(game->rules->root, kind, "id", wml_get(start, "id")),
                   "name");
    wml_free(snapshot);
    return start;
}
