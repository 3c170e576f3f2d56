/* What a release may hold. The server and the client that installs both check it. */
#include "addond/release.h"
#include "proto/base/table.h"
#include "proto/base/version.h"

#include <locale.h>
#include <wctype.h>

#define WORD "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

enum {
    MOST_NAME = 64,
    MOST_PATH = 240,
    MOST_LINE = 200,
    MOST_TEXT = 20000,
    MOST_DEPENDENCIES = 100,
    HASH_LENGTH = 43
};

bool addon_name_check(const char *name, struct error *err)
{
    size_t length = strspn(name, WORD);
    return (length && length <= MOST_NAME && !name[length] && *name != '-') ||
           error_set(err,
                     "'%.100s' cannot be an add-on's name, which is up to %d of the letters A to "
                     "Z, digits, _ and -",
                     name, MOST_NAME);
}

static bool version_check(const char *version, struct error *err)
{
    size_t length = strspn(version, WORD ".+~");
    return (*version >= '0' && *version <= '9' && length <= MOST_NAME && !version[length]) ||
           error_set(err, "'%.100s' is no version, such as 1.0.2", version);
}

/* The text in lower case, by wide characters. Returns their count, or 0 if it is not plain UTF-8.
 */
static size_t fold(const char *text, wchar_t *out, size_t most, bool may_break)
{
    static locale_t utf8;
    utf8 = utf8 ? utf8 : newlocale(LC_CTYPE_MASK, "C.UTF-8", NULL);
    locale_t before = uselocale(utf8);
    size_t count = strlen(text) <= most ? mbstowcs(out, text, most + 1) : 0;
    count = count == (size_t)-1 ? 0 : count;
    for (size_t i = 0; i < count; i++) {
        out[i] = (wchar_t)towlower((wint_t)out[i]);
        if (iswcntrl((wint_t)out[i]) && !(may_break && iswspace((wint_t)out[i])))
            count = 0;
    }
    uselocale(before);
    return count;
}

/* `seen` holds every file and folder so far, by its name in lower case. */
static bool path_check(const char *path, struct table *seen, struct error *err)
{
    wchar_t folded[MOST_PATH + 1];
    size_t count = fold(path, folded, MOST_PATH, false);
    if (!count)
        return error_set(
            err,
            "a path is 1 to %d bytes of UTF-8 without control characters, which '%.100s' is not",
            MOST_PATH, path);
    if (*path == '/' || strstr(path, ".."))
        return error_set(err, "the path '%s' is absolute or could climb out of its folder", path);
    if (*path == '.' || strstr(path, "/.") || strstr(path, "//") || strpbrk(path, "\\:") ||
        string_ends_with(path, "/"))
        return error_set(err,
                         "the path '%s' has an empty or hidden name in it, or a \\ or :", path);
    if (count > 4 && !memcmp(folded + count - 4, L".pbl", 4 * sizeof *folded))
        return error_set(err, "'%s' may hold a passphrase, and is never published", path);
    const char *end = path;
    for (size_t i = 1; i <= count; i++) {
        if (i < count && folded[i] != L'/')
            continue;
        end = strchrnul(end + 1, '/');
        struct table_entry *entry = table_ensure(seen, folded, i * sizeof *folded);
        const char *other = entry->value;
        size_t length = (size_t)(end - path);
        if (other && (i == count || strncmp(other, path, length + 1) != 0))
            return error_set(err, "'%s' and '%s' clash: names have to differ by more than case",
                             other, path);
        entry->value = (void *)path;
    }
    return true;
}

static bool file_check(const struct wml *file, struct table *seen, int64_t *bytes,
                       struct error *err)
{
    int size = wml_get_int(file, "size", -1);
    const char *chunks = wml_get(file, "chunks");
    bool are_hashes = strspn(chunks, WORD ",") == strlen(chunks);
    list_each (hash, chunks)
        are_hashes &= hash.length == HASH_LENGTH;
    *bytes += size;
    return path_check(wml_get(file, "path"), seen, err) &&
           ((size >= 0 && are_hashes &&
             list_count(chunks) == ((size_t)size + CHUNK_BYTES - 1) / CHUNK_BYTES) ||
            error_set(err, "the size and the chunks of '%s' do not agree", wml_get(file, "path")));
}

