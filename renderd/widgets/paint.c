#include "renderd/widgets/paint.h"

#include <pango/pangocairo.h>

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
    const double radius = int_min(5, rect.h / 2), quarter = G_PI / 2;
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

static PangoLayout *lay_out(cairo_t *cr, struct style style, int width, const char *text)
{
    PangoLayout *layout = pango_cairo_create_layout(cr);
    PangoFontDescription *font = pango_font_description_from_string(
        style.serif ? "DejaVu Serif, Serif" : "DejaVu Sans, Sans");
    pango_font_description_set_absolute_size(font, style.size * PANGO_SCALE);
    pango_font_description_set_weight(font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(layout, int_max(1, width) * PANGO_SCALE);
    pango_layout_set_alignment(layout, (PangoAlignment)style.align);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, style.wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
    char *valid = g_utf8_make_valid(text, -1);
    bool parses = style.is_markup && pango_parse_markup(valid, -1, 0, NULL, NULL, NULL, NULL);
    (parses ? pango_layout_set_markup : pango_layout_set_text)(layout, valid, -1);
    g_free(valid);
    return layout;
}

int paint_text(cairo_t *cr, struct rect rect, struct style style, const char *format, ...)
{
    struct text text = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    PangoLayout *layout = lay_out(cr, style, rect.w, text_string(&text));
    int height;
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_move_to(cr, rect.x, rect.y + (style.wraps ? 0 : (rect.h - height) >> 1));
    paint_color(cr, style.color, 1);
    pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    g_object_unref(layout);
    text_free(&text);
    return height;
}

void paint_tag(cairo_t *cr, struct point center, int size, uint32_t color, double alpha,
               const char *text)
{
    enum { HALF_WIDTH = 200 };
    PangoLayout *layout =
        lay_out(cr, (struct style){ size, .align = ALIGN_CENTER, .bold = true, .is_markup = true },
                2 * HALF_WIDTH, text);
    cairo_move_to(cr, center.x - HALF_WIDTH, center.y - size * 0.6);
    pango_cairo_layout_path(cr, layout);
    paint_color(cr, INK_NIGHT, alpha);
    cairo_set_line_width(cr, 3);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_stroke_preserve(cr);
    paint_color(cr, color, alpha);
    cairo_fill(cr);
    g_object_unref(layout);
}
