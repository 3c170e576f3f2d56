#include "proto/base/atom.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"
#include "proto/wml/parse.h"
#include "renderd/online/online.h"
#include "renderd/play/play.h"

void app_notify(struct app *app, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_truncate(&app->notice, 0);
    text_vprintf(&app->notice, format, arguments);
    va_end(arguments);
    log_warning("%s", text_string(&app->notice));
    app->is_opening = false;
    ui_redraw(&app->ui);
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

void app_open_game(struct app *app, struct wml *request)
{
    app->is_opening = true;
    app_send(app, request);
}

void app_resume(struct app *app, int game)
{
    struct wml *request = wml_new("resume_game");
    wml_set_int(request, "game", game);
    app_open_game(app, request);
}

bool app_open_file(struct app *app, const char *path, struct error *err)
{
    struct wml *document = wml_parse_file(path, err);
    if (!document)
        return false;
    wml_rename(document, "import_game");
    app_open_game(app, document);
    return true;
}

static void drop_game(struct app *app)
{
    play_free(app->play);
    app->play = NULL;
}

static void drop_content(struct app *app)
{
    drop_game(app);
    campaigns_free(app->campaigns);
    setup_free(app->setup);
    archive_free(app->archive);
    help_free(app->help);
    wml_free(app->tips);
    app->tips = NULL;
    if (app->online)
        preview_free(&app->online->preview);
    app->campaigns = NULL;
    app->setup = NULL;
    app->archive = NULL;
    app->help = NULL;
    images_free(&app->images);
    content_free(app->content);
}

void app_close(struct app *app)
{
    drop_content(app);
    settings_free(app->settings);
    online_free(app->online);
    addons_free(app->addons_screen);
    link_close(app->gamed);
    wml_free(app->stored_games);
    text_free(&app->notice);
    ui_free(&app->ui);
}

bool app_use_content(struct app *app, const char *defines, const char *addons, struct error *err)
{
    if (atom(defines) == app->defines && atom(addons) == app->addons)
        return true;
    struct folders folders;
    struct content *content = folders_resolve(&folders, &app->options, err)
                                  ? content_load(&folders, defines, addons, err)
                                  : NULL;
    if (!content)
        return false;
    drop_content(app);
    app->folders = folders;
    app->defines = atom(defines);
    app->addons = atom(addons);
    app->audio.content = app->images.content = app->content = content;
    language_bind(content);
    return true;
}

bool app_switch_content(struct app *app, bool to_builtin)
{
    struct error err;
    const char *before = app->options.data;
    if (!to_builtin && !folders_find_wesnoth())
        return false;
    app->options.data = to_builtin ? "builtin" : folders_find_wesnoth();
    app->defines = NULL;
    if (app_use_content(app, SKIRMISH_DEFINES, "*", &err))
        return true;
    app->options.data = before;
    app_notify(app, "%s", err.text);
    return false;
}

void app_show(struct app *app, enum screen screen)
{
    struct error err;
    app->screen = screen;
    ui_redraw(&app->ui);
    if (screen != SCREEN_TITLE && !app_use_content(app, SKIRMISH_DEFINES, "*", &err))
        app_notify(app, "%s", err.text);
    if (screen != SCREEN_TITLE)
        return;
    online_sign_out(app);
    const struct wml *root = content_root(app->content);
    struct wml *playlist = wml_new("playlist");
    wml_set(wml_add(playlist, "music"), "name",
            wml_get(wml_child(root, "game_config"), "title_music"));
    wml_copy_children(playlist, wml_child(root, "titlescreen_music"), "music");
    app->audio.music_share = app->audio.sound_share = 0;
    audio_set_playlist(&app->audio, playlist);
    wml_free(playlist);
    app_send(app, wml_new("list_games"));
}

void app_overlay(struct app *app, enum overlay overlay)
{
    app->overlay = overlay;
    if (overlay == OVERLAY_LOAD)
        app_send(app, wml_new("list_games"));
    ui_redraw(&app->ui);
}

void app_keep_preferences(struct app *app)
{
    struct error err;
    if (!preferences_save(&app->preferences, &app->folders, &err))
        app_notify(app, "%s", err.text);
}

bool app_obey(struct app *app, enum command command)
{
    if (command == COMMAND_QUIT)
        app->screen = SCREEN_QUIT;
    else if (command == COMMAND_HELP || command == COMMAND_PREFERENCES || command == COMMAND_LOAD)
        app_overlay(app, command == COMMAND_HELP   ? OVERLAY_HELP
                         : command == COMMAND_LOAD ? OVERLAY_LOAD
                                                   : OVERLAY_PREFERENCES);
    else if (command == COMMAND_FULLSCREEN || command == COMMAND_MUTE)
        *(command == COMMAND_MUTE ? &app->preferences.muted : &app->preferences.fullscreen) ^= true;
    else
        return false;
    if (command == COMMAND_FULLSCREEN || command == COMMAND_MUTE)
        app_keep_preferences(app);
    return true;
}

void app_sound(struct app *app, const char *key)
{
    audio_play(
        &app->audio,
        wml_get(wml_child(wml_child(content_root(app->content), "game_config"), "sounds"), key),
        VOLUME_INTERFACE, 1);
}

void app_leave_game(struct app *app)
{
    if (online_is_in(app)) {
        online_to_lobby(app);
        return;
    }
    app_send(app, wml_new("leave_game"));
    app_show(app, SCREEN_TITLE);
}

static void join(struct app *app, const struct wml *joined)
{
    struct error err;
    if (!app_use_content(app, wml_get(joined, "defines"), wml_get(joined, "addons"), &err)) {
        app_leave_game(app);
        app_notify(app, "%s", err.text);
        return;
    }
    struct play *play = play_new(app, joined);
    if (app->screen == SCREEN_GAME && app->play)
        play_carry_on(play, app->play);
    drop_game(app);
    app->play = play;
    app->screen = SCREEN_GAME;
    app->overlay = OVERLAY_NONE;
    app->is_opening = false;
}

static void lose_game(struct app *app, const char *reason)
{
    drop_game(app);
    if (app->screen == SCREEN_GAME)
        app_show(app, SCREEN_TITLE);
    app_notify(app, _("The game has stopped: %s. You can go on from Load Game."), reason);
}

static void take(struct app *app, const struct wml *message)
{
    if (online_take(app, message))
        return;
    if (wml_is(message, "joined")) {
        join(app, message);
    } else if (wml_is(message, "games")) {
        wml_free(app->stored_games);
        app->stored_games = wml_copy(message);
    } else if (wml_is(message, "imported")) {
        app_resume(app, wml_get_int(message, "game", 0));
    } else if (wml_is(message, "preview")) {
        setup_take_preview(app, message);
    } else if (list_contains("described,exported", wml_tag(message))) {
        archive_take(app, message);
    } else if (wml_is(message, "lost")) {
        lose_game(app, wml_get(message, "reason"));
    } else if (wml_is(message, "refused") &&
               (app->screen != SCREEN_GAME || app->is_opening || app->overlay)) {
        if (app->is_opening && app->screen == SCREEN_GAME && wml_has(message, "game_left"))
            app_leave_game(app);
        app_notify(app, "%s", wml_get(message, "reason"));
    } else if (app->screen == SCREEN_GAME) {
        play_receive(app->play, message);
    }
}

bool app_attend(struct app *app)
{
    bool any = false;
    audio_attend(&app->audio);
    if (app->screen == SCREEN_GAME)
        play_attend(app->play);
    for (struct wml *message; app->gamed && (message = link_receive(app->gamed)); any = true) {
        take(app, message);
        wml_free(message);
    }
    any |= online_attend(app);
    if (!app->gamed || link_is_open(app->gamed) || online_is_in(app))
        return any;
    link_close(app->gamed);
    app->gamed = NULL;
    lose_game(app, _("its server has ended"));
    return true;
}

static void draw_notice(struct app *app)
{
    struct ui *ui = &app->ui;
    struct style style = PLAIN(14, INK_TEXT, .wraps = true);
    struct rect box = ui_dialog(ui, 620, 130 + text_size(style, 588, text_string(&app->notice)).y,
                                _("Sorry")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    paint_text(ui->cr, box, style, "%s", text_string(&app->notice));
    if (ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_RETURN, _("OK")) ||
        ui_pressed(ui, SDLK_ESCAPE))
        text_truncate(&app->notice, 0);
}

static void draw_returning(struct app *app)
{
    struct ui *ui = &app->ui;
    struct rect box = ui_dialog(ui, 480, 170, _("Reconnecting")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    ui_paragraph(
        ui, &box, PLAIN(14, INK_TEXT),
        _("The link to the server is lost. Your seat is held, and play goes on when it is back."));
    if (ui_action(ui, &buttons, BUTTON_PLAIN, CTRL | SDLK_w, _("Quit to Main Menu")))
        app_show(app, SCREEN_TITLE);
}

void app_draw(struct app *app)
{
    static void (*const screens[])(
        struct app *) = { [SCREEN_TITLE] = title_screen,   [SCREEN_CAMPAIGNS] = campaigns_screen,
                          [SCREEN_SETUP] = setup_screen,   [SCREEN_DEMOS] = demos_screen,
                          [SCREEN_ONLINE] = online_screen, [SCREEN_ADDONS] = addons_screen,
                          [SCREEN_GAME] = play_screen };
    static void (*const overlays[])(struct app *) = { [OVERLAY_LOAD] = archive_screen,
                                                      [OVERLAY_PREFERENCES] = settings_screen,
                                                      [OVERLAY_HELP] = help_screen };
    struct ui *ui = &app->ui;
    enum overlay overlay = app->overlay;
    bool is_returning = app->online && app->online->state == ONLINE_RETURNING;
    bool has_notice = app->notice.length, is_opening = app->is_opening || is_returning;
    images_trim(&app->images);
    ui->is_blocked = has_notice || is_opening || overlay;
    if (is_opening && !app->play &&
        app->screen == SCREEN_TITLE) /* no art that would only delay it */
        paint_fill(ui->cr, ui->window, INK_NIGHT, 1);
    else
        screens[app->screen](app);
    ui->is_blocked = has_notice || is_opening;
    if (overlay)
        overlays[overlay](app);
    for (enum command command = COMMAND_PREFERENCES; command < COMMAND_COUNT; command++)
        if (ui_pressed(ui, app->preferences.keys[command]))
            app_obey(app, command);
    ui->is_blocked = false;
    if (has_notice)
        draw_notice(app);
    else if (is_returning)
        draw_returning(app);
    else if (is_opening)
        paint_text(ui->cr, ui_dialog(ui, 240, 70, ""), PLAIN(16, INK_TEXT, ALIGN_CENTER),
                   "%s\u2026", _("Loading"));
}
