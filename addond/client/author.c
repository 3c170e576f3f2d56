/* Starting an add-on, publishing it, and looking after it. */
#include "addond/client/client.h"
#include "proto/base/files.h"
#include "proto/base/install.h"
#include "proto/wml/compress.h"
#include "proto/wml/parse.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

enum { CHUNKS_IN_FLIGHT = 16, MOST_TEMPLATE = 1 << 20 };

/* In a template, @NAME@ stands for the add-on's name, and @1@ to @4@ for unit types of the content.
 */
static bool write_from_template(struct client *client, const char *from, const char *to,
                                const char *name)
{
    static const char *const types[][4] = { { "Lieutenant", "Spearman", "Orcish Warrior",
                                              "Orcish Grunt" },
                                            { "Banneret", "Levy", "Fen Chief", "Reedcutter" } };
    struct text source = { 0 }, filled = { 0 };
    bool read = file_read_text(from, MOST_TEMPLATE, &source, client->err);
    for (const char *c = text_string(&source); *c; c++) {
        bool is_type = *c == '@' && c[1] >= '1' && c[1] <= '4' && c[2] == '@';
        if (is_type || string_starts_with(c, "@NAME@")) {
            text_add(&filled, is_type ? types[client->folders.builtin][c[1] - '1'] : name);
            c = strchr(c + 1, '@');
        } else {
            text_add_char(&filled, *c);
        }
    }
    bool written = read && file_write(to, filled.data, filled.length, client->err);
    text_free(&source);
    text_free(&filled);
    return written;
}

bool addon_new(struct client *client, const char *name, const char *kind)
{
    static const char *const files[] = { "_main.cfg", "_server.pbl" };
    const char *folder = folders_addon(&client->folders, name);
    if (!list_contains("campaign,era", kind))
        return error_set(client->err, "--type is campaign or era, not '%s'", kind);
    if (!addon_name_check(name, client->err) ||
        (file_exists(folder) && !error_set(client->err, "%s is there already", folder)) ||
        !folder_create(folder, client->err))
        return false;
    for (size_t i = 0; i < COUNT_OF(files); i++)
        if (!write_from_template(client,
                                 arena_printf(client->arena, "%s/data/templates/%s/%s.in",
                                              install_data_root(), kind, files[i]),
                                 arena_printf(client->arena, "%s/%s", folder, files[i]), name))
            return false;
    return puts(folder) >= 0;
}

static bool load_key(struct client *client, struct signer *signer)
{
    return signer_load(client->folders.config, "author.key", signer, client->err);
}

bool addon_print_key(struct client *client)
{
    struct signer signer;
    return load_key(client, &signer) && puts(signer.key.text) >= 0;
}

static bool passes_check(struct client *client, const char *folder)
{
    char *program = install_program("hexmarch-wml");
    struct word_vec words = { 0 };
    vec_push(&words, program);
    vec_push(&words, "check");
    vec_push(&words, folder);
    options_forward(&client->options, &words);
    vec_push(&words, NULL);
    pid_t child;
    int status = 1;
    if (!posix_spawn(&child, program, NULL, NULL, (char *const *)words.items, environ))
        waitpid(child, &status, 0);
    vec_free(&words);
    free(program);
    return !status ||
           error_set(client->err, "`hexmarch wml check` finds mistakes, so nothing is published");
}

static bool send_chunk(struct client *client, const struct table *pieces, const char *hash)
{
    struct text bytes = { 0 }, packed = { 0 };
    struct wml *chunk = wml_new("put_chunk");
    bool read = piece_read(table_get(pieces, hash), hash, &bytes) ||
                error_set(client->err, "a file has changed while it was being published");
    compress_bytes(text_slice(&bytes), COMPRESSION_ZLIB, &packed);
    wml_set(chunk, "hash", hash);
    chunk_write(text_slice(&packed), chunk);
    text_free(&bytes);
    text_free(&packed);
    if (!read)
        wml_free(chunk);
    return read && client_send(client, chunk);
}

static bool is_done(struct wml *answer)
{
    bool done = answer;
    wml_free(answer);
    return done;
}

static bool upload(struct client *client, const struct wml *manifest, const struct signer *signer,
                   const struct table *pieces)
{
    struct wml *offer = wml_new("offer");
    signer_sign(signer, manifest, offer);
    struct wml *wanted = client_ask(client, offer);
    struct string_list hashes = string_split(client->arena, wml_get(wanted, "hashes"), ',', 0);
    bool goes_on = is_done(wanted);
    for (size_t sent = 0, stored = 0; goes_on && stored < hashes.count;) {
        if (sent < hashes.count && sent < stored + CHUNKS_IN_FLIGHT)
            goes_on = send_chunk(client, pieces, hashes.items[sent++]);
        else if ((goes_on = is_done(client_await(client))))
            show_progress(wml_get(manifest, "name"), ++stored, hashes.count);
    }
    return goes_on && is_done(client_ask(client, wml_new("publish"))) &&
           printf("Published %s %s: %zu of %zu chunks were new\n", wml_get(manifest, "name"),
                  wml_get(manifest, "version"), hashes.count, pieces->count) > 0;
}

static const char *resolved(struct client *client, const char *path)
{
    char *real = realpath(path, NULL);
    const char *kept = real ? arena_printf(client->arena, "%s", real) : NULL;
    if (!real)
        error_format(client->err, "%s: %s", path, strerror(errno));
    free(real);
    return kept;
}

bool addon_publish(struct client *client, const char *given)
{
    struct signer signer;
    const char *folder = resolved(client, given),
               *keys = folder && folder_create(client->folders.config, client->err)
                           ? resolved(client, client->folders.config)
                           : NULL;
    if (!keys)
        return false;
    if (string_starts_with(arena_printf(client->arena, "%s/", keys),
                           arena_printf(client->arena, "%s/", folder)))
        return error_set(client->err, "your key would lie inside the add-on's folder, in %s", keys);
    struct wml *pbl = wml_parse_file(arena_printf(client->arena, "%s/_server.pbl", folder),
                                     client->err),
               *manifest = manifest_from_pbl(strrchr(folder, '/') + 1, pbl);
    struct table pieces = { 0 };
    bool published =
        pbl && folder_survey(client, folder, true, manifest, &pieces) &&
        manifest_check(manifest, (struct limits){ INT32_MAX, INT32_MAX }, client->err) &&
        passes_check(client, folder) && load_key(client, &signer) &&
        upload(client, manifest, &signer, &pieces);
    table_free(&pieces);
    wml_free(manifest);
    wml_free(pbl);
    return published;
}

bool addon_order(struct client *client, const char *action, const char *name, const char *subject)
{
    struct signer signer;
    struct wml *addon = load_key(client, &signer) ? client_describe(client, name) : NULL;
    if (!addon)
        return false;
    struct wml *order = wml_new("order"), *request = wml_new("order");
    wml_copy_attrs(order, addon, "name");
    wml_set(order, "number", wml_get(addon, "next_order"));
    wml_set(order, "action", action);
    wml_set(order, string_equal(action, "withdraw") ? "version" : "key", subject);
    signer_sign(&signer, order, request);
    wml_free(order);
    wml_free(addon);
    return is_done(client_ask(client, request));
}
