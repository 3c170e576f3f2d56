/* The quick-match queue. */
#include "gamed/lobby/lobby.h"

enum { TURN_SECONDS = 300 };

static void add_seat(struct wml *cfg, int side, const struct client *client)
{
    struct wml *seat = wml_add(cfg, "seat");
    wml_set_int(seat, "side", side);
    wml_set(seat, "controller", "human");
    wml_set(seat, "player", client->person.name);
}

/* It has no host, so neither can close it to escape a loss. */
static bool pair(struct lobby *lobby, struct client *first, struct client *second,
                 struct error *err)
{
    struct wml *cfg = wml_new("room");
    wml_setf(cfg, "name", "%s and %s", first->person.name, second->person.name);
    wml_set_int(cfg, "turn_seconds", TURN_SECONDS);
    wml_set_bool(cfg, "rated",
                 lobby->policy.keeps_ratings && !first->person.is_guest &&
                     !second->person.is_guest);
    wml_set_bool(wml_add(cfg, "setup"), "fog", true);
    add_seat(cfg, 1, first);
    add_seat(cfg, 2, second);
    struct room *room = room_new(lobby, cfg, err);
    if (!room)
        return false;
    first->is_queued = false;
    room_enter(lobby, room, first);
    room_enter(lobby, room, second);
    return room_changed(lobby, room, err) && room_run(lobby, room, err);
}

/* Whoever waits is paired with the next to come, so the queue never holds more than one. */
HANDLER(quick_match)
{
    client_leave(lobby, client);
    vec_each (other, &lobby->clients)
        if ((*other)->is_queued)
            return pair(lobby, *other, client, err);
    client->is_queued = true;
    return client_answer_if(true, client, wml_new("queued"));
}
