#include "renderd/board/figures.h"

#include "proto/rules/vision.h"
#include "renderd/board/colors.h"
#include "renderd/board/furniture.h"
#include "renderd/image/pixels.h"

#include <math.h>

enum { INK_POISON = 0x70e020, INK_SLOW = 0x9fc8ff, INK_PARTLY = 0xf0c040 };

struct layers stance_now(struct stances *stances, const struct stage *stage,
                         const struct unit *unit, enum direction facing)
{
    const void *key[] = { unit->type, unit->modifications,
                          map_terrain(&stage->board->map, unit->hex), direction_name(facing) };
    stances->arena = stances->arena ? stances->arena : arena_new();
    if (!table_find(&stances->chosen, key, sizeof key))
        table_ensure(&stances->chosen, key, sizeof key)->value = (void *)animation_choose(
            stances->arena, stage->board, &(struct occasion){ "standing", unit, .facing = facing });
    bool is_still = unit_is_petrified(unit);
    struct layers layers = animation_sample(
        table_find(&stances->chosen, key, sizeof key)->value,
        is_still ? 0 : (int)((stage->now + (int64_t)unit->id.value * 379) % (1 << 30)), facing,
        true);
    if (!is_still && layers.lasts < INT32_MAX)
        stage_changes_in(stage, layers.lasts);
    return layers;
}

void stances_free(struct stances *stances)
{
    arena_free(stances->arena);
    table_free(&stances->chosen);
}

static const struct terrain *ground_of(const struct stage *stage, const struct figure *figure)
{
    return map_terrain(&stage->board->map, figure->unit->hex);
}

static struct point place_of(const struct stage *stage, const struct figure *figure,
                             const struct layer *layer)
{
    double zoom = camera_zoom(stage->camera),
           lift = figure->unit->movetype.flying ? int_max(0, ground_of(stage, figure)->unit_height)
                                                : ground_of(stage, figure)->unit_height;
    return (struct point){
        (int)(figure->center.x + (figure->toward.x - figure->center.x) * layer->offset +
              layer->x * zoom),
        (int)(figure->center.y + (figure->toward.y - figure->center.y) * layer->offset +
              (layer->y - lift) * zoom)
    };
}

static struct layer body_of(const struct figure *figure)
{
    vec_each (layer, &figure->layers)
        if (layer->is_body)
            return *layer;
    return (struct layer){ "",
                           "",
                           "",
                           "",
                           .alpha = 1,
                           .is_body = true,
                           .is_mirrored =
                               figure->facing == SOUTH_WEST || figure->facing == NORTH_WEST };
}

static void draw_picture(const struct stage *stage, const struct image *image, struct point at,
                         const struct layer *layer)
{
    if (!image)
        return;
    cairo_t *cr = stage->cr;
    double zoom = camera_zoom(stage->camera);
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_scale(cr, layer->is_mirrored ? -1 : 1, layer->is_upside_down ? -1 : 1);
    image_draw_centered(cr, image, 0, 0, zoom, fmin(1, layer->alpha));
    if (layer->blend > 0) {
        cairo_translate(cr, (int)(-image->width * zoom / 2), (int)(-image->height * zoom / 2));
        cairo_scale(cr, zoom, zoom);
        paint_color(cr, layer->blend_color, fmin(1, layer->blend) * fmin(1, layer->alpha));
        cairo_mask_surface(cr, image->surface, 0, 0);
    }
    cairo_restore(cr);
}

static void draw_layer(const struct stage *stage, const struct figure *figure,
                       const struct layer *layer)
{
    if (*layer->image && !layer->is_body)
        draw_picture(stage,
                     side_image(stage->images, stage->board, figure->unit->side, layer->image,
                                "magenta", layer->image_mod),
                     place_of(stage, figure, layer), layer);
}

static const struct image *ellipse_half(const struct stage *stage, const struct figure *figure,
                                        const char *half)
{
    const struct unit *unit = figure->unit;
    const char *stem = unit_detail(unit, "ellipse").text;
    const char *path =
        arena_printf(stage->frame, "%s%s%s%s-%s.png", *stem ? stem : "misc/ellipse",
                     unit->can_recruit ? "-leader" : "", unit_has_zoc(unit) ? "" : "-nozoc",
                     figure->is_selected ? "-selected" : "", half);
    return images_exist(stage->images, path)
               ? side_image(stage->images, stage->board, unit->side, path, "ellipse_red", "")
               : NULL;
}

