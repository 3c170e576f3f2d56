#include "renderd/image/images.h"

#include "proto/base/log.h"
#include "renderd/image/pixels.h"

#include <math.h>

enum { SVG_DENSITY = 2 };

static struct pixels placeholder(void)
{
    enum { SIDE = 32, CHECK = 8 };
    struct pixels pixels = pixels_new(SIDE, SIDE);
    for (int i = 0; i < SIDE * SIDE; i++)
        pixels.data[i] = (i % SIDE / CHECK + i / SIDE / CHECK) % 2 ? 0xc0c050b0 : 0xc0202020;
    return pixels;
}

/* Returns whether the image is opaque. */
static bool premultiply(struct pixels *pixels)
{
    bool is_opaque = true;
    for (uint32_t *pixel = pixels->data, *end = pixel + pixels->width * pixels->height; pixel < end;
         pixel++) {
        if (*pixel >> 24 == 255)
            continue;
        struct rgba c = rgba_of(*pixel);
        *pixel =
            c.a ? pixel_of((struct rgba){ c.r * c.a / 255, c.g * c.a / 255, c.b * c.a / 255, c.a })
                : 0;
        is_opaque = false;
    }
    return is_opaque;
}

static struct image *load(const struct content *content, const char *path)
{
    struct error err;
    int density = SVG_DENSITY;
    struct pixels pixels = pixels_load(content, path, &density, &err);
    if (!pixels.data) {
        log_warning("%s", err.text);
        pixels = placeholder();
        density = 1;
    }
    static const cairo_user_data_key_t owner;
    cairo_surface_t *surface = cairo_image_surface_create_for_data(
        (unsigned char *)pixels.data,
        premultiply(&pixels) ? CAIRO_FORMAT_RGB24 : CAIRO_FORMAT_ARGB32, pixels.width,
        pixels.height, pixels.width * 4);
    cairo_surface_set_user_data(surface, &owner, pixels.data, free);
    cairo_surface_set_device_scale(surface, density, density);
    return xmemdup(
        &(struct image){ surface, pixels.width / density, pixels.height / density, density > 1 },
        sizeof(struct image));
}

const struct image *images_get(struct images *images, const char *path)
{
    if (!*path)
        return NULL;
    struct table_entry *entry = table_ensure(&images->loaded, path, strlen(path));
    if (!entry->value) {
        const struct image *image = entry->value = load(images->content, path);
        images->bytes += (size_t)cairo_image_surface_get_stride(image->surface) *
                         (size_t)cairo_image_surface_get_height(image->surface);
    }
    return entry->value;
}

bool images_exist(struct images *images, const char *path)
{
    if (pixels_are_inline(path))
        return true;
    size_t length = strcspn(path, "~");
    if (!table_find(&images->existing, path, length)) {
        struct table_entry *entry = table_ensure(&images->existing, path, length);
        char *file = length ? content_find_asset(images->content, "images", entry->key) : NULL;
        entry->value = file ? images : NULL;
        free(file);
    }
    return table_find(&images->existing, path, length)->value;
}

const struct image *images_find(struct images *images, const char *path)
{
    return images_exist(images, path) ? images_get(images, path) : NULL;
}

void images_trim(struct images *images)
{
    enum { MOST_BYTES = 160 << 20 };
    if (images->bytes > MOST_BYTES)
        images_free(images);
}

void images_free(struct images *images)
{
    vec_each (entry, &images->loaded) {
        if (entry->value)
            cairo_surface_destroy(((struct image *)entry->value)->surface);
        free(entry->value);
    }
    table_free(&images->loaded);
    table_free(&images->existing);
    pixels_forget_files();
    images->bytes = 0;
}

void image_draw(cairo_t *cr, const struct image *image, double x, double y, double scale,
                double alpha)
{
    if (!image || scale <= 0)
        return;
    cairo_matrix_t matrix;
    cairo_get_matrix(cr, &matrix);
    if (scale == 1 && matrix.xx == 1 &&
        !image->is_smooth) { /* a plain copy, which is much quicker */
        cairo_set_source_surface(cr, image->surface, floor(x), floor(y));
        cairo_paint_with_alpha(cr, alpha);
        return;
    }
    double magnified = scale * fabs(matrix.xx);
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, image->surface, 0, 0);
    bool stays_crisp = !image->is_smooth && magnified == (int)magnified;
    cairo_pattern_set_filter(cairo_get_source(cr), stays_crisp       ? CAIRO_FILTER_NEAREST
                                                   : magnified < 0.5 ? CAIRO_FILTER_GOOD
                                                                     : CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_rectangle(cr, 0, 0, image->width, image->height);
    cairo_clip(cr);
    cairo_paint_with_alpha(cr, alpha);
    cairo_restore(cr);
}

void image_draw_centered(cairo_t *cr, const struct image *image, double x, double y, double scale,
                         double alpha)
{
    if (image)
        image_draw(cr, image, (int)(x - image->width * scale / 2),
                   (int)(y - image->height * scale / 2), scale, alpha);
}

void image_draw_fitted(cairo_t *cr, const struct image *image, struct rect box, double most)
{
    if (image)
        image_draw_centered(
            cr, image, box.x + box.w / 2.0, box.y + box.h / 2.0,
            fmin(most, fmin((double)box.w / image->width, (double)box.h / image->height)), 1);
}

void image_draw_covering(cairo_t *cr, const struct image *image, struct rect box, double alpha)
{
    if (image)
        image_draw_centered(cr, image, box.x + box.w / 2.0, box.y + box.h / 2.0,
                            fmax((box.w + 2.0) / image->width, (box.h + 2.0) / image->height),
                            alpha);
}
