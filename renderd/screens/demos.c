/* The built-in game's scenarios, each of which shows one Micro AI. */
#include "renderd/screens/screens.h"

static const struct wml *demo_at(const struct app *app, int index)
{
    return wml_nth(content_root(app->content), "scenario", (size_t)index);
}

static void draw_row(void *context, struct rect rect, int index)
{
    struct app *app = context;
    const struct wml *demo = demo_at(app, index);
    ui_tooltip(&app->ui, rect, tr(demo, "description"));
    paint_text(app->ui.cr, cut_left(&rect, 170, GAP), PLAIN(14, INK_TEXT), "%s", tr(demo, "name"));
    paint_text(app->ui.cr, rect, PLAIN(13, INK_DIM), "%s", tr(demo, "description"));
}

void demos_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    struct rect box = title_dialog(app, 920, 600, _("AI Demos")),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    bool chosen =
        ui_list(ui, box, &app->demo_list, (int)wml_count(content_root(app->content), "scenario"),
                ROW_HEIGHT, draw_row, app);
    if (ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_RETURN, _("Play")) || chosen) {
        struct wml *request = wml_new("create_game"), *setup = wml_add(request, "setup");
        wml_set(setup, "kind", "scenario");
        wml_set(setup, "scenario", wml_get(demo_at(app, app->demo_list.selected), "id"));
        app_open_game(app, request);
    }
    if (ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Back")))
        app_show(app, SCREEN_TITLE);
}
