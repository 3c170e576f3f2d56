/* addond/server/server.h: the three ways into the shelf. */
#pragma once
#include "addond/store/shelf.h"
#include "proto/base/options.h"
#include "proto/base/table.h"

struct server_settings {
    const char *database, *folder; /* the latter holds the server's own keys */
    struct word_vec urls;
    const char *host_name, *web_url, *wesnoth_address; /* each may be NULL */
    struct limits limits;
    int quota; /* of the whole database, in megabytes; 0 for none */
};

struct visitor {
    struct link *link;
    int64_t heard;
    bool greeted;
    struct wml *envelope, *manifest; /* of the release that it is uploading */
    struct table wanted;             /* that release's chunks that have yet to come */
};

struct server {
    const struct server_settings *settings;
    struct database *db;
    struct VEC(struct visitor) visitors;
};

/* Carries out one request of our own protocol, and returns its answer. */
struct wml *visitor_answer(struct server *server, struct visitor *visitor,
                           const struct wml *request);
void visitor_drop_upload(struct visitor *visitor);

/* Our own protocol. It runs until a signal comes. */
bool server_run(const struct server_settings *settings, struct error *err);
/* The web catalogue, on nng's threads. */
bool web_start(const struct server_settings *settings, struct error *err);
/* Wesnoth's protocol, in processes of its own. It forks, so it comes before any use of nng or
 * SQLite. */
bool wesnoth_door_start(const struct server_settings *settings, struct error *err);
/* Appends the answer to one of that protocol's requests. */
void wesnoth_answer(const struct server_settings *settings, struct database *db,
                    const struct wml *request, struct text *out);
