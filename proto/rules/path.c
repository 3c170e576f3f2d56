#include "proto/rules/path.h"

#include "proto/rules/filter.h"
#include "proto/rules/flood.h"
#include "proto/rules/vision.h"

#include <math.h>

bool hex_in_enemy_zoc(const struct board *board, struct hex hex, int side, int viewer)
{
    for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
        const struct unit *unit = board_unit_at(board, hex_neighbour(hex, direction));
        if (unit && unit_has_zoc(unit) && board_enemies(board, side, unit->side) &&
            vision_sees_unit(board, viewer, unit))
            return true;
    }
    return false;
}

bool hex_stops(const struct board *board, const struct path_query *query, struct hex hex)
{
    return !query->ignore_units && hex_in_enemy_zoc(board, hex, query->unit->side, query->viewer) &&
           !ability_applies(board, query->unit, hex, ABILITY_SKIRMISHER);
}

static void add_tunnel(const struct board *board, const struct path_query *query, bool for_vision,
                       const struct wml *cfg, struct tunnel_vec *out)
{
    if ((for_vision && !wml_get_bool(cfg, "allow_vision", true)) ||
        !unit_matches(board, query->unit, wml_child(cfg, "filter")))
        return;
    bool hides_use = query->viewer && board_enemies(board, query->viewer, query->unit->side) &&
                     !wml_get_bool(cfg, "always_visible", false);
    bool passes_friends =
        query->ignore_units || for_vision || wml_get_bool(cfg, "pass_allied_units", true);
    struct hex_vec ends[2] = { 0 };
    for (int end = 0; end < 2; end++) {
        struct hex_filter *filter = hex_filter_new(wml_child(cfg, end ? "target" : "source"));
        hex_filter_find(filter, board, &(struct hex_match){ .teleporter = query->unit },
                        &ends[end != wml_get_bool(cfg, "reversed", false)]);
        hex_filter_free(filter);
    }
    vec_each (to, &ends[1]) {
        if ((!passes_friends && vision_unit_at(board, query->viewer, *to)) ||
            (hides_use && vision_fogged(board, query->viewer, *to)))
            continue;
        vec_each (from, &ends[0])
            if (!hides_use || !vision_fogged(board, query->viewer, *from))
                vec_push(out, (struct tunnel){ *from, *to });
    }
    vec_free(&ends[0]);
    vec_free(&ends[1]);
}

void tunnels_find(const struct board *board, const struct path_query *query, bool for_vision,
                  struct tunnel_vec *out)
{
    if (query->ignore_teleport)
        return;
    struct active_abilities active;
    abilities_active(board, query->unit, query->unit->hex, ABILITY_TELEPORT, &active);
    for (size_t i = 0; i < active.count; i++)
        wml_each (tunnel, active.items[i].ability->cfg, "tunnel")
            add_tunnel(board, query, for_vision, tunnel, out);
    wml_each_child (tunnel, board->tunnels)
        add_tunnel(board, query, for_vision, tunnel, out);
}

static int starting_moves(const struct path_query *query)
{
    if (unit_is_petrified(query->unit))
        return 0;
    return query->full_moves ? query->unit->max_moves : query->unit->moves;
}

struct reach reach_find(struct arena *out, const struct board *board,
                        const struct path_query *query)
{
    struct tunnel_vec tunnels = { 0 };
    tunnels_find(board, query, false, &tunnels);
    struct reach reach = flood_fill(
        out, board,
        &(struct flood){ query->unit, COST_MOVEMENT, query->unit->hex, starting_moves(query),
                         query->unit->max_moves, query->extra_turns,
                         query->ignore_units ? NULL : query, &tunnels });
    vec_free(&tunnels);
    return reach;
}

const struct reach_step *reach_at(struct reach reach, struct hex hex)
{
    vec_each (step, &reach)
        if (hex_equal(step->hex, hex))
            return step;
    return NULL;
}

struct route reach_route(struct arena *out, struct reach reach, const struct reach_step *goal)
{
    struct route route = { .count = 1, .cost = reach.items[0].moves_left - goal->moves_left };
    for (const struct reach_step *step = goal; step->previous >= 0;
         step = &reach.items[step->previous])
        route.count++;
    route.items = arena_array(out, struct hex, route.count);
    for (size_t i = route.count; i-- > 0; goal = &reach.items[int_max(0, goal->previous)])
        route.items[i] = goal->hex;
    return route;
}

/* The distance in hexes, with a trace of the straight line so that routes look direct. */
static double estimate(struct hex from, struct hex to)
{
    double dx = (from.x - to.x) * 0.75, dy = from.y - to.y + ((to.x & 1) - (from.x & 1)) * 0.5;
    return hex_distance(from, to) + (dx * dx + dy * dy) / 9e8;
}

struct search {
    const struct route_costs *costs;
    struct hex goal;
    double max_cost, by_tunnel; /* the least that is left after any tunnel */
    int width;
    struct visit {
        double cost;
        int previous; /* a cell plus one; 0 until reached */
    } * visits;
    struct frontier frontier;
};

static int cell_of(const struct search *search, struct hex hex)
{
    struct hex low = search->costs->low, high = search->costs->high;
    bool inside = hex.x >= low.x && hex.y >= low.y && hex.x <= high.x && hex.y <= high.y;
    return inside ? (hex.y - low.y) * search->width + hex.x - low.x : -1;
}

static struct hex hex_of(const struct search *search, int cell)
{
    return (struct hex){ search->costs->low.x + cell % search->width,
                         search->costs->low.y + cell / search->width };
}

