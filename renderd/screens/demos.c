/* The built-in game's scenarios, each of which shows one Micro AI. */
#include "renderd/app.h"

static const struct wml *demo_at(const struct app *app, int index)
{
    return wml_nth(content_root(app->content), "scenario", (size_t)index);
}

static void draw_row(void *context, struct rect rect, int index)
{
    struct app *app = context;
    const struct wml *demo = demo_at(app, index);
    paint_text(app->ui.cr, cut_left(&rect, 170, GAP), (struct style){ 14, INK_TEXT }, "%s",
               wml_get(demo, "name"));
    paint_text(app->ui.cr, rect, (struct style){ 13, INK_DIM }, "%s", wml_get(demo, "description"));
}

void demos_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    struct rect box = title_dialog(app, 920, 600, "AI demos"),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    int count = (int)wml_count(content_root(app->content), "scenario");
    bool chosen = ui_list(ui, box, &app->demo_list, count, 30, draw_row, app);
    if (ui_button(ui, cut_right(&buttons, 150, GAP), BUTTON_PRIMARY, SDLK_RETURN, "Play") ||
        chosen) {
        struct wml *request = wml_new("create_game"), *setup = wml_add(request, "setup");
        wml_set(setup, "kind", "scenario");
        wml_set(setup, "scenario", wml_get(demo_at(app, app->demo_list.selected), "id"));
        app_send(app, request);
    }
    if (ui_button(ui, cut_left(&buttons, 120, GAP), BUTTON_PLAIN, SDLK_ESCAPE, "Back"))
        app->screen = SCREEN_TITLE;
}
