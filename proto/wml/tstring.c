#include "proto/wml/tstring.h"

#include <libintl.h>

static const char markers[] = { TSTRING_TRANSLATED, TSTRING_ID, TSTRING_PLAIN, '\0' };

/* A filling is FILLING placeholder FILLED value. The parts of a translatable value have their
 * markers raised by NESTED, so that they do not end the part that they are in. */
enum { FILLING = 4, FILLED = 5, NESTED = 16 };

static struct slice take_run(const char **rest)
{
    struct slice run = { *rest + 1, strcspn(*rest + 1, markers) };
    *rest = run.start + run.length;
    return run;
}

bool tstring_next(const char **rest, struct tstring_part *part)
{
    if (!*rest || !**rest)
        return false;
    *part = (struct tstring_part){ { "", 0 }, { "", 0 } };
    if (**rest == TSTRING_TRANSLATED)
        part->domain = take_run(rest);
    if (**rest)
        part->text = take_run(rest);
    return true;
}

/* Text cannot hold the markers, which no readable text does: they become spaces. */
static void add_part(struct text *parts, char marker, struct slice text)
{
    if (marker)
        text_add_char(parts, marker);
    text_add_bytes(parts, text.start, text.length);
    for (char *at = parts->data + parts->length - text.length; (at = strpbrk(at, markers));)
        *at = ' ';
}

void tstring_add_plain(struct tstring_builder *builder, struct slice text)
{
    text_add_bytes(&builder->text, text.start, text.length);
    if (!builder->parts.length || !text.length)
        return;
    add_part(&builder->parts, builder->ends_plain ? 0 : TSTRING_PLAIN, text);
    builder->ends_plain = true;
}

bool tstring_has_fillings(struct wml_value value)
{
    return value.parts && strchr(value.parts, FILLING);
}

void tstring_note_filling(struct text *id, struct slice placeholder, struct wml_value value)
{
    bool nests = value.parts && !tstring_has_fillings(value);
    placeholder.length -=
        placeholder.length > 1 && placeholder.start[placeholder.length - 1] == '|';
    text_printf(id, "%c%.*s%c", FILLING, SLICE_ARGS(placeholder), FILLED);
    for (const char *c = nests ? value.parts : value.text; c && *c; c++)
        text_add_char(id, (char)(nests && *c > 0 && *c <= TSTRING_PLAIN           ? *c + NESTED
                                 : (*c & ~NESTED) > 0 && (*c & ~NESTED) <= FILLED ? ' '
                                                                                  : *c));
}

static void spell(struct tstring_part part, bool translates, struct text *out);

static void spell_filling(const char *value, bool translates, struct text *out)
{
    char *parts = xstrndup(value, (size_t)(strchrnul(value, FILLING) - value));
    const char *rest = parts;
    for (char *c = parts; *c; c++)
        *c = (char)(*c > NESTED && *c <= NESTED + TSTRING_PLAIN ? *c - NESTED : *c);
    if (*parts == *value)
        text_add(out, parts);
    for (struct tstring_part part; *parts != *value && tstring_next(&rest, &part);)
        spell(part, translates, out);
    free(parts);
}

/* The filling with the longest placeholder that `text` starts with. Returns that length. */
static size_t find_filling(const char *fillings, const char *text, const char **value)
{
    size_t longest = 0;
    for (const char *end; fillings && (end = strchr(fillings, FILLED));
         fillings = strchr(end, FILLING)) {
        size_t length = (size_t)(end - fillings - 1);
        if (length > longest && !strncmp(fillings + 1, text, length)) {
            longest = length;
            *value = end + 1;
        }
    }
    return longest;
}

static void spell(struct tstring_part part, bool translates, struct text *out)
{
    const char *end =
        part.domain.length ? memchr(part.text.start, FILLING, part.text.length) : NULL;
    size_t length = end ? (size_t)(end - part.text.start) : part.text.length;
    char *domain = xstrndup(part.domain.start, part.domain.length),
         *id = xstrndup(part.text.start, length),
         *fillings = end ? xstrndup(end, part.text.length - length) : NULL;
    const char *shown = *domain && translates ? dgettext(domain, id) : id, *value = "";
    if (*domain && shown == id && strchr(id, '^'))
        shown = strrchr(id, '^') + 1;
    for (const char *sign; fillings && (sign = strchr(shown, '$'));) {
        size_t used = find_filling(fillings, sign, &value);
        text_add_bytes(out, shown, (size_t)(sign - shown) + !used);
        if (used)
            spell_filling(value, translates, out);
        shown = sign + (used ? used + (sign[used] == '|') : 1);
    }
    text_add(out, shown);
    free(domain);
    free(id);
    free(fillings);
}

void tstring_add_translated(struct tstring_builder *builder, struct slice domain, struct slice id)
{
    if (!id.length)
        return;
    if (!builder->parts.length && builder->text.length)
        add_part(&builder->parts, TSTRING_PLAIN, text_slice(&builder->text));
    add_part(&builder->parts, TSTRING_TRANSLATED, domain);
    add_part(&builder->parts, TSTRING_ID, id);
    builder->ends_plain = false;

    if (memchr(id.start, FILLING, id.length)) {
        spell((struct tstring_part){ domain, id }, false, &builder->text);
        return;
    }
    const char *context_end = memrchr(id.start, '^', id.length);
    const char *shown = context_end ? context_end + 1 : id.start;
    text_add_bytes(&builder->text, shown, (size_t)(id.start + id.length - shown));
}

void tstring_add_value(struct tstring_builder *builder, struct wml_value value)
{
    if (!value.parts)
        tstring_add_plain(builder, slice_of(value.text ? value.text : ""));
    for (struct tstring_part part; tstring_next(&value.parts, &part);) {
        if (part.domain.length)
            tstring_add_translated(builder, part.domain, part.text);
        else
            tstring_add_plain(builder, part.text);
    }
}

struct wml_value tstring_value(const struct tstring_builder *builder)
{
    return (struct wml_value){ text_string(&builder->text),
                               builder->parts.length ? builder->parts.data : NULL };
}

void tstring_builder_clear(struct tstring_builder *builder)
{
    text_truncate(&builder->text, 0);
    text_truncate(&builder->parts, 0);
}

void tstring_builder_free(struct tstring_builder *builder)
{
    text_free(&builder->text);
    text_free(&builder->parts);
}

void tstring_display(struct wml_value value, struct text *out)
{
    if (!value.parts)
        text_add(out, value.text ? value.text : "");
    for (struct tstring_part part; tstring_next(&value.parts, &part);)
        spell(part, true, out);
}
