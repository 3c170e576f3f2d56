/* Rooms, from their making to the end of their game. */
#include "gamed/lobby/lobby.h"
#include "proto/base/clock.h"
#include "proto/base/digest.h"
#include "proto/wire/bundle.h"
#include "proto/wire/messages.h"

enum {
    MOST_TITLE = 80,
    MOST_MEMBERS = 40,
    MOST_HOSTED = 5,
    ROOMS_A_GAME = 4,
    MOST_ADDONS = 8,
    MOST_FAILURES = 3,
    FAILURE_MILLISECONDS = 10000,
    REPLAYS_A_PAGE = 50
};

bool room_has_begun(const struct room *room)
{
    return room->match || wml_has(room->cfg, "game");
}

static struct wml *describe(const struct wml *cfg, const char *tag)
{
    struct wml *description = wml_copy(cfg);
    wml_rename(description, tag);
    wml_set_bool(description, "password", wml_has(cfg, "password"));
    return description;
}

struct wml *room_describe(const struct room *room, const char *tag)
{
    struct wml *description = describe(room->cfg, tag);
    wml_set_int(description, "id", room->id);
    wml_set(description, "state",
            room->is_finished      ? "over"
            : room_has_begun(room) ? "playing"
                                   : "waiting");
    vec_each (member, &room->members)
        wml_set(wml_add(description, "member"), "name", (*member)->person.name);
    return description;
}

static void tell_all(struct lobby *lobby, const struct room *room)
{
    vec_each (member, &room->members)
        link_send((*member)->link, room_describe(room, "in_room"));
    lobby_announce(lobby, room_describe(room, "room"));
    if (room->match)
        match_send(room->match, seats_for_match(room));
}

bool room_changed(struct lobby *lobby, struct room *room, struct error *err)
{
    bool is_kept = store_keep_room(lobby->store, room->id, room->cfg, err);
    tell_all(lobby, room);
    return is_kept;
}

struct room *room_new(struct lobby *lobby, struct wml *cfg, struct error *err)
{
    bool fits = lobby->rooms.count < (size_t)lobby->policy.most_games * ROOMS_A_GAME ||
                error_set(err, "the server has all the rooms that it can hold");
    int64_t id = fits ? store_keep_room(lobby->store, 0, cfg, err) : 0;
    if (!id) {
        wml_free(cfg);
        return NULL;
    }
    struct room *room = xmemdup(&(struct room){ id, cfg }, sizeof *room);
    vec_push(&lobby->rooms, room);
    return room;
}

void room_free(struct room *room)
{
    wml_free(room->cfg);
    vec_free(&room->members);
    free(room);
}

static void forget(struct lobby *lobby, struct room *room)
{
    for (size_t i = 0; i < lobby->rooms.count; i++)
        if (lobby->rooms.items[i] == room)
            vec_remove(&lobby->rooms, i);
    room_free(room);
}

static bool abandon(struct lobby *lobby, struct room *room, struct error *err)
{
    return room->is_finished ||
           (room->is_finished = store_finish_room(lobby->store, room->id, NULL, NULL, 0, err));
}

bool rooms_load(struct lobby *lobby, struct error *err)
{
    struct wml *stored = wml_new("stored");
    bool read = store_list_rooms(lobby->store, false, 0, INT32_MAX, stored, err);
    wml_each (cfg, stored, "room") {
        struct room room = { wml_get_int(cfg, "id", 0), wml_edit(cfg) };
        if (!room_has_begun(&room)) /* its members are gone */
            continue;
        room.cfg = wml_copy(cfg);
        vec_push(&lobby->rooms, xmemdup(&room, sizeof room));
    }
    wml_free(stored);
    return read;
}

struct room *room_of_game(const struct lobby *lobby, int64_t game)
{
    vec_each (room, &lobby->rooms)
        if (wml_get_int((*room)->cfg, "game", -1) == game)
            return *room;
    return NULL;
}

static struct room *room_named(const struct lobby *lobby, const struct wml *request,
                               struct error *err)
{
    vec_each (room, &lobby->rooms)
        if ((*room)->id == wml_get_int(request, "room", 0))
            return *room;
    error_format(err, "there is no room %.20s; its game may be over", wml_get(request, "room"));
    return NULL;
}

bool room_is_ruled_by(const struct room *room, const struct client *client)
{
    return client->person.is_operator ||
           string_equal(wml_get(room->cfg, "host"), client->person.name);
}

void room_enter(struct lobby *lobby, struct room *room, struct client *client)
{
    vec_push(&room->members, client);
    client->room = room;
    client->follows_lobby = false;
    log_event(lobby, client, "entered", "room", wml_get(room->cfg, "name"), NULL);
}

