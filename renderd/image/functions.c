/* Image path functions: ~RC(), ~BLIT() and the rest. */
#include "proto/wml/formula/formula.h"
#include "renderd/image/pixels.h"

#include <math.h>

struct call {
    struct darkroom *room;
    struct pixels *image;
    const char *name, *text;
    struct string_list arguments;
    struct arena *arena;
};

#define FUNCTION(name) static bool apply_##name(const struct call *call)
#define each_pixel(pixel, image)          \
    for (uint32_t *pixel = (image)->data; \
         pixel < (image)->data + (image)->width * (image)->height; pixel++)

static const char *word(const struct call *call, size_t index)
{
    return index < call->arguments.count ? call->arguments.items[index] : "";
}

static int number(const struct call *call, size_t index, int fallback)
{
    return int_clamp(slice_leading_int(slice_of(word(call, index)), fallback), -MAX_IMAGE_SIDE,
                     MAX_IMAGE_SIDE);
}

static double share(const struct call *call, size_t index)
{
    return fmax(
        0, fmin(255, strtod(word(call, index), NULL) / (strchr(word(call, index), '%') ? 100 : 1)));
}

static bool afford(const struct call *call, int width, int height, int steps)
{
    return darkroom_spend(call->room, (int64_t)int_clamp(width, 1, MAX_IMAGE_SIDE) *
                                          int_clamp(height, 1, MAX_IMAGE_SIDE) * steps);
}

static uint32_t pixel_at(const struct pixels *image, int x, int y)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height
               ? image->data[y * image->width + x]
               : 0;
}

/* Replaces the image by one whose pixel x,y comes from (m[0]x + m[1]y + m[2], m[3]x + m[4]y +
 * m[5]). */
static bool remap(const struct call *call, int width, int height, const double m[6])
{
    struct pixels *image = call->image;
    if (!afford(call, width, height, 4))
        return false;
    struct pixels result = pixels_new(width, height);
    for (int y = 0; y < result.height; y++)
        for (int x = 0; x < result.width; x++)
            result.data[y * result.width + x] =
                pixel_at(image, (int)floor(m[0] * x + m[1] * y + m[2]),
                         (int)floor(m[3] * x + m[4] * y + m[5]));
    free(image->data);
    *image = result;
    return true;
}

static uint32_t over(uint32_t top, uint32_t bottom)
{
    struct rgba a = rgba_of(top), b = rgba_of(bottom);
    int behind = b.a * (255 - a.a) / 255, alpha = a.a + behind;
    return !alpha ? 0
                  : pixel_of((struct rgba){ (a.r * a.a + b.r * behind) / alpha,
                                            (a.g * a.a + b.g * behind) / alpha,
                                            (a.b * a.a + b.b * behind) / alpha, alpha });
}

FUNCTION(nothing)
{
    return call;
}

FUNCTION(recolor)
{
    struct recoloring recoloring;
    const char *spec = *call->name == 'T'
                           ? arena_printf(call->arena, "%s>%s", word(call, 1), word(call, 0))
                           : call->text;
    if (!(*call->name == 'P' ? recoloring_parse_swap : recoloring_parse)(call->room->content, spec,
                                                                         &recoloring))
        return error_set(call->room->err, "~%s(%s) names no palette and colour range", call->name,
                         call->text);
    each_pixel (pixel, call->image) {
        int i = 0;
        while (*pixel >> 24 && i < recoloring.count && recoloring.from[i] != (*pixel & 0xffffff))
            i++;
        if (*pixel >> 24 && i < recoloring.count)
            *pixel = (*pixel & 0xff000000) | recoloring.to[i];
    }
    return true;
}

FUNCTION(flip)
{
    bool vertical = strstr(call->text, "vert"),
         horizontal = !vertical || strstr(call->text, "horiz");
    int width = call->image->width, height = call->image->height;
    return remap(call, width, height,
                 (double[]){ horizontal ? -1 : 1, 0, horizontal ? width - 1 : 0, 0,
                             vertical ? -1 : 1, vertical ? height - 1 : 0 });
}

