/* proto/rules/dice.h: Wesnoth's generator, the 32-bit Mersenne Twister, with a count of draws. */
#pragma once
#include "proto/base/memory.h"

enum { DICE_STATE_WORDS = 624 };

struct dice {
    uint32_t seed, calls;
    /* If set, it is cleared and called before the next draw. The match reseeds here, so that only
     * commands that draw ask for a seed. */
    void (*before_draw)(void *context);
    void *context;
    uint32_t state[DICE_STATE_WORDS];
    int position;
};

/* Starts over from `seed`, then passes over `calls` draws. */
void dice_seed(struct dice *dice, uint32_t seed, uint32_t calls);
uint32_t dice_next(struct dice *dice);
/* One draw, from `low` to `high` inclusive. */
int dice_range(struct dice *dice, int low, int high);
/* Two draws, as Wesnoth makes a fraction in [0, 1). */
double dice_fraction(struct dice *dice);
