/* gamed/lobby/client.h: one connection, and the match that it is playing. */
#pragma once
#include "gamed/store/store.h"
#include "proto/wire/link.h"

struct lobby {
    struct store *store;
    struct word_vec match_arguments;
    struct VEC(struct client *) clients;
};

struct client {
    struct link *link, *match; /* `match` is NULL between games */
    int64_t game;
    bool greeted, has_joined, is_watching;
};

/* Deals with whatever the client and its match have sent. Returns whether there was anything. */
bool client_serve(struct lobby *lobby, struct client *client);
void client_free(struct client *client);
