/* renderd/board/animation.h: units' animations, from their WML. Each is several tracks of frames
 * that run side by side on one clock, whose zero is the moment that matters, such as the blow. */
#pragma once
#include "proto/rules/board.h"

struct occasion {
    const char *event; /* standing, attack, defend, death, movement... or an [extra_anim]'s flag */
    const struct unit *unit, *other;
    const struct attack *weapon, *other_weapon; /* `weapon` is the one that strikes */
    const char *outcome;                        /* hit, miss or kill; NULL outside a fight */
    enum direction facing;
    int value;
};

struct animation;

/* The unit's best fit, or else a plain one; NULL for an event that needs none. */
const struct animation *animation_choose(struct arena *out, const struct board *board,
                                         const struct occasion *occasion);
int animation_begins(const struct animation *animation);
int animation_ends(const struct animation *animation);

/* What one track shows at one moment. */
struct layer {
    const char *image, *image_mod, *halo, *halo_mod;
    double offset; /* the share of the way to the other hex */
    double x, y, halo_x, halo_y, alpha, blend;
    uint32_t blend_color;
    bool is_body, is_behind, is_mirrored, is_upside_down;
};

enum { MAX_LAYERS = 16 };

struct layers {
    struct layer items[MAX_LAYERS];
    size_t count;
    int lasts; /* milliseconds until anything in it changes */
};

/* With `cycles`, each track starts over when it ends. */
struct layers animation_sample(const struct animation *animation, int time, enum direction facing,
                               bool cycles);
/* Calls `play` for each frame with a sound that begins from `after` up to just before `until`. */
void animation_sounds(const struct animation *animation, int after, int until,
                      void (*play)(void *context, const char *sounds), void *context);
