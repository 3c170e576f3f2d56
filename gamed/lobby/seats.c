/* Who plays which side in a room. A seat is a [seat] of the room's WML. */
#include "gamed/lobby/lobby.h"
#include "proto/rules/types.h"

#define CHOICES "faction,leader,gender,team_name,color"
#define HOST_CHOICES "gold,income,ai_algorithm"

enum { MOST_SEATS = 20, MOST_CHOICE = 60 };

const struct wml *seat_of(const struct room *room, const char *name)
{
    return *name ? wml_child_with(room->cfg, "seat", "player", name) : NULL;
}

static bool is_human(const struct wml *seat)
{
    return string_equal(wml_get(seat, "controller"), "human");
}

static bool are_short(const struct wml *choices, struct error *err)
{
    for (size_t i = 0; i < wml_attr_count(choices); i++) {
        struct wml_attr attr = wml_attr_at(choices, i);
        if (*attr.value.text &&
            !text_is_sayable(attr.value.text, MOST_CHOICE, "what is chosen for a seat", err))
            return false;
    }
    return list_contains("human,ai,null", wml_get_or(choices, "controller", "human")) ||
           error_set(err, "a controller is human, ai or null");
}

bool seats_from_setup(struct wml *cfg, const struct wml *setup, struct error *err)
{
    wml_each (side, setup, "side") {
        int number = wml_get_int(side, "side", 0), count = (int)wml_count(cfg, "seat");
        if (number <= wml_get_int(wml_nth(cfg, "seat", (size_t)count - 1), "side", 0) ||
            number > MAX_SIDES || count == MOST_SEATS)
            return error_set(
                err, "a room has up to %d [side]s, with rising numbers in side=", MOST_SEATS);
        if (!are_short(side, err))
            return false;
        struct wml *seat = wml_add(cfg, "seat");
        wml_set_int(seat, "side", number);
        wml_set(seat, "controller", wml_get_or(side, "controller", "human"));
        wml_copy_attrs(seat, side, CHOICES "," HOST_CHOICES);
    }
    return wml_child_with(cfg, "seat", "controller", "human") ||
           error_set(err, "a room needs a [side] for a human");
}

void seats_into_setup(const struct room *room, struct wml *setup)
{
    wml_each (seat, room->cfg, "seat")
        wml_set(wml_add_copy(setup, "side", seat), "current_player", wml_get(seat, "player"));
}

void seats_vacate(struct room *room, const char *name)
{
    while (seat_of(room, name))
        wml_unset(wml_edit(seat_of(room, name)), "player");
}

struct wml *seats_for_match(const struct room *room)
{
    struct wml *seats = wml_new("seats");
    struct text sides = { 0 };
    vec_each (member, &room->members) {
        struct wml *peer = wml_add(seats, "peer");
        text_truncate(&sides, 0);
        wml_each (seat, room->cfg, "seat")
            if (is_human(seat) && string_equal(wml_get(seat, "player"), (*member)->person.name))
                text_add_item(&sides, ",", wml_get(seat, "side"));
        wml_set_int(peer, "id", (*member)->id);
        wml_set(peer, "sides", text_string(&sides));
    }
    text_truncate(&sides, 0);
    wml_each (seat, room->cfg, "seat")
        if (is_human(seat))
            text_add_item(&sides, ",", wml_get(seat, "side"));
    wml_set(seats, "humans", text_string(&sides));
    text_free(&sides);
    return seats;
}

static const struct client *member_named(const struct lobby *lobby, const struct room *room,
                                         const char *name)
{
    const struct client *found = people_find(lobby, name);
    return found && found->room == room ? found : NULL;
}

/* The host, too, cannot take a seat to see behind its fog: that is for its holder to give. */
static bool may_pass_in_play(const struct room *room, const struct client *client,
                             const struct wml *seat, const struct client *taker,
                             bool holder_is_here, struct error *err)
{
    const struct wml *own = taker ? seat_of(room, taker->person.name) : NULL;
    bool is_holder = string_equal(wml_get(seat, "player"), client->person.name);
    if (!*wml_get(seat, "player"))
        return error_set(err, "that side was not made for a player");
    if (wml_get_bool(room->cfg, "rated", false))
        return error_set(err, "seats do not change in a rated game");
    if (!is_holder && (holder_is_here || !room_is_ruled_by(room, client)))
        return error_set(
            err, "a seat is passed on by its player, or by the host while that player is away");
    return is_holder || !own || own == seat ||
           string_equal(wml_get(own, "team_name"), wml_get(seat, "team_name")) ||
           error_set(err, "%s plays for another team", taker->person.name);
}

static bool may_change_beforehand(const struct room *room, const struct client *client,
                                  const struct wml *seat, const struct wml *request,
                                  struct error *err)
{
    const char *own = client->person.name;
    bool is_own = string_equal(wml_get_or(seat, "player", own), own) && is_human(seat);
    return room_is_ruled_by(room, client) ||
           (is_own && !wml_has(request, "controller") &&
            string_equal(wml_get_or(request, "player", own), own)) ||
           error_set(err, "only the host changes other seats than your own");
}

HANDLER(set_seat)
{
    struct room *room = client->room;
    struct wml *seat =
        wml_edit(wml_child_with(room->cfg, "seat", "side", wml_get(request, "side")));
    const struct client *taker = member_named(lobby, room, wml_get(request, "player"));
    bool has_begun = room_has_begun(room),
         to_ai = string_equal(wml_get(request, "controller"), "ai");
    if (!seat)
        return error_set(err, "there is no seat for side %.20s", wml_get(request, "side"));
    if (*wml_get(request, "player") && !taker)
        return error_set(err, "nobody in this room is called '%.40s'", wml_get(request, "player"));
    if (has_begun && !taker && !to_ai)
        return error_set(err, "in play, a seat passes to a player= or to controller=ai");
    if (!are_short(request, err) ||
        !(has_begun ? may_pass_in_play(room, client, seat, taker,
                                       member_named(lobby, room, wml_get(seat, "player")), err)
                    : may_change_beforehand(room, client, seat, request, err)))
        return false;
    wml_copy_attrs(seat, request,
                   has_begun                        ? "controller"
                   : room_is_ruled_by(room, client) ? "controller," CHOICES "," HOST_CHOICES
                                                    : CHOICES);
    if (!has_begun && wml_has(request, "faction") && !wml_has(request, "leader"))
        wml_unset(seat, "leader");
    if (!has_begun && (wml_has(request, "player") || !is_human(seat)))
        wml_unset(seat, "player");
    if (taker) {
        wml_set(seat, "controller", "human");
        wml_set(seat, "player", taker->person.name);
    }
    return room_changed(lobby, room, err);
}
