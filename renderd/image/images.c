#include "renderd/image/images.h"

#include "proto/base/log.h"
#include "renderd/image/pixels.h"

enum { SVG_DENSITY = 2 };

static struct image *load(const struct content *content, const char *path)
{
    struct error err;
    int density = SVG_DENSITY;
    struct pixels pixels = pixels_load(content, path, &density, &err);
    if (!pixels.data) {
        log_warning("%s", err.text);
        return NULL;
    }
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, pixels.width, pixels.height);
    uint32_t *premultiplied = (uint32_t *)cairo_image_surface_get_data(surface);
    for (int i = 0; premultiplied && i < pixels.width * pixels.height; i++) {
        struct rgba c = rgba_of(pixels.data[i]);
        premultiplied[i] =
            pixel_of((struct rgba){ c.r * c.a / 255, c.g * c.a / 255, c.b * c.a / 255, c.a });
    }
    cairo_surface_mark_dirty(surface);
    cairo_surface_set_device_scale(surface, density, density);
    free(pixels.data);
    return xmemdup(
        &(struct image){ surface, pixels.width / density, pixels.height / density, density > 1 },
        sizeof(struct image));
}

const struct image *images_get(struct images *images, const char *path)
{
    if (*path && !table_find(&images->loaded, path, strlen(path)))
        table_put(&images->loaded, path, load(images->content, path));
    return table_get(&images->loaded, path);
}

void images_free(struct images *images)
{
    vec_each (entry, &images->loaded) {
        if (entry->value)
            cairo_surface_destroy(((struct image *)entry->value)->surface);
        free(entry->value);
    }
    table_free(&images->loaded);
}

void image_draw(cairo_t *cr, const struct image *image, double x, double y, double scale,
                double alpha)
{
    if (!image || scale <= 0)
        return;
    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, scale, scale);
    cairo_set_source_surface(cr, image->surface, 0, 0);
    bool stays_crisp = !image->is_smooth && scale == (int)scale;
    cairo_pattern_set_filter(cairo_get_source(cr),
                             stays_crisp ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR);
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

void image_first_frame(const char *animation, struct text *out)
{
    int depth = 0;
    for (const char *at = animation; *at && (depth || !strchr(",:", *at)); at++) {
        depth += (*at == '(') - (*at == ')');
        if (*at != '[') {
            text_add_char(out, *at);
            continue;
        }
        text_add_bytes(out, at + 1, strcspn(at + 1, "~,*]"));
        at += strcspn(at, "]") - !strchr(at, ']');
    }
}
