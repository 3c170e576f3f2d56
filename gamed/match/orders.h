/* gamed/match/orders.h: each order is checked, and only then carried out. */
#pragma once
#include "gamed/match/play.h"

struct order {
    struct wml *cfg; /* a copy, which checking completes with what the journal needs */
    int side;
    bool trusted; /* from the journal or a script: what a player could see does not count */
};

#define ORDER(name)                                                               \
    bool name##_check(struct game *game, struct order *order, struct error *err); \
    void name##_run(struct game *game, const struct order *order)

ORDER(move);
ORDER(attack);
ORDER(recruit);
ORDER(recall);
ORDER(disband);
ORDER(end_turn);

/* turns.c */
struct turn_state {
    bool side_has_begun, turn_has_begun, heals, ends_soon, has_preloaded;
    int next_side;
};
/* The match's own commands. */
void turns_preload(struct game *game);
void turns_start(struct game *game);
void turns_begin_side(struct game *game);
/* After any command: runs the closing events if the level has ended. */
void turns_conclude(struct game *game);
