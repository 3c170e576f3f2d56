#include "renderd/board/terrain_layer.h"

#include "proto/base/clock.h"
#include "proto/rules/vision.h"
#include "renderd/image/pixels.h"

#include <math.h>

enum {
    SQUARE = 256,
    SPARE_SQUARES = 40,
    INK_FOG = 0x384a62,
    ANIMATION_MICROSECONDS = 3000,
    SETTLING_MILLISECONDS = 100
};

struct square {
    cairo_surface_t *surface; /* NULL while nothing is on it */
    struct point corner;
    struct VEC(struct moving_hex {
        struct hex hex;
        int64_t due;
    }) moving;
};

static void drop_squares(struct table *squares)
{
    vec_each (entry, squares) {
        struct square *square = entry->value;
        cairo_surface_destroy(square->surface);
        vec_free(&square->moving);
        free(square);
    }
    table_free(squares);
}

static void drop_pictures(struct terrain_layer_cache *cache)
{
    for (enum terrain_level level = 0; level < LEVEL_COUNT; level++)
        drop_squares(&cache->squares[level]);
    cairo_surface_destroy(cache->hex_mask);
    cairo_surface_destroy(cache->soft_mask);
    cairo_surface_destroy(cache->scratch);
}

void terrain_cache_free(struct terrain_layer_cache *cache)
{
    drop_pictures(cache);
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

/* Twice as wide as a hex: solid over the hex itself, and fading out over its neighbours' edges. */
static cairo_surface_t *make_soft_mask(int size)
{
    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, 2 * size, 2 * size);
    for (int y = 0; y < 2 * size; y++) {
        for (int x = 0; x < 2 * size; x++) {
            double cover = fmax(0, fmin(1, (0.8 - hypot(x - size, y - size) / size) / 0.3));
            cairo_image_surface_get_data(mask)[y * cairo_image_surface_get_stride(mask) + x] =
                (unsigned char)(255 * cover * cover * (3 - 2 * cover));
        }
    }
    cairo_surface_mark_dirty(mask);
    return mask;
}

static void draw_piece(cairo_t *cr, const struct image *image, const struct terrain_piece *piece,
                       double zoom)
{
    struct point at = { (NORMAL_HEX_SIZE - image->width) / 2,
                        (NORMAL_HEX_SIZE - image->height) / 2 };
    if (piece->spans_hexes)
        at = (struct point){
            (piece->center.x < 0 ? 0 : piece->center.x - image->width / 2) - piece->offset.x,
            (piece->center.x < 0 ? 0 : piece->center.y - image->height / 2) - piece->offset.y
        };
    image_draw(cr, image, at.x * zoom, at.y * zoom, zoom, 1);
}

static void shine(cairo_surface_t *surface, struct light light)
{
    if (!light.red && !light.green && !light.blue)
        return;
    cairo_surface_flush(surface);
    uint32_t *pixels = (uint32_t *)cairo_image_surface_get_data(surface);
    uint32_t opaque[3][256];
    for (int level = 0; level < 256; level++) {
        opaque[0][level] = (uint32_t)int_clamp(level + light.blue, 0, 255) | 0xff000000;
        opaque[1][level] = (uint32_t)int_clamp(level + light.green, 0, 255) << 8;
        opaque[2][level] = (uint32_t)int_clamp(level + light.red, 0, 255) << 16;
    }
    for (int i = cairo_image_surface_get_width(surface) * cairo_image_surface_get_height(surface);
         i-- > 0;) {
        if (pixels[i] >> 24 == 255)
            pixels[i] = opaque[0][pixels[i] & 255] | opaque[1][pixels[i] >> 8 & 255] |
                        opaque[2][pixels[i] >> 16 & 255];
        if (!pixels[i] || pixels[i] >> 24 == 255)
            continue;
        struct rgba c = rgba_of(pixels[i]);
        pixels[i] = pixel_of((struct rgba){ int_min(c.a, c.r + light.red * c.a / 255),
                                            int_min(c.a, c.g + light.green * c.a / 255),
                                            int_min(c.a, c.b + light.blue * c.a / 255), c.a });
    }
    cairo_surface_mark_dirty(surface);
}

