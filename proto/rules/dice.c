#include "proto/rules/dice.h"

/* The constants are those that define MT19937. */
enum { MIDDLE_WORD = 397 };

static uint32_t generate(struct dice *dice)
{
    int at = dice->position, next = (at + 1) % DICE_STATE_WORDS;
    uint32_t joined = (dice->state[at] & 0x80000000U) | (dice->state[next] & 0x7fffffffU);
    uint32_t word = dice->state[(at + MIDDLE_WORD) % DICE_STATE_WORDS] ^ joined >> 1 ^
                    (joined & 1 ? 0x9908b0dfU : 0);
    dice->state[at] = word;
    dice->position = next;
    dice->calls++;
    word ^= word >> 11;
    word ^= word << 7 & 0x9d2c5680U;
    word ^= word << 15 & 0xefc60000U;
    return word ^ word >> 18;
}

void dice_seed(struct dice *dice, uint32_t seed, uint32_t calls)
{
    dice->seed = dice->state[0] = seed;
    for (uint32_t i = 1; i < DICE_STATE_WORDS; i++)
        dice->state[i] = 1812433253U * (dice->state[i - 1] ^ dice->state[i - 1] >> 30) + i;
    dice->position = 0;
    for (dice->calls = 0; dice->calls < calls;)
        generate(dice);
}

uint32_t dice_next(struct dice *dice)
{
    void (*before_draw)(void *) = dice->before_draw;
    dice->before_draw = NULL;
    if (before_draw)
        before_draw(dice->context);
    return generate(dice);
}

int dice_range(struct dice *dice, int low, int high)
{
    int64_t span = (int64_t)high - low + 1;
    return (int)(low + dice_next(dice) % (span > 0 ? span : 1));
}

double dice_fraction(struct dice *dice)
{
    uint64_t high = dice_next(dice), low = dice_next(dice);
    uint64_t significand = (high << 32 | low) & ((UINT64_C(1) << 52) - 1);
    return (double)significand / (double)(UINT64_C(1) << 52);
}
