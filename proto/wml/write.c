#include "proto/wml/write.h"

#include "proto/base/files.h"
#include "proto/wml/compress.h"
#include "proto/wml/parse.h"
#include "proto/wml/tstring.h"

struct writer {
    struct text *out;
    struct slice domain;
    bool indents;
};

static void indent(const struct writer *writer, size_t depth)
{
    if (!writer->indents)
        return;
    memset(text_reserve(writer->out, depth), '\t', depth);
    text_advance(writer->out, depth);
}

static void write_quoted(struct text *out, struct slice text)
{
    char *start = text_reserve(out, text.length * 2 + 2), *at = start;
    *at++ = '"';
    for (size_t i = 0; i < text.length; i++)
        if ((*at++ = text.start[i]) == '"')
            *at++ = '"';
    *at++ = '"';
    text_advance(out, (size_t)(at - start));
}

static bool needs_no_quotes(const char *text)
{
    const char *digits = text + (*text == '-');
    return (*digits >= '0' && *digits <= '9' && !digits[strspn(digits, "0123456789.")]) ||
           string_equal(text, "yes") || string_equal(text, "no");
}

static void write_parts(struct writer *writer, struct wml_attr attr, size_t depth)
{
    bool first = true;
    for (struct tstring_part part; tstring_next(&attr.value.parts, &part); first = false) {
        if (!first)
            text_add(writer->out, " +\n");
        if (part.domain.length &&
            (part.domain.length != writer->domain.length ||
             memcmp(part.domain.start, writer->domain.start, part.domain.length) != 0)) {
            text_printf(writer->out, "#textdomain %.*s\n", SLICE_ARGS(part.domain));
            writer->domain = part.domain;
        }
        indent(writer, depth + !first);
        if (first) {
            text_add(writer->out, attr.key);
            text_add_char(writer->out, '=');
        }
        if (part.domain.length)
            text_add_char(writer->out, '_');
        write_quoted(writer->out, part.text);
    }
}

static void write_tag(struct writer *writer, const struct wml *node, size_t depth);

static void write_body(struct writer *writer, const struct wml *node, size_t depth)
{
    for (size_t i = 0; i < wml_attr_count(node); i++) {
        struct wml_attr attr = wml_attr_at(node, i);
        if (attr.value.parts) {
            write_parts(writer, attr, depth);
        } else {
            indent(writer, depth);
            text_add(writer->out, attr.key);
            text_add_char(writer->out, '=');
            if (needs_no_quotes(attr.value.text))
                text_add(writer->out, attr.value.text);
            else
                write_quoted(writer->out, slice_of(attr.value.text));
        }
        text_add_char(writer->out, '\n');
    }
    wml_each_child (child, node)
        write_tag(writer, child, depth);
}

static void write_bracket(const struct writer *writer, const char *opening, const struct wml *node,
                          size_t depth)
{
    indent(writer, depth);
    text_add(writer->out, opening);
    text_add(writer->out, wml_tag(node));
    text_add_bytes(writer->out, "]\n", 2);
}

static void write_tag(struct writer *writer, const struct wml *node, size_t depth)
{
    write_bracket(writer, "[", node, depth);
    write_body(writer, node, depth + 1);
    write_bracket(writer, "[/", node, depth);
}

void wml_write(const struct wml *node, enum wml_layout layout, struct text *out)
{
    write_body(&(struct writer){ out, { "", 0 }, layout == WML_INDENTED }, node, 0);
}

void wml_write_tag(const struct wml *node, enum wml_layout layout, struct text *out)
{
    write_tag(&(struct writer){ out, { "", 0 }, layout == WML_INDENTED }, node, 0);
}

bool wml_write_file(const struct wml *node, const char *path, struct error *err)
{
    struct text plain = { 0 }, packed = { 0 };
    wml_write(node, WML_INDENTED, &plain);
    const struct text *bytes = &plain;
    if (string_ends_with(path, ".gz")) {
        compress_bytes(text_slice(&plain), COMPRESSION_GZIP, &packed);
        bytes = &packed;
    }
    bool written = file_write(path, text_string(bytes), bytes->length, err);
    text_free(&plain);
    text_free(&packed);
    return written;
}
