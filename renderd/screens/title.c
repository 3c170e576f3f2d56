#include "proto/base/install.h"
#include "renderd/app.h"

#include <math.h>

static void title_backdrop(struct app *app)
{
    struct ui *ui = &app->ui;
    const struct wml *art =
        wml_child(wml_child(content_root(app->content), "game_config"), "images");
    const struct image *image = images_get(&app->images, wml_get(art, "game_title"));
    paint_color(ui->cr, INK_NIGHT, 1);
    cairo_paint(ui->cr);
    if (image)
        image_draw_centered(
            ui->cr, image, ui->window.w / 2.0, ui->window.h / 2.0,
            1.01 * fmax((double)ui->window.w / image->width, (double)ui->window.h / image->height),
            1);
}

struct rect title_dialog(struct app *app, int width, int height, const char *title)
{
    title_backdrop(app);
    struct rect box = ui_dialog(&app->ui, width, height, title);
    app->ui.is_blocked = app->notice.length;
    return box;
}

static void switch_content(struct app *app)
{
    struct error err;
    const char *before = app->options.data;
    app->options.data = app->folders.builtin ? folders_find_wesnoth() : "builtin";
    link_close(app->gamed); /* it was started for the other content */
    app->gamed = NULL;
    if (app_load_content(app, "", &err))
        return;
    app->options.data = before;
    app_notify(app, "%s", err.text);
}

void title_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    title_backdrop(app);
    struct rect box = { 70, (ui->window.h - 450) / 2, 360, 450 };
    paint_box(ui->cr, box, INK_PANEL, INK_GOLD);
    box = rect_inset(box, 28);
    paint_text(ui->cr, cut_top(&box, 60, 0),
               (struct style){ 46, INK_GOLD, ALIGN_CENTER, true, true }, "Hexmarch");
    paint_text(ui->cr, cut_top(&box, 24, 24), (struct style){ 14, INK_DIM, ALIGN_CENTER }, "%s",
               app->folders.builtin ? "The war for the Marches"
                                    : "With Battle for Wesnoth's content");
    paint_text(ui->cr, cut_bottom(&box, 14, 0), (struct style){ 11, INK_DIM, ALIGN_CENTER },
               "Version %s", install_version());
    if (ui_button(ui, cut_top(&box, 42, GAP), BUTTON_PRIMARY, SDLK_RETURN, "Skirmish"))
        app->screen = SCREEN_SETUP;
    if (ui_button(ui, cut_top(&box, 42, GAP), BUTTON_PLAIN, SDLK_l, "Load game")) {
        app_send(app, wml_new("list_games"));
        app->stored_list = (struct list){ 0 };
        app->screen = SCREEN_LOAD;
    }
    bool opens_demos = ui_button(ui, cut_top(&box, 42, GAP), BUTTON_PLAIN, SDLK_d, "AI demos");
    bool switches =
        ui_button(ui, cut_top(&box, 42, GAP),
                  app->folders.builtin && !folders_find_wesnoth() ? BUTTON_DISABLED : BUTTON_PLAIN,
                  SDLK_c, app->folders.builtin ? "Use Wesnoth's content" : "Use the built-in game");
    if (ui_button(ui, cut_top(&box, 42, GAP), BUTTON_PLAIN, SDLK_q, "Quit"))
        app->screen = SCREEN_QUIT;
    else if (switches || (opens_demos && !app->folders.builtin))
        switch_content(app);
    if (opens_demos && app->folders.builtin)
        app->screen = SCREEN_DEMOS;
}
