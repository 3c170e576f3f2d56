/* renderd/board/terrain_layer.h: the picture of the terrain and of the fog over it, kept in squares
 * for the present zoom and hour. Only the hexes that move are drawn again. */
#pragma once
#include "renderd/board/stage.h"
#include "renderd/board/terrain_plan.h"

enum terrain_level { BEHIND_UNITS, BEFORE_UNITS, VEIL, LEVEL_COUNT };

struct terrain_layer_cache {
    struct terrain_plan *plan;
    struct table squares[LEVEL_COUNT];
    cairo_surface_t *hex_mask, *soft_mask, *scratch;
    struct light {
        int red, green, blue;
    } adjustment, drawn_adjustment; /* a scenario's [color_adjust] */
    unsigned map_revision, schedule_revision, sight_revision;
    int size, viewer;
    struct point scroll, heading; /* of the last frame */
    bool has_scrolled;            /* rather than jumped: until then, nothing is made ahead */
};

void terrain_draw(struct terrain_layer_cache *cache, const struct stage *stage,
                  enum terrain_level level);
void terrain_cache_free(struct terrain_layer_cache *cache);
