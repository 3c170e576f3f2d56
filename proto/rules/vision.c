#include "proto/rules/vision.h"

#include "proto/rules/flood.h"

static bool sees_itself(const struct side *side, size_t cell, bool through_fog)
{
    return through_fog ? side->sight[cell] & (SIGHT_IN_VIEW | SIGHT_FOG_LIFTED)
                       : side->sight[cell] & SIGHT_EXPLORED;
}

static bool is_covered(const struct board *board, int viewer, struct hex hex, bool by_fog)
{
    const struct side *own = board_side(board, viewer);
    if (!own || !(by_fog ? own->fog : own->shroud))
        return false;
    if (!map_contains_with_border(&board->map, hex))
        return true;
    size_t cell = map_cell(&board->map, hex);
    if (sees_itself(own, cell, by_fog))
        return false;
    board_each_side (ally, board)
        if ((by_fog ? ally->fog : ally->shroud) &&
            ally->share_vision <= (by_fog ? SHARE_ALL : SHARE_SHROUD) &&
            !board_enemies(board, viewer, ally->number) && sees_itself(ally, cell, by_fog))
            return false;
    return true;
}

bool vision_shrouded(const struct board *board, int viewer, struct hex hex)
{
    return is_covered(board, viewer, hex, false);
}

bool vision_fogged(const struct board *board, int viewer, struct hex hex)
{
    return is_covered(board, viewer, hex, false) || is_covered(board, viewer, hex, true);
}

bool vision_is_hiding(const struct board *board, const struct unit *unit, struct hex hex)
{
    if (unit->status & STATUS_UNCOVERED || !ability_applies(board, unit, hex, ABILITY_HIDES))
        return false;
    for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
        const struct unit *other = board_unit_at(board, hex_neighbour(hex, direction));
        if (other && !unit_is_petrified(other) && board_enemies(board, unit->side, other->side))
            return false;
    }
    return true;
}

bool vision_sees_unit(const struct board *board, int viewer, const struct unit *unit)
{
    if (viewer == ALL_SEEING || viewer == unit->side)
        return true;
    return !vision_fogged(board, viewer, unit->hex) &&
           !(board_enemies(board, viewer, unit->side) && vision_is_hiding(board, unit, unit->hex));
}

struct unit *vision_unit_at(const struct board *board, int viewer, struct hex hex)
{
    struct unit *unit = board_unit_at(board, hex);
    return unit && vision_sees_unit(board, viewer, unit) ? unit : NULL;
}

/* NULL if no enemy jams. */
static int *jamming_against(struct arena *arena, const struct board *board, int side)
{
    int *strengths = NULL;
    board_each_unit (jammer, board) {
        if (jammer->jamming <= 0 || !board_enemies(board, side, jammer->side))
            continue;
        strengths = strengths ? strengths : arena_array(arena, int, map_cells(&board->map));
        struct reach reach = flood_fill(
            arena, board, &(struct flood){ jammer, COST_JAMMING, jammer->hex, jammer->jamming });
        vec_each (step, &reach) {
            int *strength = &strengths[map_cell(&board->map, step->hex)];
            *strength = int_clamp(step->moves_left, *strength, UNREACHABLE);
        }
    }
    return strengths;
}

void vision_range(const struct board *board, const struct unit *unit, struct hex hex,
                  struct hex_vec *out)
{
    struct arena *arena = arena_new();
    struct tunnel_vec tunnels = { 0 };
    tunnels_find(board, &(struct path_query){ unit, .ignore_units = true }, true, &tunnels);
    struct reach reach = flood_fill(
        arena, board,
        &(struct flood){ unit, COST_VISION, hex, unit_vision(unit), .tunnels = &tunnels,
                         .surcharges = jamming_against(arena, board, unit->side), .edges = out });
    vec_each (step, &reach)
        vec_push(out, step->hex);
    vec_free(&tunnels);
    arena_free(arena);
}

void vision_mark(struct board *board, int side, struct hex hex, unsigned bits, bool on)
{
    struct side *viewer = board_side(board, side);
    if (!viewer || !map_contains_with_border(&board->map, hex))
        return;
    uint8_t *cell = &viewer->sight[map_cell(&board->map, hex)], before = *cell;
    *cell = on ? *cell | bits : *cell & ~bits;
    board->revision.sight += *cell != before;
}

bool vision_clear(struct board *board, int side, const struct unit *unit, struct hex hex,
                  struct hex_vec *revealed)
{
    const struct side *viewer = board_side(board, side);
    if (!viewer || !(viewer->fog || viewer->shroud))
        return false;
    struct hex_vec range = { 0 };
    bool any = false;
    vision_range(board, unit, hex, &range);
    unsigned bits = (viewer->shroud ? SIGHT_EXPLORED : 0) | SIGHT_IN_VIEW;
    vec_each (seen, &range) {
        if ((viewer->sight[map_cell(&board->map, *seen)] & bits) == bits)
            continue;
        if (vision_fogged(board, side, *seen)) {
            any = true;
            if (revealed)
                vec_push(revealed, *seen);
        }
        vision_mark(board, side, *seen, bits, true);
    }
    vec_free(&range);
    return any;
}

void vision_refog(struct board *board, int side)
{
    struct side *viewer = board_side(board, side);
    for (size_t cell = 0; viewer && cell < map_cells(&board->map); cell++)
        viewer->sight[cell] &= ~SIGHT_IN_VIEW;
    board->revision.sight++;
}

void vision_write(const struct board *board, int side, unsigned bit, struct text *out)
{
    const struct side *viewer = board_side(board, side);
    for (struct hex hex = { 0, 0 }; viewer && hex.x <= board->map.width + 1; hex.x++) {
        text_add_char(out, '|');
        for (hex.y = 0; hex.y <= board->map.height + 1; hex.y++)
            text_add_char(out, viewer->sight[map_cell(&board->map, hex)] & bit ? '1' : '0');
        text_add_char(out, '\n');
    }
}

void vision_read(struct board *board, int side, unsigned bit, const char *data)
{
    for (struct hex hex = { -1, 0 }; *data; data++) {
        if (*data == '|')
            hex = (struct hex){ hex.x + 1, 0 };
        if (*data == '1')
            vision_mark(board, side, hex, bit, true);
        hex.y += *data == '0' || *data == '1';
    }
}
