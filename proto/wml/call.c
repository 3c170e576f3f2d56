/* What stands between braces: a macro's argument, a macro call or an inclusion. */
#include "proto/base/spelling.h"
#include "proto/wml/expander.h"
#include "proto/wml/paths.h"

enum { MAX_ARGUMENTS = 256, USUAL_ARGUMENTS = 8 };

struct call {
    struct wml_position position;
    struct argument *words; /* the name, then the arguments */
    size_t count, capacity;
};

struct output_mark {
    size_t length, spans;
};

static struct output_mark mark_output(const struct preprocessor *preprocessor)
{
    return (struct output_mark){ preprocessor->out->text.length, preprocessor->out->spans.count };
}

/* Moves the output since the mark into scratch memory. */
static struct argument set_aside(struct preprocessor *preprocessor, struct output_mark mark)
{
    struct wml_source *out = preprocessor->out;
    size_t length = out->text.length - mark.length, count = out->spans.count - mark.spans;
    struct wml_span *spans = arena_array(preprocessor->scratch, struct wml_span, count);
    for (size_t i = 0; i < count; i++) {
        spans[i] = out->spans.items[mark.spans + i];
        spans[i].start -= (uint32_t)mark.length;
    }
    const char *text =
        arena_strndup(preprocessor->scratch, text_string(&out->text) + mark.length, length);
    text_truncate(&out->text, mark.length);
    out->spans.count = mark.spans;
    return (struct argument){ .text = { text, length }, .spans = spans, .span_count = count };
}

static void output_argument(struct preprocessor *preprocessor, const struct argument *argument,
                            struct wml_position at)
{
    struct wml_source *out = preprocessor->out;
    if (!preprocessor_spend(preprocessor,
                            argument->text.length + argument->span_count * sizeof *argument->spans,
                            at))
        return;
    for (size_t i = 0; i < argument->span_count; i++) {
        vec_push(&out->spans, argument->spans[i]);
        out->spans.items[out->spans.count - 1].start += (uint32_t)out->text.length;
    }
    text_add_bytes(&out->text, argument->text.start, argument->text.length);
}

static void add_word(struct preprocessor *preprocessor, struct call *call, struct argument word)
{
    if (call->count == call->capacity) {
        call->capacity = call->capacity ? call->capacity * 2 : USUAL_ARGUMENTS;
        struct argument *words =
            arena_array(preprocessor->scratch, struct argument, call->capacity);
        if (call->count)
            memcpy(words, call->words, call->count * sizeof *words);
        call->words = words;
    }
    call->words[call->count++] = word;
}

/* Reads up to the closing brace; false if there is none. */
static bool read_words(struct reader *reader, struct call *call)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    while (reader->at < reader->end && !preprocessor->faults->fatal) {
        char c = *reader->at;
        if (char_is_space(c) || c == '}') {
            reader_advance(reader, reader->at + 1);
            if (c == '}')
                return true;
            continue;
        }
        struct output_mark mark = mark_output(preprocessor);
        const char *start = reader->at;
        reader->at += c == '(';
        reader_resume(reader);
        if (expand(reader, c == '(' ? IN_PARENTHESES : IN_WORD) != STOP_CLOSED)
            return false;
        reader->at += c == '(';
        bool is_comment = c == '#' && !preprocessor->quoted && !string_starts_with(start, "#if");
        if (!is_comment && call->count <= MAX_ARGUMENTS)
            add_word(preprocessor, call, set_aside(preprocessor, mark));
    }
    return false;
}

static bool same_name(struct slice a, struct slice b)
{
    return a.length == b.length && (!a.length || memcmp(a.start, b.start, a.length) == 0);
}

static const struct argument *find_argument(const struct argument *arguments, size_t count,
                                            struct slice name)
{
    while (count-- > 0)
        if (same_name(arguments[count].name, name))
            return &arguments[count];
    return NULL;
}

