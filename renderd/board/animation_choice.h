/* renderd/board/animation_choice.h: for animation.c. */
#pragma once
#include "renderd/board/animation.h"

/* The animation's keys and frames, with no branch left, for the caller to free; or NULL. */
struct wml *animation_written_for(const struct board *board, const struct occasion *occasion);
