/* hexmarch wml fmt: changes only the space at the start and the end of lines, outside any string.
 */
#include "proto/base/files.h"
#include "proto/base/log.h"
#include "proto/base/options.h"
#include "proto/wml/parse.h"
#include "wmltool/verbs.h"

#include <ctype.h>
#include <fts.h>
#include <stdio.h>
#include <sys/stat.h>

enum { INDENT = 4, MAX_DEPTH = 100, MAX_FILE_BYTES = 128 << 20 };

struct formatter {
    struct text out;
    int depth, outer_depth; /* the second is where the open #define stood */
    int open_calls;
    bool quoted, raw, continued;
    bool keeps_body; /* of a macro or a default that may end up inside a string */
};

static bool is_tag_at(const char *at)
{
    size_t sign = at[1] == '/' || at[1] == '+',
           length = strspn(at + 1 + sign,
                           "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    return *at == '[' && length && at[1 + sign + length] == ']';
}

/* Follows strings, tags and macro calls through one line. */
static void scan(struct formatter *formatter, const char *at, const char *end)
{
    bool in_value = formatter->quoted || formatter->raw || formatter->continued;
    char last = 0;
    for (; at < end; at++) {
        if (formatter->raw || string_starts_with(at, "<<")) {
            bool toggles = !formatter->raw || string_starts_with(at, ">>");
            formatter->raw ^= toggles;
            at += toggles;
        } else if (*at == '"' || formatter->quoted) {
            formatter->quoted ^= *at == '"';
        } else if (*at == '#') {
            break;
        } else if (*at == '{' || *at == '}') {
            formatter->open_calls = int_max(0, formatter->open_calls + (*at == '{' ? 1 : -1));
        } else if (*at == '=' || *at == '(' || *at == ')') {
            in_value = *at == '=';
        } else if (!in_value && is_tag_at(at) && !isalnum((unsigned char)last)) {
            formatter->depth = int_max(0, formatter->depth + (at[1] == '/' ? -1 : 1));
        }
        last = char_is_space(*at) ? last : *at;
    }
    formatter->continued = last ? last == '+' : formatter->continued;
}

static bool is_directive(struct slice line)
{
    struct slice word = { line.start + 1, strspn(line.start + 1, "abcdefghijklmnopqrstuvwxyz") };
    return line.start[0] == '#' &&
           list_contains_slice("define,enddef,arg,endarg,ifdef,ifndef,ifhave,ifnhave,ifver,ifnver,"
                               "else,endif,undef,textdomain,deprecated",
                               word);
}

/* A body that holds a tag is WML and not text, so the space in it means nothing. */
static bool body_has_tag(const char *body)
{
    const char *end = strstr(body, "#enddef");
    for (const char *line = body; line && (!end || line < end);
         line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL) {
        const char *first = line + strspn(line, " \t");
        if (is_tag_at(first) && first[1] == '/')
            return true;
    }
    return false;
}

static bool has_marker(struct slice line, const char *marker)
{
    return memmem(line.start, line.length, marker, strlen(marker));
}

static void format_line(struct formatter *formatter, struct slice line, const char *next)
{
    struct slice words = slice_trim(line);
    bool starts_free = !formatter->quoted && !formatter->raw && !formatter->keeps_body;
    bool defines = starts_free && words.length && string_starts_with(words.start, "#define");
    bool closes = words.length && ((is_tag_at(words.start) && words.start[1] == '/') ||
                                   (formatter->open_calls && strchr(")}", *words.start)));
    int depth = words.length && is_directive(words)
                    ? 0
                    : formatter->depth + formatter->open_calls + formatter->continued - closes;
    scan(formatter, line.start, line.start + line.length);
    bool ends_free = !formatter->quoted && !formatter->raw && !formatter->keeps_body;
    bool is_text = has_marker(words, "#endarg") && !is_directive(words);
    const char *from = starts_free && !is_text ? words.start : line.start,
               *to = ends_free ? words.start + words.length : line.start + line.length;
    if (starts_free && !is_text && words.length)
        text_printf(&formatter->out, "%*s", int_clamp(depth, 0, MAX_DEPTH) * INDENT, "");
    text_add_bytes(&formatter->out, from, to > from ? (size_t)(to - from) : 0);
    if (defines) {
        *formatter = (struct formatter){ formatter->out, 1, formatter->depth,
                                         .keeps_body = !body_has_tag(next) };
    } else if (has_marker(words, "#enddef")) {
        *formatter = (struct formatter){ formatter->out, formatter->outer_depth };
    }
}

static struct text formatted(struct slice source)
{
    struct formatter formatter = { 0 };
    const char *at = wml_without_bom(source).start, *end = source.start + source.length;
    text_add_bytes(&formatter.out, source.start, (size_t)(at - source.start));
    while (at < end) {
        const char *newline = memchr(at, '\n', (size_t)(end - at)),
                   *next = newline ? newline + 1 : end;
        const char *ending = !newline ? end : newline - (newline > at && newline[-1] == '\r');
        format_line(&formatter, (struct slice){ at, (size_t)(ending - at) }, next);
        text_add_bytes(&formatter.out, ending, (size_t)(next - ending));
        at = next;
    }
    return formatter.out;
}

/* Returns the exit status for this file. */
static int format_file(const FTSENT *entry, bool only_checks)
{
    struct text source = { 0 };
    struct error err;
    bool fine = file_read_text(entry->fts_path, MAX_FILE_BYTES, &source, &err);
    struct text result = formatted(fine ? text_slice(&source) : slice_of(""));
    bool differs = fine && !string_equal(text_string(&result), text_string(&source));
    if (differs)
        puts(entry->fts_path);
    if (differs && !only_checks) {
        char *target = realpath(entry->fts_path, NULL);
        fine = file_write(target ? target : entry->fts_path, text_string(&result), result.length,
                          &err);
        chmod(entry->fts_path, entry->fts_statp->st_mode & ALLPERMS);
        free(target);
    }
    if (!fine)
        log_error("%s", err.text);
    text_free(&source);
    text_free(&result);
    return fine ? differs && only_checks : 2;
}

int format_main(int argc, char **argv)
{
    struct word_vec paths = { 0 };
    struct common_options common = { 0 };
    bool only_checks = false;
    const struct option_spec specs[] = { { "--check", NULL,
                                           "change nothing; exit with 1 if something would change",
                                           .flag = &only_checks },
                                         { 0 } };
    options_parse(argc, argv,
                  "hexmarch wml fmt PATH... [--check]\nIndents files, and the .cfg files in "
                  "folders, and lists those that change.",
                  specs, &common, &paths);
    int status = paths.count ? 0 : 2;
    if (status)
        log_error("name the files or folders to indent");
    vec_push(&paths, NULL);
    FTS *walk = status ? NULL
                       : fts_open((char *const *)paths.items,
                                  FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, NULL);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_info == FTS_F &&
            (!entry->fts_level || string_ends_with(entry->fts_path, ".cfg"))) {
            status = int_max(status, format_file(entry, only_checks));
        } else if (entry->fts_errno) {
            log_error("%s: %s", entry->fts_path, strerror(entry->fts_errno));
            status = 2;
        }
    }
    if (walk)
        fts_close(walk);
    vec_free(&paths);
    return status;
}
