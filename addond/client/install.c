/* Fetching releases, checking them, and putting each in place in one step. */
#include "addond/client/client.h"
#include "proto/base/files.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

enum { CHUNKS_IN_FLIGHT = 16, MOST_MEGABYTES = 4096, MOST_FILES = 500000 };

/* The keys of the first install are trusted, and then those that they have vouched for. */
static bool trusts(struct client *client, const struct wml *present, const struct wml *addon,
                   const char *signer, struct wml *record)
{
    struct text keys = { 0 };
    struct error ignored; /* an order that does not follow from our keys changes nothing */
    bool is_new = !present || client->accepts_key;
    text_add(&keys, wml_get(is_new ? addon : present, "keys"));
    bool has_held = is_new || list_contains(text_string(&keys), signer) ||
                    string_equal(wml_get(present, "signer"), signer);
    wml_each (envelope, is_new ? NULL : addon, "order") {
        struct wml *order = signed_open(envelope, "order", &ignored);
        if (string_equal(wml_get(order, "name"), wml_get(present, "name")) &&
            wml_get_int(order, "number", -1) >= wml_get_int(present, "next_order", 0))
            keys_obey(&keys, wml_get(envelope, "key"), order, &ignored);
        has_held |= list_contains(text_string(&keys), signer);
        wml_free(order);
    }
    wml_set(record, "keys", text_string(&keys));
    wml_set(record, "signer", signer);
    wml_copy_attrs(record, addon, "next_order");
    text_free(&keys);
    return has_held || error_set(client->err,
                                 "it is signed by %s, for which none of its earlier maintainers "
                                 "has vouched. If you trust that key, add --accept-key",
                                 signer);
}

static const char *download_path(struct client *client, const char *name)
{
    return arena_printf(client->arena, "%s/downloads/%s", client->folders.cache, name);
}

static bool keep_chunk(struct client *client, const char *hash)
{
    struct text packed = { 0 }, bytes = { 0 };
    struct wml *chunk = client_await(client);
    if (chunk)
        wml_set(chunk, "hash", hash);
    bool kept =
        chunk && chunk_read(chunk, &packed, &bytes, client->err) &&
        file_write(download_path(client, hash), text_string(&bytes), bytes.length, client->err);
    text_free(&packed);
    text_free(&bytes);
    wml_free(chunk);
    return kept;
}

/* What the installed version has, and what an earlier try has fetched, is not asked for. */
static bool fetch_chunks(struct client *client, const struct wml *manifest, struct table *pieces)
{
    struct word_vec missing = { 0 };
    struct text scratch = { 0 };
    wml_each (file, manifest, "file") {
        size_t left = (size_t)wml_get_int(file, "size", 0);
        list_each (hash, wml_get(file, "chunks")) {
            struct table_entry *entry = table_ensure(pieces, hash.start, hash.length);
            struct piece piece = { download_path(client, entry->key), 0,
                                   left < CHUNK_BYTES ? left : CHUNK_BYTES };
            left -= piece.size;
            if (entry->value)
                continue;
            entry->value = arena_memdup(client->arena, &piece, sizeof piece);
            text_truncate(&scratch, 0);
            if (!piece_read(&piece, entry->key, &scratch))
                vec_push(&missing, entry->key);
        }
    }
    bool goes_on = true;
    for (size_t asked = 0, kept = 0; goes_on && kept < missing.count;) {
        if (asked < missing.count && asked < kept + CHUNKS_IN_FLIGHT) {
            struct wml *request = wml_new("get_chunk");
            wml_set(request, "hash", missing.items[asked++]);
            goes_on = client_send(client, request);
        } else if ((goes_on = keep_chunk(client, missing.items[kept]))) {
            show_progress(wml_get(manifest, "name"), ++kept, missing.count);
        }
    }
    text_free(&scratch);
    vec_free(&missing);
    return goes_on;
}

static bool assemble_file(struct client *client, const char *folder, const struct wml *file,
                          const struct table *pieces)
{
    const char *path = arena_printf(client->arena, "%s/%s", folder, wml_get(file, "path"));
    if (!folder_create(arena_strndup(client->arena, path, (size_t)(strrchr(path, '/') - path)),
                       client->err))
        return false;
    FILE *out = fopen(path, "wxe");
    struct text bytes = { 0 };
    bool written = out, is_whole = true;
    list_each (item, wml_get(file, "chunks")) {
        const struct table_entry *entry = table_find(pieces, item.start, item.length);
        text_truncate(&bytes, 0);
        is_whole = is_whole && piece_read(entry->value, entry->key, &bytes);
        written = written && is_whole && fwrite(bytes.data, 1, bytes.length, out) == bytes.length;
    }
    is_whole = is_whole && (!written || ftello(out) == wml_get_int(file, "size", 0));
    written = out && !fclose(out) && written;
    text_free(&bytes);
    return (is_whole ||
            error_set(client->err, "%s is not what was signed", wml_get(file, "path"))) &&
           (written || error_set(client->err, "cannot write %s: %s", path, strerror(errno)));
}

