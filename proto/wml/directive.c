/* Lines that start with `#`: definitions, conditionals, messages and comments. */
#include "proto/base/version.h"
#include "proto/wml/expander.h"
#include "proto/wml/paths.h"

static struct slice read_word(struct reader *reader)
{
    while (reader->at < reader->end && (*reader->at == ' ' || *reader->at == '\t'))
        reader->at++;
    const char *start = reader->at;
    while (reader->at < reader->end && !char_is_space(*reader->at))
        reader->at++;
    return (struct slice){ start, (size_t)(reader->at - start) };
}

/* The rest of the line, whose newline is passed over too. */
static struct slice read_line(struct reader *reader)
{
    const char *start = reader->at, *newline = memchr(start, '\n', (size_t)(reader->end - start));
    reader_advance(reader, newline ? newline + 1 : reader->end);
    return slice_trim((struct slice){ start, (size_t)(reader->at - start) });
}

static const char *find_marker(const struct reader *reader, const char *marker)
{
    return memmem(reader->at, (size_t)(reader->end - reader->at), marker, strlen(marker));
}

static bool at_marker(const struct reader *reader, const char *marker)
{
    return (size_t)(reader->end - reader->at) >= strlen(marker) &&
           string_starts_with(reader->at, marker);
}

/* After "#arg". */
static struct parameter read_optional(struct reader *reader)
{
    struct wml_position at = reader_position(reader);
    struct parameter parameter = { .name = read_word(reader) };
    read_line(reader);
    const char *end = find_marker(reader, "#endarg");
    if (!end) {
        wml_fault(reader->preprocessor->faults, at, "this #arg has no #endarg");
        end = reader->end;
    }
    parameter.fallback = (struct slice){ reader->at, (size_t)(end - reader->at) };
    parameter.line = reader->line;
    reader_advance(reader, end);
    read_line(reader);
    return parameter;
}

/* After "#deprecated": a level, for levels 2 and 3 a version, and then the message. */
static struct slice read_deprecation(struct reader *reader)
{
    int level = slice_leading_int(read_word(reader), 1);
    if (level == 2 || level == 3)
        read_word(reader);
    return read_line(reader);
}

static void read_definition(struct reader *reader, struct wml_position at)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    struct slice name = read_word(reader);
    struct VEC(struct parameter) parameters = { 0 };
    for (struct slice word; (word = read_word(reader)).length && word.start[0] != '#';)
        vec_push(&parameters, (struct parameter){ .name = word });
    read_line(reader);
    struct macro macro = { .file = wml_frame_file(reader->frame),
                           .domain = reader->domain,
                           .body = { reader->at },
                           .line = reader->line,
                           .required = parameters.count };
    for (const char *hash; !macro.name && (hash = find_marker(reader, "#"));) {
        reader_advance(reader, hash + 1);
        if (at_marker(reader, "enddef")) {
            macro.body.length = (size_t)(hash - macro.body.start);
            macro.name = arena_strndup(preprocessor->arena, name.start, name.length);
        } else if (at_marker(reader, "arg ")) {
            read_word(reader);
            vec_push(&parameters, read_optional(reader));
        } else if (at_marker(reader, "deprecated ")) {
            read_word(reader);
            struct slice message = read_deprecation(reader);
            macro.deprecation = arena_strndup(preprocessor->arena, message.start, message.length);
        } else if (at_marker(reader, "define ")) {
            reader->at = hash;
            break;
        }
    }
    if (macro.name)
        read_line(reader);
    if (!macro.name || !name.length) {
        wml_fault(preprocessor->faults, at,
                  name.length ? "#define %.*s has no #enddef" : "#define needs a name%.*s",
                  SLICE_ARGS(name));
    } else if (!reader->skipping) {
        macro.count = parameters.count;
        if (macro.count)
            macro.parameters = arena_memdup(preprocessor->arena, parameters.items,
                                            macro.count * sizeof *parameters.items);
        macro_set(preprocessor, name, arena_memdup(preprocessor->arena, &macro, sizeof macro));
    }
    vec_free(&parameters);
}

static bool has_path(struct reader *reader, struct slice name)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    char *terminated = xstrndup(name.start, name.length);
    char *path = path_resolve(preprocessor->folders, terminated, wml_frame_file(reader->frame));
    bool found = path && path_examine(&preprocessor->stamps, preprocessor->arena, path);
    free(path);
    free(terminated);
    return found;
}

