/* renderd/app.h: the client as a whole. */
#pragma once
#include "proto/base/options.h"
#include "proto/wire/link.h"
#include "renderd/audio/audio.h"
#include "renderd/image/images.h"
#include "renderd/language.h"

enum screen {
    SCREEN_TITLE,
    SCREEN_CAMPAIGNS,
    SCREEN_SETUP,
    SCREEN_DEMOS,
    SCREEN_ONLINE,
    SCREEN_ADDONS,
    SCREEN_GAME,
    SCREEN_QUIT
};
/* These open over any screen. */
enum overlay { OVERLAY_NONE, OVERLAY_LOAD, OVERLAY_PREFERENCES, OVERLAY_HELP };

struct app {
    struct common_options options;
    struct folders folders;
    struct preferences preferences;
    struct content *content;
    const char *defines, *addons; /* atoms: what the content was loaded with */
    struct images images;
    struct audio audio;
    struct link *gamed;       /* NULL until needed, and after it is lost */
    struct wml *stored_games; /* the last [games] */
    bool is_opening;          /* a game has been asked for, and has not come yet */
    struct ui ui;
    enum screen screen;
    enum overlay overlay;
    struct text notice; /* shown over everything until it is dismissed */

    /* Each screen's own state, made when it is first shown. */
    struct wml *tips;
    size_t tip;
    struct list demo_list;
    struct campaigns *campaigns;
    struct setup *setup;
    struct archive *archive;
    struct settings *settings;
    struct help *help;
    struct addons *addons_screen;
    struct online *online;
    struct play *play;
};

/* Sends the message, starting gamed first if need be. */
void app_send(struct app *app, struct wml *message);
/* The same for a request that leads into a game. */
void app_open_game(struct app *app, struct wml *request);
void app_resume(struct app *app, int game);
/* Back to the lobby, or to the title. */
void app_leave_game(struct app *app);
bool app_open_file(struct app *app, const char *path, struct error *err);
void app_notify(struct app *app, const char *format, ...) PRINTF_LIKE(2, 3);
/* Loads the core with those defines and add-ons ("*" for all), unless that is what it has. Whatever
 * used the old content is dropped. */
bool app_use_content(struct app *app, const char *defines, const char *addons, struct error *err);
/* Between the built-in game and Wesnoth's content. Returns whether it could. */
bool app_switch_content(struct app *app, bool to_builtin);
/* Goes to a screen outside the game, with the content that it needs. */
void app_show(struct app *app, enum screen screen);
void app_overlay(struct app *app, enum overlay overlay);
void app_keep_preferences(struct app *app);
/* Carries out a command that works on every screen, and returns whether it was one. */
bool app_obey(struct app *app, enum command command);
/* One of [game_config] [sounds]. */
void app_sound(struct app *app, const char *key);
/* Takes what gamed has sent, and keeps the sound going. Returns whether there is anything to show.
 */
bool app_attend(struct app *app);
void app_draw(struct app *app);
void app_close(struct app *app);

/* window.c: runs until the player quits. A size of 0 suits the display. */
bool window_run(struct app *app, struct point size, struct error *err);

/* pictures.c: the verbs that need no window. */
bool picture_of_map(struct app *app, const char *map_path, const char *out_path, struct error *err);
bool picture_of_image(struct app *app, const char *image_path, const char *out_path,
                      struct error *err);