FUNCTION(crop)
{
    int x = number(call, 0, 0), y = number(call, 1, 0), width = number(call, 2, 0),
        height = number(call, 3, 0);
    return remap(call, width ? width : call->image->width - x,
                 height ? height : call->image->height - y, (double[]){ 1, 0, x, 0, 1, y });
}

/* Each new pixel is a mean of the four around where it comes from. */
static bool stretch_smoothly(struct pixels *image, int width, int height)
{
    struct pixels result = pixels_new(width, height);
    each_pixel (pixel, &result) {
        div_t at = div((int)(pixel - result.data), result.width);
        double x = fmax(0, (at.rem + 0.5) * image->width / result.width - 0.5),
               y = fmax(0, (at.quot + 0.5) * image->height / result.height - 0.5);
        struct rgba sum = { 0 };
        for (int corner = 0; corner < 4; corner++) {
            int column = (int)x + (corner & 1), row = (int)y + (corner >> 1);
            struct rgba c = rgba_of(pixel_at(image, int_min(column, image->width - 1),
                                             int_min(row, image->height - 1)));
            int weight = (int)lround(c.a * 256 * (1 - fabs(column - x)) * (1 - fabs(row - y)));
            sum = (struct rgba){ sum.r + c.r * weight, sum.g + c.g * weight, sum.b + c.b * weight,
                                 sum.a + weight };
        }
        if (sum.a)
            *pixel = pixel_of(
                (struct rgba){ sum.r / sum.a, sum.g / sum.a, sum.b / sum.a, (sum.a + 128) / 256 });
    }
    free(image->data);
    *image = result;
    return true;
}

FUNCTION(scale)
{
    const struct pixels *image = call->image;
    bool by_factor = string_equal(call->name, "XBRZ");
    double width = by_factor ? image->width * number(call, 0, 1) : number(call, 0, 0);
    double height = by_factor ? image->height * number(call, 0, 1) : number(call, 1, 0);
    width = width > 0 ? width : image->width;
    height = height > 0 ? height : image->height;
    if (strstr(call->name, "INTO")) {
        double factor = fmin(width / image->width, height / image->height);
        width = image->width * factor;
        height = image->height * factor;
    }
    if (!by_factor && !strstr(call->name, "SHARP"))
        return afford(call, (int)width, (int)height, 12) &&
               stretch_smoothly(call->image, (int)width, (int)height);
    return remap(call, (int)width, (int)height,
                 (double[]){ image->width / width, 0, 0, 0, image->height / height, 0 });
}

FUNCTION(rotate)
{
    double angle = number(call, 0, 90) * M_PI / 180, c = cos(angle), s = sin(angle),
           w = call->image->width, h = call->image->height;
    int width = (int)lround(fabs(w * c) + fabs(h * s)),
        height = (int)lround(fabs(w * s) + fabs(h * c));
    double x = (1 - width) / 2.0, y = (1 - height) / 2.0;
    return remap(call, width, height,
                 (double[]){ c, s, c * x + s * y + w / 2, -s, c, c * y - s * x + h / 2 });
}

/* In a light map, 128 changes nothing. */
static uint32_t lit(uint32_t pixel, uint32_t light)
{
    struct rgba c = rgba_of(pixel), by = rgba_of(light);
    return pixel_of((struct rgba){ c.r + 2 * (by.r - 128), c.g + 2 * (by.g - 128),
                                   c.b + 2 * (by.b - 128), c.a });
}

FUNCTION(combine)
{
    struct pixels other = darkroom_load(call->room, word(call, 0), &(int){ 1 });
    if (!other.data || !afford(call, other.width, other.height, 1)) {
        free(other.data);
        return false;
    }
    int left = number(call, 1, 0), top = number(call, 2, 0);
    each_pixel (pixel, call->image) {
        int index = (int)(pixel - call->image->data);
        uint32_t theirs =
            pixel_at(&other, index % call->image->width - left, index / call->image->width - top);
        *pixel = *call->name == 'B' ? over(theirs, *pixel)
                 : *call->name == 'L'
                     ? lit(*pixel, theirs)
                     : (*pixel & 0xffffff) |
                           (uint32_t)int_min((int)(*pixel >> 24), (int)(theirs >> 24)) << 24;
    }
    free(other.data);
    return true;
}

