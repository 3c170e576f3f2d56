#include "proto/wml/tstring.h"

#include <libintl.h>

static const char markers[] = { TSTRING_TRANSLATED, TSTRING_ID, TSTRING_PLAIN, '\0' };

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

void tstring_add_translated(struct tstring_builder *builder, struct slice domain, struct slice id)
{
    if (!id.length)
        return;
    if (!builder->parts.length && builder->text.length)
        add_part(&builder->parts, TSTRING_PLAIN, text_slice(&builder->text));
    add_part(&builder->parts, TSTRING_TRANSLATED, domain);
    add_part(&builder->parts, TSTRING_ID, id);
    builder->ends_plain = false;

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
    for (struct tstring_part part; tstring_next(&value.parts, &part);) {
        char *domain = xstrndup(part.domain.start, part.domain.length);
        char *id = xstrndup(part.text.start, part.text.length);
        const char *shown = *domain ? dgettext(domain, id) : id;
        const char *context_end = *domain && shown == id ? strrchr(id, '^') : NULL;
        text_add(out, context_end ? context_end + 1 : shown);
        free(domain);
        free(id);
    }
}
