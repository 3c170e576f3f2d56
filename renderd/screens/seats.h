/* renderd/screens/seats.h: what a player chooses for one side of a skirmish. */
#pragma once
#include "renderd/screens/screens.h"

/* But for `side`, each is a place in its list of choices, where the first leaves it to the map. */
struct seat {
    int side, controller, faction, leader, gender, team, color, gold, income;
};

/* The AIs that a player can pick. */
enum { COMPUTER_COUNT = 4 };
struct computer {
    const char *label, *algorithm;
};
struct computer computer_at(int index);

/* Who plays it, its faction and its leader. */
void seat_draw_army(struct app *app, struct rect row, struct seat *seat, const struct wml *era,
                    struct ruleset *rules);
/* Its team, its colour and its means. */
void seat_draw_standing(struct app *app, struct rect row, struct seat *seat, int team_count);
/* As a [side] of a [setup]. */
void seat_write(const struct app *app, const struct seat *seat, const struct wml *era,
                struct wml *wish);
