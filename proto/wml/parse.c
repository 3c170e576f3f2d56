#include "proto/wml/parse.h"

#include "proto/base/files.h"
#include "proto/base/table.h"
#include "proto/wml/compress.h"
#include "proto/wml/node.h"
#include "proto/wml/tstring.h"

enum { MAX_KEYS_PER_TAG = 65536, MAX_FILE_BYTES = 256 << 20 };

struct parser {
    const char *start, *at, *end; /* the text is terminated */
    const struct wml_span *span, *spans_end;
    const char *counted, *line_start; /* `line` holds at `counted` */
    int line;
    const char *domain; /* from a #textdomain comment, which only plain documents have */
    bool keeps_positions;
    struct wml_faults *faults;
    const struct wml_key_observer *observer;
    struct VEC(struct open_tag {
        struct wml *node;
        struct wml_position position;
    }) open;
    struct table last_children; /* for [+tag]: see last_child_named */
    struct text keys, quoted, domain_name;
    struct tstring_builder value;
};

static bool is_word_char(char c)
{
    return (unsigned char)((c | 0x20) - 'a') < 26 || (unsigned char)(c - '0') < 10 || c == '_' ||
           c == '$';
}

/* Positions are asked for in order, so both cursors only move forward. */
static const struct wml_span *span_at(struct parser *parser, const char *at)
{
    const struct wml_span *span = parser->span;
    while (span + 1 < parser->spans_end && parser->start + span[1].start <= at)
        span++;
    if (span != parser->span) {
        parser->span = span;
        parser->counted = parser->start + span->start;
        parser->line_start = NULL;
        parser->line = (int)span->line;
    }
    return span;
}

static struct wml_position position(struct parser *parser)
{
    const struct wml_span *span = span_at(parser, parser->at);
    for (const char *newline;
         parser->counted < parser->at &&
         (newline = memchr(parser->counted, '\n', (size_t)(parser->at - parser->counted)));) {
        parser->line++;
        parser->line_start = parser->counted = newline + 1;
    }
    parser->counted = parser->at;
    ptrdiff_t column = parser->line_start ? parser->at - parser->line_start + 1
                                          : parser->at - parser->start - span->start + span->column;
    return (struct wml_position){ span->frame, parser->line, (int)column };
}

/* Whether a macro began or ended just before `at`. */
static bool is_seam(struct parser *parser, const char *at)
{
    return parser->start + span_at(parser, at)->start == at;
}

static void skip_line(struct parser *parser)
{
    const char *newline = memchr(parser->at, '\n', (size_t)(parser->end - parser->at));
    parser->at = newline ? newline : parser->end;
}

static void skip_blanks(struct parser *parser)
{
    while (*parser->at == ' ' || *parser->at == '\t' || *parser->at == '\r')
        parser->at++;
    if (*parser->at != '#')
        return;
    const char *comment = parser->at;
    skip_line(parser);
    static const char directive[] = "#textdomain ";
    if (string_starts_with(comment, directive)) {
        comment += strlen(directive);
        struct slice name = slice_trim((struct slice){ comment, (size_t)(parser->at - comment) });
        text_truncate(&parser->domain_name, 0);
        text_add_bytes(&parser->domain_name, name.start, name.length);
        parser->domain = name.length ? parser->domain_name.data : NULL;
    }
}

static struct slice take_word(struct parser *parser)
{
    const char *start = parser->at;
    while (is_word_char(*parser->at))
        parser->at++;
    return (struct slice){ start, (size_t)(parser->at - start) };
}

static void add_without_returns(struct text *out, const char *from, const char *to)
{
    for (const char *stop; (stop = memchr(from, '\r', (size_t)(to - from))); from = stop + 1)
        text_add_bytes(out, from, (size_t)(stop - from));
    text_add_bytes(out, from, (size_t)(to - from));
}

static bool at_string(const struct parser *parser)
{
    return parser->at[0] == '"' || (parser->at[0] == '<' && parser->at[1] == '<');
}

