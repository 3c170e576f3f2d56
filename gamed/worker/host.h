/* gamed/worker/host.h: a match that gamed runs, and what its parts share. */
#pragma once
#include "gamed/worker/audience.h"
#include "gamed/worker/playback.h"
#include "gamed/worker/robot.h"

struct host {
    struct audience audience;
    struct folders folders;
    struct word_vec aid_arguments;
    struct content *content;
    struct game *game;
    struct robot robots[MAX_SIDES + 1];
    struct wml *request;       /* the [open], which holds the journal of a replay */
    struct wml *early_errors;  /* an [update] of those that came up while the game was being made */
    struct playback *playback; /* if a replay is being watched */
    bool is_shared;            /* the game is a room's, and is still being played */
    bool is_live, has_ended;
    bool is_delegated; /* the AI plays the rest of this turn for the player */
    int64_t turn_ends; /* on the clock; 0 without a timer */
};

/* ---- host.c ---- */

bool host_is_human(const struct host *host, int side);
bool host_awaits_player(const struct host *host);
struct game_host host_hooks(struct host *host);
/* Sends [joined] to each peer that has not had it. */
void host_admit(struct host *host);
/* From here on the game is played, and not played back. */
void host_go_live(struct host *host);
/* The AIs that are soon to play get ready on other cores. */
void host_wake_robots(struct host *host);

/* opening.c */
bool host_open(struct host *host, struct error *err);
/* requests.c: carries one out, and returns its answer. */
struct wml *host_serve(struct host *host, struct peer *peer, const struct wml *request);
