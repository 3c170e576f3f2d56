/* renderd/online/online.h: being on a server with other people. While this lasts, the app's link
 * leads to that server, and is made again whenever it breaks. */
#pragma once
#include "renderd/screens/screens.h"

struct online {
    enum { ONLINE_SIGNED_OUT, ONLINE_SIGNING_IN, ONLINE_IN, ONLINE_RETURNING } state;
    bool is_hosting, registers;
    struct field invitation, name, password, line;
    struct wml *self;  /* the [logged_in], with the token */
    struct wml *lobby; /* its [room]s and [person]s */
    struct wml *room;  /* the last [in_room]; empty outside one */
    struct wml *replays, *chat;
    int64_t heard, acted; /* on the clock: the last message, and the last ping or dial */
    bool is_queued;

    int tab;
    struct table_view games;
    struct scroll people, seats;
    struct wml
        *wanted; /* the room that is about to be joined, and the add-on that it lacks; or NULL */
    int chosen[MAX_SIDES + 1][4]; /* in each seat's drop-downs */
    struct preview preview;
    const struct wml *previewed;
};

/* ---- session.c ---- */

struct online *online_of(struct app *app);
void online_free(struct online *online);
static inline bool online_is_in(const struct app *app)
{
    return app->online && app->online->state >= ONLINE_IN;
}
/* With what the fields hold. `listen_url` makes this program the server; "" is the usual place. */
void online_sign_in(struct app *app, const char *listen_url);
void online_sign_out(struct app *app);
void online_to_lobby(struct app *app);
/* Returns whether the message was for it alone. */
bool online_take(struct app *app, const struct wml *message);
/* Keeps the link alive, or makes a new one. Returns whether anything changed. */
bool online_attend(struct app *app);
const char *online_name(const struct app *app);

/* ---- chat.c ---- */

/* A line that starts with a slash is a command. */
void chat_say(struct app *app, const char *line, bool to_team);
/* As a player reads it; it lasts for the frame. */
const char *chat_format(struct app *app, const struct wml *said);
void chat_draw(struct app *app, struct rect box);

/* ---- entrance.c, lobby.c and room.c ---- */

void online_screen(struct app *app);
void lobby_screen(struct app *app);
/* Carries on joining the wanted room, once an add-on has come. */
void lobby_take_addon(struct app *app, const struct wml *bundle);
void room_screen(struct app *app);
/* Who holds each seat, with the means to change that. */
void room_draw_seats(struct app *app, struct rect box, bool is_playing);
