/* renderd/board/colors.h: sides' colours, and art in them. `board` may be NULL, for the usual
 * colour of that side number. */
#pragma once
#include "proto/rules/board.h"
#include "renderd/image/images.h"

uint32_t side_rgb(struct images *images, const struct board *board, int side);
uint32_t health_rgb(int hitpoints, int max_hitpoints);
/* The image with the palette's colours turned into the side's, and then `mods` applied. */
const struct image *side_image(struct images *images, const struct board *board, int side,
                               const char *image, const char *palette, const char *mods);
const struct image *type_sprite(struct images *images, const struct board *board,
                                const struct unit_type *type, int side);
/* One of the unit's frames; its usual picture for "". */
const struct image *unit_frame(struct images *images, const struct board *board,
                               const struct unit *unit, const char *image, const char *mods);

static inline const struct image *unit_sprite(struct images *images, const struct board *board,
                                              const struct unit *unit)
{
    return unit_frame(images, board, unit, "", "");
}
