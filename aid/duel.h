/* aid/duel.h: the exact odds of one attack, worked out once a turn for each set of circumstances.
 */
#pragma once
#include "aid/aid.h"
#include "proto/rules/odds.h"

struct duel {
    struct fight fight;
    struct odds odds;
};

/* With the best weapon, where `aggression` 1 ignores harm to the attacker; NULL if none can be
 * used. Duels last until duels_forget. */
const struct duel *duel_best(struct aid *aid, const struct unit *attacker, struct hex from,
                             const struct unit *target, double aggression);
/* The same attack on a target that has been through the attacks ending with `before`. */
const struct duel *duel_after(struct aid *aid, const struct duel *duel,
                              const struct duel *before) RETURNS_NONNULL;
/* In hit points, with deaths, poison and slowing counted. */
double duel_merit(const struct ruleset *rules, const struct duel *duel, double aggression);
void duels_forget(struct aid *aid);
