/* The requests of Wesnoth's add-on protocol. Its uploads are signed with the server's own key, and
 * their names are owned by a passphrase. */
#include "addond/server/server.h"
#include "proto/base/install.h"
#include "proto/wml/compress.h"
#include "proto/wml/write.h"

#include <stdio.h>
#include <time.h>

#define TERMS \
    "Publish only what you have the right to share. A release cannot be changed afterwards."

enum { ESCAPE = 1 };

struct exchange {
    const struct server_settings *settings;
    struct database *db;
    const struct wml *request;
    struct wml *answer;
    struct text *out; /* for an add-on, which is not made into a tree first */
    struct error *err;
};

static bool say(const struct exchange *exchange, const char *text)
{
    wml_set(wml_add(exchange->answer, "message"), "message", text);
    return true;
}

static bool list_addons(const struct exchange *exchange)
{
    struct wml *all = wml_add(exchange->answer, "campaigns");
    const char *only = wml_get(exchange->request, "name");
    wml_set_int(all, "timestamp", time(NULL));
    db_begin_reading(exchange->db);
    for (sqlite3_stmt *rows =
             shelf_search(exchange->db, (struct query){ "", "", "", 0, INT32_MAX });
         db_next_row(exchange->db, rows);) {
        if (*only && !string_equal(only, (const char *)sqlite3_column_text(rows, 0)))
            continue;
        struct wml *addon = db_add_row(rows, all, "campaign");
        wml_set(addon, "timestamp", wml_get(addon, "updated"));
        wml_copy_attrs(wml_add(addon, "version"), addon, "version");
    }
    return db_commit(exchange->db, exchange->err);
}

static void add_escaped(struct text *out, struct slice bytes)
{
    for (const char *c = bytes.start; c < bytes.start + bytes.length; c++) {
        bool is_special = *c == 0 || *c == ESCAPE || *c == '\r' || *c == '\xfe';
        if (is_special || *c == '"')
            text_add_char(out, is_special ? ESCAPE : '"');
        text_add_char(out, (char)(*c + is_special));
    }
}

static void open_named(struct text *out, const char *tag, struct slice name)
{
    text_printf(out, "[%s]\nname=\"", tag);
    add_escaped(out, name);
    text_add(out, "\"\n");
}

static bool write_file(const struct exchange *exchange, const struct wml *file, const char *name)
{
    bool read = true;
    text_add(exchange->out, "[file]\ncontents=\"");
    list_each (item, wml_get(file, "chunks")) {
        struct text packed = { 0 }, bytes = { 0 };
        char *hash = xstrndup(item.start, item.length);
        read = read && shelf_read_chunk(exchange->db, hash, &packed, exchange->err) &&
               decompress_bytes(text_slice(&packed), CHUNK_BYTES, &bytes, exchange->err);
        add_escaped(exchange->out, text_slice(&bytes));
        text_free(&packed);
        text_free(&bytes);
        free(hash);
    }
    text_add(exchange->out, "\"\nname=\"");
    add_escaped(exchange->out, slice_of(name));
    text_add(exchange->out, "\"\n[/file]\n");
    return read;
}

static void close_folders(struct text *out, const char *path)
{
    for (; (path = strchr(path, '/')); path++)
        text_add(out, "[/dir]\n");
}

static bool send_addon(const struct exchange *exchange)
{
    struct wml *envelope = wml_new("release");
    struct wml *manifest =
        shelf_read_release(exchange->db, wml_get(exchange->request, "name"),
                           wml_get(exchange->request, "version"), true, envelope, exchange->err)
            ? signed_open(envelope, "manifest", exchange->err)
            : NULL;
    bool written = manifest;
    const char *before = "";
    text_add(exchange->out, "name=\"\"\n");
    open_named(exchange->out, "dir", slice_of(wml_get(manifest, "name")));
    wml_each (file, manifest, "file") {
        const char *path = wml_get(file, "path"), *rest = path;
        for (size_t i = 0; path[i] && path[i] == before[i]; i++)
            rest = path[i] == '/' ? path + i + 1 : rest;
        close_folders(exchange->out, before + (rest - path));
        for (const char *slash; (slash = strchr(rest, '/')); rest = slash + 1)
            open_named(exchange->out, "dir", (struct slice){ rest, (size_t)(slash - rest) });
        written = written && write_file(exchange, file, rest);
        before = path;
    }
    close_folders(exchange->out, before);
    text_add(exchange->out, "[/dir]\n");
    wml_free(manifest);
    wml_free(envelope);
    return written;
}

/* Without `stores` it lists the file in the manifest; with it, it puts its chunks on the shelf. */
static bool take_file(const struct exchange *exchange, const struct wml *file, const char *path,
                      struct wml *manifest, bool stores)
{
    struct text bytes = { 0 }, hashes = { 0 }, packed = { 0 };
    bool stored = true;
    for (const char *c = wml_get(file, "contents"); *c; c++)
        text_add_char(&bytes, (char)(*c == ESCAPE && c[1] ? *++c - 1 : *c));
    for (size_t at = 0; at < bytes.length; at += CHUNK_BYTES) {
        struct slice chunk = { bytes.data + at,
                               bytes.length - at < CHUNK_BYTES ? bytes.length - at : CHUNK_BYTES };
        struct code hash = chunk_hash(chunk);
        text_add_item(&hashes, ",", hash.text);
        if (!stores || shelf_has_chunk(exchange->db, hash.text))
            continue;
        text_truncate(&packed, 0);
        compress_bytes(chunk, COMPRESSION_ZLIB, &packed);
        stored = stored &&
                 shelf_add_chunk(exchange->db, hash.text, chunk.length, &packed, exchange->err);
    }
    if (!stores) {
        struct wml *entry = wml_add(manifest, "file");
        wml_set(entry, "path", path);
        wml_set_int(entry, "size", (int64_t)bytes.length);
        wml_set(entry, "chunks", text_string(&hashes));
    }
    text_free(&bytes);
    text_free(&hashes);
    text_free(&packed);
    return stored;
}

