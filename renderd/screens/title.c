#include "proto/base/install.h"
#include "proto/wire/messages.h"
#include "renderd/screens/screens.h"

#include <time.h>

static void title_backdrop(struct app *app)
{
    struct ui *ui = &app->ui;
    const struct wml *art =
        wml_child(wml_child(content_root(app->content), "game_config"), "images");
    paint_fill(ui->cr, ui->window, INK_NIGHT, 1);
    /* Wesnoth's is a parchment with torn edges, which are left outside. */
    image_draw_covering(ui->cr, images_get(&app->images, wml_get(art, "game_title")),
                        rect_inset(ui->window, app->folders.builtin ? 0 : -ui->window.w / 12), 1);
}

struct rect title_dialog(struct app *app, int width, int height, const char *title)
{
    title_backdrop(app);
    return ui_dialog(&app->ui, width, height, title);
}

static void switch_content(struct app *app)
{
    link_close(app->gamed); /* it was started for the other content */
    app->gamed = NULL;
    app_switch_content(app, !app->folders.builtin);
    app_show(app, SCREEN_TITLE);
}

static bool entry(struct ui *ui, struct rect *box, enum button_look look, SDL_Keycode key,
                  const char *label)
{
    return ui_button(ui, cut_top(box, 32, 4), look, key, label);
}

static void draw_continue(struct app *app, struct rect *box, const struct wml *latest)
{
    struct ui *ui = &app->ui;
    if (entry(ui, box, BUTTON_PRIMARY, SDLK_RETURN, _("Continue")))
        app_resume(app, wml_get_int(latest, "id", 0));
    paint_text(ui->cr, cut_top(box, 14, 10), PLAIN(12, INK_DIM, ALIGN_CENTER), _("%s, turn %s"),
               wml_get(latest, "title"), wml_get(latest, "turn"));
}

static void draw_tip(struct app *app, struct rect room)
{
    struct ui *ui = &app->ui;
    struct error ignored; /* content need not offer any */
    if (!app->tips) {
        app->tips = content_load_file(
            app->content, app->folders.builtin ? "core/tips.cfg" : "tips.cfg", "", &ignored);
        app->tips = app->tips ? app->tips : wml_new("tips");
        app->tip = (size_t)time(NULL);
    }
    size_t count = wml_count(app->tips, "tip");
    if (!count)
        return;
    const struct wml *tip = wml_nth(app->tips, "tip", app->tip % count);
    room = cut_right(&room, int_min(room.w, 520), 0);
    struct rect box =
        cut_top(&room, text_size(PROSE(14), room.w - 4 * GAP, tr(tip, "text")).y + 68, 0);
    paint_box(ui->cr, box, INK_PANEL, INK_EDGE);
    box = rect_inset(box, 2 * GAP);
    struct rect row = cut_bottom(&box, 28, 0);
    if (ui_button(ui, cut_right(&row, 36, 4), BUTTON_PLAIN, SDLK_RIGHT, "\u203a"))
        app->tip++;
    if (ui_button(ui, cut_right(&row, 36, GAP), BUTTON_PLAIN, SDLK_LEFT, "\u2039"))
        app->tip += count - 1;
    paint_text(ui->cr, box, PROSE(14), "%s", tr(tip, "text"));
    paint_text(ui->cr, row, PLAIN(12, INK_DIM, .is_markup = true), "%s", tr(tip, "source"));
}

void title_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    const struct wml *latest = wml_child(app->stored_games, "game");
    latest = wml_get_bool(latest, "finished", false) ? NULL : latest;
    int height = latest ? 580 : 520;
    ui_scene(ui, "the title");
    title_backdrop(app);
    struct rect box = { ui->window.w / 18, (ui->window.h - height) / 2, 340, height };
    paint_box(ui->cr, box, INK_PANEL, INK_GOLD);
    struct rect room = rect_inset(ui->window, 3 * GAP);
    cut_left(&room, box.x + box.w, 0);
    box = rect_inset(box, 22);
    paint_text(ui->cr, cut_top(&box, 56, 0),
               (struct style){ 44, INK_GOLD, ALIGN_CENTER, true, true }, "Hexmarch");
    paint_text(ui->cr, cut_top(&box, 22, 16), PLAIN(14, INK_DIM, ALIGN_CENTER), "%s",
               app->folders.builtin ? _("The war for the Marches")
                                    : _("With Battle for Wesnoth\u2019s content"));
    paint_text(ui->cr, cut_bottom(&box, 12, 0), PLAIN(11, INK_DIM, ALIGN_CENTER), _("Version %s"),
               install_version());
    if (latest)
        draw_continue(app, &box, latest);
    if (entry(ui, &box, latest ? BUTTON_PLAIN : BUTTON_PRIMARY, SDLK_c, _("Campaigns")) ||
        ui_pressed(ui, latest || ui->focus ? 0 : SDLK_RETURN))
        app_show(app, SCREEN_CAMPAIGNS);
    if (entry(ui, &box, BUTTON_PLAIN, SDLK_s, _("Skirmish")))
        app_show(app, SCREEN_SETUP);
    if (entry(ui, &box, BUTTON_PLAIN, SDLK_m, _("Play Online")))
        app_show(app, SCREEN_ONLINE);
    if (entry(ui, &box, BUTTON_PLAIN, SDLK_l, _("Load Game")) ||
        ui_pressed(ui, app->preferences.keys[COMMAND_LOAD]))
        app_overlay(app, OVERLAY_LOAD);
    if (entry(ui, &box, BUTTON_PLAIN, SDLK_a, _("Add-ons")))
        app_show(app, SCREEN_ADDONS);
    bool opens_demos = entry(ui, &box, BUTTON_PLAIN, SDLK_d, _("AI Demos"));
    if (entry(ui, &box, BUTTON_PLAIN, SDLK_p, _("Preferences")))
        app_overlay(app, OVERLAY_PREFERENCES);
    if (entry(ui, &box, BUTTON_PLAIN, SDLK_h, _("Help")))
        app_overlay(app, OVERLAY_HELP);
    if (entry(ui, &box, look_if(!app->folders.builtin || folders_find_wesnoth(), BUTTON_PLAIN),
              SDLK_w,
              app->folders.builtin ? _("Use Wesnoth\u2019s Content")
                                   : _("Use the Built-in Game")) ||
        (opens_demos && !app->folders.builtin))
        switch_content(app);
    if (opens_demos && app->folders.builtin)
        app_show(app, SCREEN_DEMOS);
    if (entry(ui, &box, BUTTON_PLAIN, SDLK_q, _("Quit")))
        app->screen = SCREEN_QUIT;
    draw_tip(app, room);
}
