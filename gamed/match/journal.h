/* gamed/match/journal.h: recording and replaying, for the rest of gamed/match. */
#pragma once
#include "gamed/match/play.h"

struct journal {
    struct dice command_dice, scenario_dice, idle_dice;
    const char *seed; /* an atom, from which every command's seed is derived */
    int seeds_used;
    bool one_stream; /* every command draws from the scenario's dice */
    bool synced;
    int deciding; /* a side, or 0 */

    struct wml *unsent;  /* entries that the host has not had yet */
    struct wml *checkup; /* of the running command, while that is unsent */

    const struct wml *tape; /* the journal being replayed, or NULL */
    size_t position;
    const struct wml *recorded, *expected; /* the command being replayed, and its [checkup] */
    size_t checked;
    bool disagrees;
    struct error disagreement;
};

struct journal *journal_new(const struct wml *start);
void journal_free(struct journal *journal);
void journal_write(const struct journal *journal, struct wml *snapshot);

/* Opens an entry for the order, unless it is being replayed. `side` is 0 for the match's own. */
void journal_add_command(struct game *game, int side, const struct wml *order);
/* A stretch of play with one seed. Its results go under `checkup_tag` of the last command. */
void journal_begin(struct game *game, const char *checkup_tag);
void journal_end(struct game *game);
/* Records a [result], or compares it with the recorded one. Frees it. */
void journal_check(struct game *game, struct wml *result);
void journal_disagree(struct game *game, const char *format, ...) PRINTF_LIKE(2, 3);
/* Hands the unsent entries to the host. */
void journal_flush(struct game *game);
/* The next [command] of the tape, chat and labels aside; NULL at its end. */
const struct wml *journal_peek(struct journal *journal);
