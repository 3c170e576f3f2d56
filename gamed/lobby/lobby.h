/* gamed/lobby/lobby.h: gamed's connections, rooms and matches, and what its parts share. One thread
 * runs all of it, and never waits for a peer or a match. */
#pragma once
#include "gamed/store/club.h"
#include "proto/wire/link.h"

enum { MAX_NAME = 20 };

struct client_vec VEC(struct client *);

struct lobby {
    struct store *store;
    struct folders folders;
    struct word_vec match_arguments;
    struct policy {
        struct word_vec operators;
        const char *host_name; /* for invitations; NULL for this machine's address */
        int most_connections, most_games;
        bool keeps_ratings, logs_events;
    } policy;
    struct VEC(struct listener *) listeners;
    char *invitation; /* to the last listener off ipc, or NULL */
    struct client_vec clients;
    struct VEC(struct match *) matches;
    struct VEC(struct room *) rooms;
    int last_client_id, hashings;
};

struct client {
    struct link *link;
    int id;
    struct peer_address address; /* empty for the machine's own user, who is trusted */
    struct person {
        int64_t id; /* 0 until logged in */
        char name[MAX_NAME + 1];
        bool is_guest, is_muted, is_operator;
        int rating;
    } person;
    struct hashing *hashing; /* of a password, while a login waits for it */
    struct match *match;
    struct room *room;
    bool greeted, has_joined, follows_lobby, is_queued, sends_pings;
    int64_t came, heard, closes_at; /* on the clock; the last is 0 until it is dismissed */
    double allowance;               /* of messages */
};

/* A process that plays one game, or shows one replay. */
struct match {
    struct launch *launch; /* until `link` is there */
    struct link *link;
    struct wml *waiting; /* messages for it, meanwhile */
    int64_t game, owner; /* `game` is 0 until it is stored */
    struct room *room;   /* whose members are its peers; or else: */
    struct client *client;
    bool is_replay, has_started, is_dropped;
};

/* A game for several people. It has a match only while it is under way and somebody is in it. */
struct room {
    int64_t id;
    struct wml *cfg; /* as docs/protocol.md has it, and with the password's hash and the seed */
    struct client_vec members;
    struct match *match;
    int failures;
    int64_t failed_at;
    bool is_finished;
};

/* A handler sends its own answer, or returns false for a refusal. */
#define HANDLER(name)                                                                  \
    bool on_##name(struct lobby *lobby __attribute__((unused)), struct client *client, \
                   const struct wml *request __attribute__((unused)),                  \
                   struct error *err __attribute__((unused)))

/* ---- client.c ---- */

void client_admit(struct lobby *lobby, struct link *link);
/* Carries out one request, or refuses it. */
void client_handle(struct lobby *lobby, struct client *client, const struct wml *request);
/* Returns whether there was anything to do. */
bool clients_serve(struct lobby *lobby);
/* Sends the answer and returns true; or frees it and returns false. */
bool client_answer_if(bool filled, struct client *client, struct wml *answer);
/* Takes it out of its room, match and queue. */
void client_leave(struct lobby *lobby, struct client *client);
/* Says why, and closes the connection once that has left. */
void client_dismiss(struct lobby *lobby, struct client *client, const char *reason);
void lobby_close(struct lobby *lobby);

static inline bool client_is_local(const struct client *client)
{
    return !*client->address.text;
}

/* ---- doors.c ---- */

bool doors_open(struct lobby *lobby, const char *url, struct error *err);
HANDLER(open_to_others);

/* ---- people.c and talk.c ---- */

HANDLER(login);
HANDLER(moderate);
HANDLER(say);
HANDLER(enter_lobby);
/* Finishes the login if its password has been hashed, or with `abandons` waits for that and drops
 * it. */
void people_attend(struct lobby *lobby, struct client *client, bool abandons);
struct client *people_find(const struct lobby *lobby, const char *name);
/* To all who follow the lobby. Frees the news. */
void lobby_announce(struct lobby *lobby, struct wml *news);
struct wml *person_describe(const struct lobby *lobby, const struct person *person, bool is_online);
/* Whether it is one line of UTF-8 with something in it. */
bool text_is_sayable(const char *text, size_t most, const char *what, struct error *err);

/* ---- archive_requests.c: games that are one client's alone ---- */

HANDLER(create_game);
HANDLER(open_stored);
HANDLER(list_games);
HANDLER(delete);
HANDLER(describe_game);
HANDLER(export_game);
HANDLER(import_game);
HANDLER(save_game);
/* An [open] for a game that is yet to be made. It gets a secret seed if `setup` has none. */
struct wml *open_for_setup(const struct wml *setup);
/* The part of a [setup] that one who is not trusted may choose. */
struct wml *setup_from_stranger(const struct wml *wishes);

/* ---- matches.c ---- */

/* Frees `open`. The match is for `wanted.room` or `wanted.client`. */
bool match_start(struct lobby *lobby, struct match wanted, struct wml *open, struct error *err);
void match_send(struct match *match, struct wml *message);
/* Ends it at once; all that any peer has seen is stored. Takes NULL. */
void match_drop(struct match *match);
bool matches_serve(struct lobby *lobby);

/* ---- rooms.c, seats.c and pairing.c ---- */

HANDLER(host_game);
HANDLER(join_game);
HANDLER(start_game);
HANDLER(close_room);
HANDLER(list_replays);
HANDLER(fetch_addon);
HANDLER(set_seat);
HANDLER(quick_match);
bool rooms_load(struct lobby *lobby, struct error *err);
/* Takes `cfg`. NULL if there are too many. */
struct room *room_new(struct lobby *lobby, struct wml *cfg, struct error *err);
void room_enter(struct lobby *lobby, struct room *room, struct client *client);
void room_leave(struct lobby *lobby, struct client *client);
/* Starts or resumes its game. */
bool room_run(struct lobby *lobby, struct room *room, struct error *err);
/* Stores it, and tells its members, its match and the lobby. */
bool room_changed(struct lobby *lobby, struct room *room, struct error *err);
bool room_finish(struct lobby *lobby, struct room *room, const char *winners, struct error *err);
/* Its match has stopped, and is started again unless that keeps happening. */
void room_recover(struct lobby *lobby, struct room *room, const char *reason, bool has_started);
struct room *room_of_game(const struct lobby *lobby, int64_t game);
struct wml *room_describe(const struct room *room, const char *tag);
void room_free(struct room *room);
bool room_has_begun(const struct room *room);
bool room_is_ruled_by(const struct room *room, const struct client *client);
/* The first that the person holds, or NULL. */
const struct wml *seat_of(const struct room *room, const char *name);
/* The [seats] for its match. */
struct wml *seats_for_match(const struct room *room);
bool seats_from_setup(struct wml *cfg, const struct wml *setup, struct error *err);
void seats_into_setup(const struct room *room, struct wml *setup);
void seats_vacate(struct room *room, const char *name);

/* ---- metrics.c ---- */

enum metric {
    METRIC_CONNECTIONS,
    METRIC_MATCHES,
    METRIC_ROOMS,
    METRIC_REQUESTS,
    METRIC_REFUSALS,
    METRIC_RECORDS,
    METRIC_MATCH_FAILURES,
    METRIC_COUNT
};
bool metrics_open(const char *url, struct error *err);
void metrics_count(enum metric metric);
/* Once in each round of the loop, which is how the health check knows that it turns. */
void metrics_refresh(const struct lobby *lobby);
/* One line of logfmt. Keys and their texts follow in pairs, and then NULL. */
void log_event(const struct lobby *lobby, const struct client *client, const char *event, ...)
    __attribute__((sentinel));
