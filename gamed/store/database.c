#include "gamed/store/database.h"

#include "proto/base/files.h"
#include "proto/wml/compress.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"
#include <sqlite3.h>

enum { MAX_DOCUMENT = 256 << 20, BUSY_MILLISECONDS = 10000 };

/* Step n brings a database from version n to n + 1. Released steps never change. */
static const char *const migrations[] = {
    "CREATE TABLE games (id INTEGER PRIMARY KEY, content TEXT NOT NULL, title TEXT NOT NULL,"
    "  scenario TEXT NOT NULL, start BLOB NOT NULL, turn INTEGER NOT NULL DEFAULT 1,"
    "  finished INTEGER NOT NULL DEFAULT 0, length INTEGER NOT NULL DEFAULT 0,"
    "  updated INTEGER NOT NULL DEFAULT (unixepoch()));"
    "CREATE TABLE entries (game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL,"
    "  wml BLOB NOT NULL, PRIMARY KEY (game, number)) WITHOUT ROWID;"
    "CREATE TABLE checkpoints (game INTEGER NOT NULL REFERENCES games, length INTEGER NOT NULL,"
    "  snapshot BLOB NOT NULL, PRIMARY KEY (game, length));"
    "CREATE TABLE globals (name TEXT PRIMARY KEY, wml BLOB NOT NULL);"
    "CREATE TABLE saves (id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games,"
    "  name TEXT NOT NULL, length INTEGER NOT NULL, turn INTEGER NOT NULL,"
    "  created INTEGER NOT NULL DEFAULT (unixepoch()));",

    "ALTER TABLE games ADD campaign TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE games ADD difficulty TEXT NOT NULL DEFAULT '';"
    "ALTER TABLE games ADD sequel INTEGER NOT NULL DEFAULT 0;"
    "ALTER TABLE checkpoints ADD turn INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX saves_of_game ON saves (game);"
    "CREATE TABLE completed (campaign TEXT NOT NULL, difficulty TEXT NOT NULL,"
    "  PRIMARY KEY (campaign, difficulty));",

    "ALTER TABLE games ADD owner INTEGER NOT NULL DEFAULT 0;"
    "CREATE INDEX games_of_owner ON games (owner, updated);"
    "CREATE TABLE people (id INTEGER PRIMARY KEY AUTOINCREMENT,"
    "  name TEXT NOT NULL UNIQUE COLLATE NOCASE, password TEXT NOT NULL, token TEXT NOT NULL,"
    "  rating INTEGER NOT NULL DEFAULT 1500, muted INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE bans (name TEXT PRIMARY KEY COLLATE NOCASE, address TEXT NOT NULL);"
    "CREATE TABLE rooms (id INTEGER PRIMARY KEY AUTOINCREMENT, content TEXT NOT NULL,"
    "  wml BLOB NOT NULL, finished INTEGER NOT NULL DEFAULT 0);",
};

static void note_failure(struct store *store)
{
    if (!store->failed)
        error_format(&store->failure, "the database %s: %s", sqlite3_db_filename(store->db, "main"),
                     sqlite3_errmsg(store->db));
    store->failed = true;
}

static void bind_document(sqlite3_stmt *statement, int index, const struct wml *node)
{
    enum { COMPRESS_FROM = 1024 };
    struct text plain = { 0 }, packed = { 0 };
    wml_write(node, WML_COMPACT, &plain);
    if (plain.length >= COMPRESS_FROM)
        compress_bytes(text_slice(&plain), COMPRESSION_ZLIB, &packed);
    struct slice bytes = text_slice(packed.length ? &packed : &plain);
    sqlite3_bind_blob64(statement, index, bytes.start, bytes.length, SQLITE_TRANSIENT);
    text_free(&plain);
    text_free(&packed);
}

sqlite3_stmt *db_prepare(struct store *store, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(store->db, sql, -1, &statement, NULL) != SQLITE_OK)
        note_failure(store);
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; statement && types[i]; i++) {
        if (types[i] == 'i')
            sqlite3_bind_int64(statement, i + 1, va_arg(arguments, int64_t));
        else if (types[i] == 't')
            sqlite3_bind_text(statement, i + 1, va_arg(arguments, const char *), -1,
                              SQLITE_TRANSIENT);
        else
            bind_document(statement, i + 1, va_arg(arguments, const struct wml *));
    }
    va_end(arguments);
    return statement;
}

