/* renderd/image/pixels.h: images as image path functions see them: ARGB, not premultiplied. */
#pragma once
#include "proto/wml/content.h"

enum { MAX_IMAGE_SIDE = 8192 };

struct pixels {
    int width, height;
    uint32_t *data; /* NULL for no image */
};

struct rgba {
    int r, g, b, a;
};

static inline struct rgba rgba_of(uint32_t pixel)
{
    return (struct rgba){ (int)(pixel >> 16 & 255), (int)(pixel >> 8 & 255), (int)(pixel & 255),
                          (int)(pixel >> 24) };
}

static inline uint32_t pixel_of(struct rgba color)
{
    return (uint32_t)int_clamp(color.a, 0, 255) << 24 | (uint32_t)int_clamp(color.r, 0, 255) << 16 |
           (uint32_t)int_clamp(color.g, 0, 255) << 8 | (uint32_t)int_clamp(color.b, 0, 255);
}

static inline bool pixels_are_inline(const char *path)
{
    return string_starts_with(path, "data:image/") && strchr(path, ',');
}

struct pixels pixels_new(int width, int height);
/* A file and the functions after it, as in "units/x.png~FL()". An SVG with no functions but ~RC is
 * drawn `*density` times as fine; otherwise `*density` becomes 1. */
struct pixels pixels_load(const struct content *content, const char *path, int *density,
                          struct error *err);
/* Small files that functions were applied to are kept decoded, until this is called. */
void pixels_forget_files(void);

/* The making of one path's image. A server can send any path, so the work on it is limited. */
struct darkroom {
    const struct content *content;
    int64_t work_left; /* in plain steps on one pixel */
    int depth;
    struct error *err;
};
bool darkroom_spend(struct darkroom *room, int64_t work);
struct pixels darkroom_load(struct darkroom *room, const char *path, int *density);
/* One function, such as "CROP" with "1,2,3,4". */
bool darkroom_apply(struct darkroom *room, struct pixels *image, const char *name,
                    const char *arguments);

/* palette.c */
enum { MAX_PALETTE = 256 };
struct recoloring {
    int count;
    uint32_t from[MAX_PALETTE], to[MAX_PALETTE];
};
/* From "magenta>red": a palette, and a colour range by its id or a side's number. */
bool recoloring_parse(const struct content *content, const char *arguments, struct recoloring *out);
/* The same with a second palette in place of the range. */
bool recoloring_parse_swap(const struct content *content, const char *arguments,
                           struct recoloring *out);
uint32_t team_rgb(const struct content *content, const char *range);
