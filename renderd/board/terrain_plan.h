/* renderd/board/terrain_plan.h: which images make up each hex, by the [terrain_graphics] rules. */
#pragma once
#include "proto/rules/board.h"
#include "renderd/image/images.h"
#include "renderd/widgets/paint.h"

struct terrain_piece {
    const char *image;
    int layer, base_y;
    bool spans_hexes;
    struct point offset,
        center; /* the hex's corner in a larger picture; `center.x` is -1 if unset */
};
struct terrain_pieces VEC(struct terrain_piece); /* from the lowest up */

struct terrain_plan;
/* `time_id` chooses among images that vary with the time of day. */
struct terrain_plan *terrain_plan_new(const struct content *content, const struct board *board,
                                      const char *time_id);
void terrain_plan_free(struct terrain_plan *plan);
/* NULL beyond the border. */
const struct terrain_pieces *terrain_plan_at(const struct terrain_plan *plan, struct hex hex);

/* Whether it is drawn over the unit on its hex. */
static inline bool terrain_piece_is_in_front(const struct terrain_piece *piece)
{
    enum { UNIT_FEET = 54 };
    return piece->layer > 0 || (piece->layer == 0 && piece->base_y >= UNIT_FEET);
}