static bool has_version(struct reader *reader, struct slice name, struct wml_position at)
{
    struct slice relation = read_word(reader), wanted = read_word(reader);
    const struct macro *macro = macro_find(reader->preprocessor, name);
    bool holds = false;
    if (!macro)
        wml_fault(reader->preprocessor->faults, at, "#ifver: there is no macro '%.*s'",
                  SLICE_ARGS(name));
    else if (!version_relation(slice_trim(macro->body), relation, wanted, &holds))
        wml_fault(reader->preprocessor->faults, at,
                  "#ifver compares with ==, !=, <, <=, > or >=, not '%.*s'", SLICE_ARGS(relation));
    return holds;
}

/* `test` is "def", "have" or "ver". */
static void read_conditional(struct reader *reader, struct slice test, bool wanted,
                             struct wml_position at)
{
    struct slice subject = read_word(reader);
    bool was_skipping = reader->skipping, holds = false;
    if (!subject.length)
        wml_fault(reader->preprocessor->faults, at, "this conditional has nothing to test");
    else if (!was_skipping)
        holds = test.start[0] == 'd'   ? macro_find(reader->preprocessor, subject) != NULL
                : test.start[0] == 'h' ? has_path(reader, subject)
                                       : has_version(reader, subject, at);
    read_line(reader);
    enum stop stop = STOP_ELSE;
    for (int branch = 0; stop == STOP_ELSE; branch++) {
        if (branch == 2)
            wml_fault(reader->preprocessor->faults, at, "this conditional has a second #else");
        reader->skipping = was_skipping || (holds == wanted) == (branch > 0);
        reader_resume(reader);
        stop = expand(reader, IN_CONDITIONAL);
    }
    reader->skipping = was_skipping;
    if (stop != STOP_ENDIF)
        wml_fault(reader->preprocessor->faults, at, "this conditional has no #endif");
}

static bool read_if(struct reader *reader, struct slice word, struct wml_position at)
{
    if (word.length < 5 || !string_starts_with(word.start, "if"))
        return false;
    size_t prefix = word.start[2] == 'n' ? 3 : 2;
    struct slice test = { word.start + prefix, word.length - prefix };
    if (!list_contains_slice("def,have,ver", test))
        return false;
    read_conditional(reader, test, prefix == 2, at);
    return true;
}

/* A comment leaves its newline behind. Between a macro's arguments it only ends one. */
static enum stop skip_comment(struct reader *reader, bool between_arguments)
{
    const char *newline = memchr(reader->at, '\n', (size_t)(reader->end - reader->at));
    reader->at = newline ? newline : reader->end;
    if (!newline && !reader->skipping && !between_arguments)
        output_add(reader->preprocessor, slice_of("\n"), reader_position(reader), reader->domain);
    return between_arguments ? STOP_CLOSED : STOP_NONE;
}

enum stop read_directive(struct reader *reader, bool between_arguments)
{
    struct preprocessor *preprocessor = reader->preprocessor;
    struct wml_position at = reader_position(reader);
    bool in_macro = wml_frame_macro(reader->frame);
    if (++reader->at == reader->end || *reader->at < 'a' || *reader->at > 'z')
        return skip_comment(reader, between_arguments);
    struct slice word = read_word(reader);
    if (slice_equal(word, "else") || slice_equal(word, "endif")) {
        read_line(reader);
        return word.length == strlen("else") ? STOP_ELSE : STOP_ENDIF;
    }
    if (slice_equal(word, "define")) {
        read_definition(reader, at);
    } else if (slice_equal(word, "undef")) {
        struct slice name = read_word(reader);
        if (!reader->skipping)
            macro_set(preprocessor, name, NULL);
        read_line(reader);
    } else if (in_macro && slice_equal(word, "arg")) {
        read_optional(reader);
    } else if (slice_equal(word, "deprecated")) {
        struct slice message = read_deprecation(reader);
        if (!in_macro && !reader->skipping && preprocessor->faults->keep_going)
            wml_warn(preprocessor->faults, at, "this file is deprecated: %.*s",
                     SLICE_ARGS(message));
    } else if (slice_equal(word, "error") || slice_equal(word, "warning")) {
        struct slice message = read_line(reader);
        if (!reader->skipping)
            wml_faults_add(preprocessor->faults, at, word.start[0] == 'w', "#%.*s: %.*s",
                           SLICE_ARGS(word), SLICE_ARGS(message));
    } else if (slice_equal(word, "enddef")) {
        wml_fault(preprocessor->faults, at, "#enddef without #define");
    } else if (slice_equal(word, "textdomain")) {
        struct slice domain = read_word(reader);
        if (domain.length && !reader->skipping)
            reader->domain = arena_strndup(preprocessor->arena, domain.start, domain.length);
        return skip_comment(reader, between_arguments);
    } else if (!read_if(reader, word, at)) {
        return skip_comment(reader, between_arguments);
    }
    return STOP_NONE;
}
