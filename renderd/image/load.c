/* Reads an image file and runs its path's functions. */
#include "proto/base/files.h"
#include "proto/base/table.h"
#include "renderd/image/pixels.h"

#include <SDL_image.h>
#include <glib.h>

enum { MAX_FILE_BYTES = 64 << 20, MOST_KEPT_BYTES = 6 << 20 };
enum { MOST_WORK = 200000000, WORK_OF_A_FILE = 100000, MOST_DEPTH = 50 };

/* Terrain rules cut and mask the same few files in hundreds of ways. */
static struct table kept_files;
static size_t kept_bytes;

struct pixels pixels_new(int width, int height)
{
    width = int_clamp(width, 1, MAX_IMAGE_SIDE);
    height = int_clamp(height, 1, MAX_IMAGE_SIDE);
    return (struct pixels){ width, height,
                            xcalloc((size_t)width * (size_t)height, sizeof(uint32_t)) };
}

static struct pixels from_surface(SDL_Surface *loaded, const char *path, struct error *err)
{
    SDL_Surface *surface =
        loaded ? SDL_ConvertSurfaceFormat(loaded, SDL_PIXELFORMAT_ARGB8888, 0) : NULL;
    struct pixels image = surface ? pixels_new(surface->w, surface->h) : (struct pixels){ 0 };
    for (int y = 0; y < image.height; y++)
        memcpy(image.data + y * image.width, (char *)surface->pixels + y * surface->pitch,
               (size_t)image.width * sizeof *image.data);
    if (!surface)
        error_format(err, "%s: %s", path, IMG_GetError());
    SDL_FreeSurface(surface);
    SDL_FreeSurface(loaded);
    return image;
}

void pixels_forget_files(void)
{
    vec_each (entry, &kept_files) {
        free(((struct pixels *)entry->value)->data);
        free(entry->value);
    }
    table_free(&kept_files);
    kept_bytes = 0;
}

static size_t bytes_of(const struct pixels *image)
{
    return (size_t)image->width * (size_t)image->height * sizeof *image->data;
}

static struct pixels copy_of(const struct pixels *image)
{
    return (struct pixels){ image->width, image->height, xmemdup(image->data, bytes_of(image)) };
}

static struct pixels load_bitmap(const char *file, bool keeps, struct error *err)
{
    const struct pixels *kept = table_get(&kept_files, file);
    struct pixels image = kept ? copy_of(kept) : from_surface(IMG_Load(file), file, err);
    if (kept || !keeps || !image.data || bytes_of(&image) > MOST_KEPT_BYTES / 16)
        return image;
    if (kept_bytes > MOST_KEPT_BYTES)
        pixels_forget_files();
    struct pixels copy = copy_of(&image);
    table_put(&kept_files, file, xmemdup(&copy, sizeof copy));
    kept_bytes += bytes_of(&copy);
    return image;
}

/* "data:image/png;base64,...", as add-ons' icons often are. */
static struct pixels load_inline(struct arena *arena, const char *path, struct error *err)
{
    char *bytes = arena_strndup(arena, strchr(path, ',') + 1, strcspn(strchr(path, ',') + 1, "~"));
    gsize length = 0;
    if (strlen(bytes) > 1)
        g_base64_decode_inplace(bytes, &length);
    return from_surface(IMG_Load_RW(SDL_RWFromConstMem(bytes, (int)length), true),
                        "an inline image", err);
}

/* Smooth edges blend a palette's colours away, so an SVG is recoloured before it is drawn. */
static void recolor_source(char *source, const struct recoloring *recoloring)
{
    for (char *hash = source, *end; (hash = strchr(hash, '#')); hash++) {
        uint32_t color = (uint32_t)strtoul(hash + 1, &end, 16);
        for (int i = 0; end == hash + 7 && i < recoloring->count; i++) {
            char digits[8];
            snprintf(digits, sizeof digits, "%06x", recoloring->to[i] & 0xffffff);
            if (recoloring->from[i] == color)
                memcpy(hash + 1, digits, 6);
        }
    }
}

static struct pixels load_svg(const char *path, const struct recoloring *recoloring, int density,
                              struct error *err)
{
    struct text source = { 0 };
    struct pixels image = { 0 };
    if (file_read(path, MAX_FILE_BYTES, &source, err) && source.length) {
        recolor_source(source.data, recoloring);
        SDL_RWops *stream = SDL_RWFromConstMem(source.data, (int)source.length);
        SDL_Surface *surface = IMG_LoadSVG_RW(stream);
        if (surface && density > 1 && SDL_RWseek(stream, 0, RW_SEEK_SET) == 0) {
            SDL_Surface *coarse = surface;
            surface = IMG_LoadSizedSVG_RW(stream, coarse->w * density, coarse->h * density);
            SDL_FreeSurface(coarse);
        }
        image = from_surface(surface, path, err);
        SDL_RWclose(stream);
    }
    text_free(&source);
    return image;
}

static const char *arguments_of(struct arena *arena, const char *call)
{
    const char *open = strchr(call, '('), *close = strrchr(call, ')');
    return open && close > open ? arena_strndup(arena, open + 1, (size_t)(close - open - 1)) : "";
}

bool darkroom_spend(struct darkroom *room, int64_t work)
{
    return (room->work_left -= work) >= 0 ||
           error_set(room->err, "an image path asks for too much work: its images are too large, "
                                "or its functions too many");
}

struct pixels pixels_load(const struct content *content, const char *path, int *density,
                          struct error *err)
{
    return darkroom_load(&(struct darkroom){ content, MOST_WORK, 0, err }, path, density);
}

struct pixels darkroom_load(struct darkroom *room, const char *path, int *density)
{
    const struct content *content = room->content;
    struct error *err = room->err;
    if (!darkroom_spend(room, room->depth < MOST_DEPTH ? WORK_OF_A_FILE : MOST_WORK))
        return (struct pixels){ 0 };
    room->depth++;
    struct arena *arena = arena_new();
    struct string_list parts = string_split(arena, path, '~', SPLIT_OUTSIDE_PARENTHESES);
    char *file = parts.count ? content_find_asset(content, "images", parts.items[0]) : NULL;
    struct pixels image = { 0 };
    size_t next = 1;
    error_format(err, "there is no image '%s'", parts.count ? parts.items[0] : path);
    if (parts.count && pixels_are_inline(parts.items[0])) {
        *density = 1;
        image = load_inline(arena, parts.items[0], err);
    } else if (file && string_ends_with(file, ".svg")) {
        struct recoloring recoloring = { 0 };
        next += parts.count > 1 && string_starts_with(parts.items[1], "RC(") &&
                recoloring_parse(content, arguments_of(arena, parts.items[1]), &recoloring);
        *density = next < parts.count ? 1 : *density;
        image = load_svg(file, &recoloring, *density, err);
    } else if (file) {
        *density = 1;
        image = load_bitmap(file, parts.count > 1 || strstr(file, "mask"), err);
    }
    for (; image.data && next < parts.count; next++) {
        const char *call = parts.items[next];
        if (!darkroom_apply(room, &image, arena_strndup(arena, call, strcspn(call, "(")),
                            arguments_of(arena, call))) {
            free(image.data);
            image = (struct pixels){ 0 };
        }
    }
    room->depth--;
    free(file);
    arena_free(arena);
    return image;
}