/* Reads "text" or <<text>>. */
static struct slice take_string(struct parser *parser, struct wml_position statement)
{
    bool raw = *parser->at == '<';
    const char *from = parser->at + (raw ? 2 : 1);
    text_truncate(&parser->quoted, 0);
    for (;;) {
        size_t left = (size_t)(parser->end - from);
        const char *close = raw ? memmem(from, left, ">>", 2) : memchr(from, '"', left);
        if (!close) {
            wml_fault(parser->faults, statement, "this value's closing %s is missing",
                      raw ? ">>" : "quotation mark");
            parser->at = parser->end;
            break;
        }
        bool doubled = !raw && close[1] == '"' && !is_seam(parser, close + 1);
        add_without_returns(&parser->quoted, from, close + doubled);
        parser->at = from = close + (raw || doubled ? 2 : 1);
        if (!doubled)
            break;
    }
    return (struct slice){ text_string(&parser->quoted), parser->quoted.length };
}

/* After a lone underscore. Returns whether a word came last. */
static bool read_translatable(struct parser *parser, struct wml_position statement)
{
    parser->at++;
    skip_blanks(parser);
    if (at_string(parser)) {
        const char *domain = parser->domain ? parser->domain : span_at(parser, parser->at)->domain;
        tstring_add_translated(&parser->value, slice_of(domain), take_string(parser, statement));
        return false;
    }
    tstring_add_plain(&parser->value, slice_of("_"));
    struct slice next = take_word(parser);
    bool is_word = next.length;
    if (!is_word && *parser->at != '\n' && parser->at < parser->end)
        next = (struct slice){ parser->at++, 1 };
    tstring_add_plain(&parser->value, next);
    return is_word;
}

/* Returns true if it stopped at a comma, which it does only if `more_keys`. */
static bool read_value(struct parser *parser, bool more_keys, struct wml_position statement)
{
    bool after_word = false, continues = false;
    tstring_builder_clear(&parser->value);
    for (;;) {
        skip_blanks(parser);
        char c = *parser->at;
        if (parser->at == parser->end || (c == '\n' && !continues))
            return false;
        bool was_word = after_word;
        after_word = false;
        continues = c == '+' || c == '\n';
        if (continues) {
            parser->at++;
        } else if (c == ',' && more_keys) {
            parser->at++;
            return true;
        } else if (at_string(parser)) {
            tstring_add_plain(&parser->value, take_string(parser, statement));
        } else if (c == '_' && (!is_word_char(parser->at[1]) || is_seam(parser, parser->at + 1))) {
            after_word = read_translatable(parser, statement);
        } else if (is_word_char(c)) {
            if (was_word)
                tstring_add_plain(&parser->value, slice_of(" "));
            tstring_add_plain(&parser->value, take_word(parser));
            after_word = true;
        } else {
            tstring_add_plain(&parser->value, (struct slice){ parser->at++, 1 });
        }
    }
}

static void reject_line(struct parser *parser, struct wml_position at, const char *start,
                        const char *expected)
{
    skip_line(parser);
    struct slice found = slice_trim((struct slice){ start, (size_t)(parser->at - start) });
    wml_fault(parser->faults, at, "expected %s, found '%.*s'", expected,
              int_min((int)found.length, 60), found.start);
}

/* Leaves them in `keys`, separated by commas. */
static bool read_keys(struct parser *parser)
{
    text_truncate(&parser->keys, 0);
    for (bool has_word = false;;) {
        struct slice word = take_word(parser);
        if (word.length) {
            if (has_word)
                text_add_char(&parser->keys, ' ');
            text_add_bytes(&parser->keys, word.start, word.length);
            has_word = true;
        } else if (!has_word || (*parser->at != ',' && *parser->at != '=')) {
            return false;
        } else if (*parser->at++ == '=') {
            return true;
        } else {
            text_add_char(&parser->keys, ',');
            has_word = false;
        }
        skip_blanks(parser);
    }
}