FUNCTION(background)
{
    uint32_t color = pixel_of((struct rgba){ number(call, 0, 0), number(call, 1, 0),
                                             number(call, 2, 0), number(call, 3, 255) });
    each_pixel (pixel, call->image)
        *pixel = over(*pixel, color);
    return true;
}

FUNCTION(shift)
{
    const char *channels = string_equal(call->name, "CS") ? "RGB" : call->name;
    int by[3] = { 0 };
    for (size_t i = 0; channels[i]; i++)
        by[(channels[i] == 'G') + 2 * (channels[i] == 'B')] = number(call, i, 0);
    each_pixel (pixel, call->image) {
        struct rgba c = rgba_of(*pixel);
        *pixel = pixel_of((struct rgba){ c.r + by[0], c.g + by[1], c.b + by[2], c.a });
    }
    return true;
}

FUNCTION(tone)
{
    bool blends = *call->name == 'B', fades = *call->name == 'O';
    double amount = blends ? fmin(1, share(call, 3)) : 1, opacity = fades ? share(call, 0) : 1;
    struct rgba given = { number(call, 0, 0), number(call, 1, 0), number(call, 2, 0) };
    each_pixel (pixel, call->image) {
        struct rgba c = rgba_of(*pixel);
        int grey = (77 * c.r + 150 * c.g + 29 * c.b) / 256;
        struct rgba to = blends               ? given
                         : fades              ? c
                         : *call->name == 'N' ? (struct rgba){ 255 - c.r, 255 - c.g, 255 - c.b }
                                              : (struct rgba){ grey, grey, grey };
        *pixel = pixel_of(
            (struct rgba){ (int)(c.r + (to.r - c.r) * amount), (int)(c.g + (to.g - c.g) * amount),
                           (int)(c.b + (to.b - c.b) * amount), (int)(c.a * opacity) });
    }
    return true;
}

FUNCTION(blur)
{
    int radius = int_clamp(number(call, 0, 0), 0, 64);
    if (!afford(call, call->image->width, call->image->height, 2 * radius + 1))
        return false;
    for (int pass = 0; pass < 2; pass++) {
        struct pixels *image = call->image, result = pixels_new(image->width, image->height);
        each_pixel (pixel, &result) {
            int x = (int)(pixel - result.data) % result.width,
                y = (int)(pixel - result.data) / result.width;
            struct rgba sum = { 0 };
            for (int step = -radius; step <= radius; step++) {
                struct rgba c = rgba_of(pixel_at(image, x + step * !pass, y + step * pass));
                sum = (struct rgba){ sum.r + c.r * c.a, sum.g + c.g * c.a, sum.b + c.b * c.a,
                                     sum.a + c.a };
            }
            *pixel = sum.a ? pixel_of((struct rgba){ sum.r / sum.a, sum.g / sum.a, sum.b / sum.a,
                                                     sum.a / (2 * radius + 1) })
                           : 0;
        }
        memcpy(image->data, result.data,
               (size_t)result.width * (size_t)result.height * sizeof *result.data);
        free(result.data);
    }
    return true;
}

static bool get_channel(struct wfl_run *run, const struct wfl_object *object, const char *key,
                        struct wfl_value *out)
{
    (void)run;
    const struct pixels *image = object->subject;
    struct rgba c = rgba_of(pixel_at(image, object->x, object->y));
    static const char *const names[] = { "red", "green", "blue",  "alpha",
                                         "x",   "y",     "width", "height" };
    const int values[] = { c.r, c.g, c.b, c.a, object->x, object->y, image->width, image->height };
    int index = string_index(key, names, COUNT_OF(names), -1);
    *out = wfl_integer(index < 0 ? 0 : values[index]);
    return index >= 0;
}

