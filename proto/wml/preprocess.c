/* The preprocessor's state: its macros, and the files that it reads. */
#include "proto/base/files.h"
#include "proto/base/utf8.h"
#include "proto/wml/compress.h"
#include "proto/wml/expander.h"
#include "proto/wml/parse.h"
#include "proto/wml/paths.h"

enum { MAX_SOURCE_FILE = 128 << 20 };

/* Macros point into their files, so a file is read once and kept. */
struct source_file {
    const char *path;
    struct text text;
};

struct macro *macro_find(const struct preprocessor *preprocessor, struct slice name)
{
    const struct table_entry *entry = table_find(&preprocessor->macros, name.start, name.length);
    return entry ? entry->value : NULL;
}

void macro_set(struct preprocessor *preprocessor, struct slice name, struct macro *macro)
{
    struct table_entry *entry = table_ensure(&preprocessor->macros, name.start, name.length);
    vec_push(&preprocessor->history,
             (struct redefinition){ (size_t)(entry - preprocessor->macros.items), entry->value });
    entry->value = macro;
}

size_t preprocessor_mark(const struct preprocessor *preprocessor)
{
    return preprocessor->history.count;
}

void preprocessor_roll_back(struct preprocessor *preprocessor, size_t mark)
{
    while (preprocessor->history.count > mark) {
        struct redefinition change = preprocessor->history.items[--preprocessor->history.count];
        preprocessor->macros.items[change.entry].value = change.before;
    }
}

static void define_as(struct preprocessor *preprocessor, struct slice name, const char *body)
{
    struct macro macro = { .name = arena_strndup(preprocessor->arena, name.start, name.length),
                           .file = "<built in>",
                           .domain = WML_DEFAULT_DOMAIN,
                           .body = slice_of(body),
                           .line = 1 };
    macro_set(preprocessor, name, arena_memdup(preprocessor->arena, &macro, sizeof macro));
}

void preprocessor_define(struct preprocessor *preprocessor, const char *names)
{
    list_each (name, names)
        define_as(preprocessor, name, "");
}

struct preprocessor *preprocessor_new(const struct folders *folders, struct arena *arena,
                                      struct wml_faults *faults)
{
    struct preprocessor *preprocessor = xmalloc(sizeof *preprocessor);
    *preprocessor = (struct preprocessor){
        .folders = folders, .arena = arena, .scratch = arena_new(), .faults = faults
    };
    define_as(preprocessor, slice_of("WESNOTH_VERSION"), WML_LANGUAGE_VERSION);
    preprocessor_define(preprocessor, "HEXMARCH");
    return preprocessor;
}

void preprocessor_free(struct preprocessor *preprocessor)
{
    vec_each (entry, &preprocessor->files)
        text_free(&((struct source_file *)entry->value)->text);
    table_free(&preprocessor->files);
    table_free(&preprocessor->macros);
    table_free(&preprocessor->stamps);
    vec_free(&preprocessor->history);
    arena_free(preprocessor->scratch);
    free(preprocessor);
}

const struct table *preprocessor_stamps(const struct preprocessor *preprocessor)
{
    return &preprocessor->stamps;
}

static struct wml_position position_in(struct reader reader, const char *at)
{
    reader_advance(&reader, at);
    return reader_position(&reader);
}

static struct slice with_zeros_spelt(struct arena *arena, struct slice text)
{
    char *spelt = arena_alloc(arena, text.length * 2 + 1), *end = spelt;
    for (size_t i = 0; i < text.length; i++) {
        if (text.start[i])
            *end++ = text.start[i];
        else
            end = stpcpy(end, WML_ZERO);
    }
    return (struct slice){ spelt, (size_t)(end - spelt) };
}

