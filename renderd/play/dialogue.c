/* A [message]: who speaks, what is said, and what the player can answer. */
#include "renderd/board/colors.h"
#include "renderd/play/play.h"

#include <math.h>

enum { OPTION_ROW = 36, PICTURED_ROW = 56, MOST_OPTIONS = 6 };

struct options {
    struct app *app;
    const struct wml *message;
};

/* The old spelling is "&image=label=description", with a star before the default. */
static void draw_option(void *context, struct rect row, int index)
{
    const struct options *options = context;
    struct ui *ui = &options->app->ui;
    const struct wml *option = wml_nth(options->message, "option", (size_t)index);
    const char *label = tr(option, wml_has(option, "label") ? "label" : "message"),
               *more = tr(option, "description"), *image = wml_get(option, "image");
    label += wml_has(option, "message") && *label == '*';
    if (wml_has(option, "message") && *label == '&' && strchr(label, '=')) {
        image = ui_format(ui, "%.*s", (int)strcspn(label + 1, "="), label + 1);
        label = strchr(label, '=') + 1;
    }
    if (*image)
        image_draw_fitted(ui->cr, images_get(&options->app->images, image),
                          cut_left(&row, row.h, GAP), 1);
    const char *text = ui_format(ui, "%s%s%s", label, *label && *more ? "  " : "", more);
    struct style style = PROSE(14);
    while (style.size > 10 && text_size(style, row.w, text).y > row.h)
        style.size--;
    cut_top(&row, int_max(0, row.h - text_size(style, row.w, text).y) / 2, 0);
    paint_text(ui->cr, row, style, "%s", text);
}

/* Takes its room off one end of the band, and stands up from the bottom of it. */
static void draw_portrait(struct play *play, const struct wml *message, struct rect over,
                          struct rect *band, bool is_second)
{
    struct ui *ui = &play->app->ui;
    const char *path = wml_get(message, is_second ? "second_image" : "image");
    const struct unit *speaker = board_unit(
        play->mirror.board, (struct unit_id){ (uint32_t)wml_get_int(message, "unit", 0) });
    bool is_plain = !*path || string_equal(path, "unit_image");
    bool is_right = is_second || strstr(path, "~RIGHT()") ||
                    string_equal(wml_get(message, "image_pos"), "right");
    const struct image *image =
        string_equal(path, "none") ? NULL
        : !is_plain                ? images_get(&play->app->images,
                                                ui_format(ui, "%s%s", path,
                                           wml_get_bool(message, "mirror", false) ? "~FL()" : ""))
        : speaker && !is_second    ? unit_sprite(&play->app->images, play->mirror.board, speaker)
                                   : NULL;
    if (!image)
        return;
    bool is_small = image->height <= 2 * NORMAL_HEX_SIZE;
    double scale =
        is_small ? (image->height <= NORMAL_HEX_SIZE && (is_plain || image->is_smooth) ? 2 : 1)
                 : fmin(1, fmin(over.w * 0.32 / image->width, over.h * 0.5 / image->height));
    struct rect place = (is_right ? cut_right : cut_left)(band, (int)(image->width * scale), GAP);
    image_draw(ui->cr, image, place.x,
               over.y + over.h - image->height * scale - (is_small ? GAP : 0), scale, 1);
}

/* An earlier line, as far back as the player has gone. */
static const struct wml *line_shown(struct play *play, const struct wml *present)
{
    struct ui *ui = &play->app->ui;
    int count = (int)wml_count(play->log, "message"), *back = &play->sheet.lines_back;
    if (!wml_child(present, "text_input"))
        *back = int_clamp(*back + (ui_pressed(ui, SDLK_BACKSPACE) || ui_pressed(ui, SDLK_LEFT)), 0,
                          count - 1);
    return *back ? wml_nth(play->log, "message", (size_t)(count - 1 - *back)) : present;
}

static void answer(struct play *play)
{
    struct wml *reply = wml_new("input");
    wml_set_int(reply, "value", play->sheet.table.list.selected + 1);
    wml_set(reply, "text", text_string(&play->sheet.field.text));
    timeline_answer(play, reply);
}

