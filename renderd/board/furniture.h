/* renderd/board/furniture.h: what stands on the map besides units: items, flags and labels. */
#pragma once
#include "renderd/board/stage.h"

/* The frame of a list that shows now; "" for an empty list. */
const char *stage_frame(const struct stage *stage, const char *list);
void draw_furniture(const struct stage *stage);
void draw_item_haloes(const struct stage *stage);
void draw_labels(const struct stage *stage);
