#include "renderd/board/minimap.h"

#include "proto/rules/vision.h"
#include "renderd/board/colors.h"
#include "renderd/image/pixels.h"

#include <math.h>

struct layout {
    double x, y, size; /* of hex 0,0's corner, and of a hex */
};

static struct layout layout_of(const struct map *map, struct rect box)
{
    double width = map->width * 0.75 + 0.25, height = map->height + 0.5,
           size = fmin(box.w / width, box.h / height);
    return (struct layout){ box.x + (box.w - width * size) / 2 - 0.75 * size,
                            box.y + (box.h - height * size) / 2 - size, size };
}

static void fill_hex(cairo_t *cr, struct layout layout, struct hex hex, uint32_t color,
                     double scale)
{
    cairo_rectangle(cr, layout.x + (hex.x * 0.75 + 0.5 - 0.375 * scale) * layout.size,
                    layout.y + (hex.y + (hex.x & 1 ? 0.5 : 1) - 0.5 * scale) * layout.size,
                    0.75 * layout.size * scale, layout.size * scale);
    paint_color(cr, color, 1);
    cairo_fill(cr);
}

/* Lays the average colour of the terrain's symbol over `beneath`. */
static uint32_t terrain_rgb(struct images *images, const struct terrain *terrain)
{
    enum { STRIDE = 37 };
    struct rgba beneath = rgba_of(terrain->base ? terrain_rgb(images, terrain->base) : INK_NIGHT),
                sum = { 0 };
    char *path =
        xprintf("terrain/%s%s", wml_get(terrain->cfg, "symbol_image"),
                string_ends_with(wml_get(terrain->cfg, "symbol_image"), ".svg") ? "" : ".png");
    const struct image *symbol = images_find(images, path);
    free(path);
    int pixels = symbol ? cairo_image_surface_get_width(symbol->surface) *
                              cairo_image_surface_get_height(symbol->surface)
                        : 0;
    for (int i = 0; i < pixels; i += STRIDE) {
        struct rgba c =
            rgba_of(((const uint32_t *)cairo_image_surface_get_data(symbol->surface))[i]);
        sum = (struct rgba){ sum.r + c.r, sum.g + c.g, sum.b + c.b, sum.a + c.a };
    }
    /* A hex covers seven tenths of its square. */
    int rest = terrain->base ? int_max(1, pixels / STRIDE * 180 - sum.a) : 1;
    return pixel_of(
        (struct rgba){ (int)((sum.r * 255.0 + (double)beneath.r * rest) / (sum.a + rest)),
                       (int)((sum.g * 255.0 + (double)beneath.g * rest) / (sum.a + rest)),
                       (int)((sum.b * 255.0 + (double)beneath.b * rest) / (sum.a + rest)) });
}

/* Three pixels to a column and four to a row, so that hexes keep their places. */
static cairo_surface_t *draw_ground(const struct stage *stage)
{
    const struct board *board = stage->board;
    cairo_surface_t *ground = cairo_image_surface_create(
        CAIRO_FORMAT_ARGB32, board->map.width * 3 + 1, board->map.height * 4 + 2);
    cairo_t *cr = cairo_create(ground);
    struct VEC(uint32_t) colors = { 0 };
    map_each_hex (hex, &board->map) {
        const struct terrain *terrain = map_terrain(&board->map, hex);
        while (!colors.items || colors.count <= (size_t)terrain->index)
            vec_push(&colors, 0);
        uint32_t *color = &colors.items[terrain->index];
        *color = *color ? *color : terrain_rgb(stage->images, terrain);
        if (!vision_shrouded(board, stage->viewer, hex))
            paint_fill(cr, (struct rect){ hex.x * 3 - 3, hex.y * 4 - (hex.x & 1 ? 4 : 2), 4, 4 },
                       vision_fogged(board, stage->viewer, hex) ? *color >> 1 & 0x7f7f7f : *color,
                       1);
    }
    vec_free(&colors);
    cairo_destroy(cr);
    return ground;
}

void minimap_free(struct minimap *minimap)
{
    cairo_surface_destroy(minimap->ground);
    *minimap = (struct minimap){ 0 };
}

void minimap_draw(struct minimap *minimap, const struct stage *stage, struct rect box)
{
    const struct board *board = stage->board;
    cairo_t *cr = stage->cr;
    struct layout layout = layout_of(&board->map, box);
    uint64_t state = hash_bytes(
        (unsigned[]){ board->revision.map, board->revision.sight, (unsigned)stage->viewer },
        3 * sizeof(unsigned), 0);
    if (!minimap->ground || minimap->drawn_for != state) {
        minimap_free(minimap);
        *minimap = (struct minimap){ draw_ground(stage), state };
    }
    paint_clip(cr, box);
    image_draw(cr,
               &(struct image){ minimap->ground, board->map.width * 3 + 1,
                                board->map.height * 4 + 2, true },
               layout.x + 0.75 * layout.size, layout.y + layout.size, layout.size / 4, 1);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    vec_each (village, &board->villages) {
        int owner = board_village_owner(board, *village);
        if (!vision_shrouded(board, stage->viewer, *village))
            fill_hex(cr, layout, *village, owner ? side_rgb(stage->images, board, owner) : INK_TEXT,
                     0.6);
    }
    for (int side = 1;
         !stage->camera && !stage->viewer && hex_is_somewhere(map_start(&board->map, side));
         side++) {
        fill_hex(cr, layout, map_start(&board->map, side), INK_NIGHT, 2.2);
        fill_hex(cr, layout, map_start(&board->map, side), side_rgb(stage->images, board, side),
                 1.7);
    }
    board_each_unit (unit, board) {
        fill_hex(cr, layout, unit->hex, INK_NIGHT, 1.3);
        fill_hex(cr, layout, unit->hex, side_rgb(stage->images, board, unit->side), 0.95);
    }
    if (stage->camera) {
        const struct camera *camera = stage->camera;
        double scale = layout.size / camera->size;
        cairo_rectangle(cr, layout.x + camera->scroll.x * scale,
                        layout.y + camera->scroll.y * scale, camera->view.w * scale,
                        camera->view.h * scale);
        paint_color(cr, INK_TEXT, 0.9);
        cairo_set_line_width(cr, 1);
        cairo_stroke(cr);
    }
    cairo_restore(cr);
}

struct hex minimap_hex_at(const struct map *map, struct rect box, struct point point)
{
    struct layout layout = layout_of(map, box);
    return (struct hex){ (int)((point.x - layout.x) / layout.size / 0.75),
                         (int)((point.y - layout.y) / layout.size) };
}
