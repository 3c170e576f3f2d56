#include "renderd/board/figures.h"

#include "proto/rules/vision.h"
#include "renderd/image/pixels.h"

#include <math.h>

static const char *color_name(const struct board *board, int number, char digits[12])
{
    const struct side *side = board ? board_side(board, number) : NULL;
    snprintf(digits, 12, "%d", number);
    return wml_get_or(side ? side->details : NULL, "color", digits);
}

uint32_t side_rgb(struct images *images, const struct board *board, int side)
{
    char digits[12];
    return team_rgb(images->content, color_name(board, side, digits));
}

static const struct image *colored(struct images *images, const struct board *board, int side,
                                   const char *image, const char *palette, const char *mods)
{
    char digits[12];
    const char *range = color_name(board, side, digits);
    struct recoloring recoloring;
    char *spec = xprintf("%s>%s", palette, range);
    char *path = recoloring_parse(images->content, spec, &recoloring)
                     ? xprintf("%s~RC(%s)~%s", image, spec, mods)
                     : xprintf("%s~%s", image, mods);
    const struct image *found = *image ? images_get(images, path) : NULL;
    free(path);
    free(spec);
    return found;
}

const struct image *type_sprite(struct images *images, const struct board *board,
                                const struct unit_type *type, int side)
{
    return colored(images, board, side, wml_get(type->cfg, "image"),
                   wml_get_or(type->cfg, "flag_rgb", "magenta"), "");
}

const struct image *unit_sprite(struct images *images, const struct board *board,
                                const struct unit *unit)
{
    char *mods = xprintf("%s%s", wml_get(unit->details, "image_mods"),
                         unit_is_petrified(unit) ? "~GS()" : "");
    const struct image *sprite = colored(images, board, unit->side, unit_detail(unit, "image").text,
                                         wml_get_or(unit->type->cfg, "flag_rgb", "magenta"), mods);
    free(mods);
    return sprite;
}

uint32_t health_rgb(int hitpoints, int max_hitpoints)
{
    double share = (double)hitpoints / max_hitpoints;
    return share > 0.66 ? INK_GOOD : share > 0.33 ? 0xf0c040 : INK_BAD;
}

static void draw_flag(const struct stage *stage, struct point center, uint32_t color)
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
    const struct camera *camera = stage->camera;
    wml_each (item, stage->board->scenery, "item") {
        struct hex hex = hex_read(item);
        if (!camera_shows(camera, hex, camera->size * 2) ||
            (!wml_get_bool(item, "visible_in_fog", true) &&
             vision_fogged(stage->board, stage->viewer, hex)))
            continue;
        struct point center = camera_center_of(camera, hex);
        struct text frame = { 0 };
        image_first_frame(wml_get_or(item, "image", wml_get(item, "halo")), &frame);
        image_draw_centered(stage->cr, images_get(stage->images, text_string(&frame)), center.x,
                            center.y, camera_zoom(camera), 1);
        text_free(&frame);
    }
    vec_each (village, &stage->board->villages) {
        int owner = board_village_owner(stage->board, *village);
        if (owner && camera_shows(camera, *village, camera->size))
            draw_flag(stage, camera_center_of(camera, *village),
                      side_rgb(stage->images, stage->board, owner));
    }
}

void draw_unit(const struct stage *stage, const struct unit *unit, struct point center,
               double alpha, bool faces_west)
{
    cairo_t *cr = stage->cr;
    double zoom = camera_zoom(stage->camera);
    cairo_save(cr);
    cairo_translate(cr, center.x, center.y + 21 * zoom);
    cairo_scale(cr, zoom, zoom * 0.42);
    cairo_arc(cr, 0, 0, 23, 0, 2 * M_PI);
    paint_color(cr, side_rgb(stage->images, stage->board, unit->side), 0.25 * alpha);
    cairo_fill_preserve(cr);
    cairo_restore(cr);
    paint_color(cr, side_rgb(stage->images, stage->board, unit->side), 0.9 * alpha);
    cairo_set_line_width(cr, 2 * zoom);
    cairo_stroke(cr);

    cairo_save(cr);
    cairo_translate(cr, center.x, center.y);
    cairo_scale(cr, faces_west ? -1 : 1, 1);
    image_draw_centered(cr, unit_sprite(stage->images, stage->board, unit), 0, 0, zoom,
                        vision_is_hiding(stage->board, unit, unit->hex) ? alpha * 0.55 : alpha);
    cairo_restore(cr);
}