static void read_assignment(struct parser *parser)
{
    const char *start = parser->at;
    struct wml_position at = position(parser);
    if (!read_keys(parser)) {
        reject_line(parser, at, start, "[tag] or key=value");
        return;
    }
    struct wml *node = parser->open.items[parser->open.count - 1].node;
    bool more_values = true;
    for (const char *rest = parser->keys.data; rest;) {
        const char *comma = strchrnul(rest, ',');
        struct slice key = { rest, (size_t)(comma - rest) };
        rest = *comma ? comma + 1 : NULL;
        if (more_values)
            more_values = read_value(parser, rest, at);
        else
            tstring_builder_clear(&parser->value);
        struct wml_value value = tstring_value(&parser->value);
        node_set(node, key, (struct slice){ value.text, parser->value.text.length }, value.parts);
        if (parser->observer)
            parser->observer->seen(parser->observer->context, node, key, at);
    }
    if (node->attr_count > MAX_KEYS_PER_TAG) {
        wml_fault(parser->faults, at, "a tag can have at most %d keys", MAX_KEYS_PER_TAG);
        parser->faults->fatal = true;
    }
}

static struct table_entry *child_entry(struct parser *parser, const struct wml *parent,
                                       struct slice name)
{
    text_truncate(&parser->keys, 0);
    text_add_bytes(&parser->keys, &parent, sizeof parent);
    text_add_bytes(&parser->keys, name.start, name.length);
    return table_ensure(&parser->last_children, parser->keys.data, parser->keys.length);
}

/* Each child is indexed once, when first needed. The empty name holds how many are. */
static struct wml *last_child_named(struct parser *parser, const struct wml *parent,
                                    struct slice name)
{
    struct table_entry *progress = child_entry(parser, parent, slice_of(""));
    size_t indexed = (uintptr_t)progress->value;
    progress->value = (void *)(uintptr_t)parent->child_count;
    for (const struct wml *child; (child = wml_next(parent, NULL, &indexed));)
        child_entry(parser, parent, slice_of(wml_tag(child)))->value = wml_edit(child);
    return child_entry(parser, parent, name)->value;
}

static void open_tag(struct parser *parser, struct slice name, bool amends, struct wml_position at)
{
    if (parser->open.count > WML_MAX_DEPTH) {
        wml_fault(parser->faults, at, "tags can nest at most %d deep", WML_MAX_DEPTH);
        parser->faults->fatal = true;
        return;
    }
    struct wml *parent = parser->open.items[parser->open.count - 1].node;
    struct wml *node = amends ? last_child_named(parser, parent, name) : NULL;
    if (!node) {
        node = wml_adopt(parent, node_new(name));
        if (parser->keeps_positions)
            node_set_position(node, at);
    }
    vec_push(&parser->open, (struct open_tag){ node, at });
}

static void close_tag(struct parser *parser, struct slice name, struct wml_position at)
{
    size_t depth = parser->open.count - 1;
    while (depth && !slice_equal(name, wml_tag(parser->open.items[depth].node)))
        depth--;
    struct open_tag *inner = &parser->open.items[parser->open.count - 1];
    if (!depth && parser->open.count == 1) {
        wml_fault(parser->faults, at, "[/%.*s] closes a tag that was never opened",
                  SLICE_ARGS(name));
    } else if (!depth) {
        wml_fault(parser->faults, at, "[/%.*s] does not close [%s], opened on line %d",
                  SLICE_ARGS(name), wml_tag(inner->node), inner->position.line);
        /* A misspelt closing tag lines up with the opening one; a stray one does not. */
        parser->open.count -= inner->position.column == at.column;
    } else {
        for (; inner > &parser->open.items[depth]; inner--)
            wml_fault(parser->faults, inner->position,
                      "[%s] is not closed before [/%.*s] on line %d", wml_tag(inner->node),
                      SLICE_ARGS(name), at.line);
        parser->open.count = depth;
    }
}

