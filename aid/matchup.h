/* aid/matchup.h: how unit types fare against each other and on this map, for recruiting. */
#pragma once
#include "aid/aid.h"

/* The shares of their health that one fight takes from the defender and from the attacker. */
struct trade {
    double dealt, taken;
};

/* With the attacker's best weapon, in the cover that each is likely to have. */
struct trade matchup_trade(struct aid *aid, const struct unit_type *attacker,
                           const struct unit_type *defender);
/* In hexes a turn. */
double matchup_pace(struct aid *aid, const struct unit_type *type);
