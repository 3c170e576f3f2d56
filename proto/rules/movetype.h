/* proto/rules/movetype.h: how terrain and damage types bear on a unit. Immutable and shared. */
#pragma once
#include "proto/rules/terrain.h"

enum { UNREACHABLE = 99 };

enum terrain_aspect { COST_MOVEMENT, COST_VISION, COST_JAMMING, TERRAIN_DEFENSE, ASPECT_COUNT };

struct terrain_table;

struct movetype {
    struct terrain_table *tables[ASPECT_COUNT];
    const struct wml *resistance; /* an atom: damage type to percent of damage taken */
    bool flying;
};

/* "movement_costs", "vision_costs", "jamming_costs" or "defense". */
const char *terrain_aspect_tag(enum terrain_aspect aspect);

struct movetype movetype_empty(struct ruleset *rules);
/* Overwrites with the children and the flying= key of a [movetype], [unit_type] or [unit]. */
void movetype_merge(struct movetype *movetype, struct ruleset *rules, const struct wml *cfg);
/* Replaces, or adds to, the entries that `values` has. */
void movetype_change(struct movetype *movetype, struct ruleset *rules, enum terrain_aspect aspect,
                     const struct wml *values, bool replace);
void movetype_change_resistance(struct movetype *movetype, const struct wml *values, bool replace);
void movetype_write(const struct movetype *movetype, struct wml *cfg);

/* A cost, or for TERRAIN_DEFENSE the chance to be hit. Cached per terrain. */
int movetype_value(const struct movetype *movetype, enum terrain_aspect aspect,
                   const struct terrain *terrain);
