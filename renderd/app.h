/* renderd/app.h: the client as a whole, and the screens that it shows. */
#pragma once
#include "proto/wire/messages.h"
#include "renderd/image/images.h"
#include "renderd/widgets/ui.h"

enum screen { SCREEN_TITLE, SCREEN_SETUP, SCREEN_LOAD, SCREEN_DEMOS, SCREEN_GAME, SCREEN_QUIT };

struct app {
    struct common_options options;
    struct folders folders;
    struct content *content;
    struct images images;
    struct link *gamed; /* NULL until needed, and after it is lost */
    struct ui ui;
    enum screen screen;
    struct text notice; /* shown over any screen until it is dismissed */

    struct setup *setup;
    struct wml *stored_games;
    struct list stored_list, demo_list;
    struct play *play;
};

/* Sends the message, starting gamed first if need be. */
void app_send(struct app *app, struct wml *message);
void app_notify(struct app *app, const char *format, ...) PRINTF_LIKE(2, 3);
/* Loads the core and those add-ons ("*" for all) afresh, dropping whatever used the old content. */
bool app_load_content(struct app *app, const char *addons, struct error *err);
/* Takes what gamed has sent. Returns whether there was anything. */
bool app_receive(struct app *app);
void app_draw(struct app *app);
void app_close(struct app *app);

/* screens/ */
void title_screen(struct app *app);
/* A dialog over the title art, under any notice. Returns the room inside it. */
struct rect title_dialog(struct app *app, int width, int height, const char *title);
void setup_screen(struct app *app);
void setup_free(struct setup *setup);
void load_screen(struct app *app);
void demos_screen(struct app *app);

/* window.c: runs until the player quits. */
bool window_run(struct app *app, struct error *err);
/* pictures.c: the verbs that need no window. */
bool picture_of_map(struct app *app, const char *map_path, const char *out_path, struct error *err);
bool picture_of_image(struct app *app, const char *image_path, const char *out_path,
                      struct error *err);
