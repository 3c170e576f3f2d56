/* renderd/board/terrain_plan.h: which images make up each hex, by the [terrain_graphics] rules. */
#pragma once
#include "proto/rules/board.h"
#include "renderd/board/terrain_rules.h"
#include "renderd/image/images.h"

struct terrain_piece {
    const struct rule_variant *variants; /* those that the hex has the flags for */
    size_t variant_count;
    uint32_t noise;
    int layer, base_y;
    bool spans_hexes;
    struct point offset,
        center; /* the hex's corner in a larger picture; `center.x` is -1 if unset */
};
struct terrain_pieces VEC(struct terrain_piece); /* from the lowest up */

struct terrain_plan;
struct terrain_plan *terrain_plan_new(struct images *images, const struct board *board);
void terrain_plan_free(struct terrain_plan *plan);
/* NULL beyond the border. */
const struct terrain_pieces *terrain_plan_at(const struct terrain_plan *plan, struct hex hex);

/* What the piece shows at that time of day and on that clock, or NULL. Lowers `lasts` to the
 * milliseconds for which it will. */
const char *terrain_piece_frame(const struct terrain_piece *piece, const char *time_id, int64_t now,
                                int *lasts);

/* Whether it is drawn over the unit on its hex. */
static inline bool terrain_piece_is_in_front(const struct terrain_piece *piece)
{
    enum { UNIT_FEET = 54 };
    return piece->layer > 0 || (piece->layer == 0 && piece->base_y >= UNIT_FEET);
}
