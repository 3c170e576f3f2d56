/* proto/rules/ability_rules.h: the compiled form of an ability, for the rules that evaluate it. */
#pragma once
#include "proto/rules/filter.h"
#include "proto/wml/formula/formula.h"

enum ability_number {
    NUMBER_VALUE,
    NUMBER_ADD,
    NUMBER_SUB,
    NUMBER_MULTIPLY,
    NUMBER_DIVIDE,
    NUMBER_MAX_VALUE,
    NUMBER_MIN_VALUE,
    NUMBER_SWARM_MIN,
    NUMBER_SWARM_MAX,
    NUMBER_COUNT,
};

enum special_target {
    TARGET_SELF,
    TARGET_OPPONENT,
    TARGET_BOTH,
    TARGET_ATTACKER,
    TARGET_DEFENDER,
    TARGET_NOBODY
};
enum overwrite { OVERWRITE_NONE, OVERWRITE_ONE_SIDE, OVERWRITE_BOTH_SIDES };

/* [filter_opponent] and its kin: a unit filter that may hold a [filter_weapon]. */
enum fighter_role {
    ROLE_SELF,
    ROLE_STUDENT,
    ROLE_OPPONENT,
    ROLE_ATTACKER,
    ROLE_DEFENDER,
    ROLE_COUNT
};
struct fighter_filter {
    struct unit_filter *unit;
    struct weapon_filter *weapon;
};

/* [affect_adjacent], [filter_adjacent] or [filter_adjacent_location]. */
struct neighbour_rule {
    unsigned directions;
    unsigned counts; /* bit n is set if n matching neighbours will do */
    bool enemies, friends;
    struct unit_filter *unit;
    struct hex_filter *hex;
};
struct neighbour_rules VEC(struct neighbour_rule);

struct ability_rules {
    struct ability_amount {
        bool given;
        double constant;
        struct formula *formula;
    } numbers[NUMBER_COUNT];
    const char *stack_id; /* an atom; of those with the same one, only the strongest counts */
    bool cumulative, on_offense, on_defense, needs_backstab;
    bool affects_self, affects_own_side, affects_allies, affects_enemies;
    enum special_target target;
    enum overwrite overwrite;
    const struct wml *base_filter; /* [filter_base_value] */
    struct unit_filter *filter;
    struct fighter_filter fighters[ROLE_COUNT];
    struct weapon_filter *weapon, *second_weapon;
    struct neighbour_rules affected, required;
};

/* Whether [filter_adjacent] and [filter_adjacent_location] hold around `hex`. */
bool ability_neighbours_agree(const struct board *board, const struct ability *ability,
                              const struct unit *unit, struct hex hex);
/* Like abilities_active, but for the abilities of any kind that have this tag or id. */
void abilities_active_named(const struct board *board, const struct unit *unit, struct hex hex,
                            const char *tag, const char *id, struct active_abilities *out);
bool ability_is_named(const struct ability *ability, const char *tag, const char *id);
void abilities_add(struct active_abilities *list, struct active_ability ability);

bool ability_accepts_base(const struct ability *ability, int base);
enum extreme { HIGHEST = 1, LOWEST = -1 };
/* The highest or lowest of a number, plus those that are cumulative; `absent` where it is not set.
 */
int abilities_extreme(const struct board *board, const struct active_abilities *active,
                      const struct unit *unit, enum ability_number number, enum extreme extreme,
                      int absent);
/* abilities_combine in a fight, where formulas can also see the opponent. */
int specials_combine(const struct engagement *engagement, const struct active_abilities *active,
                     int base);

/* Filters can ask about abilities that have filters. These bracket an evaluation, and the first
 * returns false when it nests too deep, so that such a loop counts as inactive. */
bool ability_enter(void);
void ability_leave(void);
