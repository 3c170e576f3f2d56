/* proto/rules/combat.h: what two weapons do to each other. Pure, so mirrors predict the match. */
#pragma once
#include "proto/rules/board.h"

enum { NO_WEAPON = -1, BEST_WEAPON = -2 };

/* A unit as it would stand in a fight: `hex` need not be where it is now. */
struct combatant {
    const struct unit *unit;
    struct hex hex;
    const struct attack *weapon; /* NULL for none */
};

/* A fight from one unit's point of view, in which specials and abilities are judged. */
struct engagement {
    const struct board *board;
    struct combatant self, opponent; /* either unit may be NULL, outside a fight */
    bool attacking;
};

/* One unit's numbers for the fight. */
struct fighter {
    int weapon; /* an index, or NO_WEAPON */
    int hitpoints, max_hitpoints, experience, max_experience, level;
    bool can_advance;
    int chance_to_hit;
    int damage, slowed_damage; /* per strike; `damage` is that of a unit that is not slowed */
    int strikes;
    int swarm_min, swarm_max; /* equal without swarm */
    int rounds;               /* above 1 with berserk */
    int drain_percent, drain_constant;
    bool is_slowed, is_poisoned;
    bool slows, poisons, petrifies, plagues, first_strike, disabled;
    const char *plague_type;
    /* How `damage` came about, in percent, for the player who asks. */
    int base_damage, time_bonus, leadership_bonus, damage_taken;
};

struct fight {
    struct fighter attacker, defender;
    bool reduced_luck;
};

/* `from` is the attacker's hex. With BEST_WEAPON the defender picks as Wesnoth's does. */
struct fight fight_plan(const struct board *board, const struct unit *attacker, struct hex from,
                        int weapon, const struct unit *defender, int defender_weapon);
/* The attacker's best weapon, where `aggression` 1 ignores harm to itself; NO_WEAPON if none. */
int fight_best_weapon(const struct board *board, const struct unit *attacker, struct hex from,
                      const struct unit *defender, double aggression);

/* The specials of a kind in force on `self`'s weapon: its own, its opponent's, and abilities'. */
void specials_active(const struct engagement *engagement, enum ability_kind kind,
                     struct active_abilities *out);
/* The same by tag name or by id, for filters. One of `tag` and `id` may be NULL. */
bool special_named_applies(const struct engagement *engagement, const char *tag, const char *id);

/* The percent of a damage type that `self` takes, with [resistance] abilities. */
int combat_damage_taken(const struct engagement *engagement, const char *damage_type);
/* The percent that the hour adds to the unit's damage at `hex`. */
int combat_time_bonus(const struct board *board, const struct unit *unit, struct hex hex);
int combat_leadership_bonus(const struct engagement *engagement);
/* base * multiplier / divisor, with halves rounded toward the base and a floor of 1. */
int combat_round_damage(int base, int multiplier, int divisor);
int combat_experience(const struct ruleset *rules, int enemy_level, bool killed);
int fighter_strikes_at(const struct fighter *fighter, int hitpoints); /* fewer with swarm */
/* The hit points that a hit for `damage` gives the striker, who has `hitpoints`; never lethal. */
static inline int fighter_drain(const struct fighter *fighter, int hitpoints, int max_hitpoints,
                                int damage)
{
    if (!fighter->drain_percent && !fighter->drain_constant)
        return 0;
    int drained =
        int_saturate((int64_t)damage * fighter->drain_percent / 100 + fighter->drain_constant);
    return int_max(int_min(drained, max_hitpoints - hitpoints), 1 - hitpoints);
}