/* Puts the hex together on the scratch surface. Returns for how long that holds, or 0 if it is
 * bare. */
static int compose_hex(const struct terrain_layer_cache *cache, const struct stage *stage,
                       struct hex hex, enum terrain_level level)
{
    const struct terrain_pieces *pieces = terrain_plan_at(cache->plan, hex);
    if (!pieces || !pieces->count ||
        (level == BEFORE_UNITS && !terrain_piece_is_in_front(&pieces->items[pieces->count - 1])))
        return 0;
    struct time_of_day time = time_at(stage->board, hex, 0);
    struct light light = { wml_get_int(time.cfg, "red", 0) % 256 + cache->adjustment.red,
                           wml_get_int(time.cfg, "green", 0) % 256 + cache->adjustment.green,
                           wml_get_int(time.cfg, "blue", 0) % 256 + cache->adjustment.blue };
    int lasts = INT32_MAX;
    cairo_t *cr = cairo_create(cache->scratch);
    cairo_set_operator(cr, CAIRO_OPERATOR_CLEAR);
    cairo_paint(cr);
    cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    vec_each (piece, pieces) {
        const char *frame = terrain_piece_is_in_front(piece) == (level == BEFORE_UNITS)
                                ? terrain_piece_frame(piece, time.id, stage->now, &lasts)
                                : NULL;
        if (frame &&
            strstr(frame, "NO_TOD_SHIFT")) { /* it glows, so the hour's light ends beneath it */
            shine(cache->scratch, light);
            light = (struct light){ 0 };
        }
        if (frame)
            draw_piece(cr, images_get(stage->images, frame), piece,
                       (double)cache->size / NORMAL_HEX_SIZE);
    }
    cairo_destroy(cr);
    shine(cache->scratch, light);
    return lasts;
}

/* What shows around the map, and through the hexes that are no part of it. */
static void set_backdrop(cairo_t *cr, const struct stage *stage)
{
    const struct image *image = images_find(stage->images, "terrain/off-map/background.png");
    if (!image) {
        paint_color(cr, 0, 1);
        return;
    }
    cairo_set_source_surface(cr, image->surface, stage->camera->size * 3 >> 3,
                             stage->camera->size >> 1);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_REPEAT);
}

static cairo_t *begin_drawing(struct square *square, enum terrain_level level)
{
    if (!square->surface)
        square->surface = cairo_image_surface_create(
            level == BEHIND_UNITS ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, SQUARE, SQUARE);
    cairo_t *cr = cairo_create(square->surface);
    cairo_translate(cr, -square->corner.x, -square->corner.y);
    return cr;
}

/* Returns as compose_hex does. */
static int draw_hex(const struct terrain_layer_cache *cache, const struct stage *stage,
                    struct square *square, struct hex hex, enum terrain_level level)
{
    int lasts = compose_hex(cache, stage, hex, level);
    if (!lasts)
        return 0;
    struct point corner = hex_corner(hex, cache->size);
    cairo_t *cr = begin_drawing(square, level);
    if (square->moving.count) {
        if (level == BEHIND_UNITS)
            set_backdrop(cr, stage);
        else
            cairo_set_operator(cr, CAIRO_OPERATOR_DEST_OUT);
        cairo_mask_surface(cr, cache->hex_mask, corner.x, corner.y);
        cairo_set_operator(cr, CAIRO_OPERATOR_OVER);
    }
    cairo_set_source_surface(cr, cache->scratch, corner.x, corner.y);
    cairo_mask_surface(cr, cache->hex_mask, corner.x, corner.y);
    cairo_destroy(cr);
    return lasts;
}

#define each_hex_near(hex_, square, size)                                            \
    for (struct hex first_ = hex_under((square)->corner, size),                      \
                    last_ = hex_under((struct point){ (square)->corner.x + SQUARE,   \
                                                      (square)->corner.y + SQUARE }, \
                                      size),                                         \
                    (hex_) = { first_.x - 2, first_.y - 2 };                         \
         (hex_).x <= last_.x + 2;                                                    \
         (hex_).y < last_.y + 2 ? (hex_).y++ : ((hex_).y = first_.y - 2, (hex_).x++))

