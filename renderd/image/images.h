/* renderd/image/images.h: images by path, loaded once and ready to draw. */
#pragma once
#include "proto/base/table.h"
#include "proto/wml/content.h"
#include "renderd/widgets/paint.h"

struct image {
    cairo_surface_t *surface;
    int width, height; /* as drawn at normal zoom; the surface may be finer */
    bool is_smooth;    /* drawn from shapes, not pixel art */
};

struct images {
    const struct content *content;
    struct table loaded, existing;
    size_t bytes;
};

bool images_exist(struct images *images, const char *path);
/* NULL if there is no such file, and nothing is said: for art that content need not have. */
const struct image *images_find(struct images *images, const char *path);
/* One that cannot be loaded is a placeholder, and one warning. NULL only for an empty path. */
const struct image *images_get(struct images *images, const char *path);
/* Between frames: drops everything once too much has gathered. */
void images_trim(struct images *images);
void images_free(struct images *images);

/* With its top left corner at x,y. Takes NULL. */
void image_draw(cairo_t *cr, const struct image *image, double x, double y, double scale,
                double alpha);
void image_draw_centered(cairo_t *cr, const struct image *image, double x, double y, double scale,
                         double alpha);
/* In the middle of the box, made smaller or, up to `most`, larger to fill it. */
void image_draw_fitted(cairo_t *cr, const struct image *image, struct rect box, double most);
/* Large enough to leave nothing of the box bare. The caller clips. */
void image_draw_covering(cairo_t *cr, const struct image *image, struct rect box, double alpha);
