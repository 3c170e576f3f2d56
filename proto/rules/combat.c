#include "proto/rules/combat.h"

#include "proto/rules/ability_rules.h"
#include "proto/rules/odds.h"

enum { DEFAULT_DRAIN_PERCENT = 50 };

int combat_round_damage(int base, int multiplier, int divisor)
{
    if (!base)
        return 0;
    int rounding = divisor / 2 - (multiplier >= divisor && divisor != 1);
    return int_max(1, int_saturate(((int64_t)base * multiplier + rounding) / divisor));
}

int combat_experience(const struct ruleset *rules, int enemy_level, bool killed)
{
    if (!killed)
        return int_saturate((int64_t)rules->combat_experience * enemy_level);
    return enemy_level ? int_saturate((int64_t)rules->kill_experience * enemy_level)
                       : rules->kill_experience / 2;
}

int combat_time_bonus(const struct board *board, const struct unit *unit, struct hex hex)
{
    if (unit->alignment == NEUTRAL)
        return 0;
    int64_t lawful = time_lit_at(board, hex, 0).lawful_bonus;
    int bonus = int_saturate(unit->alignment == LAWFUL    ? lawful
                             : unit->alignment == CHAOTIC ? -lawful
                                                          : board->liminal_bonus - llabs(lawful));
    return unit->fearless ? int_max(bonus, 0) : bonus;
}

int fighter_strikes_at(const struct fighter *fighter, int hitpoints)
{
    if (hitpoints >= fighter->max_hitpoints)
        return fighter->swarm_max;
    return fighter->swarm_min + (int)((int64_t)(fighter->swarm_max - fighter->swarm_min) *
                                      hitpoints / fighter->max_hitpoints);
}

/* The kinds of special that anyone near the fight has, so that the rest need not be looked for. */
static uint32_t kinds_about(const struct board *board, struct combatant one)
{
    uint32_t kinds = one.unit->abilities->kinds | (one.weapon ? one.weapon->specials->kinds : 0);
    for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
        const struct unit *neighbour = board_unit_at(board, hex_neighbour(one.hex, direction));
        kinds |= neighbour ? neighbour->abilities->adjacent_kinds : 0;
    }
    return kinds;
}

struct inquiry {
    const struct engagement *engagement;
    uint32_t kinds;
    struct active_abilities found;
};

static bool has(struct inquiry *inquiry, enum ability_kind kind)
{
    inquiry->found.count = 0;
    if (inquiry->kinds >> kind & 1)
        specials_active(inquiry->engagement, kind, &inquiry->found);
    return inquiry->found.count;
}

static int changed_by(struct inquiry *inquiry, enum ability_kind kind, int base)
{
    return has(inquiry, kind) ? specials_combine(inquiry->engagement, &inquiry->found, base) : base;
}

static int highest(const struct inquiry *inquiry, enum ability_number number, int absent)
{
    return abilities_extreme(inquiry->engagement->board, &inquiry->found,
                             inquiry->engagement->self.unit, number, HIGHEST, absent);
}

static void plan_damage(struct fighter *fighter, struct inquiry *inquiry)
{
    const struct engagement *own = inquiry->engagement;
    struct engagement theirs = { own->board, own->opponent, own->self, !own->attacking };
    fighter->base_damage =
        int_max(0, changed_by(inquiry, SPECIAL_DAMAGE, own->self.weapon->damage));
    fighter->time_bonus = combat_time_bonus(own->board, own->self.unit, own->self.hex);
    if (inquiry->kinds >> ABILITY_LEADERSHIP & 1)
        fighter->leadership_bonus = combat_leadership_bonus(own);
    fighter->damage_taken = combat_damage_taken(&theirs, own->self.weapon->type);
    int multiplier = int_saturate(((int64_t)100 + fighter->time_bonus + fighter->leadership_bonus) *
                                  fighter->damage_taken);
    fighter->damage = combat_round_damage(fighter->base_damage, multiplier, 10000);
    fighter->slowed_damage = combat_round_damage(fighter->base_damage, multiplier, 20000);
}

