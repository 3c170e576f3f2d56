/* proto/rules/odds.h: the exact chances of a fight. */
#pragma once
#include "proto/rules/combat.h"

/* One unit's fate. `hitpoints[n]` is the chance to end with n; [0] is death. Healing by
 * advancement is counted, as Wesnoth shows it. */
struct fate {
    double *hitpoints;
    int count;
    double expected_hitpoints, untouched, poisoned, slowed, petrified;
};

struct odds {
    struct fate attacker, defender;
};

/* `defender_before`, if given, is the defender's fate after earlier attacks of the same turn. */
struct odds odds_of(struct arena *out, const struct ruleset *rules, const struct fight *fight,
                    const struct fate *defender_before);
