/* The match processes: starting them, storing what they record, and passing on what they show. */
#include "gamed/lobby/lobby.h"
#include "proto/wire/messages.h"

bool match_start(struct lobby *lobby, struct match wanted, struct wml *open, struct error *err)
{
    int running = 0;
    vec_each (match, &lobby->matches)
        running += !(*match)->is_dropped;
    if (running >= lobby->policy.most_games)
        error_format(err, "the server is running all the %d games that it can",
                     lobby->policy.most_games);
    else
        wanted.launch = launch_begin("hexmarch-match", &lobby->match_arguments, err);
    if (!wanted.launch) {
        wml_free(open);
        return false;
    }
    wanted.is_replay = wml_get_bool(open, "replay", false);
    wml_adopt(wanted.waiting = wml_new("waiting"), open);
    struct match *match = xmemdup(&wanted, sizeof wanted);
    *(match->room ? &match->room->match : &match->client->match) = match;
    vec_push(&lobby->matches, match);
    return true;
}

void match_send(struct match *match, struct wml *message)
{
    if (match->link)
        link_send(match->link, message);
    else
        wml_adopt(match->waiting, message);
}

/* It is freed by matches_serve, which may be what is calling. */
void match_drop(struct match *match)
{
    if (!match)
        return;
    if (match->room)
        match->room->match = NULL;
    for (size_t i = 0; match->room && i < match->room->members.count; i++)
        match->room->members.items[i]->has_joined = false;
    if (match->client) {
        match->client->match = NULL;
        match->client->has_joined = false;
    }
    match->is_dropped = true;
}

static void lose(struct lobby *lobby, struct match *match, const char *reason)
{
    struct client *client = match->client;
    match_drop(match);
    if (match->room) {
        room_recover(lobby, match->room, reason, match->game);
        return;
    }
    struct wml *lost = message_refusal(reason);
    if (match->has_started)
        wml_rename(lost, "lost");
    wml_set_int(lost, "game", match->game);
    wml_set_bool(lost, "game_left", true);
    link_send(client->link, lost);
}

static bool serve_global(struct lobby *lobby, struct match *match, const struct wml *message,
                         struct error *err)
{
    if (wml_child(message, "value"))
        return store_set_global(lobby->store, wml_get(message, "name"), wml_child(message, "value"),
                                err);
    struct wml *value = wml_new("global");
    bool read = store_get_global(lobby->store, wml_get(message, "name"), value, err);
    match_send(match, value);
    return read;
}

static bool offer_sequel(struct lobby *lobby, struct match *match, const struct wml *start,
                         struct error *err)
{
    struct wml *sequel = wml_new("sequel");
    int64_t game = store_add_sequel(lobby->store, match->game, start, err);
    wml_set_int(sequel, "game", game);
    return client_answer_if(game, match->client, sequel);
}

static bool take_start(struct lobby *lobby, struct match *match, const struct wml *start,
                       struct error *err)
{
    if (!(match->game = store_start_game(lobby->store, match->game, start, err)))
        return false;
    if (!match->room)
        return true;
    wml_set_int(match->room->cfg, "game", match->game);
    wml_copy_attrs(wml_ensure(match->room->cfg, "scenario"), start, "name");
    return room_changed(lobby, match->room, err);
}

static void take_teams(struct room *room, const struct wml *teams)
{
    wml_each (seat, room->cfg, "seat")
        wml_copy_attrs(wml_edit(seat), wml_child_with(teams, "side", "side", wml_get(seat, "side")),
                       "team_name");
}

static struct client *addressee(const struct match *match, int id)
{
    if (!match->room)
        return match->client;
    vec_each (member, &match->room->members)
        if ((*member)->id == id)
            return *member;
    return NULL;
}

/* Frees the message. */
static void pass_on(struct match *match, struct wml *message)
{
    struct client *client = addressee(match, wml_get_int(message, "peer", 0));
    wml_unset(message, "peer");
    if (client && wml_is(message, "joined")) {
        wml_set_int(message, "game", match->game);
        client->has_joined = match->has_started = true;
    }
    if (wml_is(message, "preview"))
        match_drop(match);
    if (client)
        link_send(client->link, message);
    else
        wml_free(message);
}

/* The match records a move before it shows it, so whatever a player has seen is stored. */
static bool take(struct lobby *lobby, struct match *match, const struct wml *message,
                 struct error *err)
{
    struct store *store = lobby->store;
    store_act_for(store, match->owner);
    if (wml_is(message, "record")) {
        metrics_count(METRIC_RECORDS);
        return match->is_replay || store_append(store, match->game, message, err);
    }
    if (wml_is(message, "checkpoint"))
        return store_checkpoint(store, match->game, wml_child(message, "snapshot"), err);
    if (wml_is(message, "started"))
        return take_start(lobby, match, wml_child(message, "start"), err);
    if (wml_is(message, "sequel") && match->client)
        return offer_sequel(lobby, match, wml_child(message, "start"), err);
    if (wml_is(message, "global"))
        return serve_global(lobby, match, message, err);
    if (wml_is(message, "game_over"))
        return match->room ? room_finish(lobby, match->room, wml_get(message, "winners"), err)
                           : !wml_get_bool(message, "ends_campaign", false) ||
                                 store_complete(store, match->game, err);
    if (wml_is(message, "teams") && match->room)
        take_teams(match->room, message);
    return !wml_is(message, "refused") || error_set(err, "%s", wml_get(message, "reason"));
}

static bool serve(struct lobby *lobby, struct match *match)
{
    struct error err = { "the game's process has ended; every finished move is stored" };
    bool failed = false;
    if (match->launch && ((match->link = launch_poll(match->launch, &failed)) || failed))
        match->launch = NULL;
    while (match->link && wml_child_count(match->waiting))
        link_send(match->link, wml_detach(match->waiting, 0));
    struct wml *message = match->link ? link_receive(match->link) : NULL;
    if (wml_has(message, "peer")) {
        pass_on(match, message);
        return true;
    }
    failed |=
        message ? !take(lobby, match, message, &err) : match->link && !link_is_open(match->link);
    if (failed) {
        metrics_count(METRIC_MATCH_FAILURES);
        log_event(lobby, match->client, "match_stopped", "reason", err.text, NULL);
        lose(lobby, match, err.text);
    }
    bool busy = message || failed;
    wml_free(message);
    return busy;
}

bool matches_serve(struct lobby *lobby)
{
    enum { MESSAGES_A_ROUND = 8 };
    bool busy = false;
    for (size_t i = lobby->matches.count; i-- > 0;) {
        struct match *match = lobby->matches.items[i];
        for (int taken = 0; taken < MESSAGES_A_ROUND && !match->is_dropped && serve(lobby, match);
             taken++)
            busy = true;
        if (!match->is_dropped)
            continue;
        vec_remove(&lobby->matches, i);
        launch_cancel(match->launch);
        link_abort(match->link);
        wml_free(match->waiting);
        free(match);
    }
    return busy;
}
