/* hexmarch screenshot and hexmarch image. */
#include "proto/base/files.h"
#include "renderd/app.h"
#include "renderd/board/terrain_layer.h"
#include "renderd/image/pixels.h"

#include <SDL_image.h>

enum { MAX_MAP_BYTES = 32 << 20 };

static bool write_map(struct app *app, const struct board *board, const char *out_path,
                      struct error *err)
{
    enum { SIZE = NORMAL_HEX_SIZE };
    struct camera camera = { { 0, 0, (board->map.width + 1) * SIZE * 3 / 4 + SIZE / 4,
                               (board->map.height + 1) * SIZE + SIZE / 2 },
                             { SIZE * 3 / 8, SIZE / 2 },
                             SIZE };
    struct terrain_layer_cache cache = { 0 };
    cairo_surface_t *picture =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, camera.view.w, camera.view.h);
    cairo_t *cr = cairo_create(picture);
    for (enum terrain_level level = BEHIND_UNITS; level <= BEFORE_UNITS && !cairo_status(cr);
         level++)
        terrain_draw(&cache, &(struct stage){ cr, &app->images, board, &camera }, level);
    cairo_status_t status = cairo_surface_write_to_png(picture, out_path);
    cairo_destroy(cr);
    cairo_surface_destroy(picture);
    terrain_cache_free(&cache);
    return !status ||
           error_set(err, "cannot write %s: %s", out_path, cairo_status_to_string(status));
}

bool picture_of_map(struct app *app, const char *map_path, const char *out_path, struct error *err)
{
    struct ruleset *rules = ruleset_new(content_root(app->content));
    struct board *board = board_new(rules);
    struct text text = { 0 };
    struct map map = { 0 };
    bool read =
        file_read_text(map_path, MAX_MAP_BYTES, &text, err) &&
        (map_parse(&map, rules, text_string(&text), err) || error_wrap(err, "%s", map_path));
    if (read)
        board_set_map(board, &map);
    bool written = read && write_map(app, board, out_path, err);
    text_free(&text);
    board_free(board);
    ruleset_free(rules);
    return written;
}

bool picture_of_image(struct app *app, const char *image_path, const char *out_path,
                      struct error *err)
{
    struct pixels image = pixels_load(app->content, image_path, &(int){ 1 }, err);
    if (!image.data)
        return false;
    SDL_Surface *surface = SDL_CreateRGBSurfaceWithFormatFrom(
        image.data, image.width, image.height, 32, image.width * 4, SDL_PIXELFORMAT_ARGB8888);
    bool written = (surface && IMG_SavePNG(surface, out_path) == 0) ||
                   error_set(err, "cannot write %s: %s", out_path, IMG_GetError());
    SDL_FreeSurface(surface);
    free(image.data);
    return written;
}