/* `text` is terminated. */
static void expand_file(struct preprocessor *preprocessor, struct slice text, const char *path,
                        struct wml_position from, const char *domain)
{
    text = wml_without_bom(text);
    size_t first_zero = strlen(text.start);
    bool is_binary = first_zero < text.length, is_utf16 = is_binary && first_zero < 4;
    if (is_binary)
        text = with_zeros_spelt(preprocessor->arena, text);
    struct reader reader = reader_open(
        preprocessor, text, 1, wml_frame_new(preprocessor->arena, path, NULL, from), domain);
    if (is_utf16) {
        wml_fault(preprocessor->faults, reader_position(&reader),
                  "this file seems to be UTF-16: save it as UTF-8");
        return;
    }
    if (!strchr(text.start, '\n') && strcspn(text.start, "\r") + 1 < text.length)
        wml_fault(preprocessor->faults, reader_position(&reader),
                  "this file's lines end in CR alone: save it with LF or CRLF");
    size_t valid = utf8_valid_length(text);
    if (valid < text.length && !is_binary)
        wml_warn(preprocessor->faults, position_in(reader, text.start + valid),
                 "this line is not UTF-8: save the file with that encoding");
    expand(&reader, IN_TEXT);
    bool ends_open = text.length && text.start[text.length - 1] != '\n';
    if (ends_open && !preprocessor->quoted && string_ends_with(path, ".cfg"))
        output_add(preprocessor, slice_of("\n"), reader_position(&reader), domain);
}

static bool read_source(const char *path, struct text *out, struct error *err)
{
    if (!string_ends_with(path, ".gz") && !string_ends_with(path, ".bz2"))
        return file_read(path, MAX_SOURCE_FILE, out, err);
    struct text packed = { 0 };
    bool read = file_read(path, MAX_SOURCE_FILE, &packed, err) &&
                (decompress_bytes(text_slice(&packed), MAX_SOURCE_FILE, out, err) ||
                 error_wrap(err, "%s", path));
    text_free(&packed);
    return read;
}

static void include_file(struct preprocessor *preprocessor, const char *path,
                         struct wml_position from, const char *domain)
{
    struct source_file *file = table_get(&preprocessor->files, path);
    if (!file) {
        file = arena_alloc(preprocessor->arena, sizeof *file);
        file->path = arena_strdup(preprocessor->arena, path);
        table_put(&preprocessor->files, path, file);
        struct error err;
        if (!read_source(path, &file->text, &err)) {
            wml_fault(preprocessor->faults, from, "%s", err.text);
            text_free(&file->text);
        }
    }
    if (preprocessor_spend(preprocessor, file->text.length, from))
        expand_file(preprocessor, text_slice(&file->text), file->path, from, domain);
}

bool include_path(struct preprocessor *preprocessor, const char *path, struct wml_position from,
                  const char *domain)
{
    enum path_kind kind = path_examine(&preprocessor->stamps, preprocessor->arena, path);
    if (kind == PATH_FILE) {
        include_file(preprocessor, path, from, domain);
    } else if (kind == PATH_FOLDER) {
        struct path_vec files = { 0 };
        path_list_folder(&preprocessor->stamps, preprocessor->arena, path, &files);
        vec_each (file, &files) {
            include_file(preprocessor, *file, from, domain);
            free(*file);
        }
        vec_free(&files);
    }
    return kind != PATH_ABSENT;
}

void preprocess_path(struct preprocessor *preprocessor, const char *path, struct wml_source *out)
{
    struct wml_position nowhere = { 0 };
    preprocessor->out = out;
    if (!include_path(preprocessor, path, nowhere, WML_DEFAULT_DOMAIN))
        wml_fault(preprocessor->faults, nowhere, "there is no file or folder '%s'", path);
}

void preprocess_text(struct preprocessor *preprocessor, struct slice text, const char *name,
                     struct wml_source *out)
{
    char *kept = arena_alloc(preprocessor->arena, text.length + 1);
    if (text.length)
        memcpy(kept, text.start, text.length);
    preprocessor->out = out;
    expand_file(preprocessor, (struct slice){ kept, text.length },
                arena_strdup(preprocessor->arena, name), (struct wml_position){ 0 },
                WML_DEFAULT_DOMAIN);
}
