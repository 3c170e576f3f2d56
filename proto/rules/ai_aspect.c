#include "proto/rules/ai_aspect.h"

bool ai_part_is_active(const struct board *board, const struct wml *part)
{
    const char *times = wml_get(part, "time_of_day"), *turns = wml_get(part, "turns");
    return (!*times || list_contains(times, time_at(board, HEX_NOWHERE, 0).id)) &&
           (!*turns || ranges_contain(turns, board->turn));
}

static bool is_composite(const struct wml *part)
{
    const char *name = wml_get(part, "name");
    if (string_equal(wml_get(part, "engine"), "lua"))
        return false;
    return *name ? string_equal(name, "composite_aspect")
                 : wml_is(part, "aspect") || wml_child(part, "facet") || wml_child(part, "default");
}

static const struct wml *in_force(const struct board *board, const struct wml *part)
{
    if (!part || !ai_part_is_active(board, part))
        return NULL;
    if (!is_composite(part))
        return part;
    const struct wml *found = NULL;
    for (int pass = 0; pass < 2; pass++)
        for (size_t i = wml_child_count(part); !found && i-- > 0;)
            if (wml_is(wml_child_at(part, i), pass ? "default" : "facet"))
                found = in_force(board, wml_child_at(part, i));
    return found;
}

const struct wml *ai_aspect_facet(const struct board *board, int side, const char *id)
{
    const struct side *own = board_side(board, side);
    return own ? in_force(board, wml_child_with(own->ai, "aspect", "id", id)) : NULL;
}
