/* proto/rules/heal.h: healing and poison at the start of a side's turn. Pure, so that aid predicts
 * exactly what the match will do. */
#pragma once
#include "proto/rules/board.h"

struct heal {
    struct unit_id patient, healer; /* no healer for rest, terrain, regeneration and poison */
    int hitpoints;                  /* negative for poison */
    bool cures_poison;
};
struct heal_plan {
    struct heal *items;
    size_t count;
};

/* What happens as `side`'s turn begins, in the order of unit ids. The plan lives in `out`. */
struct heal_plan heal_plan_for_side(struct arena *out, const struct board *board, int side);
