#include "renderd/app.h"

#include "proto/base/log.h"
#include "renderd/screens/play.h"

void app_notify(struct app *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_truncate(&app->notice, 0);
    text_vprintf(&app->notice, format, arguments);
    va_end(arguments);
    log_warning("%s", text_string(&app->notice));
}

void app_send(struct app *app, struct wml *message)
{
    struct error err;
    if (app->gamed || (app->gamed = gamed_start_private(&app->options, NULL, &err))) {
        link_send(app->gamed, message);
        return;
    }
    app_notify(app, "%s", err.text);
    wml_free(message);
}

static void drop_game(struct app *app)
{
    play_free(app->play);
    app->play = NULL;
    app->screen = app->screen == SCREEN_GAME ? SCREEN_TITLE : app->screen;
}

static void drop_content(struct app *app)
{
    drop_game(app);
    setup_free(app->setup);
    app->setup = NULL;
    images_free(&app->images);
    content_free(app->content);
}

void app_close(struct app *app)
{
    drop_content(app);
    link_close(app->gamed);
    wml_free(app->stored_games);
    text_free(&app->notice);
}

bool app_load_content(struct app *app, const char *addons, struct error *err)
{
    struct folders folders;
    struct content *content = folders_resolve(&folders, &app->options, err)
                                  ? content_load(&folders, SKIRMISH_DEFINES, addons, err)
                                  : NULL;
    if (!content)
        return false;
    drop_content(app);
    app->folders = folders;
    app->images.content = app->content = content;
    return true;
}

static void take(struct app *app, struct wml *message)
{
    struct error err;
    if (wml_is(message, "joined") && !app_load_content(app, wml_get(message, "addons"), &err)) {
        app_send(app, wml_new("leave_game"));
        app_notify(app, "%s", err.text);
    } else if (wml_is(message, "joined")) {
        app->play = play_new(app, message);
        app->screen = SCREEN_GAME;
    } else if (wml_is(message, "games")) {
        wml_free(app->stored_games);
        app->stored_games = wml_copy(message);
    } else if (wml_is(message, "lost")) {
        drop_game(app);
        app_notify(app, "The game has stopped: %s. You can go on from Load game.",
                   wml_get(message, "reason"));
    } else if (app->play && app->screen == SCREEN_GAME) {
        play_receive(app->play, message);
    } else if (wml_is(message, "refused")) {
        app_notify(app, "%s", wml_get(message, "reason"));
    }
    wml_free(message);
}

bool app_receive(struct app *app)
{
    bool any = false;
    for (struct wml *message; app->gamed && (message = link_receive(app->gamed)); any = true)
        take(app, message);
    if (!app->gamed || link_is_open(app->gamed))
        return any;
    link_close(app->gamed);
    app->gamed = NULL;
    drop_game(app);
    app_notify(app, "The game server has stopped. Every finished move is stored: you can go on "
                    "from Load game.");
    return true;
}

void app_draw(struct app *app)
{
    struct ui *ui = &app->ui;
    bool has_notice = ui->is_blocked = app->notice.length;
    if (app->screen == SCREEN_GAME)
        play_screen(app->play);
    else if (app->screen == SCREEN_SETUP)
        setup_screen(app);
    else if (app->screen == SCREEN_DEMOS)
        demos_screen(app);
    else if (app->screen == SCREEN_LOAD)
        load_screen(app);
    else
        title_screen(app);
    if (!has_notice)
        return;
    struct rect box = ui_dialog(ui, 620, 280, "Sorry"),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    paint_text(ui->cr, box, (struct style){ 14, INK_TEXT, .wraps = true }, "%s",
               text_string(&app->notice));
    if (ui_button(ui, cut_right(&buttons, 120, 0), BUTTON_PRIMARY, SDLK_RETURN, "OK") ||
        ui_pressed(ui, SDLK_ESCAPE))
        text_truncate(&app->notice, 0);
}
