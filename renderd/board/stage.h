/* renderd/board/stage.h: what everything that draws the board needs. It is drawn in pixels. */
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
    struct arena *frame;
    int64_t now;        /* stands still if the map is not to be animated */
    int64_t *redraw_at; /* NULL likewise */
};

static inline void stage_changes_in(const struct stage *stage, int milliseconds)
{
    if (stage->redraw_at && stage->now + milliseconds < *stage->redraw_at)
        *stage->redraw_at = stage->now + milliseconds;
}

static inline const struct wml *stage_art(const struct stage *stage)
{
    return wml_child(stage->board->rules->game_config, "images");
}
