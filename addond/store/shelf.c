#include "addond/store/shelf.h"

#include "proto/base/version.h"

/* Step n brings a database from version n to n + 1. Released steps never change. */
static const char *const migrations[] = {
    /* From title on, the columns repeat the highest release; `version` is '' if there is none. */
    "CREATE TABLE addons (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE COLLATE NOCASE,"
    "  keys TEXT NOT NULL, passphrase TEXT NOT NULL, hidden INTEGER NOT NULL DEFAULT 0,"
    "  downloads INTEGER NOT NULL DEFAULT 0, uploads INTEGER NOT NULL DEFAULT 0, title TEXT,"
    "  author TEXT, type TEXT, tags TEXT, version TEXT NOT NULL DEFAULT '', size INTEGER,"
    "  updated INTEGER, dependencies TEXT, description TEXT, icon TEXT);"
    "CREATE INDEX addons_by_downloads ON addons (downloads DESC, name);"
    "CREATE TABLE releases (addon INTEGER NOT NULL REFERENCES addons, version TEXT NOT NULL,"
    "  withdrawn INTEGER NOT NULL DEFAULT 0, created INTEGER NOT NULL DEFAULT (unixepoch()),"
    "  summary BLOB NOT NULL, envelope BLOB NOT NULL, UNIQUE (addon, version));"
    "CREATE TABLE orders (addon INTEGER NOT NULL REFERENCES addons, number INTEGER NOT NULL,"
    "  envelope BLOB NOT NULL, PRIMARY KEY (addon, number));"
    "CREATE TABLE chunks (hash TEXT PRIMARY KEY, size INTEGER NOT NULL, zlib BLOB NOT NULL);"
    "CREATE TABLE staged (hash TEXT PRIMARY KEY, since INTEGER NOT NULL DEFAULT (unixepoch()));"
    "CREATE VIRTUAL TABLE search USING fts5 (name, title, author, tags, description, prefix = '2 "
    "3');",
};

static int compare_versions(void *unused, int a_length, const void *a, int b_length, const void *b)
{
    (void)unused;
    return version_compare((struct slice){ a, (size_t)a_length },
                           (struct slice){ b, (size_t)b_length });
}

struct database *shelf_open(const char *path, int quota, struct error *err)
{
    struct database *db = db_open(path, migrations, COUNT_OF(migrations), err);
    if (db)
        sqlite3_create_collation(db->sqlite, "version", SQLITE_UTF8, NULL, compare_versions);
    if (db && quota)
        db_limit(db, quota);
    return db;
}

static void require(struct database *db, bool holds, const char *format, const char *subject)
{
    if (!holds && !db->failed)
        db->failed = !error_set(&db->failure, format, subject);
}

static int64_t id_of(struct database *db, const char *name)
{
    int64_t id = db_do(db, "SELECT id FROM addons WHERE name = ?", "t", name);
    require(db, id, "there is no add-on '%.100s'", name);
    return id;
}

static void require_right(struct database *db, const struct wml *manifest, const char *key,
                          const char *passphrase)
{
    const char *name = wml_get(manifest, "name"), *version = wml_get(manifest, "version");
    struct wml *found = wml_new("found");
    db_each_row (row, db, "SELECT id, name, keys, passphrase, hidden FROM addons WHERE name = ?",
                 "t", name)
        db_add_row(row, found, "addon");
    wml_each (addon, found, "addon") {
        require(db, string_equal(wml_get(addon, "name"), name),
                "there is an add-on '%s', and names have to differ by more than case",
                wml_get(addon, "name"));
        require(db,
                list_contains(wml_get(addon, "keys"), key) &&
                    string_equal(wml_get(addon, "passphrase"), passphrase),
                "the name %s belongs to somebody else", name);
        require(db, !wml_get_int(addon, "hidden", 0), "an operator has hidden %s", name);
        require(db,
                !db_do(db, "SELECT 1 FROM releases WHERE addon = ? AND version = ? COLLATE version",
                       "it", (int64_t)wml_get_int(addon, "id", 0), version),
                "version %s has been published already, and a release never changes", version);
    }
    wml_free(found);
}