static double bound(const struct search *search, struct hex hex, double cost)
{
    return cost + fmin(estimate(hex, search->goal), search->by_tunnel);
}

static void relax(struct search *search, int from, struct hex hex)
{
    int cell = cell_of(search, hex);
    if (cell < 0)
        return;
    struct visit *visit = &search->visits[cell];
    double so_far = search->visits[from].cost,
           limit = visit->previous ? visit->cost : search->max_cost;
    if (so_far + 1 >= limit)
        return;
    double cost = so_far + fmax(1, search->costs->enter(search->costs->context, hex, so_far));
    if (cost >= limit)
        return;
    *visit = (struct visit){ cost, from + 1 };
    frontier_push(&search->frontier, bound(search, hex, cost), cell);
}

static struct route trace_back(struct arena *out, const struct search *search, int first, int last)
{
    struct route route = { .count = 1, .cost = (int)fmin(search->visits[last].cost, INT32_MAX) };
    for (int cell = last; cell != first; cell = search->visits[cell].previous - 1)
        route.count++;
    route.items = arena_array(out, struct hex, route.count);
    for (size_t i = route.count; i-- > 0; last = search->visits[last].previous - 1)
        route.items[i] = hex_of(search, last);
    return route;
}

struct route route_search(struct arena *out, const struct route_costs *costs, struct hex start,
                          struct hex goal, double max_cost)
{
    struct search search = { costs, goal, max_cost, INFINITY, costs->high.x - costs->low.x + 1 };
    int first = cell_of(&search, start), last = cell_of(&search, goal);
    if (first < 0 || last < 0)
        return (struct route){ 0 };
    struct tunnel_vec tunnels = { 0 };
    if (costs->teleporter)
        tunnels_find(costs->board, costs->teleporter, false, &tunnels);
    vec_each (tunnel, &tunnels)
        search.by_tunnel = fmin(search.by_tunnel, 1 + estimate(tunnel->to, goal));
    search.visits = xcalloc((size_t)cell_of(&search, costs->high) + 1, sizeof *search.visits);
    search.visits[first].previous = first + 1;
    frontier_push(&search.frontier, bound(&search, start, 0), first);
    while (search.frontier.count) {
        struct frontier_entry next = frontier_pop(&search.frontier);
        struct hex hex = hex_of(&search, next.index);
        if (search.visits[last].previous && next.key >= search.visits[last].cost)
            break;
        if (next.key > bound(&search, hex, search.visits[next.index].cost))
            continue;
        vec_each (tunnel, &tunnels)
            if (hex_equal(tunnel->from, hex))
                relax(&search, next.index, tunnel->to);
        for (int direction = DIRECTION_COUNT; direction-- > 0;)
            relax(&search, next.index, hex_neighbour(hex, direction));
    }
    struct route route =
        search.visits[last].previous ? trace_back(out, &search, first, last) : (struct route){ 0 };
    free(search.visits);
    vec_free(&search.frontier);
    vec_free(&tunnels);
    return route;
}

struct traveller {
    const struct board *board;
    const struct path_query *query;
};

/* In moves, plus a trace that prefers safe and empty hexes among routes of the same length. */
static double cost_of_entering(void *context, struct hex hex, double cost_so_far)
{
    const struct board *board = ((struct traveller *)context)->board;
    const struct path_query *query = ((struct traveller *)context)->query;
    const struct unit *unit = query->unit;
    const struct terrain *terrain = map_terrain(&board->map, hex);
    const struct unit *other =
        query->ignore_units ? NULL : vision_unit_at(board, query->viewer, hex);
    int cost = unit_cost(unit, COST_MOVEMENT, terrain),
        left = starting_moves(query) - (int)cost_so_far;
    if (left < 0)
        left = unit->max_moves ? unit->max_moves - -left % unit->max_moves : 0;
    if (cost >= UNREACHABLE || (cost > unit->max_moves && cost > left) ||
        vision_shrouded(board, query->viewer, hex) ||
        (other && board_enemies(board, unit->side, other->side)))
        return INFINITY;
    int wasted = left < cost ? left : 0;
    left = left < cost ? unit->max_moves : left;
    return wasted + (left != cost && hex_stops(board, query, hex) ? left : cost) +
           (unit_chance_to_be_hit(unit, terrain) + (other != NULL)) / 10000.0;
}

struct route route_find(struct arena *out, const struct board *board,
                        const struct path_query *query, struct hex goal, int max_cost)
{
    struct route_costs costs = { cost_of_entering,
                                 &(struct traveller){ board, query },
                                 { 1, 1 },
                                 { board->map.width, board->map.height },
                                 board,
                                 query };
    return route_search(out, &costs, query->unit->hex, goal, max_cost + 1.0);
}

struct route_mark *route_marks(struct arena *out, const struct board *board,
                               const struct path_query *query, struct route route)
{
    struct route_mark *marks = arena_array(out, struct route_mark, route.count);
    struct route_mark now = { .turn = 1, .moves_left = starting_moves(query) };
    for (size_t i = 0; i < route.count; i++) {
        int cost =
            i ? unit_cost(query->unit, COST_MOVEMENT, map_terrain(&board->map, route.items[i])) : 0;
        if (i && cost > now.moves_left) {
            marks[i - 1].stops = true;
            now = (struct route_mark){ now.turn + 1, query->unit->max_moves };
        }
        now.in_zoc = i && hex_stops(board, query, route.items[i]);
        now.moves_left = now.in_zoc ? 0 : int_max(0, now.moves_left - cost);
        now.stops = i + 1 == route.count;
        marks[i] = now;
    }
    return marks;
}
