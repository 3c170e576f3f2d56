/* aid/ground.h: where units can go and what they can strike. Each unit's reach is kept until the
 * unit changes or an enemy near it does. */
#pragma once
#include "aid/aid.h"
#include "proto/rules/path.h"

enum when { THIS_TURN, NEXT_TURN };

struct ground {
    struct reach reach;
    double blow; /* the unit's strongest full attack, at this time of day */

    uint64_t unit_print, enemies_print;
    unsigned checked_at;
    struct hex low;
    int width, height;
    int *steps; /* for each hex of that box, its index in `reach` plus one */
};

/* Good until the unit's ground is asked for after a change. */
const struct ground *ground_of(struct aid *aid, const struct unit *unit,
                               enum when when) RETURNS_NONNULL;
const struct reach_step *ground_step(const struct ground *ground, struct hex hex); /* or NULL */
bool ground_borders_on(const struct ground *ground, struct hex hex);
void grounds_forget(struct aid *aid);
/* False only if the unit surely cannot get next to the hex, which is quicker to know. */
bool unit_may_strike(const struct board *board, const struct unit *unit, enum when when,
                     struct hex hex);

/* What can be brought against a hex next turn. */
struct pressure {
    double power;  /* of the best unit for each adjacent hex: damage, weighed by health and cover */
    double damage; /* the same units' damage, if every strike hit */
    int units, hitpoints; /* of all that could get there */
};
enum camp { FRIENDS, ENEMIES };
struct pressure pressure_on(struct aid *aid, struct hex hex, enum camp camp);

/* Whether the default AI knows of the unit: like Wesnoth's, it sees through fog but not hiding. */
bool aid_knows_of(const struct aid *aid, const struct unit *unit);
/* Whether the unit can end a move there, as far as this side knows. */
bool aid_can_stop(const struct aid *aid, const struct unit *unit, struct hex hex);
