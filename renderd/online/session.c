/* Signing in, keeping what the server says, and coming back after the link has broken. */
#include "proto/base/clock.h"
#include "proto/base/files.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"
#include "renderd/online/online.h"
#include "renderd/play/play.h"

enum {
    PING_MILLISECONDS = 5000,
    SILENCE_MILLISECONDS = 15000,
    REDIAL_MILLISECONDS = 1000,
    MOST_LINES = 300,
    SERVERS_FORMAT = 1
};

/* The servers that were visited, the last one last. NULL if the file is not ours to change. */
static struct wml *read_servers(const char *path)
{
    struct error err;
    struct wml *servers = file_exists(path) ? wml_parse_file(path, &err) : wml_new("");
    if (servers && wml_get_int(servers, "format", SERVERS_FORMAT) <= SERVERS_FORMAT)
        return servers;
    log_warning("%s is damaged or from a newer version, and is left as it is", path);
    wml_free(servers);
    return NULL;
}

static char *servers_path(const struct app *app)
{
    return xprintf("%s/servers.cfg", app->folders.config);
}

static const struct wml *visit_to(const struct wml *servers, const struct online *online)
{
    wml_each (server, servers, "server")
        if (string_equal(wml_get(server, "invitation"),
                         online->is_hosting ? "" : text_string(&online->invitation.text)) &&
            !SDL_strcasecmp(wml_get(server, "name"), text_string(&online->name.text)))
            return server;
    return NULL;
}

static void keep_token(struct app *app)
{
    struct error err;
    char *path = servers_path(app);
    struct wml *servers = read_servers(path);
    struct text text = { 0 };
    if (servers) {
        if (visit_to(servers, app->online))
            wml_remove(servers, visit_to(servers, app->online));
        struct wml *visit = wml_add(servers, "server");
        wml_set_int(servers, "format", SERVERS_FORMAT);
        wml_set(visit, "invitation",
                app->online->is_hosting ? "" : text_string(&app->online->invitation.text));
        wml_copy_attrs(visit, app->online->self, "name,token");
        wml_write(servers, WML_INDENTED, &text);
        if (!file_write_secret(app->folders.config, "servers.cfg", text_slice(&text), &err))
            log_warning("%s", err.text);
    }
    text_free(&text);
    wml_free(servers);
    free(path);
}

struct online *online_of(struct app *app)
{
    if (app->online)
        return app->online;
    struct online *online = app->online = xmemdup(&(struct online){ .password.is_secret = true,
                                                                    .self = wml_new("self"),
                                                                    .lobby = wml_new("lobby"),
                                                                    .room = wml_new("room"),
                                                                    .replays = wml_new("replays"),
                                                                    .chat = wml_new("chat") },
                                                  sizeof *online);
    char *path = servers_path(app);
    struct wml *servers = read_servers(path);
    const struct wml *last = wml_child_at(servers, wml_child_count(servers) - 1);
    field_set(&online->invitation, wml_get(last, "invitation"));
    field_set(&online->name, wml_get_or(last, "name", getenv("USER") ? getenv("USER") : "Guest"));
    wml_free(servers);
    free(path);
    return online;
}

void online_free(struct online *online)
{
    if (!online)
        return;
    struct field *fields[] = { &online->invitation, &online->name, &online->password,
                               &online->line };
    struct wml *trees[] = { online->self,    online->lobby, online->room,
                            online->replays, online->chat,  online->wanted };
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        text_free(&fields[i]->text);
    for (size_t i = 0; i < COUNT_OF(trees); i++)
        wml_free(trees[i]);
    preview_free(&online->preview);
    free(online);
}

const char *online_name(const struct app *app)
{
    return wml_get(app->online->self, "name");
}

static void send_login(struct app *app)
{
    struct online *online = app->online;
    struct wml *login = wml_new("login");
    char *path = servers_path(app);
    struct wml *servers = read_servers(path);
    wml_set(login, "name", text_string(&online->name.text));
    wml_set(login, "password", text_string(&online->password.text));
    wml_set(login, "token",
            wml_get_or(online->self, "token", wml_get(visit_to(servers, online), "token")));
    wml_set_bool(login, "register", online->registers);
    app_send(app, login);
    wml_free(servers);
    free(path);
}

static bool dial(struct app *app, struct error *err)
{
    struct online *online = app->online;
    struct link *link = link_begin_dial(text_string(&online->invitation.text), err);
    online->heard = online->acted = clock_milliseconds();
    if (!link)
        return false;
    link_abort(app->gamed);
    app->gamed = link;
    struct wml *hello = wml_new("hello");
    wml_set_int(hello, "protocol", PROTOCOL_VERSION);
    app_send(app, hello);
    return true;
}

void online_sign_in(struct app *app, const char *listen_url)
{
    struct online *online = app->online;
    struct error err;
    online->is_hosting = listen_url;
    if (listen_url) {
        struct wml *request = wml_new("open_to_others");
        wml_set(request, "url", listen_url);
        app_send(app, request);
    } else if (!dial(app, &err)) {
        app_notify(app, "%s", err.text);
        return;
    }
    online->state = ONLINE_SIGNING_IN;
}

void online_sign_out(struct app *app)
{
    struct online *online = app->online;
    if (!online || online->state == ONLINE_SIGNED_OUT)
        return;
    link_abort(app->gamed);
    app->gamed = NULL;
    online->state = ONLINE_SIGNED_OUT;
    wml_clear(online->self);
    wml_clear(online->room);
    wml_clear(online->chat);
}

static void give_up(struct app *app, const char *reason)
{
    app_notify(app, "%s", reason);
    online_sign_out(app);
    app_show(app, SCREEN_ONLINE);
}