bool shelf_may_publish(struct database *db, const struct wml *manifest, const char *key,
                       const char *passphrase, struct error *err)
{
    db_begin_reading(db);
    require_right(db, manifest, key, passphrase);
    return db_commit(db, err);
}

bool shelf_has_chunk(struct database *db, const char *hash)
{
    return db_do(db, "SELECT 1 FROM chunks WHERE hash = ?", "t", hash);
}

bool shelf_add_chunk(struct database *db, const char *hash, size_t size, const struct text *packed,
                     struct error *err)
{
    db_begin(db);
    if (db_do(db, "INSERT OR IGNORE INTO chunks VALUES (?, ?, ?) RETURNING 1", "tib", hash,
              (int64_t)size, packed))
        db_do(db, "INSERT INTO staged (hash) VALUES (?)", "t", hash);
    return db_commit(db, err);
}

bool shelf_sweep(struct database *db, struct error *err)
{
    db_begin(db);
    db_do(db,
          "DELETE FROM chunks WHERE hash IN (SELECT hash FROM staged WHERE since < unixepoch() - "
          "86400)",
          "");
    db_do(db, "DELETE FROM staged WHERE NOT EXISTS (SELECT 1 FROM chunks WHERE hash = staged.hash)",
          "");
    return db_commit(db, err);
}

static void show_highest(struct database *db, int64_t id)
{
    struct wml *best = NULL;
    struct text needed = { 0 };
    db_each_row (row, db,
                 "SELECT summary FROM releases WHERE addon = ? AND NOT withdrawn ORDER BY version "
                 "COLLATE version DESC LIMIT 1",
                 "i", id)
        best = db_document(db, row);
    wml_each (dependency, best, "dependency")
        if (!wml_get_bool(dependency, "optional", false))
            text_add_item(&needed, ",", wml_get(dependency, "name"));
    db_do(db,
          "UPDATE addons SET title = ?, author = ?, type = ?, tags = ?, version = ?, size = ?, "
          "dependencies = ?, description = ?, icon = ?, updated = unixepoch() WHERE id = ?",
          "ttttttttti", wml_get(best, "title"), wml_get(best, "author"), wml_get(best, "type"),
          wml_get(best, "tags"), wml_get(best, "version"), wml_get(best, "size"),
          text_string(&needed), wml_get(best, "description"), wml_get(best, "icon"), id);
    db_do(db,
          "INSERT OR REPLACE INTO search (rowid, name, title, author, tags, description) SELECT "
          "id, name, title, author, tags, description FROM addons WHERE id = ?",
          "i", id);
    text_free(&needed);
    wml_free(best);
}

/* The limits were checked on the sizes that the manifest gives, so those have to be true. */
static void claim_chunks(struct database *db, const struct wml *file)
{
    int left = wml_get_int(file, "size", 0);
    list_each (item, wml_get(file, "chunks")) {
        char *hash = xstrndup(item.start, item.length);
        require(db,
                db_do(db, "SELECT size FROM chunks WHERE hash = ?", "t", hash) ==
                    int_min(left, CHUNK_BYTES),
                "a chunk of '%s' is missing, or has another size than was said",
                wml_get(file, "path"));
        db_do(db, "DELETE FROM staged WHERE hash = ?", "t", hash);
        left -= CHUNK_BYTES;
        free(hash);
    }
}