/* A formula per channel. ~SWAP's channel names are such formulas too. */
FUNCTION(channels)
{
    static const char *const unchanged[] = { "red", "green", "blue", "alpha" };
    struct formula *formulas[4];
    struct wfl_run run = { .arena = call->arena,
                           .err = call->room->err,
                           .failed = !afford(call, call->image->width, call->image->height, 20) };
    for (size_t i = 0; i < 4; i++) {
        const char *source = *call->name == 'A' ? (i == 3 ? call->text : "") : word(call, i);
        run.failed |=
            !(formulas[i] = formula_new(*source ? source : unchanged[i], call->room->err));
    }
    for (int index = 0; !run.failed && index < call->image->width * call->image->height; index++) {
        struct arena_mark mark = arena_save(run.arena);
        struct wfl_value self = wfl_object(&run, (struct wfl_object){ get_channel, call->image,
                                                                      index % call->image->width,
                                                                      index / call->image->width });
        int values[4];
        run.work = 0;
        for (size_t i = 0; i < 4; i++)
            values[i] = wfl_to_int(&run, formula_evaluate(formulas[i], &run, self, wfl_null()));
        call->image->data[index] =
            pixel_of((struct rgba){ values[0], values[1], values[2], values[3] });
        arena_rewind(run.arena, mark);
        run.failed = run.failed || !darkroom_spend(call->room, run.work / 2);
    }
    for (size_t i = 0; i < 4; i++)
        formula_free(formulas[i]);
    return !run.failed;
}

/* The rare ones that a ~CHAN() says as well. */
FUNCTION(by_formula)
{
    const char *level = arena_printf(call->arena, "if(red*0.299+green*0.587+blue*0.114<%d,0,255)",
                                     number(call, 0, 0));
    const char *formulas =
        *call->name == 'B'   ? arena_printf(call->arena, "%s,%s,%s", level, level, level)
        : *call->name == 'P' ? "alpha,alpha,alpha,255"
        : *call->name == 'W' ? "red,green,blue,255"
                             : "(393*red+769*green+189*blue)/1000,(349*red+686*green+168*blue)/"
                               "1000,(272*red+534*green+131*blue)/1000";
    return darkroom_apply(call->room, call->image, "CHAN", formulas);
}

bool darkroom_apply(struct darkroom *room, struct pixels *image, const char *name,
                    const char *arguments)
{
    static const struct {
        const char *names;
        bool (*apply)(const struct call *call);
    } functions[] = {
        { "NOP,RIGHT,NO_TOD_SHIFT", apply_nothing },
        { "RC,TC,PAL", apply_recolor },
        { "FL", apply_flip },
        { "CROP", apply_crop },
        { "SCALE,SCALE_SHARP,SCALE_INTO,SCALE_INTO_SHARP,XBRZ", apply_scale },
        { "ROTATE", apply_rotate },
        { "BLIT,MASK,L", apply_combine },
        { "BG", apply_background },
        { "CS,R,G,B", apply_shift },
        { "GS,BLEND,O,NEG", apply_tone },
        { "BL", apply_blur },
        { "BW,SEPIA,PLOT_ALPHA,WIPE_ALPHA", apply_by_formula },
        { "CHAN,SWAP,ADJUST_ALPHA", apply_channels },
    };
    for (size_t i = 0; i < COUNT_OF(functions); i++) {
        if (!list_contains(functions[i].names, name))
            continue;
        struct arena *arena = arena_new();
        bool applied =
            darkroom_spend(room, (int64_t)image->width * image->height * 2) &&
            functions[i].apply(&(struct call){
                room, image, name, arguments,
                string_split(arena, arguments, ',', SPLIT_KEEP_EMPTY | SPLIT_OUTSIDE_PARENTHESES),
                arena });
        arena_free(arena);
        return applied;
    }
    return error_set(room->err, "~%s() is not an image path function that Hexmarch knows", name);
}
