/* What units are worth, in gold. */
#include "aid/marshal/marshal.h"
#include "proto/base/atom.h"

#include <math.h>

static float price_of(const struct unit *unit)
{
    return (float)int_clamp(unit->cost, 5, 200);
}

static float gain_by_advancing(const struct marshal *marshal, const struct unit *unit)
{
    float best = price_of(unit) * 1.1f;
    list_each (id, unit->advances_to) {
        const struct unit_type *type = unit_type_find(marshal->board->rules, atom_of_slice(id));
        best = fmaxf(best, type ? (float)int_min(type->cost, 200) : 0);
    }
    return best - price_of(unit);
}

struct worth worth_of(const struct marshal *marshal, const struct unit *unit)
{
    const struct weights *weights = &marshal->weights;
    float gain = gain_by_advancing(marshal, unit);
    float experience = gain * weights->experience / (float)int_max(1, unit->max_experience);
    float earned = experience * (float)unit->experience;
    struct worth worth = { price_of(unit) * weights->life + earned,
                           price_of(unit) * (1 - weights->life) /
                               (float)int_max(1, unit->max_hitpoints),
                           experience, gain - earned };
    if (unit->can_recruit)
        worth.life += board_enemies(marshal->board, marshal->side, unit->side)
                          ? weights->enemy_leader
                          : weights->leader;
    return worth;
}

float strength_of(const struct marshal *marshal, const struct unit *unit)
{
    const struct board *board = marshal->board;
    int lawful =
        time_at(board, unit->hex, board->turn + 1).lawful_bonus +
        time_at(board, unit->hex, board->turn + (unit->side > marshal->side ? 0 : 2)).lawful_bonus;
    int bonus = unit->alignment == LAWFUL ? lawful : unit->alignment == CHAOTIC ? -lawful : 0;
    float health = (float)unit->hitpoints / (float)int_max(1, unit->max_hitpoints);
    return price_of(unit) * (0.3f + 0.7f * health) *
           fmaxf(0.2f, 1 + marshal->weights.daylight * (float)bonus / 200);
}
