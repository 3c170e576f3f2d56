/* proto/rules/path.h: where a unit can go, and by which way. */
#pragma once
#include "proto/rules/board.h"

struct path_query {
    const struct unit *unit; /* need not be on the board; starts at its `hex` with its `moves` */
    int viewer;              /* whose knowledge counts: a side, or ALL_SEEING */
    bool ignore_units;       /* neither enemies nor their zones of control block */
    bool ignore_teleport;
    bool full_moves; /* start with max_moves, as for an enemy's next turn */
    int extra_turns; /* for reach: turns beyond this one */
};

struct reach_step {
    struct hex hex;
    int moves_left; /* counting the extra turns not yet begun */
    int previous;   /* the index of the step before; -1 at the start */
};

/* Hexes that hold friends are listed too, though nobody can stop there. The start comes first. */
struct reach {
    struct reach_step *items;
    size_t count;
};

struct reach reach_find(struct arena *out, const struct board *board,
                        const struct path_query *query);
const struct reach_step *reach_at(struct reach reach, struct hex hex); /* NULL if not in reach */

struct route {
    struct hex *items; /* from start to goal, both included; empty if there is no way */
    size_t count;
    int cost; /* in moves, those lost at the end of a turn or to a zone of control included */
};

struct route reach_route(struct arena *out, struct reach reach, const struct reach_step *goal);
/* The cheapest route, over any number of turns, that costs at most `max_cost`. */
struct route route_find(struct arena *out, const struct board *board,
                        const struct path_query *query, struct hex goal, int max_cost);

/* The same with any cost function, on a grid from `low` to `high`. A step costs at least 1. */
struct route_costs {
    double (*enter)(void *context, struct hex hex, double cost_so_far);
    void *context;
    struct hex low, high;
    const struct board *board; /* with `teleporter`, for tunnels; both may be NULL */
    const struct path_query *teleporter;
};
struct route route_search(struct arena *out, const struct route_costs *costs, struct hex start,
                          struct hex goal, double max_cost);

/* For each hex of a route: on which turn the unit gets there (1 is now), and with how many moves.
 */
struct route_mark {
    int turn, moves_left;
    bool stops; /* the last hex of that turn */
    bool in_zoc;
};
struct route_mark *route_marks(struct arena *out, const struct board *board,
                               const struct path_query *query, struct route route);

/* Whether an enemy of `side` that `viewer` sees exerts control over the hex. */
bool hex_in_enemy_zoc(const struct board *board, struct hex hex, int side, int viewer);

/* Whether entering the hex ends the move: a zone of control, for a unit that is no skirmisher. */
bool hex_stops(const struct board *board, const struct path_query *query, struct hex hex);

/* Pairs of hexes between which the unit can teleport, by ability or [tunnel]. */
struct tunnel {
    struct hex from, to;
};
struct tunnel_vec VEC(struct tunnel);
void tunnels_find(const struct board *board, const struct path_query *query, bool for_vision,
                  struct tunnel_vec *out);