static void draw_veil(const struct terrain_layer_cache *cache, const struct stage *stage,
                      struct square *square)
{
    const struct map *map = &stage->board->map;
    for (int is_shroud = 0; is_shroud < 2; is_shroud++) {
        cairo_t *cr = NULL;
        each_hex_near (hex, square, cache->size) {
            struct hex near = { int_clamp(hex.x, 1, map->width), int_clamp(hex.y, 1, map->height) };
            if (!map_contains_with_border(map, hex) ||
                !(is_shroud ? vision_shrouded : vision_fogged)(stage->board, stage->viewer, near))
                continue;
            if (!cr) {
                cairo_push_group(cr = begin_drawing(square, VEIL));
                paint_color(cr, is_shroud ? 0 : INK_FOG, 1);
            }
            struct point corner = hex_corner(hex, cache->size);
            cairo_mask_surface(cr, cache->soft_mask, corner.x - (cache->size >> 1),
                               corner.y - (cache->size >> 1));
        }
        if (!cr)
            continue;
        cairo_pop_group_to_source(cr);
        cairo_paint_with_alpha(cr, is_shroud ? 1 : 0.5);
        cairo_destroy(cr);
    }
}

static struct square *square_at(struct terrain_layer_cache *cache, const struct stage *stage,
                                struct point corner, enum terrain_level level)
{
    struct table_entry *entry = table_ensure(&cache->squares[level], &corner, sizeof corner);
    if (entry->value)
        return entry->value;
    struct square *square = entry->value =
        xmemdup(&(struct square){ .corner = corner }, sizeof *square);
    if (level == VEIL) {
        draw_veil(cache, stage, square);
        return square;
    }
    if (level == BEHIND_UNITS) {
        cairo_t *cr = begin_drawing(square, level);
        set_backdrop(cr, stage);
        cairo_paint(cr);
        cairo_destroy(cr);
    }
    each_hex_near (hex, square, cache->size) {
        struct point at = hex_corner(hex, cache->size);
        bool touches = at.x + cache->size > corner.x && at.x < corner.x + SQUARE &&
                       at.y + cache->size > corner.y && at.y < corner.y + SQUARE;
        int lasts = touches ? draw_hex(cache, stage, square, hex, level) : 0;
        if (lasts && lasts < INT32_MAX)
            vec_push(&square->moving, (struct moving_hex){ hex, stage->now + lasts });
    }
    return square;
}

/* A frame spends only so long on this; what is left over waits for the next. */
static void animate(const struct terrain_layer_cache *cache, const struct stage *stage,
                    struct square *square, enum terrain_level level, int64_t *microseconds)
{
    int64_t began = clock_microseconds();
    vec_each (moving, &square->moving) {
        if (moving->due <= stage->now && clock_microseconds() - began < *microseconds)
            moving->due = stage->now + draw_hex(cache, stage, square, moving->hex, level);
        stage_changes_in(stage, int_max(0, int_saturate(moving->due - stage->now)));
    }
    *microseconds -= clock_microseconds() - began;
}

static void refresh(struct terrain_layer_cache *cache, const struct stage *stage)
{
    const struct board *board = stage->board;
    int size = stage->camera->size;
    bool has_new_map = !cache->plan || cache->map_revision != board->revision.map;
    if (has_new_map) {
        terrain_plan_free(cache->plan);
        cache->plan = terrain_plan_new(stage->images, board);
    }
    if (has_new_map || cache->size != size ||
        cache->schedule_revision != board->revision.schedule ||
        memcmp(&cache->adjustment, &cache->drawn_adjustment, sizeof cache->adjustment) != 0) {
        drop_pictures(cache);
        cache->hex_mask = make_hex_mask(size);
        cache->soft_mask = make_soft_mask(size);
        cache->scratch = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, size, size);
    }
    if (cache->sight_revision != board->revision.sight || cache->viewer != stage->viewer)
        drop_squares(&cache->squares[VEIL]);
    cache->map_revision = board->revision.map;
    cache->schedule_revision = board->revision.schedule;
    cache->sight_revision = board->revision.sight;
    cache->drawn_adjustment = cache->adjustment;
    cache->size = size;
    cache->viewer = stage->viewer;
}

