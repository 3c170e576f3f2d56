/* renderd/board/figures.h: what stands on the map: units, flags, items, labels, and fog over it. */
#pragma once
#include "proto/rules/board.h"
#include "renderd/board/camera.h"
#include "renderd/image/images.h"

struct stage {
    cairo_t *cr;
    struct images *images;
    const struct board *board;
    const struct camera *camera;
    int viewer;
};

uint32_t side_rgb(struct images *images, const struct board *board, int side);
/* In the side's colour; `board` may be NULL, for the colour of that side number. */
const struct image *type_sprite(struct images *images, const struct board *board,
                                const struct unit_type *type, int side);
const struct image *unit_sprite(struct images *images, const struct board *board,
                                const struct unit *unit);
uint32_t health_rgb(int hitpoints, int max_hitpoints);

void draw_furniture(const struct stage *stage); /* items and flags */
/* With its middle at `center`, which an animation may have moved off its hex. */
void draw_unit(const struct stage *stage, const struct unit *unit, struct point center,
               double alpha, bool faces_west);
void draw_unit_status(const struct stage *stage, const struct unit *unit, struct point center);
void draw_fog_and_labels(const struct stage *stage);
