/* renderd/board/minimap.h: the whole map in a small box. */
#pragma once
#include "renderd/board/stage.h"

/* The terrain's part of it, which seldom changes. */
struct minimap {
    cairo_surface_t *ground;
    uint64_t drawn_for;
};

/* `stage->camera` has its view outlined. Without one, the sides' starts are marked. */
void minimap_draw(struct minimap *minimap, const struct stage *stage, struct rect box);
void minimap_free(struct minimap *minimap);
struct hex minimap_hex_at(const struct map *map, struct rect box, struct point point);
