#include "renderd/board/furniture.h"

#include "proto/rules/vision.h"
#include "renderd/board/colors.h"
#include "renderd/image/frames.h"
#include "renderd/language.h"

#include <glib.h>

const char *stage_frame(const struct stage *stage, const char *list)
{
    enum { USUAL_FRAME = 100 };
    struct frames frames = frames_parse(stage->frame, list, 0, USUAL_FRAME);
    int elapsed = 0;
    const struct frame *frame =
        frames.count ? frames_at(frames, (int)(stage->now % frames.duration), &elapsed) : NULL;
    if (frames.count > 1)
        stage_changes_in(stage, frame->duration - elapsed);
    return frame ? frame->text : "";
}

static bool is_in_sight(const struct stage *stage, const struct wml *piece)
{
    struct hex hex = hex_read(piece);
    return camera_shows(stage->camera, hex, stage->camera->size * 3) &&
           (wml_get_bool(piece, "visible_in_shroud", false) ||
            !vision_shrouded(stage->board, stage->viewer, hex)) &&
           (wml_get_bool(piece, "visible_in_fog", true) ||
            !vision_fogged(stage->board, stage->viewer, hex));
}

static void draw_items(const struct stage *stage, const char *key)
{
    wml_each (item, stage->board->scenery, "item") {
        if (!*wml_get(item, key) || !is_in_sight(stage, item))
            continue;
        struct point center = camera_center_of(stage->camera, hex_read(item));
        image_draw_centered(stage->cr,
                            images_get(stage->images, stage_frame(stage, wml_get(item, key))),
                            center.x, center.y, camera_zoom(stage->camera), 1);
    }
}

void draw_item_haloes(const struct stage *stage)
{
    draw_items(stage, "halo");
}

static void draw_plain_flag(const struct stage *stage, struct point center, uint32_t color)
{
    cairo_t *cr = stage->cr;
    cairo_save(cr);
    cairo_translate(cr, center.x, center.y);
    cairo_scale(cr, camera_zoom(stage->camera), camera_zoom(stage->camera));
    cairo_move_to(cr, 8, -6);
    cairo_line_to(cr, 8, -33);
    cairo_curve_to(cr, 14, -36, 19, -28, 27, -29);
    cairo_line_to(cr, 23, -24);
    cairo_line_to(cr, 27, -18);
    cairo_curve_to(cr, 19, -17, 14, -25, 8, -21);
    paint_shape(cr, color, 1.4);
    cairo_restore(cr);
}

void draw_furniture(const struct stage *stage)
{
    const struct board *board = stage->board;
    draw_items(stage, "image");
    vec_each (village, &board->villages) {
        const struct side *owner = board_side(board, board_village_owner(board, *village));
        if (!owner || !camera_shows(stage->camera, *village, stage->camera->size))
            continue;
        struct point center = camera_center_of(stage->camera, *village);
        const char *flag = stage_frame(
            stage, wml_get_or(owner->details, "flag", wml_get(stage_art(stage), "flag")));
        if (*flag)
            image_draw_centered(stage->cr,
                                side_image(stage->images, board, owner->number, flag,
                                           wml_get(board->rules->game_config, "flag_rgb"), ""),
                                center.x, center.y, camera_zoom(stage->camera), 1);
        else
            draw_plain_flag(stage, center, side_rgb(stage->images, board, owner->number));
    }
}

void draw_labels(const struct stage *stage)
{
    wml_each (label, stage->board->scenery, "label") {
        if (!is_in_sight(stage, label))
            continue;
        char *escaped =
            wml_has(label, "author") ? g_markup_escape_text(wml_get(label, "text"), -1) : NULL;
        struct point center = camera_center_of(stage->camera, hex_read(label));
        center.y += stage->camera->size / 3;
        uint32_t color =
            escaped
                ? side_rgb(stage->images, stage->board, wml_get_int(label, "author", 1)) | 0x606060
                : color_parse(wml_get(label, "color"), INK_TEXT);
        paint_tag(stage->cr, center, int_max(10, stage->camera->size / 6), color, 1,
                  escaped ? escaped : tr(label, "text"));
        g_free(escaped);
    }
}