static bool take_folder(const struct exchange *exchange, const struct wml *folder,
                        const char *prefix, struct wml *manifest, bool stores)
{
    enum { MOST_PREFIX = 1000 };
    bool taken = strlen(prefix) < MOST_PREFIX || error_set(exchange->err, "a path is too long");
    wml_each_child (entry, folder) {
        const char *name = wml_get(entry, "name");
        if (!taken || (wml_is(entry, "file") && string_ends_with(name, ".pbl")))
            continue;
        char *path = xprintf("%s%s%s", prefix, name, wml_is(entry, "dir") ? "/" : "");
        taken = wml_is(entry, "dir") ? take_folder(exchange, entry, path, manifest, stores)
                : wml_is(entry, "file")
                    ? take_file(exchange, entry, path, manifest, stores)
                    : error_set(exchange->err, "an add-on holds only [dir] and [file]");
        free(path);
    }
    return taken;
}

static bool hash_passphrase(const char *passphrase, char *hash, struct error *err)
{
    return (*passphrase || error_set(err, "a passphrase is needed")) &&
           (!crypto_pwhash_str_alg(
                hash, passphrase, strlen(passphrase), crypto_pwhash_OPSLIMIT_INTERACTIVE,
                crypto_pwhash_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13) ||
            error_set(err, "the server is short of memory"));
}

/* Fills `hash` with the one that owns the name or, if `may_claim` and none does, with a new one. */
static bool check_passphrase(const struct exchange *exchange, bool may_claim, char *hash)
{
    const char *passphrase = wml_get(exchange->request, "passphrase");
    char *known = shelf_passphrase(exchange->db, wml_get(exchange->request, "name"));
    snprintf(hash, crypto_pwhash_STRBYTES, "%s", known);
    free(known);
    if (!*hash)
        return may_claim ? hash_passphrase(passphrase, hash, exchange->err)
                         : error_set(exchange->err, "no add-on of that name has a passphrase");
    return !crypto_pwhash_str_verify(hash, passphrase, strlen(passphrase)) ||
           error_set(exchange->err, "the passphrase is wrong");
}

static bool take_upload(const struct exchange *exchange)
{
    const char *name = wml_get(exchange->request, "name");
    const struct wml *data = wml_child(exchange->request, "data"),
                     *folder = wml_child_with(data, "dir", "name", name);
    struct wml *manifest = manifest_from_pbl(name, exchange->request),
               *envelope = wml_new("release");
    struct error *err = exchange->err;
    struct signer signer;
    char hash[crypto_pwhash_STRBYTES];
    bool taken = ((folder && wml_child_count(data) == 1) ||
                  error_set(err, "an upload holds one folder, with the add-on's name")) &&
                 take_folder(exchange, folder, "", manifest, false) &&
                 manifest_check(manifest, exchange->settings->limits, err) &&
                 check_passphrase(exchange, true, hash) &&
                 signer_load(exchange->settings->folder, "addond.key", &signer, err) &&
                 shelf_may_publish(exchange->db, manifest, signer.key.text, hash, err) &&
                 take_folder(exchange, folder, "", manifest, true);
    if (taken)
        signer_sign(&signer, manifest, envelope);
    taken = taken && shelf_publish(exchange->db, envelope, manifest, hash, err);
    wml_free(manifest);
    wml_free(envelope);
    return taken && say(exchange, "The add-on is published.");
}

static bool obey(const struct exchange *exchange)
{
    const struct wml *request = exchange->request;
    const char *name = wml_get(request, "name");
    char hash[crypto_pwhash_STRBYTES];
    if (wml_is(request, "request_campaign_list"))
        return list_addons(exchange);
    if (wml_is(request, "request_campaign"))
        return send_addon(exchange);
    if (wml_is(request, "upload"))
        return take_upload(exchange);
    if (wml_is(request, "request_terms"))
        return say(exchange, TERMS);
    if (wml_is(request, "delete"))
        return check_passphrase(exchange, false, hash) &&
               shelf_withdraw_all(exchange->db, name, exchange->err) &&
               say(exchange, "The add-on is withdrawn.");
    if (wml_is(request, "change_passphrase"))
        return check_passphrase(exchange, false, hash) &&
               hash_passphrase(wml_get(request, "new_passphrase"), hash, exchange->err) &&
               shelf_set_passphrase(exchange->db, name, hash, exchange->err) &&
               say(exchange, "The passphrase is changed.");
    if (wml_is(request, "malformed"))
        return error_set(exchange->err, "%s", wml_get(request, "reason"));
    if (!wml_is(request,
                "server_id")) /* for [request_campaign_hash], this makes the game upload all */
        return error_set(exchange->err, "this server does not take [%.100s]", wml_tag(request));
    struct wml *identity = wml_add(exchange->answer, "server_id");
    wml_set(identity, "id", "hexmarch");
    wml_set(identity, "cap", "auth:legacy");
    wml_set(identity, "version", install_version());
    wml_set(identity, "license_notice", TERMS);
    return true;
}

void wesnoth_answer(const struct server_settings *settings, struct database *db,
                    const struct wml *request, struct text *out)
{
    struct error err;
    struct exchange exchange = { settings, db, request, wml_new(""), out, &err };
    if (!obey(&exchange)) {
        text_truncate(out, 0);
        wml_clear(exchange.answer);
        wml_set(wml_add(exchange.answer, "error"), "message", err.text);
    }
    wml_write(exchange.answer, WML_COMPACT, out);
    wml_free(exchange.answer);
}