static void plan_strikes(struct fighter *fighter, struct inquiry *inquiry)
{
    const struct engagement *own = inquiry->engagement;
    const struct combatant *target = &own->opponent;
    int strikes = changed_by(inquiry, SPECIAL_ATTACKS, own->self.weapon->number);
    fighter->swarm_min = fighter->swarm_max =
        strikes < 0 ? int_max(0, own->self.weapon->number) : strikes;
    if (has(inquiry, SPECIAL_SWARM)) {
        fighter->swarm_min = int_max(0, highest(inquiry, NUMBER_SWARM_MIN, 0));
        fighter->swarm_max = int_max(0, highest(inquiry, NUMBER_SWARM_MAX, fighter->swarm_max));
    }
    fighter->strikes = fighter_strikes_at(fighter, fighter->hitpoints);
    if (has(inquiry, SPECIAL_BERSERK))
        fighter->rounds = int_max(1, highest(inquiry, NUMBER_VALUE, 1));

    int64_t chance =
        unit_chance_to_be_hit(target->unit, map_terrain(&own->board->map, target->hex));
    chance += (int64_t)own->self.weapon->accuracy - (target->weapon ? target->weapon->parry : 0);
    chance = changed_by(inquiry, SPECIAL_CHANCE_TO_HIT, int_clamp(int_saturate(chance), 0, 100));
    fighter->chance_to_hit =
        target->unit->status & STATUS_INVULNERABLE ? 0 : int_clamp((int)chance, 0, 100);
}

static void plan_effects(struct fighter *fighter, struct inquiry *inquiry)
{
    const struct engagement *own = inquiry->engagement;
    unsigned status = own->opponent.unit->status;
    fighter->slows = has(inquiry, SPECIAL_SLOW) && !(status & STATUS_UNSLOWABLE);
    fighter->poisons =
        has(inquiry, SPECIAL_POISON) && !(status & (STATUS_UNPOISONABLE | STATUS_POISONED));
    fighter->petrifies = has(inquiry, SPECIAL_PETRIFIES) && !(status & STATUS_UNPETRIFIABLE);
    fighter->first_strike = has(inquiry, SPECIAL_FIRSTSTRIKE);
    fighter->disabled =
        has(inquiry, SPECIAL_DISABLE) || !hex_adjacent(own->self.hex, own->opponent.hex);
    fighter->drain_constant = changed_by(inquiry, SPECIAL_HEAL_ON_HIT, 0);
    if (has(inquiry, SPECIAL_DRAINS) && !(status & STATUS_UNDRAINABLE))
        fighter->drain_percent = specials_combine(own, &inquiry->found, DEFAULT_DRAIN_PERCENT);
    fighter->plagues = has(inquiry, SPECIAL_PLAGUE) && !(status & STATUS_UNPLAGUEABLE) &&
                       !string_equal(unit_undead_variation(own->opponent.unit), "null") &&
                       !map_terrain(&own->board->map, own->opponent.hex)->is_village;
    if (fighter->plagues)
        fighter->plague_type =
            wml_get_or(inquiry->found.items[0].ability->cfg, "type", own->self.unit->type->id);
}

static struct fighter plan_fighter(const struct engagement *engagement, uint32_t kinds)
{
    const struct unit *unit = engagement->self.unit;
    const struct attack *weapon = engagement->self.weapon;
    struct fighter fighter = {
        .weapon = weapon ? (int)(weapon - unit->attacks.items) : NO_WEAPON,
        .max_hitpoints = int_max(1, unit->max_hitpoints),
        .hitpoints = int_clamp(unit->hitpoints, 0, int_max(1, unit->max_hitpoints)),
        .experience = unit->experience,
        .max_experience = unit->max_experience,
        .level = unit->level,
        .can_advance = *unit->advances_to || wml_child(unit_amla_source(unit), "advancement"),
        .rounds = 1,
        .is_slowed = unit->status & STATUS_SLOWED,
        .is_poisoned = unit->status & STATUS_POISONED,
    };
    if (weapon) {
        struct inquiry inquiry;
        inquiry.engagement = engagement;
        inquiry.kinds = kinds;
        plan_damage(&fighter, &inquiry);
        plan_strikes(&fighter, &inquiry);
        plan_effects(&fighter, &inquiry);
    }
    return fighter;
}

