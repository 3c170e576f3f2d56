/* Team colours: a palette's shades mapped into a colour range. */
#include "renderd/image/pixels.h"

static const struct wml *game_config(const struct content *content)
{
    return wml_child(content_root(content), "game_config");
}

static int read_colors(const char *list, uint32_t *colors, int most)
{
    int count = 0;
    list_each (digits, list)
        if (count < most)
            colors[count++] = (uint32_t)strtoul(digits.start, NULL, 16) & 0xffffff;
    return count;
}

static const struct wml *range_named(const struct content *content, const char *id)
{
    int number = 0, defaults = 0;
    string_to_int(id, &number);
    wml_each (range, game_config(content), "color_range")
        if (string_equal(wml_get(range, "id"), id) ||
            (wml_get_bool(range, "default", false) && ++defaults == number))
            return range;
    return wml_child_with(content_root(content), "color_range", "id", id);
}

uint32_t team_rgb(const struct content *content, const char *range)
{
    uint32_t color = 0xb0b0b0;
    read_colors(wml_get(range_named(content, range), "rgb"), &color, 1);
    return color;
}

static int brightness(uint32_t color)
{
    struct rgba parts = rgba_of(color);
    return (parts.r + parts.g + parts.b) / 3;
}

static uint32_t mixed(uint32_t first, uint32_t second, double share)
{
    struct rgba a = rgba_of(first), b = rgba_of(second);
    return pixel_of((struct rgba){ (int)(a.r * share + b.r * (1 - share)),
                                   (int)(a.g * share + b.g * (1 - share)),
                                   (int)(a.b * share + b.b * (1 - share)) });
}

/* By its name or spelt out, up to any arrow. */
static int read_palette(const struct content *content, const char *text, uint32_t *colors)
{
    char *name = xstrndup(text, strcspn(text, ">"));
    const char *palette = name;
    wml_each (palettes, game_config(content), "color_palette")
        palette = wml_get_or(palettes, name, palette);
    int count = read_colors(palette, colors, MAX_PALETTE);
    free(name);
    return count;
}

bool recoloring_parse_swap(const struct content *content, const char *arguments,
                           struct recoloring *out)
{
    const char *arrow = strchr(arguments, '>');
    out->count = arrow ? int_min(read_palette(content, arguments, out->from),
                                 read_palette(content, arrow + 1, out->to))
                       : 0;
    return out->count;
}

bool recoloring_parse(const struct content *content, const char *arguments, struct recoloring *out)
{
    const char *arrow = strchr(arguments, '>');
    if (!arrow)
        return false;
    out->count = read_palette(content, arguments, out->from);
    uint32_t range[3]; /* the middle, the lightest and the darkest */
    if (!out->count || read_colors(wml_get(range_named(content, arrow + 1), "rgb"), range, 3) < 3)
        return false;
    int middle = brightness(out->from[0]);
    for (int i = 0; i < out->count; i++) {
        int own = brightness(out->from[i]);
        out->to[i] = own <= middle ? mixed(range[0], range[2], middle ? (double)own / middle : 1)
                                   : mixed(range[0], range[1], (255.0 - own) / (255 - middle));
    }
    return true;
}