/* Keeps those that are in view or next to it. */
static void drop_far_squares(struct table *squares, const struct camera *camera)
{
    struct rect near = rect_inset(
        (struct rect){ camera->scroll.x, camera->scroll.y, camera->view.w, camera->view.h },
        -SQUARE);
    if (squares->count <=
        (size_t)(near.w / SQUARE + 1) * (size_t)(near.h / SQUARE + 1) + SPARE_SQUARES)
        return;
    struct table kept = { 0 }, far = { 0 };
    vec_each (entry, squares)
        table_ensure(rect_contains(near, ((struct square *)entry->value)->corner) ? &kept : &far,
                     entry->key, entry->length)
            ->value = entry->value;
    drop_squares(&far);
    table_free(squares);
    *squares = kept;
}

/* Makes one square beside the view, so that scrolling does not meet a whole row of them at once.
 * The side that the view has come nearest to goes first. */
static void look_ahead(struct terrain_layer_cache *cache, const struct stage *stage,
                       enum terrain_level level)
{
    const struct camera *camera = stage->camera;
    struct rect view = { camera->scroll.x, camera->scroll.y, camera->view.w, camera->view.h };
    struct point best;
    int least = SQUARE;
    for (struct point at = { (view.x - SQUARE) & -SQUARE }; at.x < view.x + view.w + SQUARE;
         at.x += SQUARE) {
        for (at.y = (view.y - SQUARE) & -SQUARE; at.y < view.y + view.h + SQUARE; at.y += SQUARE) {
            struct point gap = { int_max(at.x - view.x - view.w, view.x - at.x - SQUARE),
                                 int_max(at.y - view.y - view.h, view.y - at.y - SQUARE) };
            bool is_ahead = (gap.x >= 0 && (at.x - view.x) * cache->heading.x > 0) ||
                            (gap.y >= 0 && (at.y - view.y) * cache->heading.y > 0);
            int distance = int_max(gap.x, gap.y) / (is_ahead ? 4 : 1) + (is_ahead ? -SQUARE : 0);
            if (distance < least && !table_find(&cache->squares[level], &at, sizeof at)) {
                least = distance;
                best = at;
            }
        }
    }
    if (least == SQUARE)
        return;
    square_at(cache, stage, best, level);
    stage_changes_in(stage, 0);
}

void terrain_draw(struct terrain_layer_cache *cache, const struct stage *stage,
                  enum terrain_level level)
{
    const struct camera *camera = stage->camera;
    int64_t microseconds = ANIMATION_MICROSECONDS;
    refresh(cache, stage);
    drop_far_squares(&cache->squares[level], camera);
    struct point scroll = camera->scroll;
    size_t made = cache->squares[level].count;
    if (level == BEHIND_UNITS) {
        cache->heading = (struct point){ int_clamp(scroll.x - cache->scroll.x, -1, 1),
                                         int_clamp(scroll.y - cache->scroll.y, -1, 1) };
        int step = abs(scroll.x - cache->scroll.x) + abs(scroll.y - cache->scroll.y);
        cache->has_scrolled |= step && step < SQUARE / 2;
        cache->scroll = scroll;
    }
    /* Water can stand still while the whole map moves. */
    bool animates = stage->redraw_at && !cache->heading.x && !cache->heading.y;
    if (!animates)
        stage_changes_in(stage, SETTLING_MILLISECONDS);
    for (int y = scroll.y & -SQUARE; y < scroll.y + camera->view.h; y += SQUARE) {
        for (int x = scroll.x & -SQUARE; x < scroll.x + camera->view.w; x += SQUARE) {
            struct square *square = square_at(cache, stage, (struct point){ x, y }, level);
            if (animates)
                animate(cache, stage, square, level, &microseconds);
            if (!square->surface)
                continue;
            cairo_set_source_surface(stage->cr, square->surface, camera->view.x + x - scroll.x,
                                     camera->view.y + y - scroll.y);
            cairo_paint(stage->cr);
        }
    }
    if (cache->has_scrolled && stage->frame && made == cache->squares[level].count)
        look_ahead(cache, stage, level);
}
