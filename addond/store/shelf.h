/* addond/store/shelf.h: add-ons in SQLite. A release never changes, and a chunk is kept once. */
#pragma once
#include "addond/release.h"
#include "storage/database.h"

/* `quota` is in megabytes, or 0 for none. */
struct database *shelf_open(const char *path, int quota, struct error *err);

/* ---- Reading (catalogue.c). Hidden add-ons and withdrawn releases are not there. ---- */

/* Every search answers with these, in this order. */
#define LISTED                                                                                  \
    "name,title,author,description,type,tags,icon,version,size,dependencies,downloads,uploads," \
    "updated"
struct query {
    const char *text, *type, *tag; /* each may be "" */
    int skipped, most;
};
/* For db_next_row: the best matches first, or without text the most downloaded. */
sqlite3_stmt *shelf_search(struct database *db, struct query query);
/* Sets name=, keys=, downloads= and next_order=, and adds a [release] summary for each, highest
 * version first, and each signed [order]. */
bool shelf_describe(struct database *db, const char *name, struct wml *out, struct error *err);
/* Sets text=, key= and signature=. An empty version stands for the highest. */
bool shelf_read_release(struct database *db, const char *name, const char *version, bool counts,
                        struct wml *out, struct error *err);
/* Appends it as zlib. */
bool shelf_read_chunk(struct database *db, const char *hash, struct text *packed,
                      struct error *err);

/* ---- Changing (shelf.c) ---- */

/* Whether the key may publish that now. `passphrase` is the hash that owns the name for Wesnoth's
 * tools, or "". */
bool shelf_may_publish(struct database *db, const struct wml *manifest, const char *key,
                       const char *passphrase, struct error *err);
bool shelf_has_chunk(struct database *db, const char *hash);
/* Unless a release comes to hold it, it is dropped after a day. */
bool shelf_add_chunk(struct database *db, const char *hash, size_t size, const struct text *packed,
                     struct error *err);
bool shelf_publish(struct database *db, const struct wml *envelope, const struct wml *manifest,
                   const char *passphrase, struct error *err);
bool shelf_obey(struct database *db, const struct wml *envelope, struct error *err);
bool shelf_sweep(struct database *db, struct error *err);

/* "" if the name is free or belongs to a key. The caller frees it. */
char *shelf_passphrase(struct database *db, const char *name);
bool shelf_set_passphrase(struct database *db, const char *name, const char *hash,
                          struct error *err);
bool shelf_withdraw_all(struct database *db, const char *name, struct error *err);

/* An operator's. */
bool shelf_hide(struct database *db, const char *name, bool is_hidden, struct error *err);
bool shelf_transfer(struct database *db, const char *name, const char *key, struct error *err);
