/* gamed/store/store.h: games in SQLite. A game is its start and its journal; a checkpoint spares
 * replaying all of it, and is that turn's autosave; a save is a name for a place in it. */
#pragma once
#include "proto/wml/content.h"

struct store;

/* `path` is NULL for the user's own. Only the games played with this content are listed. */
struct store *store_open(const char *path, const struct folders *folders, struct error *err);
bool store_back_up(struct store *store, const char *path, struct error *err);
void store_close(struct store *store);

/* A game belongs to the machine's own user, to a room, or else to the person of that id. */
enum { OWNER_LOCAL = 0, OWNER_ROOM = -1 };
/* Whose are the games that are made and listed from now on. */
void store_act_for(struct store *store, int64_t owner);
/* `what` has game= or save=. */
bool store_find_owner(struct store *store, const struct wml *what, int64_t *owner,
                      struct error *err);

/* ---- Those that return a number give the new row's id, or 0. ---- */

/* A new game, or with `game` the composed start of one that was pending. */
int64_t store_start_game(struct store *store, int64_t game, const struct wml *start,
                         struct error *err);
/* The game that follows a victory. Asking again gives the same one. */
int64_t store_add_sequel(struct store *store, int64_t game, const struct wml *start,
                         struct error *err);
int64_t store_add_save(struct store *store, int64_t game, const char *name, struct error *err);
/* A new game that is an old one up to a moment, so that the old stays whole. `moment` has save=,
 * or game= with turn= (0 for its start) or position= (a count of commands). */
int64_t store_branch(struct store *store, const struct wml *moment, struct error *err);
/* `what` has save=, or game= for a game with all its saves. */
bool store_delete(struct store *store, const struct wml *what, struct error *err);

/* Appends the children of a match's [record], which also has turn= and finished=. */
bool store_append(struct store *store, int64_t game, const struct wml *record, struct error *err);
bool store_checkpoint(struct store *store, int64_t game, const struct wml *snapshot,
                      struct error *err);
/* Adds [start] and [journal] to `out`: from the last checkpoint, or from the very beginning. */
bool store_read(struct store *store, int64_t game, bool from_beginning, struct wml *out,
                struct error *err);
/* Adds a [game] for each, latest first, with its [save]s, and a [completed] for each campaign. */
bool store_list(struct store *store, struct wml *out, struct error *err);
/* Sets map_data=, and adds the first player's [side] with its [leader], as of the last autosave up
 * to the moment, which is as for store_branch or only a game=. */
bool store_describe(struct store *store, const struct wml *moment, struct wml *out,
                    struct error *err);
/* Marks the game's campaign as won at its difficulty. */
bool store_complete(struct store *store, int64_t game, struct error *err);

/* Content's global variables. An empty value clears one; reading adds what is stored to `out`. */
bool store_set_global(struct store *store, const char *name, const struct wml *value,
                      struct error *err);
bool store_get_global(struct store *store, const char *name, struct wml *out, struct error *err);

/* A game as the document of a saved game, and back; Wesnoth's are taken too. */
bool store_export(struct store *store, int64_t game, struct wml *out, struct error *err);
int64_t store_import(struct store *store, const struct wml *document, struct error *err);
