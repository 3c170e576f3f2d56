/* aid/marshal/marshal.h: what lasts through marshal's turn, and from one turn to the next. Its
 * mirror holds only what its side sees. */
#pragma once
#include "aid/aid.h"
#include "aid/marshal/weights.h"
#include "proto/rules/dice.h"

/* An enemy as it was last seen. */
struct sighting {
    struct unit *unit; /* a copy */
    int turn;
    bool is_in_view;
};

struct intel {
    struct VEC(struct sighting) enemies;
    struct VEC(int) seen_on; /* a cell per hex: the last turn on which it was in view, or 0 */
    bool has_met[MAX_SIDES + 1];
};

/* Where a unit is wanted when there is nothing better to do within its reach. */
struct mission {
    struct unit_id unit;
    const float *turns; /* a cell per hex: how long the way to the goal is */
    float pull;         /* the worth of being one turn nearer */
};

struct marshal {
    struct aid *aid;
    struct board *board;
    int side;
    struct weights weights;
    struct intel *intel;
    struct dice dice;
    int64_t work_left;
    struct arena *memory; /* for the turn */
    struct table blows;

    /* Made by strategy_draw_up. The grids have a cell per hex. */
    struct arena *strategy;
    struct VEC(struct mission) missions;
    float *own_power, *enemy_power;
    float confidence; /* 1 between equals */
};

#define each_own_unit(unit, marshal)         \
    board_each_unit (unit, (marshal)->board) \
        if ((unit)->side == (marshal)->side && !unit_is_petrified(unit))

/* ---- intel.c ---- */

/* Notes what is in view. Returns whether that includes an enemy that was not. */
bool intel_observe(struct marshal *marshal);
void intel_forget(struct intel *intel, struct unit_id id);
/* From 0 to 1: how much of that enemy to reckon with where it was last seen. */
float intel_presence(const struct marshal *marshal, const struct sighting *sighting);
/* The village's owner; for one that is out of view, a guess. */
int intel_village_owner(const struct marshal *marshal, struct hex hex);

/* ---- worth.c ---- */

struct worth {
    float life, hitpoint, experience, advancement;
};
struct worth worth_of(const struct marshal *marshal, const struct unit *unit);
/* Its price by its health, by day or night over the coming turns. */
float strength_of(const struct marshal *marshal, const struct unit *unit);

/* ---- ways.c ---- */

struct way_source {
    struct hex hex;
    float turns;
};
#define NO_WAY 1e6f
/* A cell per hex: the turns that the unit takes from a source to there or, if `toward`, from there
 * to a source. Other units are ignored. Hexes beyond `most_turns` are NO_WAY. */
float *ways_find(struct arena *out, struct marshal *marshal, const struct unit *unit,
                 const struct way_source *sources, size_t count, bool toward, float most_turns);

/* ---- strategy.c ---- */

void strategy_draw_up(struct marshal *marshal);
const struct mission *strategy_mission(const struct marshal *marshal, const struct unit *unit);
/* From -1, where the enemy has no say, to 1, where only the enemy has. */
float strategy_peril(const struct marshal *marshal, size_t cell);

/* ---- levy.c ---- */

/* A [command] with that leader's next [recruit] or [recall]; NULL for want of room or gold. */
struct wml *levy_choose(struct marshal *marshal, const struct unit *leader);
/* What the leader's cheapest recruit costs; INT32_MAX if it has none. */
int levy_least_cost(const struct marshal *marshal, const struct unit *leader);
