/* renderd/board/terrain_layer.h: the terrain's picture, kept in squares for the present zoom and
 * hour. */
#pragma once
#include "renderd/board/camera.h"
#include "renderd/board/terrain_plan.h"

struct terrain_layer_cache {
    struct terrain_plan *plan;
    struct table squares;
    cairo_surface_t *hex_mask;
    const struct wml *time;
    unsigned map_revision;
    int size;
};

/* What lies behind units, or what lies in front of them. */
void terrain_draw(struct terrain_layer_cache *cache, cairo_t *cr, struct images *images,
                  const struct board *board, const struct camera *camera, bool in_front);
void terrain_cache_free(struct terrain_layer_cache *cache);
