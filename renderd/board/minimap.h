/* renderd/board/minimap.h: the whole map in a small box. */
#pragma once
#include "renderd/board/figures.h"

/* `stage->camera` may be NULL; otherwise its view is outlined. */
void minimap_draw(const struct stage *stage, struct rect box);
struct hex minimap_hex_at(const struct map *map, struct rect box, struct point point);
