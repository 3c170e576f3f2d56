/* Reading an add-on's folder into chunks. */
#include "addond/client/client.h"
#include "proto/base/files.h"
#include "proto/wml/parse.h"

#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <stdio.h>
#include <sys/stat.h>

/* As in Wesnoth, a pattern that ends in a slash is for folders, and any other for files. */
#define NEVER_PUBLISHED ".*\n.*/\n*.[pP][bB][lL]\n_server.ign\n_info.cfg\n"
#define USUALLY_IGNORED                                                                           \
    "*~\n#*#\n*-bak\n*.swp\n*.o\n*.exe\n*.com\n*.scr\n*.bat\n*.cmd\n*.vbs\n*.js\n*.sh\n*.ini\n*." \
    "ign\n*.project\n*.wesnoth\nThumbs.db\n__MACOSX/\n"

enum { MOST_IGNORE_BYTES = 1 << 20 };

struct survey {
    struct client *client;
    struct string_list ignored;
    size_t root_length;
    bool publishes;
    struct wml *manifest;
    struct table *pieces;
};

bool piece_read(const struct piece *piece, const char *hash, struct text *out)
{
    FILE *file = piece ? fopen(piece->file, "re") : NULL;
    if (!file)
        return false;
    char *bytes = text_reserve(out, piece->size);
    bool is_whole = !fseeko(file, (off_t)piece->offset, SEEK_SET) &&
                    fread(bytes, 1, piece->size, file) == piece->size &&
                    string_equal(chunk_hash((struct slice){ bytes, piece->size }).text, hash);
    text_advance(out, is_whole ? piece->size : 0);
    fclose(file);
    return is_whole;
}

static bool survey_file(struct survey *survey, const char *path)
{
    static char bytes[CHUNK_BYTES];
    FILE *file = fopen(path, "re");
    struct text hashes = { 0 };
    struct piece piece = { path };
    for (; file && (piece.size = fread(bytes, 1, sizeof bytes, file)); piece.offset += piece.size) {
        struct code hash = chunk_hash((struct slice){ bytes, piece.size });
        text_add_item(&hashes, ",", hash.text);
        table_put(survey->pieces, hash.text,
                  arena_memdup(survey->client->arena, &piece, sizeof piece));
    }
    bool read = (file && !ferror(file)) ||
                error_set(survey->client->err, "cannot read %s: %s", path, strerror(errno));
    struct wml *entry = wml_add(survey->manifest, "file");
    wml_set(entry, "path", path + survey->root_length);
    wml_set_int(entry, "size", (int64_t)piece.offset);
    wml_set(entry, "chunks", text_string(&hashes));
    text_free(&hashes);
    if (file)
        fclose(file);
    return read;
}

static bool is_ignored(const struct survey *survey, const char *name, bool is_folder)
{
    const char *marked = is_folder ? arena_printf(survey->client->arena, "%s/", name) : name;
    vec_each (pattern, &survey->ignored)
        if (string_ends_with(*pattern, "/") == is_folder && !fnmatch(*pattern, marked, 0))
            return true;
    return false;
}

static bool survey_folder(struct survey *survey, const char *folder)
{
    struct error *err = survey->client->err;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, NULL, alphasort);
    bool read = count >= 0 || error_set(err, "cannot read %s: %s", folder, strerror(errno));
    for (int i = 0; i < count; i++) {
        const char *path = arena_printf(survey->client->arena, "%s/%s", folder, entries[i]->d_name);
        struct stat status;
        if (read && !lstat(path, &status) &&
            !is_ignored(survey, entries[i]->d_name, S_ISDIR(status.st_mode)))
            read =
                S_ISDIR(status.st_mode) ? survey_folder(survey, path)
                : S_ISREG(status.st_mode)
                    ? survey_file(survey, path)
                    : !survey->publishes ||
                          error_set(err,
                                    "%s is a link or a device, and only plain files are published",
                                    path);
        free(entries[i]);
    }
    free(entries);
    return read;
}

bool folder_survey(struct client *client, const char *folder, bool publishes, struct wml *manifest,
                   struct table *pieces)
{
    const char *path = arena_printf(client->arena, "%s/_server.ign", folder);
    struct text own = { 0 };
    bool has_own = publishes && file_exists(path),
         read = !has_own || file_read_text(path, MOST_IGNORE_BYTES, &own, client->err);
    const char *patterns = arena_printf(client->arena, NEVER_PUBLISHED "%s",
                                        has_own     ? wml_without_bom(text_slice(&own)).start
                                        : publishes ? USUALLY_IGNORED
                                                    : "");
    text_free(&own);
    return read &&
           survey_folder(&(struct survey){ client, string_split(client->arena, patterns, '\n', 0),
                                           strlen(folder) + 1, publishes, manifest, pieces },
                         folder);
}
