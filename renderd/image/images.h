/* renderd/image/images.h: images by path, loaded once and ready to draw. */
#pragma once
#include "proto/base/table.h"
#include "proto/wml/content.h"

#include <cairo.h>

struct image {
    cairo_surface_t *surface;
    int width, height; /* as drawn at normal zoom; the surface may be finer */
    bool is_smooth;    /* drawn from shapes, not pixel art */
};

struct images {
    const struct content *content;
    struct table loaded;
};

/* NULL if it cannot be loaded, which is logged once. */
const struct image *images_get(struct images *images, const char *path);
void images_free(struct images *images);

/* With its top left corner at x,y. Takes NULL. */
void image_draw(cairo_t *cr, const struct image *image, double x, double y, double scale,
                double alpha);
void image_draw_centered(cairo_t *cr, const struct image *image, double x, double y, double scale,
                         double alpha);
/* The first of the frames in "a[1~3].png:100,b.png:50", without its time. */
void image_first_frame(const char *animation, struct text *out);
