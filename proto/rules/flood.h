/* proto/rules/flood.h: spreading over the map on a budget, as movement, vision and jamming do. */
#pragma once
#include "proto/rules/path.h"

struct flood {
    const struct unit *unit;
    enum terrain_aspect aspect;
    struct hex start;
    int points, points_per_turn, extra_turns;
    const struct path_query *blockers; /* whose view of enemies counts; NULL for none */
    const struct tunnel_vec *tunnels;  /* may be NULL */
    const int *surcharges;             /* a cell per hex; may be NULL */
    struct hex_vec *edges; /* gets the hexes just beyond reach, some twice; may be NULL */
};

struct reach flood_fill(struct arena *out, const struct board *board, const struct flood *flood);

/* A binary heap of cells, lowest key first. */
struct frontier VEC(struct frontier_entry {
    double key;
    int index;
});
void frontier_push(struct frontier *frontier, double key, int index);
struct frontier_entry frontier_pop(struct frontier *frontier);
