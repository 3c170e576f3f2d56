#include "renderd/screens/play.h"

enum { TOP_BAR = 36, SIDE_PANEL = 272, TOAST_MILLISECONDS = 2200 };

struct play *play_new(struct app *app, const struct wml *joined)
{
    struct play play = { app,
                         wml_copy(joined),
                         mirror_new(content_root(app->content)),
                         { .size = NORMAL_HEX_SIZE },
                         .queue = wml_new("queue"),
                         .attack.weapon = -1 };
    return xmemdup(&play, sizeof play);
}

void play_free(struct play *play)
{
    if (!play)
        return;
    terrain_cache_free(&play->terrain);
    mirror_free(&play->mirror);
    wml_free(play->joined);
    wml_free(play->queue);
    vec_free(&play->floaters);
    text_free(&play->toast);
    text_free(&play->typed);
    free(play);
}

void play_leave(struct play *play)
{
    app_send(play->app, wml_new("leave_game"));
    play->app->screen = SCREEN_TITLE;
}

void play_toast(struct play *play, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_truncate(&play->toast, 0);
    text_vprintf(&play->toast, format, arguments);
    va_end(arguments);
    play->toast_ends = play->app->ui.now + TOAST_MILLISECONDS;
}

void play_open(struct play *play, enum dialog dialog)
{
    play->dialog = dialog;
    play->list = (struct list){ 0 };
    text_truncate(&play->typed, 0);
    play->app->ui.wants_redraw = true;
}

static void draw_toast(struct play *play)
{
    struct ui *ui = &play->app->ui;
    if (ui->now >= play->toast_ends)
        return;
    int width = int_min(play->camera.view.w - 2 * GAP, 60 + (int)play->toast.length * 9);
    struct rect box = { (play->camera.view.w - width) / 2, play->camera.view.y + 2 * GAP, width,
                        38 };
    paint_box(ui->cr, box, INK_PANEL, INK_GOLD);
    paint_text(ui->cr, rect_inset(box, GAP), (struct style){ 15, INK_TEXT, ALIGN_CENTER }, "%s",
               text_string(&play->toast));
    ui->wants_redraw = true;
}

void play_screen(struct play *play)
{
    struct ui *ui = &play->app->ui;
    struct rect rest = ui->window, top_bar = cut_top(&rest, TOP_BAR, 0),
                side = cut_right(&rest, SIDE_PANEL, 0);
    play->camera.view = rest;
    timeline_advance(play);
    paint_color(ui->cr, INK_NIGHT, 1);
    cairo_paint(ui->cr);
    if (!play->mirror.board->map.tiles)
        return;
    bool has_notice = ui->is_blocked, has_dialog = play->dialog;
    ui->is_blocked |= has_dialog;
    play_take_input(play);
    camera_keep_on(&play->camera, &play->mirror.board->map);
    battlefield_draw(play);
    panel_draw(play, top_bar, side);
    draw_toast(play);
    if (has_dialog && !has_notice)
        dialog_draw(play);
}
