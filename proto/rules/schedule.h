/* proto/rules/schedule.h: the time of day, over the whole map and in time areas. */
#pragma once
#include "proto/rules/types.h"

struct time_of_day {
    const char *id;
    int lawful_bonus;
    const struct wml *cfg; /* the [time]: name=, image=, red=, green=, blue=... */
};

struct schedule {
    struct VEC(struct time_of_day) times;
    int current; /* the index for the present turn */
};

struct time_area {
    const char *id;
    struct hex_vec hexes; /* sorted with hex_compare */
    struct schedule schedule;
};

/* Reads the [time] children and current_time=, replacing what was there. */
void schedule_read(struct schedule *schedule, const struct wml *cfg);
void schedule_write(const struct schedule *schedule, struct wml *cfg);

/* The time on `turn` (0 for now) at `hex` (HEX_NOWHERE for the whole map), before any light. */
struct time_of_day time_at(const struct board *board, struct hex hex, int turn);
/* The same, with the terrain's light and the units that illuminate in `lawful_bonus`. */
struct time_of_day time_lit_at(const struct board *board, struct hex hex, int turn);

/* `cfg` has id=, current_time= and [time]s. Later areas cover earlier ones. */
void time_area_add(struct board *board, const struct wml *cfg, const struct hex *hexes,
                   size_t count);
void time_area_remove(struct board *board, const char *id); /* "" removes all */
/* Appends a [time_area] for each, with its hexes in x= and y=. */
void time_areas_write(const struct board *board, struct wml *cfg);
/* Sets the turn, and moves every schedule along with it. */
void board_set_turn(struct board *board, int turn);
