/* gamed/mapgen/landscape.h: the default map generator. Every keep can be reached on foot from every
 * other, and each is the nearest to the same number of villages. */
#pragma once
#include "proto/base/text.h"
#include "proto/rules/dice.h"
#include "proto/rules/hex.h"

/* Sizes count the border. */
struct landscape_plan {
    const struct wml
        *cfg; /* [height], [convert], [road_cost], [village], [castle] and their keys */
    int width, height, players, villages, iterations, max_lakes;
    int island_radius, island_shift; /* 0 for land to every edge */
};

/* From the keys of a [generator], where villages= is per thousand hexes and island_size= runs from
 * 0 (inland) over 1 to 4 (a coast) to 10 (a small island). */
struct landscape_plan landscape_plan_of(const struct wml *generator);
/* Appends the map's text. */
bool landscape_generate(const struct landscape_plan *plan, uint32_t seed, struct text *out,
                        struct error *err);

/* ---- For this folder ---- */

struct land {
    const struct landscape_plan *plan;
    struct arena *arena;
    struct dice dice;
    const char **codes; /* atoms, row by row */
    int *heights;
    struct hex_vec keeps;
};

static inline bool land_has(const struct land *land, struct hex hex, int margin)
{
    return hex.x >= margin && hex.y >= margin && hex.x < land->plan->width - margin &&
           hex.y < land->plan->height - margin;
}

static inline int land_cell(const struct land *land, struct hex hex)
{
    return hex.y * land->plan->width + hex.x;
}

static inline struct hex land_hex(const struct land *land, int cell)
{
    return (struct hex){ cell % land->plan->width, cell / land->plan->width };
}

static inline int land_cells(const struct land *land)
{
    return land->plan->width * land->plan->height;
}

/* Heights from 0 to 1000, row by row, of hills thrown at random. */
int *relief_new(struct land *land, int hills, int hill_size, int island_radius, int island_shift);
/* Castles, roads and villages. */
bool settlement_build(struct land *land, struct error *err);
