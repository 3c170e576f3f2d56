/* gamed/worker/view.h: what one peer has been told, and so what it still has to be told. */
#pragma once
#include "gamed/match/game.h"

struct view;

/* A viewer who is told only what every human side sees, and so can tell none of them anything. */
enum { ONLOOKER = -1 };

enum view_kind {
    VIEW_OF_PLAYER,
    VIEW_OF_FAIR_AI, /* what a player would be told, and its side's [ai] */
    /* Told of every unit, as Wesnoth's AI knows of all, and of which lie under its side's fog. */
    VIEW_OF_AI,
};

struct view *view_new(int viewer, enum view_kind kind);
void view_free(struct view *view);
void view_set_viewer(struct view *view, int viewer);
/* The game that it is given from now on is another, such as an earlier state of the same. */
void view_restart(struct view *view);

/* Adds the cue, if the viewer may see it, and the changes that it explains. */
void view_add_cue(struct view *view, const struct game *game, const struct wml *cue);
/* An [update] with all that is new. */
struct wml *view_take_update(struct view *view, const struct game *game,
                             bool waiting) RETURNS_NONNULL;
