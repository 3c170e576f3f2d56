/* proto/rules/ai_aspect.h: which of an aspect's facets is in force. */
#pragma once
#include "proto/rules/board.h"

/* Whether the turns= and time_of_day= of a facet or a goal hold now. */
bool ai_part_is_active(const struct board *board, const struct wml *part);
/* The facet of the side's [aspect] that gives its value now: the last that is active, else the
 * [default]. NULL if the built-in value holds. */
const struct wml *ai_aspect_facet(const struct board *board, int side, const char *id);
