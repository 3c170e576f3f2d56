#include "aid/marshal/marshal.h"
#include "proto/rules/flood.h"
#include "proto/rules/vision.h"

/* What lies under shroud is hoped to be fair going. */
static float turns_to_enter(const struct marshal *marshal, const struct unit *unit, struct hex hex)
{
    const struct board *board = marshal->board;
    int cost = unit_cost(unit, COST_MOVEMENT, map_terrain(&board->map, hex));
    if (cost > unit->max_moves && vision_shrouded(board, marshal->side, hex))
        cost = 2;
    return cost > unit->max_moves ? NO_WAY
                                  : (float)int_max(1, cost) / (float)int_max(1, unit->max_moves);
}

float *ways_find(struct arena *out, struct marshal *marshal, const struct unit *unit,
                 const struct way_source *sources, size_t count, bool toward, float most_turns)
{
    const struct map *map = &marshal->board->map;
    float *turns = arena_array(out, float, map_cells(map));
    struct frontier frontier = { 0 };
    for (size_t cell = 0; cell < map_cells(map); cell++)
        turns[cell] = NO_WAY;
    for (const struct way_source *source = sources; source < sources + count; source++) {
        turns[map_cell(map, source->hex)] = source->turns;
        frontier_push(&frontier, source->turns, (int)map_cell(map, source->hex));
    }
    while (frontier.count) {
        struct frontier_entry next = frontier_pop(&frontier);
        struct hex hex = { next.index % (map->width + 2), next.index / (map->width + 2) };
        if (next.key > turns[next.index] || next.key > most_turns)
            continue;
        /* A goal may stand where the unit cannot go, and is then approached. */
        float leaving = toward ? turns_to_enter(marshal, unit, hex) : 0;
        leaving = leaving == NO_WAY ? 1 : leaving;
        for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
            struct hex other = hex_neighbour(hex, direction);
            size_t cell = map_cell(map, other);
            if (turns[cell] <= next.key || !map_contains(map, other))
                continue;
            float entering = turns_to_enter(marshal, unit, other);
            float total = (float)next.key + (toward ? leaving : entering);
            if (entering < NO_WAY && total < turns[cell])
                frontier_push(&frontier, turns[cell] = total, (int)cell);
        }
        marshal->work_left--;
    }
    vec_free(&frontier);
    return turns;
}
