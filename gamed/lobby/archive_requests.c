/* Games that are one client's alone, and the stored ones that it may look at. */
#include "gamed/lobby/lobby.h"

#include <sodium.h>

/* Starting a process or reading a whole game counts as that many messages. */
enum { COST = 20 };

struct wml *open_for_setup(const struct wml *setup)
{
    struct wml *open = wml_new("open"), *start = wml_add(open, "start"),
               *own = wml_add_copy(start, "setup", setup);
    unsigned char secret[16];
    char digits[sizeof secret * 2 + 1];
    wml_set_bool(start, "pending", true);
    randombytes_buf(secret, sizeof secret);
    wml_set(own, "seed",
            wml_get_or(own, "seed", sodium_bin2hex(digits, sizeof digits, secret, sizeof secret)));
    return open;
}

/* A [carryover] could hold Lua. */
struct wml *setup_from_stranger(const struct wml *wishes)
{
    struct wml *setup = wml_new("setup");
    wml_copy_attrs(setup, wishes, NULL);
    wml_copy_children(setup, wishes, "side");
    wml_copy_children(setup, wishes, "generator");
    wml_copy_children(setup, wishes, "options");
    return setup;
}

static bool start_alone(struct lobby *lobby, struct client *client, struct wml *open, int64_t game,
                        struct error *err)
{
    struct wml *peer = wml_add(wml_add(open, "seats"), "peer");
    wml_set_int(peer, "id", client->id);
    wml_set(peer, "sides", "1-infinity");
    if (client->room && wml_get_bool(open, "preview", false)) {
        wml_free(open);
        return error_set(err, "leave the room first");
    }
    client_leave(lobby, client);
    client->allowance -= COST;
    return match_start(
        lobby,
        (struct match){ .game = game,
                        .owner = client_is_local(client) ? OWNER_LOCAL : client->person.id,
                        .client = client },
        open, err);
}

HANDLER(create_game)
{
    struct wml *setup = (client_is_local(client) ? wml_copy : setup_from_stranger)(
                   wml_child(request, "setup")),
               *open = open_for_setup(setup);
    wml_free(setup);
    wml_set_bool(open, "preview", wml_is(request, "preview_map"));
    return start_alone(lobby, client, open, 0, err);
}

enum access { ACCESS_NONE, ACCESS_ONLOOKER, ACCESS_READER, ACCESS_OWNER };

/* A room's game that is under way holds what its players may not know, the dice among it. */
static enum access access_to(struct lobby *lobby, const struct client *client,
                             const struct wml *request, enum access least, struct error *err)
{
    int64_t owner;
    if (!store_find_owner(lobby->store, request, &owner, err))
        return ACCESS_NONE;
    const struct room *room =
        owner == OWNER_ROOM ? room_of_game(lobby, wml_get_int(request, "game", 0)) : NULL;
    enum access access = owner == (client_is_local(client) ? OWNER_LOCAL : client->person.id)
                             ? ACCESS_OWNER
                         : owner != OWNER_ROOM || wml_has(request, "save")         ? ACCESS_NONE
                         : !room || room->is_finished                              ? ACCESS_READER
                         : client->room == room || !wml_has(room->cfg, "password") ? ACCESS_ONLOOKER
                                                                                   : ACCESS_NONE;
    if (access >= least)
        return access;
    error_format(err, room && least < ACCESS_OWNER ? "that game is still being played"
                                                   : "that game is not yours");
    return ACCESS_NONE;
}

static bool is_played(const struct lobby *lobby, int64_t game, const struct client *aside)
{
    vec_each (match, &lobby->matches)
        if (!(*match)->is_dropped && (*match)->client != aside && (*match)->game == game &&
            !(*match)->is_replay)
            return true;
    return false;
}

HANDLER(open_stored)
{
    bool watches = wml_is(request, "watch_replay");
    bool branches =
        wml_has(request, "save") || wml_has(request, "turn") || wml_has(request, "position");
    enum access access = access_to(lobby, client, request,
                                   branches  ? ACCESS_READER
                                   : watches ? ACCESS_ONLOOKER
                                             : ACCESS_OWNER,
                                   err);
    int64_t game = !access    ? 0
                   : branches ? store_branch(lobby->store, request, err)
                              : wml_get_int(request, "game", 0);
    if (game && !watches && is_played(lobby, game, client))
        return error_set(err, "that game is being played already");
    struct wml *open = wml_new("open");
    wml_set_bool(open, "replay", watches);
    wml_set_bool(open, "shared", access == ACCESS_ONLOOKER);
    wml_copy_attrs(open, request, "take_side");
    if (game && store_read(lobby->store, game, watches, open, err))
        return start_alone(lobby, client, open, game, err);
    wml_free(open);
    return false;
}

HANDLER(list_games)
{
    struct wml *games = wml_new("games");
    return client_answer_if(store_list(lobby->store, games, err), client, games);
}

HANDLER(delete)
{
    if (!access_to(lobby, client, request, ACCESS_OWNER, err))
        return false;
    if (!wml_has(request, "save") && is_played(lobby, wml_get_int(request, "game", -1), NULL))
        return error_set(err, "that game is being played");
    return store_delete(lobby->store, request, err) && on_list_games(lobby, client, request, err);
}

HANDLER(describe_game)
{
    struct wml *described = wml_new("described");
    wml_copy_attrs(described, request, "game,save");
    return client_answer_if(access_to(lobby, client, request, ACCESS_READER, err) &&
                                store_describe(lobby->store, request, described, err),
                            client, described);
}

HANDLER(export_game)
{
    if (wml_has(request, "save"))
        return error_set(err, "a whole game is exported, by its game=");
    client->allowance -= COST;
    struct wml *exported = wml_new("exported");
    return client_answer_if(
        access_to(lobby, client, request, ACCESS_READER, err) &&
            store_export(lobby->store, wml_get_int(request, "game", 0), exported, err),
        client, exported);
}

HANDLER(import_game)
{
    struct wml *imported = wml_new("imported");
    int64_t game = store_import(lobby->store, request, err);
    wml_set_int(imported, "game", game);
    return client_answer_if(game, client, imported);
}

HANDLER(save_game)
{
    if (client->room || client->match->is_replay)
        return error_set(err, "%s",
                         client->room ? "an online game is kept by its server"
                                      : "a replay is not saved");
    struct wml *saved = wml_new("saved");
    int64_t save = store_add_save(lobby->store, client->match->game, wml_get(request, "name"), err);
    wml_set_int(saved, "id", save);
    return client_answer_if(save, client, saved);
}