void room_leave(struct lobby *lobby, struct client *client)
{
    struct room *room = client->room;
    struct error ignored; /* a room that has not begun is dropped at the next start anyway */
    client->room = NULL;
    for (size_t i = 0; i < room->members.count; i++)
        if (room->members.items[i] == client)
            vec_remove(&room->members, i);
    if (!room->members.count)
        match_drop(room->match);
    if (!room_has_begun(room))
        seats_vacate(room, client->person.name);
    if (!room_has_begun(room) && !room->members.count)
        abandon(lobby, room, &ignored);
    else if (!room_has_begun(room) && string_equal(wml_get(room->cfg, "host"), client->person.name))
        wml_set(room->cfg, "host", room->members.items[0]->person.name);
    tell_all(lobby, room);
    if (room->is_finished && !room->members.count)
        forget(lobby, room);
}

bool room_run(struct lobby *lobby, struct room *room, struct error *err)
{
    int64_t game = wml_get_int(room->cfg, "game", 0);
    struct wml *open = game ? wml_new("open") : open_for_setup(wml_child(room->cfg, "setup"));
    if (!game)
        seats_into_setup(room, wml_ensure(wml_ensure(open, "start"), "setup"));
    wml_set_bool(open, "shared", true);
    wml_copy_attrs(open, room->cfg, "turn_seconds");
    wml_adopt(open, seats_for_match(room));
    if (!game || store_read(lobby->store, game, false, open, err))
        return match_start(lobby, (struct match){ .game = game, .owner = OWNER_ROOM, .room = room },
                           open, err);
    wml_free(open);
    return false;
}

void room_recover(struct lobby *lobby, struct room *room, const char *reason, bool has_started)
{
    struct error err;
    int64_t now = clock_milliseconds();
    room->failures = now < room->failed_at + FAILURE_MILLISECONDS ? room->failures + 1 : 1;
    room->failed_at = now;
    if (has_started && room->failures <= MOST_FAILURES && room_run(lobby, room, &err))
        return;
    vec_each (member, &room->members) {
        struct wml *news = message_refusal(reason);
        wml_rename(news, has_started ? "lost" : "refused");
        link_send((*member)->link, news);
    }
    tell_all(lobby, room);
}

bool room_finish(struct lobby *lobby, struct room *room, const char *winners, struct error *err)
{
    const struct wml *first = wml_nth(room->cfg, "seat", 0),
                     *second = wml_nth(room->cfg, "seat", 1);
    double score = (1 + list_contains(winners, wml_get(first, "side")) -
                    list_contains(winners, wml_get(second, "side"))) /
                   2.0;
    wml_set(room->cfg, "winners", winners);
    log_event(lobby, NULL, "finished", "room", wml_get(room->cfg, "name"), "winners", winners,
              NULL);
    room->is_finished =
        store_finish_room(lobby->store, room->id,
                          wml_get_bool(room->cfg, "rated", false) ? wml_get(first, "player") : NULL,
                          wml_get(second, "player"), score, err);
    return room->is_finished && room_changed(lobby, room, err);
}

/* A room's password keeps strangers out of one game, and needs no slow hash. */
static struct digest password_in(const struct wml *request)
{
    return digest_of(slice_of(wml_get(request, "password")));
}

static bool name_addons(struct lobby *lobby, struct client *client, const char *names,
                        struct wml *cfg, struct error *err)
{
    enum { COST = 20 };
    bool named = list_count(names) <= MOST_ADDONS ||
                 error_set(err, "a game can use %d add-ons at most", MOST_ADDONS);
    list_each (item, names) {
        char *name = xstrndup(item.start, item.length);
        named = named && bundle_read(&lobby->folders, name, false, wml_add(cfg, "addon"), err);
        client->allowance -= COST;
        free(name);
    }
    return named;
}