static void draw_plain_ellipse(const struct stage *stage, const struct figure *figure,
                               struct point at, double alpha)
{
    cairo_t *cr = stage->cr;
    double zoom = camera_zoom(stage->camera);
    uint32_t color = side_rgb(stage->images, stage->board, figure->unit->side);
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y + 21 * zoom);
    cairo_scale(cr, zoom, zoom * 0.42);
    cairo_arc(cr, 0, 0, 23, 0, 2 * M_PI);
    cairo_restore(cr);
    paint_color(cr, color, 0.25 * alpha);
    cairo_fill_preserve(cr);
    paint_color(cr, color, 0.9 * alpha);
    cairo_set_line_width(cr, 2 * zoom);
    cairo_set_dash(cr, (double[]){ 5 * zoom }, !unit_has_zoc(figure->unit), 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* What lies under water shows through faintly. */
static void draw_wading(const struct stage *stage, const struct figure *figure,
                        const struct image *image, struct point at, struct layer body)
{
    double depth = figure->unit->movetype.flying ? 0 : ground_of(stage, figure)->submerge;
    if (depth <= 0 || !image) {
        draw_picture(stage, image, at, &body);
        return;
    }
    int reach = stage->camera->size * 2,
        surface = at.y + (int)(image->height * camera_zoom(stage->camera) * (0.5 - depth));
    for (int below = 0; below < 2; below++, body.alpha *= 0.35) {
        paint_clip(stage->cr, (struct rect){ at.x - reach, below ? surface : surface - reach,
                                             2 * reach, reach });
        draw_picture(stage, image, at, &body);
        cairo_restore(stage->cr);
    }
}

void figure_draw_body(const struct stage *stage, const struct figure *figure, bool with_ellipse)
{
    const struct unit *unit = figure->unit;
    struct layer body = body_of(figure), upright = { .alpha = body.alpha };
    struct point at = place_of(stage, figure, &body),
                 feet = place_of(stage, figure, &(struct layer){ .offset = body.offset });
    with_ellipse &= !string_equal(unit_detail(unit, "ellipse").text, "none");
    const struct image *rear = with_ellipse ? ellipse_half(stage, figure, "top") : NULL;
    if (with_ellipse && !rear)
        draw_plain_ellipse(stage, figure, feet, fmin(1, body.alpha));
    draw_picture(stage, rear, feet, &upright);
    draw_picture(stage, rear ? ellipse_half(stage, figure, "bottom") : NULL, feet, &upright);
    vec_each (layer, &figure->layers)
        if (layer->is_behind)
            draw_layer(stage, figure, layer);
    body.alpha *= vision_is_hiding(stage->board, unit, unit->hex) ? 0.55 : 1;
    if (body.blend <= 0 &&
        (figure->is_selected || unit->status & (STATUS_POISONED | STATUS_SLOWED))) {
        body.blend = 0.22;
        body.blend_color = unit->status & STATUS_POISONED ? INK_POISON
                           : unit->status & STATUS_SLOWED ? INK_SLOW
                                                          : 0xffffff;
    }
    draw_wading(stage, figure,
                unit_frame(stage->images, stage->board, unit, body.image, body.image_mod), at,
                body);
}

void figure_draw_effects(const struct stage *stage, const struct figure *figure)
{
    struct layer body = body_of(figure);
    const char *halo = stage_frame(stage, unit_detail(figure->unit, "halo").text);
    draw_picture(stage,
                 side_image(stage->images, stage->board, figure->unit->side, halo, "magenta", ""),
                 place_of(stage, figure, &body), &(struct layer){ .alpha = body.alpha });
    vec_each (layer, &figure->layers) {
        if (!layer->is_behind)
            draw_layer(stage, figure, layer);
        struct layer glow = { .offset = layer->offset,
                              .x = layer->x + layer->halo_x,
                              .y = layer->y + layer->halo_y,
                              .alpha = 1,
                              .is_mirrored = layer->is_mirrored,
                              .is_upside_down = layer->is_upside_down };
        if (*layer->halo)
            draw_picture(stage,
                         images_get(stage->images, arena_printf(stage->frame, "%s~%s", layer->halo,
                                                                layer->halo_mod)),
                         place_of(stage, figure, &glow), &glow);
    }
}

static void draw_bar(cairo_t *cr, double x, int full, int amount, double scaling, uint32_t color)
{
    double height = fmax(8, fmin(42, round(full * scaling))),
           filled = round(height * fmax(0, fmin(1, (double)amount / full)));
    cairo_rectangle(cr, x - 1, -20, 5, height + 2);
    paint_color(cr, INK_NIGHT, 0.8);
    cairo_fill(cr);
    cairo_rectangle(cr, x, -19 + height - filled, 3, filled);
    paint_color(cr, color, 1);
    cairo_fill(cr);
}

/* A whole disc for a unit that has not moved, half of one while it can still act, a bar once it is
 * spent, and a diamond for an ally. */
static void draw_orb(const struct stage *stage, const struct figure *figure)
{
    static const char *const keys[] = { "unmoved_orb_color", "partial_orb_color", "moved_orb_color",
                                        "ally_orb_color" };
    static const uint32_t usual[] = { INK_GOOD, INK_PARTLY, INK_BAD, INK_SLOW };
    const struct unit *unit = figure->unit;
    bool can_strike = false;
    for (enum direction way = 0; unit->attacks_left > 0 && way < NO_DIRECTION; way++) {
        const struct unit *other = board_unit_at(stage->board, hex_neighbour(unit->hex, way));
        can_strike |= other && board_enemies(stage->board, unit->side, other->side) &&
                      !unit_is_petrified(other);
    }
    int state = unit->side != stage->viewer ? 3
                : figure->is_resting || !(unit->moves || can_strike)
                    ? 2
                    : unit->moves < unit->max_moves;
    const char *range = wml_get(wml_child(stage->board->rules->game_config, "colors"), keys[state]);
    cairo_t *cr = stage->cr;
    if (state == 3) {
        static const struct point corners[] = {
            { -22, -31 }, { -18, -27 }, { -22, -23 }, { -26, -27 }
        };
        for (size_t i = 0; i < COUNT_OF(corners); i++)
            cairo_line_to(cr, corners[i].x, corners[i].y);
    } else if (state == 2) {
        cairo_rectangle(cr, -26, -28.5, 8, 3.5);
    } else {
        cairo_arc(cr, -22, -27 - state, 4.4 + state * 0.6, 0, state ? M_PI : 2 * M_PI);
    }
    cairo_close_path(cr);
    paint_shape(cr, *range ? team_rgb(stage->images->content, range) : usual[state], 1.1);
}

static void draw_marks(cairo_t *cr, const struct unit *unit)
{
    static const struct point crown[] = { { -15, -26 }, { -16, -34 }, { -12, -30 }, { -9, -36 },
                                          { -6, -30 },  { -2, -34 },  { -3, -26 } };
    for (size_t i = 0; unit->can_recruit && i < COUNT_OF(crown); i++)
        cairo_line_to(cr, crown[i].x, crown[i].y);
    cairo_close_path(cr);
    paint_shape(cr, INK_GOLD, 1.1);
    if (unit->status & STATUS_POISONED) { /* a drop */
        cairo_move_to(cr, 24, -16);
        cairo_arc(cr, 24, -8, 3.8, -0.5, M_PI + 0.5);
        cairo_close_path(cr);
        paint_shape(cr, INK_POISON, 1.1);
    }
    static const struct point hourglass[] = { { 20, -1 }, { 28, -1 }, { 20, 8 }, { 28, 8 } };
    for (size_t i = 0; unit->status & STATUS_SLOWED && i < COUNT_OF(hourglass); i++)
        cairo_line_to(cr, hourglass[i].x, hourglass[i].y);
    cairo_close_path(cr);
    paint_shape(cr, INK_SLOW, 1.1);
}

void figure_draw_status(const struct stage *stage, const struct figure *figure)
{
    const struct unit *unit = figure->unit;
    const struct wml *config = stage->board->rules->game_config;
    struct layer body = body_of(figure);
    if (unit_is_petrified(unit) || unit->hitpoints <= 0 || body.alpha < 0.5)
        return;
    cairo_t *cr = stage->cr;
    struct point at = place_of(stage, figure, &(struct layer){ .offset = body.offset });
    list_each (overlay, wml_get(unit->details, "overlays"))
        draw_picture(
            stage,
            images_get(stage->images, arena_strndup(stage->frame, overlay.start, overlay.length)),
            at, &(struct layer){ .alpha = 1 });
    cairo_save(cr);
    cairo_translate(cr, at.x, at.y);
    cairo_scale(cr, camera_zoom(stage->camera), camera_zoom(stage->camera));
    draw_bar(cr, -27, unit->max_hitpoints, unit->hitpoints,
             wml_get_double(unit->details, "hp_bar_scaling",
                            wml_get_double(config, "hp_bar_scaling", 0.6)),
             health_rgb(unit->hitpoints, unit->max_hitpoints));
    if (unit->experience > 0)
        draw_bar(cr, -22, unit->max_experience, unit->experience,
                 wml_get_double(unit->details, "xp_bar_scaling",
                                wml_get_double(config, "xp_bar_scaling", 0.5)) /
                     int_max(1, unit->level),
                 INK_EXPERIENCE);
    if (stage->viewer && !board_enemies(stage->board, stage->viewer, unit->side) &&
        (unit->side != stage->viewer || unit->side == stage->board->current_side))
        draw_orb(stage, figure);
    draw_marks(cr, unit);
    cairo_restore(cr);
}