bool db_next_row(struct store *store, sqlite3_stmt *statement)
{
    int status = store->failed ? SQLITE_DONE : sqlite3_step(statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        note_failure(store);
    if (status != SQLITE_ROW)
        sqlite3_finalize(statement);
    return status == SQLITE_ROW;
}

int64_t db_run(struct store *store, sqlite3_stmt *statement)
{
    int64_t value = 0;
    while (db_next_row(store, statement))
        value = sqlite3_column_int64(statement, 0);
    return value;
}

void db_begin(struct store *store)
{
    db_run(store, db_prepare(store, "BEGIN IMMEDIATE", ""));
}

bool db_commit(struct store *store, struct error *err)
{
    db_run(store, db_prepare(store, "COMMIT", ""));
    if (!store->failed)
        return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    store->failed = false;
    return error_set(err, "%s", store->failure.text);
}

void db_require(struct store *store, bool found, const char *what, int64_t id)
{
    if (!found && !store->failed)
        store->failed = !error_set(&store->failure, "there is no %s %lld", what, (long long)id);
}

static void *fold_log(void *context)
{
    struct store *store = context;
    sqlite3 *db = NULL;
    if (sqlite3_open(sqlite3_db_filename(store->db, "main"), &db) == SQLITE_OK)
        sqlite3_exec(db, "PRAGMA wal_checkpoint(PASSIVE)", NULL, NULL, NULL);
    sqlite3_close(db);
    store->is_folding = false;
    return NULL;
}

static void await_folder(struct store *store)
{
    if (store->has_folder)
        pthread_join(store->folder, NULL);
    store->has_folder = false;
}

/* SQLite would wait for the disk inside a commit, and every game with it. A thread does that
 * instead. The log starts over only if no commit comes meanwhile, so a long one is finished here,
 * when little is left. */
static int after_commit(void *context, sqlite3 *db, const char *name, int pages)
{
    enum { PAGES_A_FOLD = 1000, MOST_PAGES = 16000 };
    struct store *store = context;
    store->folded = pages < store->folded ? 0 : store->folded;
    if (store->is_folding)
        return SQLITE_OK;
    await_folder(store);
    if (store->folded >= MOST_PAGES) {
        sqlite3_wal_checkpoint(db, name);
    } else if (pages >= store->folded + PAGES_A_FOLD) {
        store->folded = pages;
        store->is_folding = true;
        store->has_folder = !pthread_create(&store->folder, NULL, fold_log, store);
        if (!store->has_folder)
            fold_log(store);
    }
    return SQLITE_OK;
}

static bool migrate(struct store *store, struct error *err)
{
    sqlite3_busy_timeout(store->db, BUSY_MILLISECONDS);
    sqlite3_wal_hook(store->db, after_commit, store);
    db_run(store, db_prepare(store, "PRAGMA journal_mode = WAL", ""));
    db_run(store, db_prepare(store, "PRAGMA synchronous = NORMAL", ""));
    db_begin(store);
    size_t version = (size_t)db_run(store, db_prepare(store, "PRAGMA user_version", ""));
    if (version > COUNT_OF(migrations))
        store->failed = !error_set(&store->failure, "%s was made by a newer version of Hexmarch",
                                   sqlite3_db_filename(store->db, "main"));
    for (; !store->failed && version < COUNT_OF(migrations); version++) {
        char *sql = xprintf("%s PRAGMA user_version = %zu;", migrations[version], version + 1);
        if (sqlite3_exec(store->db, sql, NULL, NULL, NULL) != SQLITE_OK)
            note_failure(store);
        free(sql);
    }
    return db_commit(store, err);
}

struct store *store_open(const char *path, const struct folders *folders, struct error *err)
{
    if (!path && !folder_create(folders->userdata, err))
        return NULL;
    char *own = xprintf("%s/games.db", folders->userdata);
    struct store *store = xmemdup(
        &(struct store){ .content = folders->builtin ? "builtin" : "wesnoth" }, sizeof *store);
    bool opened =
        sqlite3_open(path ? path : own, &store->db) == SQLITE_OK ||
        error_set(err, "cannot open %s: %s", path ? path : own, sqlite3_errmsg(store->db));
    free(own);
    if (opened && migrate(store, err))
        return store;
    store_close(store);
    return NULL;
}

void store_close(struct store *store)
{
    if (!store)
        return;
    await_folder(store);
    sqlite3_close(store->db);
    free(store);
}

struct wml *db_document(struct store *store, sqlite3_stmt *row)
{
    const char *bytes = sqlite3_column_blob(row, 0);
    struct text plain = { 0 };
    struct wml *document =
        decompress_bytes((struct slice){ bytes, (size_t)sqlite3_column_bytes(row, 0) },
                         MAX_DOCUMENT, &plain, &store->failure)
            ? wml_parse(text_slice(&plain), "its text", &store->failure)
            : NULL;
    if (!document)
        store->failed = !error_wrap(&store->failure, "the stored game is damaged");
    text_free(&plain);
    return document;
}

struct wml *db_add_row(sqlite3_stmt *row, struct wml *parent, const char *tag)
{
    struct wml *node = wml_add(parent, tag);
    for (int i = 0; i < sqlite3_column_count(row); i++)
        wml_set(node, sqlite3_column_name(row, i), (const char *)sqlite3_column_text(row, i));
    return node;
}
