/* addond/client/client.h: the verbs of authors and players. */
#pragma once
#include "addond/release.h"
#include "proto/base/table.h"
#include "proto/wire/link.h"
#include "proto/wml/content.h"

struct client {
    struct common_options options;
    struct folders folders;
    const char *server; /* NULL for the last that was used */
    struct link *link;  /* made when first needed */
    struct arena *arena;
    bool accepts_key;
    struct error *err;
};

/* ---- session.c ---- */

const char *client_server(struct client *client);
/* These free the request. The answer is NULL for a refusal. */
bool client_send(struct client *client, struct wml *request);
struct wml *client_await(struct client *client);
struct wml *client_ask(struct client *client, struct wml *request);
struct wml *client_describe(struct client *client, const char *name);
void show_progress(const char *what, size_t done, size_t total);

/* ---- folder.c: an add-on's files ---- */

struct piece {
    const char *file;
    size_t offset, size;
};
/* Adds a [file] for each to `manifest`, and to `pieces` where each chunk lies, by its hash. For
 * publishing, _server.ign is followed and a link is refused. */
bool folder_survey(struct client *client, const char *folder, bool publishes, struct wml *manifest,
                   struct table *pieces);
/* Appends it, if it is still there and has that hash. */
bool piece_read(const struct piece *piece, const char *hash, struct text *out);

/* ---- author.c ---- */

bool addon_new(struct client *client, const char *name, const char *kind);
bool addon_publish(struct client *client, const char *given);
bool addon_order(struct client *client, const char *action, const char *name, const char *subject);
bool addon_print_key(struct client *client);

/* ---- installed.c, plan.c and install.c ---- */

/* An [addon] name= for each folder. Those that were installed from a server have their release's
 * summary, keys=, next_order= and server=; the rest have is_own=yes. */
struct wml *installed_list(struct client *client);
bool installed_record(const char *folder, const struct wml *addon, struct error *err);
bool addon_remove(struct client *client, const char *name);
/* Adds to `plan` each [release] that has to be fetched, with its dependencies before it. `wishes`
 * has a [dependency] for each that was asked for. */
bool plan_make(struct client *client, const struct wml *installed, const struct wml *wishes,
               struct wml *plan);
/* All that is installed from this server, if `name` is NULL. `version` is "" for the highest that
 * fits. */
bool addon_install(struct client *client, const char *name, const char *version);

/* ---- browse.c ---- */

bool addon_search(struct client *client, const struct wml *search, bool prints_wml);
bool addon_info(struct client *client, const char *name);
bool addon_list(struct client *client);
