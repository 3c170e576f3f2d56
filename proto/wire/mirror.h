/* proto/wire/mirror.h: a peer's copy of what it may see of the board, kept by the match's changes.
 */
#pragma once
#include "proto/rules/board.h"

struct mirror {
    struct board *board;
    int viewer;   /* the side whose eyes these are, or ALL_SEEING */
    bool waiting; /* for the orders of `board->current_side` */
    bool can_undo;
    bool wants_select;         /* the scenario has a `select` event */
    struct unit_vec displaced; /* by others, until their own changes later in the update */
};

struct mirror mirror_new(const struct wml *content_root);
void mirror_free(struct mirror *mirror);
/* Takes one child of an [update]. False if it is no change, and so a cue. */
bool mirror_apply(struct mirror *mirror, const struct wml *change);
bool mirror_is_change(const struct wml *item);
