/* The stored games, each followed by its named saves. */
#include "renderd/app.h"

#include <time.h>

struct row {
    const struct wml *game, *save;
};

static struct row row_at(const struct wml *games, int index)
{
    wml_each (game, games, "game") {
        if (index <= (int)wml_child_count(game))
            return (struct row){ game, index ? wml_child_at(game, (size_t)index - 1) : NULL };
        index -= (int)wml_child_count(game) + 1;
    }
    return (struct row){ 0 };
}

static void draw_row(void *context, struct rect rect, int index)
{
    struct app *app = context;
    struct row row = row_at(app->stored_games, index);
    time_t when =
        strtoll(row.save ? wml_get(row.save, "created") : wml_get(row.game, "updated"), NULL, 10);
    char date[32];
    strftime(date, sizeof date, "%Y-%m-%d %H:%M", localtime(&when));
    paint_text(app->ui.cr, cut_right(&rect, 140, GAP), (struct style){ 13, INK_DIM, ALIGN_RIGHT },
               "%s", date);
    paint_text(app->ui.cr, cut_right(&rect, 150, GAP), (struct style){ 13, INK_DIM }, "turn %s%s",
               wml_get(row.save ? row.save : row.game, "turn"),
               !row.save && wml_get_bool(row.game, "finished", false) ? ", finished" : "");
    paint_text(app->ui.cr, rect, (struct style){ 14, row.save ? INK_GOLD : INK_TEXT }, "%s%s",
               row.save ? "    \u21b3 " : "",
               row.save ? wml_get(row.save, "name") : wml_get(row.game, "title"));
}

static void ask_for(struct app *app, const char *tag, const char *key, const struct wml *stored)
{
    struct wml *request = wml_new(tag);
    wml_set(request, key, wml_get(stored, "id"));
    app_send(app, request);
}

void load_screen(struct app *app)
{
    struct ui *ui = &app->ui;
    struct rect box = title_dialog(app, 800, 560, "Load game"),
                buttons = cut_bottom(&box, BUTTON_HEIGHT, GAP);
    int count = 0;
    wml_each (game, app->stored_games, "game")
        count += 1 + (int)wml_child_count(game);
    if (!count)
        paint_text(ui->cr, box, (struct style){ 15, INK_DIM, ALIGN_CENTER },
                   "No games yet. Each one is stored as you play it.");
    bool chosen = ui_list(ui, box, &app->stored_list, count, 34, draw_row, app);
    struct row row = row_at(app->stored_games, app->stored_list.selected);
    if (ui_button(ui, cut_right(&buttons, 150, GAP), count ? BUTTON_PRIMARY : BUTTON_DISABLED,
                  SDLK_RETURN, "Continue") ||
        chosen)
        ask_for(app, "resume_game", row.save ? "save" : "game", row.save ? row.save : row.game);
    if (ui_button(ui, cut_right(&buttons, 150, GAP), count ? BUTTON_PLAIN : BUTTON_DISABLED, SDLK_w,
                  "Watch replay"))
        ask_for(app, "watch_replay", "game", row.game);
    if (ui_button(ui, cut_left(&buttons, 120, GAP), BUTTON_PLAIN, SDLK_ESCAPE, "Back"))
        app->screen = SCREEN_TITLE;
}
