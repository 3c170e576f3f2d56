/* The help's markup, such as <ref>dst='movement' text='moves'</ref>, turned into Pango's. */
#include "renderd/help/topics.h"

#include <glib.h>

/* The value of `key` among key=value pairs, which may be in single quotes. */
static const char *value_of(struct arena *arena, struct slice pairs, const char *key)
{
    const char *at = pairs.start, *end = at + pairs.length, *found = "";
    struct text value = { 0 };
    for (const char *equals; at < end && (equals = memchr(at, '=', (size_t)(end - at))); at++) {
        bool is_wanted = slice_equal(slice_trim((struct slice){ at, (size_t)(equals - at) }), key),
             is_quoted = equals[1] == '\'';
        text_truncate(&value, 0);
        for (at = equals + 1 + is_quoted; at < end && *at != (is_quoted ? '\'' : ' '); at++)
            text_add_char(&value, *(at += *at == '\\' && at + 1 < end));
        found = is_wanted ? arena_strdup(arena, text_string(&value)) : found;
    }
    text_free(&value);
    return found;
}

static void add_escaped(struct text *out, const char *opening, struct slice text,
                        const char *closing)
{
    char *valid = g_utf8_make_valid(text.start, (gssize)text.length),
         *escaped = g_markup_escape_text(valid, -1);
    text_printf(out, "%s%s%s", opening, escaped, closing);
    g_free(escaped);
    g_free(valid);
}

static void end_passage(struct arena *arena, struct page *page, struct text *markup,
                        const char *image)
{
    struct slice trimmed = slice_trim(text_slice(markup));
    vec_push(&page->passages,
             (struct passage){ arena_strndup(arena, trimmed.start, trimmed.length), image });
    text_truncate(markup, 0);
}

static void add_tag(struct arena *arena, struct page *page, struct text *markup, const char *name,
                    struct slice inside)
{
    struct slice text = memchr(inside.start, '=', inside.length)
                            ? slice_of(value_of(arena, inside, "text"))
                            : inside;
    if (string_equal(name, "img"))
        end_passage(arena, page, markup, value_of(arena, inside, "src"));
    else if (string_equal(name, "ref"))
        vec_push(&page->links, value_of(arena, inside, "dst"));
    if (string_equal(name, "ref"))
        add_escaped(markup, "<span color='#e8be5a'>", text, "</span>");
    else if (string_equal(name, "header"))
        add_escaped(markup, "<big><b>", text, "</b></big>");
    else
        add_escaped(markup,
                    *name == 'b'   ? "<b>"
                    : *name == 'i' ? "<i>"
                                   : "",
                    text,
                    *name == 'b'   ? "</b>"
                    : *name == 'i' ? "</i>"
                                   : "");
}

struct page page_parse(struct arena *arena, const char *text)
{
    struct page page = { 0 };
    struct text markup = { 0 };
    while (*text) {
        size_t length = *text == '<' ? strspn(text + 1, "abcdefghijklmnopqrstuvwxyz") : 0;
        const char *name = arena_strndup(arena, text + (length > 0), length),
                   *inside = text + length + 2;
        const char *close = length && text[length + 1] == '>'
                                ? strstr(inside, arena_printf(arena, "</%s>", name))
                                : NULL;
        if (close) {
            add_tag(arena, &page, &markup, name,
                    (struct slice){ inside, (size_t)(close - inside) });
            text = close + length + 3;
            continue;
        }
        length = 1 + strcspn(text + 1, "<");
        add_escaped(&markup, "", (struct slice){ text, length }, "");
        text += length;
    }
    end_passage(arena, &page, &markup, "");
    text_free(&markup);
    return page;
}