void online_to_lobby(struct app *app)
{
    wml_clear(app->online->room);
    app->online->is_queued = false;
    app_send(app, wml_new("enter_lobby"));
    app_show(app, SCREEN_ONLINE);
}

static void replace(struct wml *kept, const struct wml *message)
{
    wml_clear(kept);
    wml_append(kept, message);
}

static void take_welcome(struct app *app, const struct wml *welcome)
{
    bool is_builtin = string_equal(wml_get(welcome, "content"), "builtin");
    if (is_builtin != app->folders.builtin && !app_switch_content(app, is_builtin))
        give_up(
            app,
            _("That server plays Battle for Wesnoth\u2019s content, which is not installed here."));
    else
        send_login(app);
}

static void take_login(struct app *app, const struct wml *self)
{
    struct online *online = app->online;
    replace(online->self, self);
    field_set(&online->password, "");
    online->registers = false;
    keep_token(app);
    log_info("signed in as %s", online_name(app));
    if (!wml_has(online->room, "id")) {
        online->state = ONLINE_IN;
        online_to_lobby(app);
        return;
    }
    struct wml *request = wml_new("join_game");
    wml_set(request, "room", wml_get(online->room, "id"));
    wml_copy_attrs(request, online->wanted, "password,observe");
    app_send(app, request);
}

static void take_entry(struct wml *lobby, const struct wml *entry, const char *key, bool stays)
{
    const struct wml *known = wml_child_with(lobby, wml_tag(entry), key, wml_get(entry, key));
    if (known && stays)
        replace(wml_edit(known), entry);
    else if (known)
        wml_remove(lobby, known);
    else if (stays)
        wml_add_copy(lobby, NULL, entry);
}

static void take_said(struct app *app, const struct wml *said)
{
    struct wml *chat = app->online->chat;
    wml_add_copy(chat, NULL, said);
    if (wml_child_count(chat) > MOST_LINES)
        wml_free(wml_detach(chat, 0));
    if (app->screen == SCREEN_GAME)
        play_note(app->play, chat_format(app, said));
    else
        log_info("notice: %s", chat_format(app, said));
}

static bool take_refusal(struct app *app, const struct wml *refusal)
{
    struct online *online = app->online;
    if (online->state == ONLINE_RETURNING && wml_has(online->room, "id") &&
        !wml_has(refusal, "closing")) {
        wml_clear(
            online->room); /* the game has gone; or else the login failed, and this does too */
        app_notify(app, "%s", wml_get(refusal, "reason"));
        online_to_lobby(app);
    } else if (online->state != ONLINE_IN || wml_has(refusal, "closing")) {
        give_up(app, wml_get(refusal, "reason"));
    } else {
        return false;
    }
    return true;
}

bool online_take(struct app *app, const struct wml *message)
{
    struct online *online = app->online;
    if (!online || online->state == ONLINE_SIGNED_OUT)
        return false;
    online->heard = clock_milliseconds();
    if (wml_is(message, "welcome")) {
        take_welcome(app, message);
    } else if (wml_is(message, "invitation")) {
        log_info("the invitation is %s", wml_get(message, "text"));
        send_login(app);
    } else if (wml_is(message, "logged_in")) {
        take_login(app, message);
    } else if (list_contains("lobby,in_room", wml_tag(message))) {
        online->state = ONLINE_IN;
        replace(wml_is(message, "lobby") ? online->lobby : online->room, message);
        if (wml_is(message, "in_room") && app->screen == SCREEN_SETUP)
            app_show(app, SCREEN_ONLINE);
    } else if (wml_is(message, "room")) {
        take_entry(online->lobby, message, "id", !string_equal(wml_get(message, "state"), "over"));
    } else if (wml_is(message, "person")) {
        take_entry(online->lobby, message, "name", wml_get_bool(message, "online", false));
    } else if (wml_is(message, "replays")) {
        replace(online->replays, message);
    } else if (wml_is(message, "said")) {
        take_said(app, message);
    } else if (wml_is(message, "addon")) {
        lobby_take_addon(app, message);
    } else if (list_contains("left,lost", wml_tag(message)) && wml_has(message, "reason")) {
        online_to_lobby(app);
        app_notify(app, "%s", wml_get(message, "reason"));
    } else if (wml_is(message, "refused")) {
        return take_refusal(app, message);
    } else {
        return list_contains("pong,queued", wml_tag(message));
    }
    return true;
}

bool online_attend(struct app *app)
{
    struct online *online = app->online;
    struct error ignored; /* the invitation has worked before */
    int64_t now = clock_milliseconds();
    if (!online || online->state == ONLINE_SIGNED_OUT || !app->gamed)
        return false;
    bool is_broken = !link_is_open(app->gamed) ||
                     (!online->is_hosting && now > online->heard + SILENCE_MILLISECONDS);
    if (!is_broken && online->state == ONLINE_IN && now > online->acted + PING_MILLISECONDS) {
        online->acted = now;
        app_send(app, wml_new("ping"));
    }
    if (!is_broken ||
        (online->state == ONLINE_RETURNING && now < online->acted + REDIAL_MILLISECONDS))
        return false;
    if (online->state == ONLINE_SIGNING_IN || online->is_hosting) {
        give_up(app, ui_format(&app->ui, _("The server cannot be reached: %s."),
                               link_failure(app->gamed)));
        return true;
    }
    if (online->state == ONLINE_IN)
        log_info("the link is lost");
    online->state = ONLINE_RETURNING;
    app->is_opening = false;
    dial(app, &ignored);
    return true;
}