static const char *arrival_folder(struct client *client, const struct wml *release)
{
    return folders_addon(&client->folders,
                         arena_printf(client->arena, ".arriving/%s", wml_get(release, "name")));
}

/* The plan rests on the server's summary, so that has to be what was signed. */
static bool is_as_planned(const struct wml *manifest, const struct wml *record,
                          const struct wml *release, struct error *err)
{
    struct wml *planned = wml_copy(release);
    wml_remove_all(planned, "addon");
    bool is_same = wml_equal(planned, record);
    wml_free(planned);
    return manifest_check(manifest, (struct limits){ MOST_MEGABYTES, MOST_FILES }, err) &&
           (is_same || error_set(err, "the server describes it otherwise than its author does"));
}

static bool prepare(struct client *client, const struct wml *release, const struct wml *present)
{
    const char *name = wml_get(release, "name"), *folder = arrival_folder(client, release);
    struct wml *request = wml_new("get_release"), *old_files = wml_new("files");
    wml_copy_attrs(request, release, "name,version");
    struct wml *envelope = client_ask(client, request),
               *manifest = envelope ? signed_open(envelope, "manifest", client->err) : NULL,
               *record = manifest_summary(manifest);
    struct table pieces = { 0 };
    bool is_ready =
        manifest && is_as_planned(manifest, record, release, client->err) &&
        trusts(client, present, wml_child(release, "addon"), wml_get(envelope, "key"), record) &&
        (present ? folder_survey(client, folders_addon(&client->folders, name), false, old_files,
                                 &pieces)
                 : !file_exists(folders_addon(&client->folders, name)) ||
                       error_set(client->err, "a folder of that name is in the way")) &&
        fetch_chunks(client, manifest, &pieces);
    wml_each (file, manifest, "file")
        is_ready = is_ready && assemble_file(client, folder, file, &pieces);
    wml_set(record, "server", client_server(client));
    is_ready = is_ready && installed_record(folder, record, client->err);
    struct wml *trees[] = { old_files, envelope, manifest, record };
    for (size_t i = 0; i < COUNT_OF(trees); i++)
        wml_free(trees[i]);
    table_free(&pieces);
    return is_ready || error_wrap(client->err, "%s %s", name, wml_get(release, "version"));
}

/* All is fetched before anything is replaced. */
static bool carry_out(struct client *client, const struct wml *installed, const struct wml *plan)
{
    const char *arrivals = folders_addon(&client->folders, ".arriving");
    bool goes_on = true;
    folder_remove(arrivals);
    wml_each (release, plan, "release")
        goes_on = goes_on &&
                  prepare(client, release,
                          wml_child_with(installed, "addon", "name", wml_get(release, "name")));
    wml_each (release, goes_on ? plan : NULL, "release") {
        const char *name = wml_get(release, "name");
        unsigned how =
            wml_child_with(installed, "addon", "name", name) ? RENAME_EXCHANGE : RENAME_NOREPLACE;
        goes_on = goes_on &&
                  (!renameat2(AT_FDCWD, arrival_folder(client, release), AT_FDCWD,
                              folders_addon(&client->folders, name), how) ||
                   error_set(client->err, "cannot put %s in its place: %s", name, strerror(errno)));
        if (goes_on)
            printf("Installed %s %s\n", name, wml_get(release, "version"));
    }
    folder_remove(arrivals);
    if (goes_on)
        folder_remove(download_path(client, ""));
    return goes_on && (wml_child_count(plan) || puts("All is up to date") >= 0);
}

static bool install(struct client *client, const char *name, const char *version)
{
    struct wml *installed = installed_list(client), *wishes = wml_new("wishes"),
               *plan = wml_new("plan");
    wml_each (addon, name ? NULL : installed, "addon") {
        if (!string_equal(wml_get(addon, "server"), client_server(client)))
            continue;
        struct wml *wish = wml_add(wishes, "dependency");
        wml_copy_attrs(wish, addon, "name");
        wml_set(wish, "least", wml_get(addon, "version"));
        wml_set_bool(wish, "may_stay", true);
    }
    if (name)
        wml_set(wml_add(wishes, "dependency"), "name", name);
    if (name && *version)
        wml_set(wml_ensure(wishes, "dependency"), "exactly", version);
    bool done =
        (!name ||
         !wml_get_bool(wml_child_with(installed, "addon", "name", name), "is_own", false) ||
         error_set(client->err,
                   "%s is an author's own folder, or was put there by hand, and is left alone",
                   name)) &&
        plan_make(client, installed, wishes, plan) && carry_out(client, installed, plan);
    wml_free(installed);
    wml_free(wishes);
    wml_free(plan);
    return done;
}

bool addon_install(struct client *client, const char *name, const char *version)
{
    if (!folder_create(download_path(client, ""), client->err) ||
        !folder_create(folders_addon(&client->folders, ""), client->err))
        return false;
    int lock = open(folders_addon(&client->folders, ""), O_RDONLY | O_CLOEXEC);
    bool done = (!flock(lock, LOCK_EX | LOCK_NB) ||
                 error_set(client->err, "another install is under way")) &&
                install(client, name, version);
    close(lock);
    return done;
}
