#include "gamed/lobby/client.h"

#include "proto/base/install.h"
#include "proto/wire/messages.h"

#include <sodium.h>

/* A handler sends its own answer, or returns false for a refusal. */
#define HANDLER(name)                                                                         \
    static bool on_##name(struct lobby *lobby __attribute__((unused)), struct client *client, \
                          const struct wml *request __attribute__((unused)),                  \
                          struct error *err __attribute__((unused)))

static void leave(struct client *client)
{
    link_close(client->match);
    *client = (struct client){ client->link, .greeted = client->greeted };
}

void client_free(struct client *client)
{
    leave(client);
    link_close(client->link);
    free(client);
}

HANDLER(hello)
{
    if (wml_get_int(request, "protocol", 0) != PROTOCOL_VERSION)
        return error_set(err, "this server speaks protocol %d, not '%s'", PROTOCOL_VERSION,
                         wml_get(request, "protocol"));
    struct wml *welcome = wml_new("welcome");
    wml_set_int(welcome, "protocol", PROTOCOL_VERSION);
    wml_set(welcome, "version", install_version());
    link_send(client->link, welcome);
    return client->greeted = true;
}

static bool start_match(struct lobby *lobby, struct client *client, struct wml *open, int64_t game,
                        struct error *err)
{
    leave(client);
    if (!(client->match = link_spawn("hexmarch-match", &lobby->match_arguments, err))) {
        wml_free(open);
        return false;
    }
    client->game = game;
    client->is_watching = wml_get_bool(open, "replay", false);
    link_send(client->match, open);
    return true;
}

HANDLER(create_game)
{
    struct wml *open = wml_new("open"), *start = wml_add(open, "start"),
               *setup = wml_add_copy(start, "setup", wml_child(request, "setup"));
    wml_set_bool(start, "pending", true);
    wml_set_bool(open, "preview", wml_is(request, "preview_map"));
    unsigned char secret[16];
    char digits[sizeof secret * 2 + 1];
    randombytes_buf(secret, sizeof secret);
    wml_set(
        setup, "seed",
        wml_get_or(setup, "seed", sodium_bin2hex(digits, sizeof digits, secret, sizeof secret)));
    return start_match(lobby, client, open, 0, err);
}

static bool is_played(const struct lobby *lobby, int64_t game, const struct client *aside)
{
    vec_each (other, &lobby->clients)
        if (*other != aside && (*other)->match && (*other)->game == game && !(*other)->is_watching)
            return true;
    return false;
}

HANDLER(open_stored)
{
    bool watches = wml_is(request, "watch_replay");
    bool branches =
        wml_has(request, "save") || wml_has(request, "turn") || wml_has(request, "position");
    int64_t game =
        branches ? store_branch(lobby->store, request, err) : wml_get_int(request, "game", -1);
    if (!watches && is_played(lobby, game, client))
        return error_set(err, "that game is being played already");
    struct wml *open = wml_new("open");
    wml_set_bool(open, "replay", watches);
    wml_copy_attrs(open, request, "take_side");
    if (game && store_read(lobby->store, game, watches, open, err))
        return start_match(lobby, client, open, game, err);
    wml_free(open);
    return false;
}

static bool answer_if(bool filled, struct client *client, struct wml *answer)
{
    if (filled)
        link_send(client->link, answer);
    else
        wml_free(answer);
    return filled;
}

HANDLER(list_games)
{
    struct wml *games = wml_new("games");
    return answer_if(store_list(lobby->store, games, err), client, games);
}

HANDLER(delete)
{
    if (!wml_has(request, "save") && is_played(lobby, wml_get_int(request, "game", -1), NULL))
        return error_set(err, "that game is being played");
    return store_delete(lobby->store, request, err) && on_list_games(lobby, client, request, err);
}

HANDLER(describe_game)
{
    struct wml *described = wml_new("described");
    wml_copy_attrs(described, request, "game,save");
    return answer_if(store_describe(lobby->store, request, described, err), client, described);
}

HANDLER(export_game)
{
    struct wml *exported = wml_new("exported");
    return answer_if(store_export(lobby->store, wml_get_int(request, "game", 0), exported, err),
                     client, exported);
}

HANDLER(import_game)
{
    struct wml *imported = wml_new("imported");
    int64_t game = store_import(lobby->store, request, err);
    wml_set_int(imported, "game", game);
    return answer_if(game, client, imported);
}

HANDLER(save_game)
{
    struct wml *saved = wml_new("saved");
    int64_t save = store_add_save(lobby->store, client->game, wml_get(request, "name"), err);
    wml_set_int(saved, "id", save);
    return answer_if(save, client, saved);
}

