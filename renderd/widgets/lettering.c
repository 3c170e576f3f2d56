/* Text, through Pango. Layouts are kept, since most frames show the same words as the last. */
#include "proto/base/table.h"
#include "proto/base/text.h"
#include "proto/base/vec.h"
#include "renderd/widgets/paint.h"

#include <pango/pangocairo.h>

enum { MAX_LAYOUTS = 2000 };

static PangoContext *context(void)
{
    static PangoContext *shared;
    if (shared)
        return shared;
    shared = pango_font_map_create_context(pango_cairo_font_map_get_default());
    cairo_font_options_t *options = cairo_font_options_create();
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_ON);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_SLIGHT);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    pango_cairo_context_set_font_options(shared, options);
    cairo_font_options_destroy(options);
    return shared;
}

static PangoLayout *new_layout(struct style style, int width, const char *text)
{
    PangoLayout *layout = pango_layout_new(context());
    PangoFontDescription *font = pango_font_description_from_string(
        style.serif ? "DejaVu Serif, Serif" : "Lato, DejaVu Sans, Sans");
    pango_font_description_set_absolute_size(font, (style.size + !style.serif) * PANGO_SCALE);
    pango_font_description_set_weight(font, style.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    pango_layout_set_font_description(layout, font);
    pango_font_description_free(font);
    pango_layout_set_width(layout, int_clamp(width, 1, INT16_MAX) * PANGO_SCALE);
    pango_layout_set_alignment(layout, (PangoAlignment)style.align);
    pango_layout_set_spacing(layout, style.size / 4 * PANGO_SCALE);
    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_ellipsize(layout, style.wraps ? PANGO_ELLIPSIZE_NONE : PANGO_ELLIPSIZE_END);
    char *valid = g_utf8_make_valid(text, -1);
    bool parses = style.is_markup && pango_parse_markup(valid, -1, 0, NULL, NULL, NULL, NULL);
    (parses ? pango_layout_set_markup : pango_layout_set_text)(layout, valid, -1);
    g_free(valid);
    return layout;
}

/* Good until the next call. */
static PangoLayout *lay_out(struct style style, int width, const char *text)
{
    static struct table layouts;
    static struct text key;
    if (layouts.count > MAX_LAYOUTS) {
        vec_each (entry, &layouts)
            g_object_unref(entry->value);
        table_free(&layouts);
    }
    text_truncate(&key, 0);
    text_printf(&key, "%d %d %d%d%d%d%d %s", style.size, width, (int)style.align, style.bold,
                style.serif, style.wraps, style.is_markup, text);
    struct table_entry *entry = table_ensure(&layouts, key.data, key.length);
    return entry->value = entry->value ? entry->value : new_layout(style, width, text);
}

struct point text_size(struct style style, int width, const char *text)
{
    struct point size;
    pango_layout_get_pixel_size(lay_out(style, width, text), &size.x, &size.y);
    return size;
}

int paint_text(cairo_t *cr, struct rect rect, struct style style, const char *format, ...)
{
    struct text text = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    PangoLayout *layout = lay_out(style, rect.w, text_string(&text));
    int height;
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_move_to(cr, rect.x, rect.y + (style.wraps ? 0 : (rect.h - height) >> 1));
    paint_color(cr, style.color, 1);
    if (rect.w > 0)
        pango_cairo_show_layout(cr, layout);
    cairo_new_path(cr);
    text_free(&text);
    return height;
}

void paint_tag(cairo_t *cr, struct point center, int size, uint32_t color, double alpha,
               const char *text)
{
    static const struct point rim[] = {
        { -1, 0 }, { 1, 0 }, { 0, -1 }, { 0, 1 }, { 1, 1 }, { 0, 0 }
    };
    int half_width = size * 14, top = center.y - size * 2 / 3;
    PangoLayout *layout = lay_out((struct style){ size, .align = ALIGN_CENTER, .bold = true,
                                                  .wraps = true, .is_markup = true },
                                  2 * half_width, text);
    for (size_t i = 0; i < COUNT_OF(rim); i++) {
        cairo_move_to(cr, center.x - half_width + rim[i].x, top + rim[i].y);
        paint_color(cr, i + 1 < COUNT_OF(rim) ? INK_NIGHT : color, alpha);
        pango_cairo_show_layout(cr, layout);
    }
    cairo_new_path(cr);
}
