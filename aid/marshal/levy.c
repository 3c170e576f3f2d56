/* Whom to recruit: the type that trades best, for its price, with the army that the enemy has or
 * could raise, on this map. */
#include "aid/marshal/marshal.h"
#include "aid/matchup.h"
#include "proto/base/atom.h"
#include "proto/rules/recruit.h"

#include <math.h>

struct opponent {
    const struct unit_type *type;
    float weight;
};
struct opponents VEC(struct opponent);

static void count_in(struct opponents *opponents, const struct unit_type *type, float weight)
{
    vec_each (known, opponents) {
        if (known->type == type) {
            known->weight += weight;
            return;
        }
    }
    if (type)
        vec_push(opponents, (struct opponent){ type, weight });
}

/* Under fog, a side's faction is not known until one of its units has been seen. */
static struct opponents list_opponents(const struct marshal *marshal, const char *own_types)
{
    const struct board *board = marshal->board;
    struct opponents opponents = { 0 };
    vec_each (known, &marshal->intel->enemies)
        count_in(&opponents, known->unit->type->base, known->unit->can_recruit ? 0.3f : 1);
    board_each_side (side, board)
        if (board_enemies(board, marshal->side, side->number) &&
            marshal->intel->has_met[side->number])
            list_each (id, side->recruit)
                count_in(&opponents, unit_type_find(board->rules, atom_of_slice(id)),
                         3 / (float)list_count(side->recruit));
    if (!opponents.count)
        list_each (id, own_types)
            count_in(&opponents, unit_type_find(board->rules, atom_of_slice(id)), 1);
    return opponents;
}

/* The villages that are still to be taken, for each unit that could take them. */
static float need_of_scouts(const struct marshal *marshal)
{
    float free = 0, units = 2;
    vec_each (village, &marshal->board->villages)
        free += (float)!intel_village_owner(marshal, *village);
    each_own_unit (unit, marshal)
        units += (float)unit->max_moves / 5;
    return fminf(2, free / units / 2);
}

static float merit_of(struct marshal *marshal, const struct unit_type *type,
                      const struct opponents *opponents, int cost)
{
    const struct weights *weights = &marshal->weights;
    double dealt = 0, taken = 0;
    vec_each (opponent, opponents) {
        struct trade attack = matchup_trade(marshal->aid, type, opponent->type),
                     defense = matchup_trade(marshal->aid, opponent->type, type);
        dealt += opponent->weight * (attack.dealt + defense.taken / 2) *
                 int_max(5, opponent->type->cost);
        taken += opponent->weight * (defense.dealt + attack.taken / 2);
    }
    float alike = 0, all = 2;
    each_own_unit (unit, marshal) {
        alike += (float)(unit->type->base == type && !unit->can_recruit);
        all++;
    }
    double upkeep = 2 * int_clamp(type->level, 0, 5), pace = matchup_pace(marshal->aid, type) + 0.1;
    return (float)((dealt + 0.01) / pow(taken + 0.01, weights->toughness) /
                   pow(int_max(1, cost) + upkeep + 4, weights->thrift) *
                   pow(pace, weights->pace + weights->scouting * need_of_scouts(marshal)) /
                   (1 + weights->variety * alike / all) *
                   (1 + weights->blunder * dice_fraction(&marshal->dice) / 10));
}

int levy_least_cost(const struct marshal *marshal, const struct unit *leader)
{
    int least = INT32_MAX;
    list_each (id, recruit_types(marshal->board, leader)) {
        const struct unit_type *type = unit_type_find(marshal->board->rules, atom_of_slice(id));
        least = type ? int_min(least, type->cost) : least;
    }
    return least;
}

/* The nearest to the enemy, or to the middle of the map. */
static struct hex best_place(const struct marshal *marshal, const struct unit *leader)
{
    const struct map *map = &marshal->board->map;
    struct hex_vec places = { 0 };
    struct hex best = HEX_NOWHERE;
    float most = -NO_WAY;
    recruit_hexes(marshal->board, leader, &places);
    vec_each (place, &places) {
        float merit = marshal->enemy_power[map_cell(map, *place)] -
                      (float)hex_distance(*place, (struct hex){ map->width / 2, map->height / 2 });
        best = merit > most ? *place : best;
        most = fmaxf(most, merit);
    }
    vec_free(&places);
    return best;
}

struct wml *levy_choose(struct marshal *marshal, const struct unit *leader)
{
    const struct board *board = marshal->board;
    const struct side *side = board_side(board, marshal->side);
    struct muster best = { .hex = best_place(marshal, leader) };
    if (!hex_is_somewhere(best.hex))
        return NULL;
    struct opponents opponents = list_opponents(marshal, recruit_types(board, leader));
    /* A better unit is worth waiting a turn for, unless the enemy is at the gates. */
    int means = side->gold + (marshal->enemy_power[map_cell(&board->map, leader->hex)] > 0 ? 0 : 8);
    float most = 0;
    list_each (id, recruit_types(board, leader)) {
        const struct unit_type *type = unit_type_find(board->rules, atom_of_slice(id));
        float merit =
            type && type->cost <= means ? merit_of(marshal, type, &opponents, type->cost) : 0;
        best.type = merit > most ? type : best.type;
        most = fmaxf(most, merit);
    }
    vec_each (veteran, &side->recalls) {
        int cost = recall_cost(board, *veteran);
        float merit =
            cost <= side->gold ? merit_of(marshal, (*veteran)->type->base, &opponents, cost) : 0;
        best.veteran = merit > most ? *veteran : best.veteran;
        most = fmaxf(most, merit);
    }
    vec_free(&opponents);
    if (!best.veteran && (!best.type || best.type->cost > side->gold))
        return NULL;
    struct wml *command = wml_new("command"),
               *order = wml_add(command, best.veteran ? "recall" : "recruit");
    wml_set(order, best.veteran ? "value" : "type",
            best.veteran ? best.veteran->wml_id : best.type->id);
    hex_write(best.hex, order);
    hex_write(leader->hex, wml_add(order, "from"));
    return command;
}
