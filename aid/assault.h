/* aid/assault.h: attacks on one target by several units in turn, and what they are worth. The
 * rating weighs what Wesnoth's does, since campaigns are balanced for that boldness. */
#pragma once
#include "aid/duel.h"
#include "aid/places.h"

enum { MAX_ATTACKERS = 5 };

struct temper {
    double aggression, leader_aggression, caution;
};

struct assault {
    const struct unit *target;
    int count;
    struct blow {
        const struct unit *unit;
        struct hex from;
        const struct duel *duel;
    } blows[MAX_ATTACKERS];
    double chance_to_kill, damage_dealt, damage_taken;
    double stakes,
        losses; /* in gold: the attackers' worth, and what is expected to be lost of it */
    double exposure,
        least_exposure; /* chances to be hit: as placed, and on the best hexes in reach */
    double threat, support;
    bool uses_leader, is_surrounded, saves_leader;
    double rating; /* above 0 if it is worth making */
};
struct assault_vec VEC(struct assault);

/* Appends each attacker's best attack alone, and the growing combinations of the best of them. */
void assaults_on(struct aid *aid, const struct unit *target, const struct unit_vec *attackers,
                 const struct hex_set *avoid, struct temper temper, struct assault_vec *out);
double unit_worth(const struct unit *unit);