bool shelf_publish(struct database *db, const struct wml *envelope, const struct wml *manifest,
                   const char *passphrase, struct error *err)
{
    struct wml *summary = manifest_summary(manifest), *kept = wml_new("release");
    wml_copy_attrs(kept, envelope, "text,key,signature");
    db_begin(db);
    require_right(db, manifest, wml_get(envelope, "key"), passphrase);
    wml_each (file, manifest, "file")
        claim_chunks(db, file);
    int64_t id = db_do(db,
                       "INSERT INTO addons (name, keys, passphrase, uploads) VALUES (?, ?, ?, 1) "
                       "ON CONFLICT DO UPDATE SET uploads = uploads + 1 RETURNING id",
                       "ttt", wml_get(manifest, "name"), wml_get(envelope, "key"), passphrase);
    db_do(db, "INSERT INTO releases (addon, version, summary, envelope) VALUES (?, ?, ?, ?)",
          "itww", id, wml_get(manifest, "version"), summary, kept);
    show_highest(db, id);
    wml_free(summary);
    wml_free(kept);
    return db_commit(db, err);
}

/* Orders are numbered, so that one that was overheard cannot be given again. */
bool shelf_obey(struct database *db, const struct wml *envelope, struct error *err)
{
    struct wml *order = signed_open(envelope, "order", err);
    if (!order)
        return false;
    struct wml *kept = wml_new("order");
    struct text keys = { 0 };
    wml_copy_attrs(kept, envelope, "text,key,signature");
    db_begin(db);
    int64_t id = id_of(db, wml_get(order, "name")),
            number = db_do(db, "SELECT count(*) FROM orders WHERE addon = ?", "i", id);
    db_each_row (row, db, "SELECT keys FROM addons WHERE id = ?", "i", id)
        text_add(&keys, (const char *)sqlite3_column_text(row, 0));
    require(db, wml_get_int(order, "number", -1) == number, "that order for %s is out of date",
            wml_get(order, "name"));
    db->failed = db->failed || !keys_obey(&keys, wml_get(envelope, "key"), order, &db->failure);
    if (string_equal(wml_get(order, "action"), "withdraw"))
        require(
            db,
            db_do(db,
                  "UPDATE releases SET withdrawn = 1 WHERE addon = ? AND version = ? RETURNING 1",
                  "it", id, wml_get(order, "version")),
            "there is no version %.100s", wml_get(order, "version"));
    db_do(db, "UPDATE addons SET keys = ? WHERE id = ?", "ti", text_string(&keys), id);
    db_do(db, "INSERT INTO orders VALUES (?, ?, ?)", "iiw", id, number, kept);
    show_highest(db, id);
    text_free(&keys);
    wml_free(kept);
    wml_free(order);
    return db_commit(db, err);
}

char *shelf_passphrase(struct database *db, const char *name)
{
    struct text hash = { 0 };
    db_each_row (row, db, "SELECT passphrase FROM addons WHERE name = ?", "t", name)
        text_add(&hash, (const char *)sqlite3_column_text(row, 0));
    return text_take(&hash);
}

bool shelf_set_passphrase(struct database *db, const char *name, const char *hash,
                          struct error *err)
{
    db_begin(db);
    db_do(db, "UPDATE addons SET passphrase = ? WHERE id = ?", "ti", hash, id_of(db, name));
    return db_commit(db, err);
}

bool shelf_withdraw_all(struct database *db, const char *name, struct error *err)
{
    db_begin(db);
    int64_t id = id_of(db, name);
    db_do(db, "UPDATE releases SET withdrawn = 1 WHERE addon = ?", "i", id);
    show_highest(db, id);
    return db_commit(db, err);
}

bool shelf_hide(struct database *db, const char *name, bool is_hidden, struct error *err)
{
    db_begin(db);
    db_do(db, "UPDATE addons SET hidden = ? WHERE id = ?", "ii", (int64_t)is_hidden,
          id_of(db, name));
    return db_commit(db, err);
}

bool shelf_transfer(struct database *db, const char *name, const char *key, struct error *err)
{
    if (!key_check(key, err))
        return false;
    db_begin(db);
    db_do(db, "UPDATE addons SET keys = ?, passphrase = '' WHERE id = ?", "ti", key,
          id_of(db, name));
    return db_commit(db, err);
}
