/* Story pages: a picture, marks on it that appear one by one, and the text on a band. */
#include "renderd/screens/screens.h"

#include <math.h>

/* Where the layer that the marks refer to has come to lie. */
struct placing {
    double x, y, scale;
};

static struct placing draw_layer(struct app *app, const struct image *image, bool is_scaled,
                                 bool is_tiled)
{
    struct rect window = app->ui.window;
    if (is_tiled) {
        image_draw_covering(app->ui.cr, image, window, 1);
        return (struct placing){ 0, 0, 1 };
    }
    double fitting = fmin((double)window.w / image->width, (double)window.h / image->height),
           scale = is_scaled ? fitting : fmin(1, fitting);
    struct placing placing = { (window.w - image->width * scale) / 2,
                               (window.h - image->height * scale) / 2, scale };
    image_draw(app->ui.cr, image, placing.x, placing.y, scale, 1);
    return placing;
}

static struct placing draw_background(struct app *app, const struct wml *part)
{
    struct placing base = { 0, 0, 1 };
    paint_fill(app->ui.cr, app->ui.window, 0, 1);
    if (*wml_get(part, "background"))
        base = draw_layer(app, images_get(&app->images, wml_get(part, "background")),
                          wml_get_bool(part, "scale_background", true), false);
    wml_each (layer, part, "background_layer") {
        if (!*wml_get(layer, "image"))
            continue;
        bool is_scaled = wml_get_bool(layer, "scale", true);
        bool fills = wml_get_bool(layer, "tile", false) ||
                     wml_get_bool(layer, "tile_horizontally", false) ||
                     !wml_get_bool(layer, "keep_aspect_ratio", true);
        struct placing placing =
            draw_layer(app, images_get(&app->images, wml_get(layer, "image")), is_scaled, fills);
        base = wml_get_bool(layer, "base_layer", false) ? placing : base;
    }
    return base;
}

static void draw_marks(struct app *app, const struct wml *part, struct placing base,
                       int64_t shown_at)
{
    wml_each (mark, part, "image") {
        const struct image *image = images_get(&app->images, wml_get(mark, "file"));
        if (app->ui.now < shown_at) {
            ui_redraw_at(&app->ui, shown_at);
            return;
        }
        shown_at += wml_get_int(mark, "delay", 0);
        double x = base.x + wml_get_int(mark, "x", 0) * base.scale,
               y = base.y + wml_get_int(mark, "y", 0) * base.scale;
        (wml_get_bool(mark, "centered", false) ? image_draw_centered : image_draw)(
            app->ui.cr, image, x, y,
            wml_get_bool(mark, "scaled", false) ||
                    wml_get_bool(mark, "resize_with_background", false)
                ? base.scale
                : 1,
            1);
    }
}

static void draw_words(struct ui *ui, const struct wml *story, const struct wml *part,
                       struct rect *buttons)
{
    struct style style = PROSE(17);
    style.align =
        string_equal(wml_get(part, "text_alignment"), "center") ? ALIGN_CENTER : ALIGN_LEFT;
    int width = int_min(ui->window.w - 6 * GAP, 980);
    while (style.size > 11 && text_size(style, width, tr(part, "story")).y > ui->window.h - 160)
        style.size--;
    int height =
        *wml_get(part, "story") ? text_size(style, width, tr(part, "story")).y + 2 * GAP : 0;
    const char *layout = wml_get(part, "text_layout");
    struct rect rest = ui->window, foot = cut_bottom(&rest, BUTTON_HEIGHT + 2 * GAP, 0);
    struct rect band = { 0,
                         string_equal(layout, "top")      ? 70
                         : string_equal(layout, "middle") ? (rest.h - height) / 2
                                                          : rest.h - height,
                         rest.w, height };
    paint_fill(ui->cr, band, 0, 0.72);
    paint_fill(ui->cr, foot, 0, 0.72);
    paint_text(ui->cr, (struct rect){ (band.w - width) / 2, band.y + 2 * GAP, width, height },
               style, "%s", tr(part, "story"));
    *buttons = (struct rect){ (foot.w - width) / 2, foot.y + GAP, width, BUTTON_HEIGHT };
    if (!wml_get_bool(part, "show_title", wml_has(part, "title")))
        return;
    struct style heading = HEADING(26);
    heading.is_markup = true;
    paint_fill(ui->cr, (struct rect){ 0, 0, rest.w, 62 }, 0, 0.6);
    paint_text(ui->cr, (struct rect){ buttons->x, 0, width, 62 }, heading, "%s",
               wml_has(part, "title") ? tr(part, "title") : tr(story, "title"));
}

bool story_draw(struct app *app, struct story_view *view, const struct wml *story)
{
    struct ui *ui = &app->ui;
    const struct wml *part = wml_nth(story, "part", (size_t)view->page);
    int count = (int)wml_count(story, "part");
    ui_scene(ui, "a story");
    if (view->heard != view->page + 1) {
        *view = (struct story_view){ view->page, view->page + 1, ui->now };
        audio_play_track(&app->audio, wml_get(part, "music"));
        audio_play(&app->audio, wml_get_or(part, "voice", wml_get(part, "sound")), VOLUME_EFFECTS,
                   1);
    }
    draw_marks(app, part, draw_background(app, part), view->turned_at);
    struct rect buttons;
    draw_words(ui, story, part, &buttons);
    paint_text(ui->cr, buttons, PLAIN(13, INK_DIM), "%d / %d", view->page + 1, count);
    int step = ui_action(ui, &buttons, BUTTON_PRIMARY, SDLK_RETURN, _("Next"));
    step -= ui_action(ui, &buttons, look_if(view->page, BUTTON_PLAIN), SDLK_LEFT, _("Back")) ||
            (view->page && ui_pressed(ui, SDLK_BACKSPACE));
    bool skips = ui_action(ui, &buttons, BUTTON_PLAIN, SDLK_ESCAPE, _("Skip"));
    view->page += step + (ui_pressed(ui, SDLK_SPACE) || ui_pressed(ui, SDLK_RIGHT) ||
                          ui_clicked(ui, ui->window, SDL_BUTTON_LEFT));
    return skips || view->page >= count;
}