/* Turns NAME=value into the value, named. False if it has no equals sign. */
static bool name_optional(struct preprocessor *preprocessor, struct argument *word)
{
    const char *start = word->text.start, *equals = memchr(start, '=', word->text.length);
    if (!equals)
        return false;
    uint32_t cut = (uint32_t)(equals + 1 - start);
    struct wml_span *spans =
        arena_memdup(preprocessor->scratch, word->spans, word->span_count * sizeof *spans);
    for (size_t i = 0; i < word->span_count; i++) {
        spans[i].column += spans[i].start < cut ? cut - spans[i].start : 0;
        spans[i].start = spans[i].start < cut ? 0 : spans[i].start - cut;
    }
    *word = (struct argument){ slice_trim((struct slice){ start, cut - 1 }),
                               { equals + 1, word->text.length - cut },
                               spans,
                               word->span_count };
    return true;
}

static void report_argument_count(struct preprocessor *preprocessor, const struct call *call,
                                  const struct macro *macro)
{
    struct text names = { 0 };
    for (size_t i = 0; i < macro->required; i++)
        text_printf(&names, " %.*s", SLICE_ARGS(macro->parameters[i].name));
    wml_fault(preprocessor->faults, call->position,
              "the macro %s takes %zu argument%s, as in {%s%s}, but is given %zu", macro->name,
              macro->required, macro->required == 1 ? "" : "s", macro->name, text_string(&names),
              call->count - 1);
    text_free(&names);
}

static bool name_arguments(struct preprocessor *preprocessor, struct call *call,
                           const struct macro *macro)
{
    bool fits = call->count > macro->required;
    for (size_t i = 1; fits && i < call->count; i++) {
        struct argument *word = &call->words[i];
        if (i <= macro->required) {
            word->name = macro->parameters[i - 1].name;
            continue;
        }
        bool known = false;
        fits = name_optional(preprocessor, word);
        for (size_t n = macro->required; n < macro->count; n++)
            known |= same_name(macro->parameters[n].name, word->name);
        if (fits && !known) {
            wml_warn(preprocessor->faults, call->position,
                     "the macro %s has no optional argument '%.*s'", macro->name,
                     SLICE_ARGS(word->name));
            word->name = slice_of("");
        }
    }
    if (!fits)
        report_argument_count(preprocessor, call, macro);
    return fits;
}

static void expand_body(struct preprocessor *preprocessor, const struct call *call,
                        const struct macro *macro, const struct wml_frame *frame, struct slice body,
                        int line)
{
    struct reader reader = reader_open(preprocessor, body, line, frame, macro->domain);
    reader.arguments = call->words + 1;
    reader.argument_count = call->count - 1;
    expand(&reader, IN_TEXT);
}

static void call_macro(struct preprocessor *preprocessor, struct call *call, struct macro *macro)
{
    if (!name_arguments(preprocessor, call, macro))
        return;
    if (macro->deprecation && preprocessor->faults->keep_going)
        wml_warn(preprocessor->faults, call->position, "the macro %s is deprecated%s%s",
                 macro->name, *macro->deprecation ? ": " : "", macro->deprecation);
    const struct wml_frame *frame =
        wml_frame_new(preprocessor->arena, macro->file, macro->name, call->position);
    for (size_t i = macro->required; i < macro->count; i++) {
        const struct parameter *optional = &macro->parameters[i];
        if (find_argument(call->words + 1, call->count - 1, optional->name))
            continue;
        struct output_mark mark = mark_output(preprocessor);
        expand_body(preprocessor, call, macro, frame, optional->fallback, optional->line);
        add_word(preprocessor, call, set_aside(preprocessor, mark));
        call->words[call->count - 1].name = optional->name;
    }
    expand_body(preprocessor, call, macro, frame, macro->body, macro->line);
}