static void draw_bar(cairo_t *cr, double x, int full, int amount, double height, uint32_t color)
{
    double filled = height * fmax(0, fmin(1, (double)amount / full));
    cairo_rectangle(cr, x, -18, 4, height);
    paint_shape(cr, 0x20242c, 1.6);
    cairo_rectangle(cr, x + 0.5, -18 + height - filled, 3, filled);
    paint_color(cr, color, 1);
    cairo_fill(cr);
}

static void draw_dot(cairo_t *cr, double x, double y, uint32_t color)
{
    cairo_arc(cr, x, y, 3.6, 0, 2 * M_PI);
    paint_shape(cr, color, 1.2);
}

void draw_unit_status(const struct stage *stage, const struct unit *unit, struct point center)
{
    cairo_t *cr = stage->cr;
    if (unit_is_petrified(unit))
        return;
    cairo_save(cr);
    cairo_translate(cr, center.x, center.y);
    cairo_scale(cr, camera_zoom(stage->camera), camera_zoom(stage->camera));
    draw_bar(cr, -28, unit->max_hitpoints, unit->hitpoints,
             fmin(40, 10 + unit->max_hitpoints * 0.45),
             health_rgb(unit->hitpoints, unit->max_hitpoints));
    if (unit->experience > 0)
        draw_bar(cr, -23, unit->max_experience, unit->experience, 20, INK_EXPERIENCE);
    if (unit->side == stage->viewer && unit->side == stage->board->current_side)
        draw_dot(cr, -23, -25,
                 unit->moves == unit->max_moves ? INK_GOOD
                 : unit->moves                  ? 0xf0c040
                                                : INK_BAD);
    if (unit->status & STATUS_POISONED)
        draw_dot(cr, 24, -8, 0x70e020);
    if (unit->status & STATUS_SLOWED)
        draw_dot(cr, 24, 1, 0x9fc8ff);
    if (unit->can_recruit) {
        static const int crown[][2] = { { -17, -24 }, { -18, -33 }, { -14, -29 }, { -11, -35 },
                                        { -8, -29 },  { -4, -33 },  { -5, -24 } };
        for (size_t i = 0; i < COUNT_OF(crown); i++)
            cairo_line_to(cr, crown[i][0], crown[i][1]);
        cairo_close_path(cr);
        paint_shape(cr, INK_GOLD, 1.1);
    }
    cairo_restore(cr);
}

void draw_fog_and_labels(const struct stage *stage)
{
    const struct camera *camera = stage->camera;
    const struct map *map = &stage->board->map;
    for (int shroud = 0; shroud < 2; shroud++) {
        for (struct hex hex = { 0, 0 }; hex.x <= map->width + 1; hex.x++)
            for (hex.y = 0; hex.y <= map->height + 1; hex.y++)
                if (camera_shows(camera, hex, camera->size) &&
                    (shroud ? vision_shrouded(stage->board, stage->viewer, hex)
                            : !map_contains(map, hex) ||
                                  vision_fogged(stage->board, stage->viewer, hex)))
                    camera_trace_hex(camera, stage->cr, hex);
        paint_color(stage->cr, shroud ? INK_NIGHT : 0x1c2430, shroud ? 1 : 0.45);
        cairo_fill(stage->cr);
    }
    wml_each (label, stage->board->scenery, "label")
        if (camera_shows(camera, hex_read(label), camera->size) &&
            !vision_shrouded(stage->board, stage->viewer, hex_read(label)))
            paint_tag(stage->cr, camera_center_of(camera, hex_read(label)), 12, INK_TEXT, 1,
                      wml_get(label, "text"));
}
