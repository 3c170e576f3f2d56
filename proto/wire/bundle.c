#include "proto/wire/bundle.h"

#include "proto/base/files.h"
#include "proto/wml/paths.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sodium.h>
#include <stdio.h>

enum { BASE64 = sodium_base64_VARIANT_ORIGINAL, MAX_DEPTH = 20 };

struct reading {
    crypto_generichash_state hash;
    struct wml *files; /* NULL if only the hash is wanted */
    size_t bytes, count, root_length;
    struct error *err;
};

static int is_shared(const struct dirent *entry)
{
    return *entry->d_name != '.' && !string_ends_with(entry->d_name, ".pbl") &&
           (entry->d_type == DT_REG || entry->d_type == DT_DIR);
}

static int by_bytes(const struct dirent **a, const struct dirent **b)
{
    return strcmp((*a)->d_name, (*b)->d_name);
}

static bool read_file(struct reading *reading, const char *path)
{
    struct text bytes = { 0 }, text = { 0 };
    bool read = file_read(path, BUNDLE_MAX_BYTES, &bytes, reading->err) &&
                (((reading->bytes += bytes.length) <= BUNDLE_MAX_BYTES &&
                  ++reading->count <= BUNDLE_MAX_FILES) ||
                 error_set(reading->err, "an add-on for online play has %d MB and %d files at most",
                           BUNDLE_MAX_BYTES >> 20, BUNDLE_MAX_FILES));
    text_printf(&text, "%zu %s/", bytes.length, path + reading->root_length);
    crypto_generichash_update(&reading->hash, (const uint8_t *)text.data, text.length + 1);
    crypto_generichash_update(&reading->hash, (const uint8_t *)text_string(&bytes), bytes.length);
    if (read && reading->files) {
        struct wml *file = wml_add(reading->files, "file");
        size_t room = sodium_base64_encoded_len(bytes.length, BASE64);
        wml_set(file, "path", path + reading->root_length);
        wml_set(file, "data",
                sodium_bin2base64(text_reserve(&text, room), room,
                                  (const uint8_t *)text_string(&bytes), bytes.length, BASE64));
    }
    text_free(&bytes);
    text_free(&text);
    return read;
}

static bool read_folder(struct reading *reading, const char *folder, int depth)
{
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_shared, by_bytes);
    bool read = (count >= 0 || error_set(reading->err, "%s", strerror(errno))) &&
                (depth < MAX_DEPTH ||
                 error_set(reading->err, "its folders nest more than %d deep", MAX_DEPTH));
    for (int i = 0; i < count; i++) {
        char *path = xprintf("%s/%s", folder, entries[i]->d_name);
        read = read && (entries[i]->d_type == DT_DIR ? read_folder(reading, path, depth + 1)
                                                     : read_file(reading, path));
        free(path);
        free(entries[i]);
    }
    free(entries);
    return read;
}

static bool read_bundle(const char *folder, bool packs, struct wml *out, struct error *err)
{
    struct reading reading = { .files = packs ? out : NULL,
                               .root_length = strlen(folder) + 1,
                               .err = err };
    uint8_t hash[crypto_generichash_BYTES];
    char digits[sizeof hash * 2 + 1];
    crypto_generichash_init(&reading.hash, NULL, 0, sizeof hash);
    bool read = read_folder(&reading, folder, 0);
    crypto_generichash_final(&reading.hash, hash, sizeof hash);
    wml_set(out, "hash", sodium_bin2hex(digits, sizeof digits, hash, sizeof hash));
    return read;
}

static const char *folder_of(const struct folders *folders, const char *name, struct error *err)
{
    if (*name && *name != '.' && !strchr(name, '/'))
        return folders_addon(folders, name);
    error_format(err, "'%.100s' cannot be an add-on's name", name);
    return NULL;
}

bool bundle_read(const struct folders *folders, const char *name, bool packs, struct wml *out,
                 struct error *err)
{
    const char *folder = folder_of(folders, name, err);
    wml_set(out, "name", name);
    bool read = folder && (read_bundle(folder, packs, out, err) ||
                           error_wrap(err, "the add-on '%.100s'", name));
    return read;
}

static bool write_file(const char *folder, const struct wml *file, struct error *err)
{
    const char *name = wml_get(file, "path"), *data = wml_get(file, "data");
    size_t length = strlen(data);
    char *path = xprintf("%s/%s", folder, name),
         *parent = xstrndup(path, (size_t)(strrchr(path, '/') - path));
    uint8_t *bytes = xmalloc(length + 1);
    bool written = ((path_is_confined(name) && *name != '.' && !strstr(name, "/.")) ||
                    error_set(err, "the path '%.100s' is not allowed", name)) &&
                   (!sodium_base642bin(bytes, length, data, length, NULL, &length, NULL, BASE64) ||
                    error_set(err, "%s is damaged", name)) &&
                   folder_create(parent, err) && file_write(path, bytes, length, err);
    free(bytes);
    free(parent);
    free(path);
    return written;
}

bool bundle_install(const struct folders *folders, const struct wml *bundle, const char *hash,
                    struct error *err)
{
    const char *folder = folder_of(folders, wml_get(bundle, "name"), err);
    char *draft = xprintf("%s-%08x", folders_addon(folders, ".arriving"), randombytes_random());
    struct wml *arrived = wml_new("arrived");
    bool done =
        folder &&
        (wml_child_count(bundle) <= BUNDLE_MAX_FILES || error_set(err, "it has too many files")) &&
        folder_create(draft, err);
    wml_each (file, bundle, "file")
        done = done && write_file(draft, file, err);
    done = done && read_bundle(draft, false, arrived, err) &&
           (string_equal(wml_get(arrived, "hash"), hash) ||
            error_set(err, "it is not the version that the game names")) &&
           (!renameat2(AT_FDCWD, draft, AT_FDCWD, folder, RENAME_NOREPLACE) ||
            error_set(err, "%s: %s", folder, strerror(errno)));
    if (!done)
        folder_remove(draft);
    wml_free(arrived);
    free(draft);
    return done;
}
