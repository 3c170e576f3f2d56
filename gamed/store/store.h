/* gamed/store/store.h: games in SQLite. A game is its start and its journal; a checkpoint spares
 * replaying all of it; a save is a name for a place in it. */
#pragma once
#include "proto/wml/content.h"

struct store;

/* `path` is NULL for the user's own. Only the games played with this content are listed. */
struct store *store_open(const char *path, const struct folders *folders, struct error *err);
void store_close(struct store *store);

/* These return the new row's id, or 0. */
int64_t store_add_game(struct store *store, const struct wml *start, struct error *err);
int64_t store_add_save(struct store *store, int64_t game, const char *name, struct error *err);
/* A new game that is the saved one up to the save, so that the old stays whole. */
int64_t store_branch(struct store *store, int64_t save, struct error *err);

/* Appends the children of a match's [record], which also has turn= and finished=. */
bool store_append(struct store *store, int64_t game, const struct wml *record, struct error *err);
bool store_checkpoint(struct store *store, int64_t game, const struct wml *snapshot,
                      struct error *err);

/* Adds [start] and [journal] to `out`: from the last checkpoint, or from the very beginning. */
bool store_read(struct store *store, int64_t game, bool from_beginning, struct wml *out,
                struct error *err);
/* Adds a [game] for each, latest first, with its [save]s. */
bool store_list(struct store *store, struct wml *out, struct error *err);

/* Content's global variables. An empty value clears one; reading adds what is stored to `out`. */
bool store_set_global(struct store *store, const char *name, const struct wml *value,
                      struct error *err);
bool store_get_global(struct store *store, const char *name, struct wml *out, struct error *err);

/* A game as a document in the form of a Wesnoth replay, and back. */
bool store_export(struct store *store, int64_t game, struct wml *out, struct error *err);
int64_t store_import(struct store *store, const struct wml *replay, struct error *err);
