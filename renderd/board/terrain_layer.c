#include "renderd/board/terrain_layer.h"

#include "renderd/image/pixels.h"

enum { SQUARE = 256, MAX_SQUARES = 600 };

static void drop_squares(struct terrain_layer_cache *cache)
{
    vec_each (entry, &cache->squares)
        cairo_surface_destroy(entry->value);
    table_free(&cache->squares);
}

void terrain_cache_free(struct terrain_layer_cache *cache)
{
    drop_squares(cache);
    cairo_surface_destroy(cache->hex_mask);
    terrain_plan_free(cache->plan);
    *cache = (struct terrain_layer_cache){ 0 };
}

/* Made by the rule that picks hexes, so every pixel belongs to exactly one. */
static cairo_surface_t *make_hex_mask(int size)
{
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, size, size);
    struct hex hex = { 1, 0 };
    struct point corner = hex_corner(hex, size);
    for (int y = 0; y < size; y++)
        for (int x = 0; x < size; x++)
            cairo_image_surface_get_data(mask)[y * cairo_image_surface_get_stride(mask) + x] =
                hex_equal(hex_under((struct point){ corner.x + x, corner.y + y }, size), hex) ? 255
                                                                                              : 0;
    cairo_surface_mark_dirty(mask);
    return mask;
}

static void draw_piece(cairo_t *cr, struct images *images, const struct terrain_piece *piece,
                       double zoom)
{
    const struct image *image = images_get(images, piece->image);
    if (!image)
        return;
    struct point at = { (NORMAL_HEX_SIZE - image->width) / 2,
                        (NORMAL_HEX_SIZE - image->height) / 2 };
    if (piece->spans_hexes)
        at = (struct point){
            (piece->center.x < 0 ? 0 : piece->center.x - image->width / 2) - piece->offset.x,
            (piece->center.x < 0 ? 0 : piece->center.y - image->height / 2) - piece->offset.y
        };
    image_draw(cr, image, at.x * zoom, at.y * zoom, zoom, 1);
}

static void draw_hex(const struct terrain_layer_cache *cache, cairo_t *cr, struct images *images,
                     struct hex hex, bool in_front)
{
    const struct terrain_pieces *pieces = terrain_plan_at(cache->plan, hex);
    if (!pieces || !pieces->count ||
        (in_front && !terrain_piece_is_in_front(&pieces->items[pieces->count - 1])))
        return;
    struct point corner = hex_corner(hex, cache->size);
    cairo_save(cr);
    cairo_translate(cr, corner.x, corner.y);
    cairo_rectangle(cr, 0, 0, cache->size, cache->size);
    cairo_clip(cr);
    cairo_push_group(cr);
    vec_each (piece, pieces)
        if (terrain_piece_is_in_front(piece) == in_front)
            draw_piece(cr, images, piece, (double)cache->size / NORMAL_HEX_SIZE);
    cairo_pop_group_to_source(cr);
    cairo_mask_surface(cr, cache->hex_mask, 0, 0);
    cairo_restore(cr);
}

static void tint(cairo_surface_t *square, const struct wml *time)
{
    int red = wml_get_int(time, "red", 0) % 256, green = wml_get_int(time, "green", 0) % 256,
        blue = wml_get_int(time, "blue", 0) % 256;
    cairo_surface_flush(square);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(square);
    for (int i = 0; (red || green || blue) && i < SQUARE * SQUARE; i++) {
        struct rgba c = rgba_of(pixels[i]);
        pixels[i] = pixel_of((struct rgba){ int_min(c.a, c.r + red * c.a / 255),
                                            int_min(c.a, c.g + green * c.a / 255),
                                            int_min(c.a, c.b + blue * c.a / 255), c.a });
    }
    cairo_surface_mark_dirty(square);
}

static cairo_surface_t *square_at(struct terrain_layer_cache *cache, struct images *images,
                                  struct point corner, bool in_front)
{
    const int key[] = { corner.x, corner.y, in_front };
    struct table_entry *entry = table_ensure(&cache->squares, key, sizeof key);
    if (entry->value)
        return entry->value;
    cairo_surface_t *square = entry->value =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, SQUARE, SQUARE);
    cairo_t *cr = cairo_create(square);
    cairo_translate(cr, -corner.x, -corner.y);
    struct hex first = hex_under(corner, cache->size),
               last =
                   hex_under((struct point){ corner.x + SQUARE, corner.y + SQUARE }, cache->size);
    for (struct hex hex = { first.x - 1, 0 }; hex.x <= last.x + 1; hex.x++)
        for (hex.y = first.y - 1; hex.y <= last.y + 1; hex.y++)
            draw_hex(cache, cr, images, hex, in_front);
    cairo_destroy(cr);
    tint(square, cache->time);
    return square;
}

static void refresh(struct terrain_layer_cache *cache, struct images *images,
                    const struct board *board, int size)
{
    struct time_of_day time = time_at(board, HEX_NOWHERE, 0);
    if (!cache->plan || cache->map_revision != board->revision.map || cache->time != time.cfg) {
        terrain_cache_free(cache);
        *cache =
            (struct terrain_layer_cache){ terrain_plan_new(images->content, board, time.id),
                                          .time = time.cfg, .map_revision = board->revision.map };
    }
    if (cache->size != size || cache->squares.count > MAX_SQUARES) {
        drop_squares(cache);
        cairo_surface_destroy(cache->hex_mask);
        cache->hex_mask = make_hex_mask(cache->size = size);
    }
}

void terrain_draw(struct terrain_layer_cache *cache, cairo_t *cr, struct images *images,
                  const struct board *board, const struct camera *camera, bool in_front)
{
    refresh(cache, images, board, camera->size);
    struct point scroll = camera->scroll;
    for (int y = int_max(0, scroll.y) / SQUARE * SQUARE; y < scroll.y + camera->view.h;
         y += SQUARE) {
        for (int x = int_max(0, scroll.x) / SQUARE * SQUARE; x < scroll.x + camera->view.w;
             x += SQUARE) {
            cairo_set_source_surface(cr, square_at(cache, images, (struct point){ x, y }, in_front),
                                     camera->view.x + x - scroll.x, camera->view.y + y - scroll.y);
            cairo_paint(cr);
        }
    }
}