static struct combatant armed(const struct unit *unit, struct hex hex, int weapon)
{
    bool has_it = weapon >= 0 && (size_t)weapon < unit->attacks.count;
    return (struct combatant){ unit, hex, has_it ? &unit->attacks.items[weapon] : NULL };
}

/* Kills count first, then hit points left, with poison as one turn's harm. */
static bool is_better(const struct ruleset *rules, const struct fate *us[2],
                      const struct fate *them[2], double harm_weight)
{
    double kills[2], health[2];
    for (int i = 0; i < 2; i++) {
        kills[i] = them[i]->hitpoints[0] - us[i]->hitpoints[0] * harm_weight;
        health[i] =
            (us[i]->expected_hitpoints - us[i]->poisoned * rules->poison_amount) * harm_weight -
            (them[i]->expected_hitpoints - them[i]->poisoned * rules->poison_amount);
    }
    if (__builtin_fabs(kills[0] - kills[1]) > 0.01)
        return kills[0] > kills[1];
    if (__builtin_fabs(health[0] - health[1]) > 0.01)
        return health[0] > health[1];
    return them[0]->expected_hitpoints < them[1]->expected_hitpoints;
}

static bool improves(const struct board *board, const struct fight *candidate,
                     const struct fight *best, bool for_attacker, double harm_weight)
{
    struct arena *arena = arena_new();
    struct odds odds[] = { odds_of(arena, board->rules, candidate, NULL),
                           odds_of(arena, board->rules, best, NULL) };
    const struct fate *attackers[] = { &odds[0].attacker, &odds[1].attacker };
    const struct fate *defenders[] = { &odds[0].defender, &odds[1].defender };
    bool better = is_better(board->rules, for_attacker ? attackers : defenders,
                            for_attacker ? defenders : attackers, harm_weight);
    arena_free(arena);
    return better;
}

static struct fight plan_best_defense(const struct board *board, struct combatant attacker,
                                      const struct unit *defender)
{
    int weapon =
        attacker.weapon ? (int)(attacker.weapon - attacker.unit->attacks.items) : NO_WEAPON;
    struct fight best = { .defender.weapon = NO_WEAPON };
    for (int i = 0; attacker.weapon && (size_t)i < defender->attacks.count; i++) {
        const struct attack *reply = &defender->attacks.items[i];
        if (reply->range != attacker.weapon->range || reply->defense_weight <= 0)
            continue;
        struct fight fight = fight_plan(board, attacker.unit, attacker.hex, weapon, defender, i);
        if (!fight.defender.disabled &&
            (best.defender.weapon == NO_WEAPON || improves(board, &fight, &best, false, 1)))
            best = fight;
    }
    return best.defender.weapon != NO_WEAPON
               ? best
               : fight_plan(board, attacker.unit, attacker.hex, weapon, defender, NO_WEAPON);
}

struct fight fight_plan(const struct board *board, const struct unit *attacker, struct hex from,
                        int weapon, const struct unit *defender, int defender_weapon)
{
    struct combatant first = armed(attacker, from, weapon);
    if (defender_weapon == BEST_WEAPON)
        return plan_best_defense(board, first, defender);
    struct combatant second = armed(defender, defender->hex, defender_weapon);
    uint32_t kinds = kinds_about(board, first) | kinds_about(board, second);
    return (struct fight){ plan_fighter(&(struct engagement){ board, first, second, true }, kinds),
                           plan_fighter(&(struct engagement){ board, second, first, false }, kinds),
                           board->reduced_luck };
}

int fight_best_weapon(const struct board *board, const struct unit *attacker, struct hex from,
                      const struct unit *defender, double aggression)
{
    struct fight best = { .attacker.weapon = NO_WEAPON };
    for (int i = 0; (size_t)i < attacker->attacks.count; i++) {
        if (attacker->attacks.items[i].attack_weight <= 0)
            continue;
        struct fight fight = fight_plan(board, attacker, from, i, defender, BEST_WEAPON);
        if (!fight.attacker.disabled && (best.attacker.weapon == NO_WEAPON ||
                                         improves(board, &fight, &best, true, 1 - aggression)))
            best = fight;
    }
    return best.attacker.weapon;
}