static bool particulars_check(const struct wml *manifest, struct error *err)
{
    static const char *const keys[] = { "title", "author", "type", "tags", "description", "icon" };
    static wchar_t folded[MOST_TEXT + 1];
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *text = wml_get(manifest, keys[i]);
        size_t most = i < 4 ? MOST_LINE : MOST_TEXT;
        if ((*text || i < 2) && !fold(text, folded, most, i == 4))
            return error_set(err, "%s= has to be 1 to %zu bytes of plain UTF-8", keys[i], most);
    }
    if (wml_count(manifest, "dependency") > MOST_DEPENDENCIES)
        return error_set(err, "an add-on has %d dependencies at most", MOST_DEPENDENCIES);
    wml_each (dependency, manifest, "dependency")
        if (!addon_name_check(wml_get(dependency, "name"), err) ||
            !version_check(wml_get_or(dependency, "least", "0"), err) ||
            !version_check(wml_get_or(dependency, "below", "0"), err))
            return error_wrap(err, "a dependency");
    return addon_name_check(wml_get(manifest, "name"), err) &&
           version_check(wml_get(manifest, "version"), err);
}

bool manifest_check(const struct wml *manifest, struct limits limits, struct error *err)
{
    if (wml_get_int(manifest, "format", 0) != RELEASE_FORMAT)
        return error_set(err, "the release is not of format %d; it may be from a newer version",
                         RELEASE_FORMAT);
    if (wml_child_count(manifest) !=
        wml_count(manifest, "file") + wml_count(manifest, "dependency"))
        return error_set(err, "a release holds plain files alone, and no links");
    if (wml_count(manifest, "file") > (size_t)limits.files)
        return error_set(err, "an add-on has %d files at most", limits.files);
    struct table seen = { 0 };
    int64_t bytes = 0;
    bool is_sound = particulars_check(manifest, err);
    wml_each (file, manifest, "file")
        is_sound = is_sound && file_check(file, &seen, &bytes, err);
    table_free(&seen);
    return is_sound &&
           (bytes <= (int64_t)limits.megabytes << 20 ||
            error_set(err, "an add-on has %d MB at most", limits.megabytes)) &&
           (wml_child_with(manifest, "file", "path", "_main.cfg") ||
            error_set(err, "an add-on needs a _main.cfg"));
}

static void copy_plainly(struct wml *to, const struct wml *from, const char *keys)
{
    for (size_t i = 0; i < wml_attr_count(from); i++)
        if (list_contains(keys, wml_attr_at(from, i).key))
            wml_set(to, wml_attr_at(from, i).key, wml_attr_at(from, i).value.text);
}

static void copy_dependencies(struct wml *to, const struct wml *from)
{
    wml_each (dependency, from, "dependency")
        copy_plainly(wml_add(to, "dependency"), dependency, "name,least,below,optional");
}

struct wml *manifest_from_pbl(const char *name, const struct wml *pbl)
{
    struct wml *manifest = wml_new("manifest");
    wml_set_int(manifest, "format", RELEASE_FORMAT);
    wml_set(manifest, "name", name);
    copy_plainly(manifest, pbl, PARTICULARS);
    copy_dependencies(manifest, pbl);
    list_each (other, wml_get(pbl, "dependencies")) {
        char *needed = xstrndup(other.start, other.length);
        if (!wml_child_with(manifest, "dependency", "name", needed))
            wml_set(wml_add(manifest, "dependency"), "name", needed);
        free(needed);
    }
    return manifest;
}

struct wml *manifest_summary(const struct wml *manifest)
{
    struct wml *summary = wml_new("release");
    int64_t size = 0;
    copy_plainly(summary, manifest, "name," PARTICULARS);
    copy_dependencies(summary, manifest);
    wml_each (file, manifest, "file")
        size += wml_get_int(file, "size", 0);
    wml_set_int(summary, "size", size);
    return summary;
}

bool dependency_allows(const struct wml *dependency, const char *version)
{
    const char *least = wml_get(dependency, "least"), *below = wml_get(dependency, "below");
    return (!*least || version_compare(slice_of(version), slice_of(least)) >= 0) &&
           (!*below || version_compare(slice_of(version), slice_of(below)) < 0);
}
