#include "renderd/widgets/paint.h"

#include <math.h>

struct rect cut_top(struct rect *rest, int height, int gap)
{
    *rest = (struct rect){ rest->x, rest->y + height + gap, rest->w, rest->h - height - gap };
    return (struct rect){ rest->x, rest->y - height - gap, rest->w, height };
}

struct rect cut_bottom(struct rect *rest, int height, int gap)
{
    rest->h -= height + gap;
    return (struct rect){ rest->x, rest->y + rest->h + gap, rest->w, height };
}

struct rect cut_left(struct rect *rest, int width, int gap)
{
    *rest = (struct rect){ rest->x + width + gap, rest->y, rest->w - width - gap, rest->h };
    return (struct rect){ rest->x - width - gap, rest->y, width, rest->h };
}

struct rect cut_right(struct rect *rest, int width, int gap)
{
    rest->w -= width + gap;
    return (struct rect){ rest->x + rest->w + gap, rest->y, width, rest->h };
}

struct point point_parse(const char *text, struct point fallback)
{
    const char *comma = strchr(text, ',');
    return comma ? (struct point){ slice_leading_int(slice_of(text), 0) % INT16_MAX,
                                   slice_leading_int(slice_of(comma + 1), 0) % INT16_MAX }
                 : fallback;
}

uint32_t color_parse(const char *text, uint32_t fallback)
{
    uint32_t color = 0;
    int count = 0;
    list_each (part, text)
        color = count++ < 3 ? color << 8 | (uint32_t)int_clamp(slice_leading_int(part, 0), 0, 255)
                            : color;
    return count < 3 ? fallback : color;
}

void paint_color(cairo_t *cr, uint32_t rgb, double alpha)
{
    cairo_set_source_rgba(cr, (rgb >> 16 & 255) / 255.0, (rgb >> 8 & 255) / 255.0,
                          (rgb & 255) / 255.0, alpha);
}

void paint_shape(cairo_t *cr, uint32_t fill, double outline)
{
    paint_color(cr, fill, 1);
    cairo_fill_preserve(cr);
    paint_color(cr, INK_NIGHT, 1);
    cairo_set_line_width(cr, outline);
    cairo_stroke(cr);
}

void paint_box(cairo_t *cr, struct rect rect, uint32_t fill, uint32_t edge)
{
    const double radius = int_min(5, int_min(rect.w, rect.h) / 2), quarter = M_PI / 2;
    double left = rect.x + 0.5 + radius, right = rect.x + rect.w - 0.5 - radius,
           top = rect.y + 0.5 + radius, bottom = rect.y + rect.h - 0.5 - radius;
    cairo_new_path(cr);
    cairo_arc(cr, right, bottom, radius, 0, quarter);
    cairo_arc(cr, left, bottom, radius, quarter, 2 * quarter);
    cairo_arc(cr, left, top, radius, 2 * quarter, 3 * quarter);
    cairo_arc(cr, right, top, radius, 3 * quarter, 4 * quarter);
    cairo_close_path(cr);
    paint_color(cr, fill, 1);
    cairo_fill_preserve(cr);
    paint_color(cr, edge, 1);
    cairo_set_line_width(cr, 1);
    cairo_stroke(cr);
}

void paint_fill(cairo_t *cr, struct rect rect, uint32_t color, double alpha)
{
    cairo_rectangle(cr, rect.x, rect.y, rect.w, rect.h);
    paint_color(cr, color, alpha);
    cairo_fill(cr);
}

void paint_clip(cairo_t *cr, struct rect rect)
{
    cairo_save(cr);
    cairo_rectangle(cr, rect.x, rect.y, rect.w, rect.h);
    cairo_clip(cr);
}

void paint_gauge(cairo_t *cr, struct rect rect, int amount, int full, uint32_t color)
{
    paint_box(cr, rect, INK_NIGHT, INK_EDGE);
    rect.w = (int)((int64_t)rect.w * int_clamp(amount, 0, full) / int_max(1, full));
    if (rect.w >= 2)
        paint_box(cr, rect, color, color);
}