static void read_tag(struct parser *parser)
{
    const char *start = parser->at;
    struct wml_position at = position(parser);
    parser->at++;
    skip_blanks(parser);
    char sign = *parser->at;
    parser->at += sign == '/' || sign == '+';
    skip_blanks(parser);
    struct slice name = take_word(parser);
    skip_blanks(parser);
    if (!name.length || *parser->at != ']') {
        reject_line(parser, at, start, "a tag such as [name] or [/name]");
        return;
    }
    parser->at++;
    if (sign == '/')
        close_tag(parser, name, at);
    else
        open_tag(parser, name, sign == '+', at);
}

static struct wml *parse(const struct wml_source *source, struct parser parser)
{
    struct wml *root = wml_new("");
    if (!source->text.length)
        return root;
    parser.at = parser.start = parser.counted = source->text.data;
    parser.end = parser.start + source->text.length;
    parser.span = source->spans.items;
    parser.spans_end = parser.span + source->spans.count;
    parser.line = (int)parser.span->line;
    vec_push(&parser.open, (struct open_tag){ root });
    while (!parser.faults->fatal) {
        while (char_is_space(*parser.at))
            parser.at++;
        if (parser.at == parser.end)
            break;
        if (*parser.at == '#')
            skip_blanks(&parser);
        else if (*parser.at == '[')
            read_tag(&parser);
        else
            read_assignment(&parser);
    }
    for (size_t i = parser.open.count; --i > 0;)
        wml_fault(parser.faults, parser.open.items[i].position, "[%s] is never closed",
                  wml_tag(parser.open.items[i].node));
    vec_free(&parser.open);
    table_free(&parser.last_children);
    text_free(&parser.keys);
    text_free(&parser.quoted);
    text_free(&parser.domain_name);
    tstring_builder_free(&parser.value);
    return root;
}

struct wml *wml_parse_source(const struct wml_source *source, struct wml_faults *faults,
                             const struct wml_key_observer *observer)
{
    return parse(
        source, (struct parser){ .keeps_positions = true, .faults = faults, .observer = observer });
}

struct slice wml_without_bom(struct slice text)
{
    size_t skipped = text.length >= 3 && memcmp(text.start, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    return (struct slice){ text.start + skipped, text.length - skipped };
}

struct wml *wml_parse(struct slice text, const char *name, struct error *err)
{
    text = wml_without_bom(text);
    if (text.length > MAX_FILE_BYTES || (text.length && memchr(text.start, '\0', text.length))) {
        error_format(err, "%s is not WML text of at most %d MB", name, MAX_FILE_BYTES >> 20);
        return NULL;
    }
    struct arena *arena = arena_new();
    struct wml_source source = { 0 };
    text_add_bytes(&source.text, text.start, text.length);
    vec_push(&source.spans,
             (struct wml_span){ wml_frame_new(arena, name, NULL, (struct wml_position){ 0 }),
                                WML_DEFAULT_DOMAIN, 0, 1, 1 });
    struct wml_faults faults = { 0 };
    struct wml *root = parse(&source, (struct parser){ .faults = &faults });
    if (!wml_faults_settle(&faults, err)) {
        wml_free(root);
        root = NULL;
    }
    wml_source_free(&source);
    arena_free(arena);
    return root;
}

struct wml *wml_parse_file(const char *path, struct error *err)
{
    struct text stored = { 0 }, plain = { 0 };
    struct wml *root = NULL;
    if (file_read(path, MAX_FILE_BYTES, &stored, err)) {
        if (decompress_bytes(text_slice(&stored), MAX_FILE_BYTES, &plain, err))
            root = wml_parse(text_slice(&plain), path, err);
        else
            error_prepend(err, "%s", path);
    }
    text_free(&stored);
    text_free(&plain);
    return root;
}
