/* Connections: their limits, and which handler takes which request. */
#include "gamed/lobby/lobby.h"
#include "proto/base/clock.h"
#include "proto/base/install.h"
#include "proto/wire/invitation.h"
#include "proto/wire/messages.h"

enum {
    MOST_MESSAGE = 64 << 10,
    MOST_BACKLOG = 48 << 20,
    MOST_FROM_ONE_ADDRESS = 32,
    MESSAGES_A_SECOND = 50,
    MESSAGES_AT_ONCE = 300,
    LOGIN_MILLISECONDS = 30000,
    SILENCE_MILLISECONDS = 45000,
    PARTING_MILLISECONDS = 1000,
};

bool client_answer_if(bool filled, struct client *client, struct wml *answer)
{
    if (filled)
        link_send(client->link, answer);
    else
        wml_free(answer);
    return filled;
}

void client_leave(struct lobby *lobby, struct client *client)
{
    if (client->room)
        room_leave(lobby, client);
    match_drop(client->match);
    client->has_joined = client->is_queued = false;
}

static void log_out(struct lobby *lobby, struct client *client)
{
    client_leave(lobby, client);
    client->follows_lobby = false;
    if (client->person.id)
        lobby_announce(lobby, person_describe(lobby, &client->person, false));
    client->person.id = 0;
}

void client_dismiss(struct lobby *lobby, struct client *client, const char *reason)
{
    struct wml *refusal = message_refusal(reason);
    wml_set_bool(refusal, "closing", true);
    link_send(client->link, refusal);
    log_event(lobby, client, "dismissed", "reason", reason, NULL);
    log_out(lobby, client);
    client->closes_at = clock_milliseconds() + PARTING_MILLISECONDS;
}

void client_admit(struct lobby *lobby, struct link *link)
{
    struct client *client =
        xmemdup(&(struct client){ link, ++lobby->last_client_id, link_address(link),
                                  .came = clock_milliseconds(), .heard = clock_milliseconds(),
                                  .allowance = MESSAGES_AT_ONCE },
                sizeof *client);
    int neighbours = 0, most = lobby->policy.most_connections;
    vec_each (other, &lobby->clients)
        neighbours += string_equal((*other)->address.text, client->address.text);
    vec_push(&lobby->clients, client);
    if (client_is_local(client))
        return;
    link_restrict(link, MOST_MESSAGE, MOST_BACKLOG);
    if (lobby->clients.count > (size_t)most)
        client_dismiss(lobby, client, "the server is full");
    else if (neighbours >= MOST_FROM_ONE_ADDRESS && !address_is_loopback(client->address.text))
        client_dismiss(lobby, client, "there are too many connections from your address");
}

static void client_free(struct lobby *lobby, struct client *client)
{
    if (client->person.id)
        log_event(lobby, client, "gone", NULL);
    people_attend(lobby, client, true);
    log_out(lobby, client);
    link_abort(client->link);
    free(client);
}

static HANDLER(hello)
{
    if (wml_get_int(request, "protocol", 0) != PROTOCOL_VERSION)
        return error_set(err, "this server speaks protocol %d, not '%.20s'", PROTOCOL_VERSION,
                         wml_get(request, "protocol"));
    struct wml *welcome = wml_new("welcome");
    wml_set_int(welcome, "protocol", PROTOCOL_VERSION);
    wml_set(welcome, "version", install_version());
    wml_set(welcome, "content", lobby->folders.builtin ? "builtin" : "wesnoth");
    client->greeted = true;
    if (!wml_get_bool(request, "compression", true))
        link_keep_plain(client->link);
    return client_answer_if(true, client, welcome);
}

static HANDLER(ping)
{
    client->sends_pings = true;
    return client_answer_if(true, client, wml_new("pong"));
}

static HANDLER(leave_game)
{
    client_leave(lobby, client);
    return client_answer_if(true, client, wml_new("left"));
}

static HANDLER(for_match)
{
    struct wml *message = wml_copy(request);
    wml_set_int(message, "peer", client->id);
    match_send(client->room ? client->room->match : client->match, message);
    return true;
}