static void draw_choices(struct play *play, const struct wml *message, struct rect *text,
                         int row_height)
{
    struct ui *ui = &play->app->ui;
    int count = (int)wml_count(message, "option");
    struct rect buttons = cut_bottom(text, BUTTON_HEIGHT, GAP),
                field = cut_left(&buttons, buttons.w - 110, 0);
    if (wml_child(message, "text_input"))
        ui_field(ui, field, &play->sheet.field, tr(wml_child(message, "text_input"), "label"),
                 true);
    bool is_chosen =
        count && ui_list(ui, cut_bottom(text, int_min(count, MOST_OPTIONS) * row_height, GAP),
                         &play->sheet.table.list, count, row_height, draw_option,
                         &(struct options){ play->app, message });
    if (ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_RETURN, _("OK")) || is_chosen)
        answer(play);
}

static void take_keys(struct play *play)
{
    struct ui *ui = &play->app->ui;
    bool skips = ui_pressed(ui, SDLK_ESCAPE);
    if (!skips && !ui_pressed(ui, SDLK_SPACE) && !ui_pressed(ui, SDLK_RETURN) &&
        !ui_pressed(ui, SDLK_RIGHT) && !ui_clicked(ui, ui->window, SDL_BUTTON_LEFT))
        return;
    if (play->sheet.lines_back) {
        play->sheet.lines_back = skips ? 0 : play->sheet.lines_back - 1;
        return;
    }
    timeline_release(play);
    play->skips_talk = skips;
}

void dialogue_draw(struct play *play, const struct wml *present, struct rect over)
{
    struct ui *ui = &play->app->ui;
    const struct wml *message = line_shown(play, present);
    bool asks = message == present && wml_child_count(message);
    ui_scene(ui, asks ? "a question" : "a message");
    struct rect text = { over.x + 2 * GAP, 0, over.w - 4 * GAP, 0 };
    paint_clip(ui->cr,
               (struct rect){ 0 }); /* first only to see how much room the portraits leave */
    draw_portrait(play, message, over, &text, false);
    draw_portrait(play, message, over, &text, true);
    cairo_restore(ui->cr);
    text.w = int_min(text.w, 820);
    int row_height = wml_has(wml_child(message, "option"), "image") ||
                             *wml_get(wml_child(message, "option"), "message") == '&'
                         ? PICTURED_ROW
                         : OPTION_ROW;
    int choices = asks ? int_min((int)wml_count(message, "option"), MOST_OPTIONS) * row_height +
                             BUTTON_HEIGHT + 2 * GAP
                       : 14;
    int height = int_clamp(text_size(PROSE(16), text.w, tr(message, "message")).y + choices + 64,
                           130, over.h);
    struct rect band = { over.x, over.y + over.h - height, over.w, height },
                room = { over.x + 2 * GAP, 0, over.w - 4 * GAP, 0 };
    paint_fill(ui->cr, band, INK_NIGHT, 0.88);
    paint_fill(ui->cr, (struct rect){ band.x, band.y, band.w, 1 }, INK_GOLD, 0.8);
    draw_portrait(play, message, over, &room, false);
    draw_portrait(play, message, over, &room, true);
    text = (struct rect){ text.x, band.y + 10, text.w, band.h - 16 };
    struct style caption = HEADING(17);
    caption.is_markup = !wml_has(message, "unit"); /* a player can name a unit */
    if (*wml_get(message, "caption"))
        paint_text(ui->cr, cut_top(&text, 26, 4), caption, "%s", tr(message, "caption"));
    struct rect words = text;
    cut_bottom(&words, choices, 0);
    struct rect rest = ui_scroll_begin(ui, words, &play->sheet.scroll);
    ui_paragraph(ui, &rest, PROSE(16), tr(message, "message"));
    ui_scroll_end(ui, words, &play->sheet.scroll, rest);
    if (asks) {
        draw_choices(play, message, &text, row_height);
        return;
    }
    paint_text(ui->cr, cut_bottom(&text, 14, 0), PLAIN(11, INK_DIM, ALIGN_RIGHT), "%s",
               message == present ? _("Space: next    \u2190: back    Esc: skip")
                                  : _("An earlier line. Space: forward    Esc: return"));
    take_keys(play);
}