HANDLER(host_game)
{
    const struct wml *wishes = wml_child(request, "setup");
    int hosted = 0, seconds = wml_get_int(request, "turn_seconds", 0);
    vec_each (room, &lobby->rooms)
        hosted += !(*room)->is_finished &&
                  string_equal(wml_get((*room)->cfg, "host"), client->person.name);
    if (hosted >= MOST_HOSTED)
        return error_set(err, "you are the host of %d unfinished games already", MOST_HOSTED);
    if (seconds < 0)
        return error_set(err, "turn_seconds= cannot be negative");
    if (*wml_get(wishes, "campaign"))
        return error_set(err, "a room plays one scenario, and not a campaign");
    struct wml *cfg = wml_new("room"), *setup = wml_adopt(cfg, setup_from_stranger(wishes));
    wml_unset(setup, "seed"); /* whoever knew it would know the dice */
    wml_unset(setup, "quiet");
    wml_set(setup, "controller", "ai");
    wml_remove_all(setup, "side");
    wml_set(cfg, "name", wml_get_or(request, "name", client->person.name));
    wml_set(cfg, "host", client->person.name);
    wml_set_int(cfg, "turn_seconds", seconds);
    if (*wml_get(request, "password"))
        wml_set(cfg, "password", password_in(request).text);
    if (!text_is_sayable(wml_get(cfg, "name"), MOST_TITLE, "a game's name", err) ||
        !seats_from_setup(cfg, wishes, err) ||
        !name_addons(lobby, client, wml_get(setup, "addons"), cfg, err)) {
        wml_free(cfg);
        return false;
    }
    wml_set(wml_edit(wml_child_with(cfg, "seat", "controller", "human")), "player",
            client->person.name);
    struct room *room = room_new(lobby, cfg, err);
    if (!room)
        return false;
    client_leave(lobby, client);
    room_enter(lobby, room, client);
    tell_all(lobby, room);
    return true;
}

static bool is_let_in(const struct room *room, struct client *client, const struct wml *request,
                      struct error *err)
{
    enum { COST = 50 };
    if (seat_of(room, client->person.name))
        return true;
    if (room->members.count >= MOST_MEMBERS)
        return error_set(err, "that room has all the %d people that it can hold", MOST_MEMBERS);
    bool knows = !wml_has(room->cfg, "password") ||
                 string_equal(password_in(request).text, wml_get(room->cfg, "password"));
    client->allowance -= knows ? 0 : COST;
    return knows || error_set(err, "that is not the game's password");
}

HANDLER(join_game)
{
    struct room *room = room_named(lobby, request, err);
    if (!room || !is_let_in(room, client, request, err))
        return false;
    if (room != client->room) {
        client_leave(lobby, client);
        room_enter(lobby, room, client);
    }
    wml_each (seat,
              room_has_begun(room) || wml_get_bool(request, "observe", false) ? NULL : room->cfg,
              "seat")
        if (string_equal(wml_get(seat, "controller"), "human") && !*wml_get(seat, "player") &&
            !seat_of(room, client->person.name))
            wml_set(wml_edit(seat), "player", client->person.name);
    tell_all(lobby, room);
    if (room->match || !room_has_begun(room) || room_run(lobby, room, err))
        return true;
    client_leave(lobby, client);
    return false;
}

HANDLER(start_game)
{
    struct room *room = client->room;
    if (!room_is_ruled_by(room, client) || room_has_begun(room))
        return error_set(err, "%s",
                         room_has_begun(room) ? "the game has begun"
                                              : "only the host starts the game");
    wml_each (seat, room->cfg, "seat")
        if (string_equal(wml_get(seat, "controller"), "human") && !*wml_get(seat, "player"))
            return error_set(err, "nobody has taken side %s yet", wml_get(seat, "side"));
    return room_run(lobby, room, err);
}

HANDLER(close_room)
{
    struct room *room = room_named(lobby, request, err);
    if (room && !room_is_ruled_by(room, client))
        return error_set(err, "only the host or an operator closes a game");
    if (!room || !abandon(lobby, room, err))
        return false;
    match_drop(room->match);
    vec_each (member, &room->members) {
        struct wml *left = wml_new("left");
        wml_setf(left, "reason", "%s has closed the game", client->person.name);
        link_send((*member)->link, left);
        (*member)->room = NULL;
    }
    room->members.count = 0;
    tell_all(lobby, room);
    forget(lobby, room);
    return client_answer_if(true, client, wml_new("done"));
}

HANDLER(list_replays)
{
    struct wml *stored = wml_new("stored"), *replays = wml_new("replays");
    bool read = store_list_rooms(lobby->store, true, int_max(0, wml_get_int(request, "skip", 0)),
                                 REPLAYS_A_PAGE, stored, err);
    wml_each (cfg, stored, "room")
        if (wml_has(cfg, "game"))
            wml_adopt(replays, describe(cfg, "room"));
    wml_free(stored);
    return client_answer_if(read, client, replays);
}

HANDLER(fetch_addon)
{
    enum { COST = 100 };
    const char *name = wml_get(request, "name");
    const struct room *room = room_named(lobby, request, err);
    if (room && !wml_child_with(room->cfg, "addon", "name", name))
        return error_set(err, "that game does not use an add-on '%.100s'", name);
    struct wml *bundle = wml_new("addon");
    client->allowance -= COST;
    return client_answer_if(room && bundle_read(&lobby->folders, name, true, bundle, err), client,
                            bundle);
}
