#include "aid/duel.h"

enum { WORTH_OF_A_LIFE = 20, WORTH_OF_SLOWING = 4 }; /* in hit points */

static double harm_to(const struct ruleset *rules, const struct fighter *fighter,
                      const struct fate *fate)
{
    return fighter->hitpoints - fate->expected_hitpoints + fate->hitpoints[0] * WORTH_OF_A_LIFE +
           (fighter->is_poisoned ? 0 : fate->poisoned * rules->poison_amount) +
           (fighter->is_slowed ? 0 : fate->slowed * WORTH_OF_SLOWING);
}

double duel_merit(const struct ruleset *rules, const struct duel *duel, double aggression)
{
    return harm_to(rules, &duel->fight.defender, &duel->odds.defender) -
           harm_to(rules, &duel->fight.attacker, &duel->odds.attacker) * (1.001 - aggression);
}

/* All that the odds commonly depend on. A special that asks for more, such as a certain hex, can
 * be misjudged here, though never in the attack itself. No padding: it is hashed as bytes. */
struct circumstances {
    struct party {
        const void *attacks, *terrain;
        uint32_t id, status;
        int hitpoints, experience;
    } parties[2];
    uint64_t bystanders;
    double aggression;
    int64_t time_bonus;
};

static struct party party_of(const struct board *board, const struct unit *unit, struct hex hex)
{
    return (struct party){ unit->attacks.items, map_terrain(&board->map, hex),
                           unit->id.value,      unit->status & ~STATUS_NOT_MOVED,
                           unit->hitpoints,     unit->experience };
}

static uint64_t bystanders_of(const struct board *board, const struct unit *attacker,
                              struct hex from, const struct unit *target)
{
    uint64_t print = 0;
    for (int i = 0; i < 2 * DIRECTION_COUNT; i++) {
        const struct unit *other =
            board_unit_at(board, hex_neighbour(i % 2 ? from : target->hex, i / 2));
        if (other && other->abilities->adjacent_kinds)
            print += other->id.value * UINT64_C(0x9e3779b97f4a7c15) >> (i % 2);
    }
    const struct unit *behind =
        board_unit_at(board, hex_neighbour(target->hex, hex_direction_to(from, target->hex)));
    vec_each (attack, &attacker->attacks) /* for backstab */
        if (behind && ability_set_has(attack->specials, SPECIAL_DAMAGE))
            print += behind->id.value;
    return print;
}

const struct duel *duel_best(struct aid *aid, const struct unit *attacker, struct hex from,
                             const struct unit *target, double aggression)
{
    const struct board *board = aid->mirror.board;
    struct circumstances key = {
        { party_of(board, attacker, from), party_of(board, target, target->hex) },
        bystanders_of(board, attacker, from, target),
        aggression,
        combat_time_bonus(board, attacker, from),
    };
    const struct table_entry *known = table_find(&aid->duels, &key, sizeof key);
    if (known)
        return known->value;
    struct duel *best = NULL;
    for (int weapon = 0; (size_t)weapon < attacker->attacks.count; weapon++) {
        if (attacker->attacks.items[weapon].attack_weight <= 0)
            continue;
        struct duel duel = { fight_plan(board, attacker, from, weapon, target, BEST_WEAPON) };
        if (duel.fight.attacker.disabled)
            continue;
        duel.odds = odds_of(aid->duel_memory, board->rules, &duel.fight, NULL);
        if (!best || duel_merit(board->rules, &duel, aggression) >
                         duel_merit(board->rules, best, aggression))
            best = arena_memdup(aid->duel_memory, &duel, sizeof duel);
    }
    return table_ensure(&aid->duels, &key, sizeof key)->value = best;
}

const struct duel *duel_after(struct aid *aid, const struct duel *duel, const struct duel *before)
{
    if (!before)
        return duel;
    const struct duel *key[] = { duel, before };
    struct table_entry *entry = table_ensure(&aid->duels, key, sizeof key);
    if (!entry->value) {
        struct duel chained = { duel->fight, odds_of(aid->duel_memory, aid->mirror.board->rules,
                                                     &duel->fight, &before->odds.defender) };
        entry->value = arena_memdup(aid->duel_memory, &chained, sizeof chained);
    }
    return entry->value;
}

void duels_forget(struct aid *aid)
{
    table_free(&aid->duels);
    arena_free(aid->duel_memory);
    aid->duel_memory = arena_new();
}
