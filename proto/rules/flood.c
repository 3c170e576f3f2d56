#include "proto/rules/flood.h"

#include "proto/rules/vision.h"

static void sift_up(struct frontier *frontier, size_t at, struct frontier_entry entry)
{
    for (; at && entry.key < frontier->items[(at - 1) / 2].key; at = (at - 1) / 2)
        frontier->items[at] = frontier->items[(at - 1) / 2];
    frontier->items[at] = entry;
}

void frontier_push(struct frontier *frontier, double key, int index)
{
    vec_push(frontier, (struct frontier_entry){ 0 });
    sift_up(frontier, frontier->count - 1, (struct frontier_entry){ key, index });
}

struct frontier_entry frontier_pop(struct frontier *frontier)
{
    struct frontier_entry *items = frontier->items, top = items[0], last = items[--frontier->count];
    size_t hole = 0;
    for (size_t child; (child = hole * 2 + 1) < frontier->count; hole = child) {
        child += child + 1 < frontier->count && items[child + 1].key <= items[child].key;
        items[hole] = items[child];
    }
    sift_up(frontier, hole, last);
    return top;
}

enum { USUAL_STEPS = 128 };

struct budget {
    int points, turns;
};

struct spreading {
    const struct board *board;
    const struct flood *flood;
    struct VEC(struct reach_step) steps;
    struct VEC(struct budget) budgets;
    bool *seen;
    struct frontier frontier;
};

static void add_step(struct spreading *spreading, struct hex hex, struct budget budget,
                     int previous)
{
    const struct flood *flood = spreading->flood;
    int total = int_saturate(budget.points + (int64_t)budget.turns * flood->points_per_turn);
    frontier_push(&spreading->frontier, -(budget.turns * 0x1p32 + budget.points),
                  (int)spreading->steps.count);
    vec_push(&spreading->steps, (struct reach_step){ hex, total, previous });
    vec_push(&spreading->budgets, budget);
}

/* What a hex costs does not depend on the way in, so the first to arrive has the most left. */
static void enter(struct spreading *spreading, struct hex hex, size_t cell, int from)
{
    const struct board *board = spreading->board;
    const struct flood *flood = spreading->flood;
    spreading->seen[cell] = true;
    int cost = unit_cost(flood->unit, flood->aspect, board->map.tiles[cell]) +
               (flood->surcharges ? flood->surcharges[cell] : 0);
    struct budget budget = spreading->budgets.items[from];
    if (cost > budget.points)
        budget = (struct budget){ flood->points_per_turn, budget.turns - 1 };
    budget.points -= cost;
    if (budget.points < 0 || budget.turns < 0 || !map_contains(&board->map, hex)) {
        if (flood->edges)
            vec_push(flood->edges, hex);
        return;
    }
    if (flood->blockers) {
        const struct unit *other =
            board->occupants[cell] ? vision_unit_at(board, flood->blockers->viewer, hex) : NULL;
        if (other && board_enemies(board, flood->unit->side, other->side))
            return;
        if (budget.points && hex_stops(board, flood->blockers, hex))
            budget.points = 0;
    }
    add_step(spreading, hex, budget, from);
}

struct reach flood_fill(struct arena *out, const struct board *board, const struct flood *flood)
{
    if (!map_contains(&board->map, flood->start))
        return (struct reach){ 0 };
    struct spreading spreading = { board, flood,
                                   .seen = xcalloc(map_cells(&board->map), sizeof(bool)) };
    vec_reserve(&spreading.steps, USUAL_STEPS);
    vec_reserve(&spreading.budgets, USUAL_STEPS);
    vec_reserve(&spreading.frontier, USUAL_STEPS);
    spreading.seen[map_cell(&board->map, flood->start)] = true;
    add_step(&spreading, flood->start, (struct budget){ flood->points, flood->extra_turns }, -1);
    while (spreading.frontier.count) {
        int index = frontier_pop(&spreading.frontier).index;
        struct hex hex = spreading.steps.items[index].hex;
        for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
            struct hex next = hex_neighbour(hex, direction); /* on the border at worst */
            size_t cell = map_cell(&board->map, next);
            if (!spreading.seen[cell])
                enter(&spreading, next, cell, index);
        }
        if (flood->tunnels)
            vec_each (tunnel, flood->tunnels)
                if (hex_equal(tunnel->from, hex) &&
                    map_contains_with_border(&board->map, tunnel->to) &&
                    !spreading.seen[map_cell(&board->map, tunnel->to)])
                    enter(&spreading, tunnel->to, map_cell(&board->map, tunnel->to), index);
    }
    struct reach reach = { arena_memdup(out, spreading.steps.items,
                                        spreading.steps.count * sizeof *reach.items),
                           spreading.steps.count };
    vec_free(&spreading.steps);
    vec_free(&spreading.budgets);
    vec_free(&spreading.frontier);
    free(spreading.seen);
    return reach;
}