static bool expand_built_in(const struct reader *reader, const struct call *call, struct slice name)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    struct slice text;
    if (slice_equal(name, "LEFT_BRACE") || slice_equal(name, "RIGHT_BRACE")) {
        text = slice_of(name.start[0] == 'L' ? "{" : "}");
    } else if (slice_equal(name, "CURRENT_FILE") || slice_equal(name, "CURRENT_DIRECTORY")) {
        const struct wml_frame *frame = reader->frame;
        while (wml_frame_macro(frame))
            frame = wml_frame_call(frame).frame;
        const char *path = wml_frame_file(frame), *under_data = strstr(path, "/data/add-ons/");
        const char *data = preprocessor->folders->data;
        if (under_data)
            path = arena_printf(preprocessor->scratch, "~%s", under_data + strlen("/data/"));
        else if (string_starts_with(path, arena_printf(preprocessor->scratch, "%s/data/", data)))
            path += strlen(data) + strlen("/data/");
        text = slice_of(path);
        const char *slash = strrchr(path, '/');
        if (slice_equal(name, "CURRENT_DIRECTORY"))
            text.length = slash ? (size_t)(slash - path) : 0;
    } else {
        return false;
    }
    output_add(preprocessor, text, call->position, reader->domain);
    return true;
}

static void report_unknown(const struct reader *reader, const struct call *call, const char *name)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    if (!path_is_confined(name)) {
        wml_fault(preprocessor->faults, call->position,
                  "{%s} is not allowed: a path cannot be empty or hold '..' or a backslash", name);
        return;
    }
    struct spelling spelling = spelling_of(name);
    vec_each (entry, &preprocessor->macros)
        if (entry->value)
            spelling_consider(&spelling, entry->key);
    for (size_t i = 0; i < reader->argument_count; i++)
        spelling_consider(&spelling,
                          arena_strndup(preprocessor->scratch, reader->arguments[i].name.start,
                                        reader->arguments[i].name.length));
    wml_fault(preprocessor->faults, call->position, "there is no %s '%s'%s",
              strpbrk(name, "/.~") ? "file or folder" : "macro", name, spelling_hint(&spelling));
}

static void resolve(const struct reader *reader, struct call *call)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    struct slice name = call->words[0].text;
    const struct argument *argument =
        find_argument(reader->arguments, reader->argument_count, name);
    struct macro *macro = argument ? NULL : macro_find(preprocessor, name);
    if (argument && call->count > 1) {
        wml_fault(preprocessor->faults, call->position,
                  "%s is an argument here, and takes no arguments of its own", name.start);
    } else if (argument) {
        output_argument(preprocessor, argument, call->position);
    } else if (macro) {
        call_macro(preprocessor, call, macro);
    } else if (!expand_built_in(reader, call, name)) {
        char *path = path_resolve(preprocessor->folders, name.start, wml_frame_file(reader->frame));
        if (!path || !include_path(preprocessor, path, call->position, reader->domain))
            report_unknown(reader, call, name.start);
        free(path);
    }
}

/* Most braces hold just the name of an argument, which needs none of the machinery above. */
static bool expand_bare_argument(struct reader *reader, struct wml_position at)
{
    const char *end = reader->at;
    while ((*end >= 'A' && *end <= 'Z') || *end == '_' || (*end >= '0' && *end <= '9'))
        end++;
    const struct argument *argument =
        *end == '}' && end > reader->at
            ? find_argument(reader->arguments, reader->argument_count,
                            (struct slice){ reader->at, (size_t)(end - reader->at) })
            : NULL;
    if (!argument)
        return false;
    reader->at = end + 1;
    if (!reader->skipping)
        output_argument(reader->preprocessor, argument, at);
    return true;
}

void expand_call(struct reader *reader)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    struct call call = { .position = reader_position(reader) };
    reader->at++;
    if (expand_bare_argument(reader, call.position))
        return;
    struct arena_mark scratch = arena_save(preprocessor->scratch);
    preprocessor->expansions++;
    if (!read_words(reader, &call))
        wml_fault(preprocessor->faults, call.position, "this { has no closing }");
    else if (!call.count && !reader->skipping)
        wml_fault(preprocessor->faults, call.position, "{} names no macro and no file");
    else if (!reader->skipping &&
             preprocessor_spend(preprocessor, sizeof(struct wml_frame), call.position))
        resolve(reader, &call);
    arena_rewind(preprocessor->scratch, scratch);
}