static bool handle(struct lobby *lobby, struct client *client, const struct wml *request,
                   struct error *err)
{
    static const struct {
        const char *tag;
        bool (*run)(struct lobby *lobby, struct client *client, const struct wml *request,
                    struct error *err);
        /* An owner is logged in, or is the machine's own user. */
        enum { ANYONE, OWNER, PERSON, MEMBER, PLAYER, LOCAL } who;
    } handlers[] = {
        { "command", on_for_match, PLAYER },
        { "answer", on_for_match, PLAYER },
        { "ask", on_for_match, PLAYER },
        { "step", on_for_match, PLAYER },
        { "seek", on_for_match, PLAYER },
        { "view", on_for_match, PLAYER },
        { "delegate_turn", on_for_match, PLAYER },
        { "save_game", on_save_game, PLAYER },
        { "hello", on_hello, ANYONE },
        { "ping", on_ping, ANYONE },
        { "login", on_login, ANYONE },
        { "leave_game", on_leave_game, ANYONE },
        { "create_game", on_create_game, OWNER },
        { "preview_map", on_create_game, OWNER },
        { "resume_game", on_open_stored, OWNER },
        { "watch_replay", on_open_stored, OWNER },
        { "list_games", on_list_games, OWNER },
        { "export_game", on_export_game, OWNER },
        { "delete", on_delete, OWNER },
        { "describe_game", on_describe_game, OWNER },
        { "list_replays", on_list_replays, OWNER },
        { "moderate", on_moderate, OWNER },
        { "import_game", on_import_game, LOCAL },
        { "open_to_others", on_open_to_others, LOCAL },
        { "enter_lobby", on_enter_lobby, PERSON },
        { "say", on_say, PERSON },
        { "host_game", on_host_game, PERSON },
        { "join_game", on_join_game, PERSON },
        { "quick_match", on_quick_match, PERSON },
        { "close_room", on_close_room, PERSON },
        { "fetch_addon", on_fetch_addon, PERSON },
        { "set_seat", on_set_seat, MEMBER },
        { "start_game", on_start_game, MEMBER },
    };
    const char *const obstacles[] = {
        [OWNER] = client->person.id || client_is_local(client) ? NULL : "[login] has to come first",
        [PERSON] = client->person.id ? NULL : "[login] has to come first",
        [MEMBER] = client->room ? NULL : "you are not in a room",
        [PLAYER] = client->has_joined ? NULL : "you are not in a game",
        [LOCAL] = client_is_local(client) ? NULL : "only the server's own user may do that",
    };
    if (wml_is(request, "malformed"))
        return error_set(err, "%s", wml_get_or(request, "reason", "[malformed] is not a request"));
    if (!client->greeted && !wml_is(request, "hello"))
        return error_set(err, "[hello] has to come first");
    store_act_for(lobby->store, client_is_local(client) ? OWNER_LOCAL : client->person.id);
    for (size_t i = 0; i < COUNT_OF(handlers); i++)
        if (wml_is(request, handlers[i].tag))
            return obstacles[handlers[i].who] ? error_set(err, "%s", obstacles[handlers[i].who])
                                              : handlers[i].run(lobby, client, request, err);
    return error_set(err, "[%.100s] is not a request", wml_tag(request));
}

static bool is_within_rate(struct client *client, struct error *err)
{
    int64_t now = clock_milliseconds();
    client->allowance += (double)(now - client->heard) * MESSAGES_A_SECOND / 1000;
    client->allowance =
        (client->allowance > MESSAGES_AT_ONCE ? MESSAGES_AT_ONCE : client->allowance) - 1;
    client->heard = now;
    client->allowance = client_is_local(client) ? MESSAGES_AT_ONCE : client->allowance;
    return client->allowance >= 0 ||
           error_set(err, "too many messages: the limit is %d a second", MESSAGES_A_SECOND);
}

void client_handle(struct lobby *lobby, struct client *client, const struct wml *request)
{
    struct error err;
    metrics_count(METRIC_REQUESTS);
    if (is_within_rate(client, &err) && handle(lobby, client, request, &err))
        return;
    metrics_count(METRIC_REFUSALS);
    if (client->allowance < -MESSAGES_AT_ONCE ||
        (wml_is(request, "malformed") && wml_has(request, "fatal")))
        client_dismiss(lobby, client, err.text);
    else
        link_send(client->link, message_refusal(err.text));
}

static bool serve(struct lobby *lobby, struct client *client, int64_t now)
{
    people_attend(lobby, client, false);
    if (client->closes_at) {
        link_keep_sending(client->link);
        return false;
    }
    struct wml *request = client->hashing ? NULL : link_receive(client->link);
    if (request)
        client_handle(lobby, client, request);
    bool is_late = client->person.id
                       ? client->sends_pings && now > client->heard + SILENCE_MILLISECONDS
                       : now > client->came + LOGIN_MILLISECONDS;
    if (is_late && !client_is_local(client) && !client->closes_at)
        client_dismiss(lobby, client,
                       client->person.id ? "nothing has been heard from you"
                                         : "you have not logged in within 30 s");
    bool busy = request;
    wml_free(request);
    return busy;
}

bool clients_serve(struct lobby *lobby)
{
    bool busy = false;
    int64_t now = clock_milliseconds();
    for (size_t i = lobby->clients.count; i-- > 0;) {
        struct client *client = lobby->clients.items[i];
        busy |= serve(lobby, client, now);
        bool is_gone = client->closes_at ? now > client->closes_at : !link_is_open(client->link);
        if (is_gone && !client->hashing) {
            vec_remove(&lobby->clients, i);
            client_free(lobby, client);
        }
    }
    return busy;
}

void lobby_close(struct lobby *lobby)
{
    vec_each (listener, &lobby->listeners)
        listener_close(*listener);
    vec_each (client, &lobby->clients)
        if (client_is_local(*client))
            link_flush((*client)->link);
    while (lobby->clients.count)
        client_free(lobby, lobby->clients.items[--lobby->clients.count]);
    matches_serve(lobby);
    vec_each (room, &lobby->rooms)
        room_free(*room);
    store_close(lobby->store);
    free(lobby->invitation);
    vec_free(&lobby->listeners);
    vec_free(&lobby->clients);
    vec_free(&lobby->matches);
    vec_free(&lobby->rooms);
    vec_free(&lobby->match_arguments);
    vec_free(&lobby->policy.operators);
}