HANDLER(leave_game)
{
    leave(client);
    return answer_if(true, client, wml_new("left"));
}

HANDLER(for_match)
{
    link_send(client->match, wml_copy(request));
    return true;
}

static bool handle(struct lobby *lobby, struct client *client, const struct wml *request,
                   struct error *err)
{
    static const struct {
        const char *tag;
        bool (*run)(struct lobby *lobby, struct client *client, const struct wml *request,
                    struct error *err);
        bool needs_game;
    } handlers[] = {
        { "hello", on_hello },
        { "create_game", on_create_game },
        { "preview_map", on_create_game },
        { "resume_game", on_open_stored },
        { "watch_replay", on_open_stored },
        { "list_games", on_list_games },
        { "export_game", on_export_game },
        { "import_game", on_import_game },
        { "delete", on_delete },
        { "describe_game", on_describe_game },
        { "leave_game", on_leave_game },
        { "save_game", on_save_game, true },
        { "command", on_for_match, true },
        { "answer", on_for_match, true },
        { "ask", on_for_match, true },
        { "step", on_for_match, true },
        { "delegate_turn", on_for_match, true },
        { "seek", on_for_match, true },
        { "view", on_for_match, true },
    };
    if (wml_is(request, "malformed"))
        return error_set(err, "%s", wml_get(request, "reason"));
    if (!client->greeted && !wml_is(request, "hello"))
        return error_set(err, "[hello] has to come first");
    for (size_t i = 0; i < COUNT_OF(handlers); i++)
        if (wml_is(request, handlers[i].tag))
            return handlers[i].needs_game && !client->has_joined
                       ? error_set(err, "you are not in a game")
                       : handlers[i].run(lobby, client, request, err);
    return error_set(err, "[%s] is not a request", wml_tag(request));
}

static bool serve_global(struct lobby *lobby, struct client *client, const struct wml *message,
                         struct error *err)
{
    if (wml_child(message, "value"))
        return store_set_global(lobby->store, wml_get(message, "name"), wml_child(message, "value"),
                                err);
    struct wml *value = wml_new("global");
    bool read = store_get_global(lobby->store, wml_get(message, "name"), value, err);
    link_send(client->match, value);
    return read;
}

static bool offer_sequel(struct lobby *lobby, struct client *client, const struct wml *start,
                         struct error *err)
{
    struct wml *sequel = wml_new("sequel");
    int64_t game = store_add_sequel(lobby->store, client->game, start, err);
    wml_set_int(sequel, "game", game);
    return answer_if(game, client, sequel);
}

/* The match records a move before it shows it, so whatever a player has seen is stored. */
static bool relay(struct lobby *lobby, struct client *client, const struct wml *message,
                  struct error *err)
{
    if (wml_is(message, "started"))
        return (client->game =
                    store_start_game(lobby->store, client->game, wml_child(message, "start"), err));
    if (wml_is(message, "record"))
        return client->is_watching || store_append(lobby->store, client->game, message, err);
    if (wml_is(message, "sequel"))
        return offer_sequel(lobby, client, wml_child(message, "start"), err);
    if (wml_is(message, "completed"))
        return store_complete(lobby->store, client->game, err);
    if (wml_is(message, "global"))
        return serve_global(lobby, client, message, err);
    if (wml_is(message, "checkpoint"))
        return store_checkpoint(lobby->store, client->game, wml_child(message, "snapshot"), err);
    struct wml *relayed = wml_copy(message);
    if (wml_is(message, "joined")) {
        wml_set_int(relayed, "game", client->game);
        client->has_joined = true;
    }
    if (wml_is(message, "refused") && !client->has_joined)
        wml_set_bool(relayed, "game_left", true);
    link_send(client->link, relayed);
    if (!client->has_joined)
        leave(client);
    return true;
}

static void report_loss(struct client *client, const char *reason)
{
    struct wml *lost = message_refusal(reason);
    if (client->has_joined)
        wml_rename(lost, "lost");
    wml_set_int(lost, "game", client->game);
    wml_set_bool(lost, "game_left", true);
    link_send(client->link, lost);
    leave(client);
}

bool client_serve(struct lobby *lobby, struct client *client)
{
    struct error err;
    struct wml *news = client->match ? link_receive(client->match) : NULL;
    if (news && !relay(lobby, client, news, &err))
        report_loss(client, err.text);
    else if (client->match && !link_is_open(client->match))
        report_loss(client, "the game's process has ended; every finished move is stored");
    struct wml *request = link_receive(client->link);
    if (request && !handle(lobby, client, request, &err))
        link_send(client->link, message_refusal(err.text));
    bool busy = news || request;
    wml_free(news);
    wml_free(request);
    return busy;
}
