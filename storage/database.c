#include "storage/database.h"

#include "proto/wml/compress.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

#include <sys/stat.h>

enum { MAX_DOCUMENT = 256 << 20, BUSY_MILLISECONDS = 10000 };

static void note_failure(struct database *db)
{
    if (!db->failed)
        error_format(&db->failure, "the database %s: %s", sqlite3_db_filename(db->sqlite, "main"),
                     sqlite3_errmsg(db->sqlite));
    db->failed = true;
}

static void bind_bytes(sqlite3_stmt *statement, int index, const struct text *bytes)
{
    sqlite3_bind_blob64(statement, index, text_string(bytes), bytes->length, SQLITE_TRANSIENT);
}

static void bind_document(sqlite3_stmt *statement, int index, const struct wml *node)
{
    enum { COMPRESS_FROM = 1024 };
    struct text plain = { 0 }, packed = { 0 };
    wml_write(node, WML_COMPACT, &plain);
    if (plain.length >= COMPRESS_FROM)
        compress_bytes(text_slice(&plain), COMPRESSION_ZLIB, &packed);
    bind_bytes(statement, index, packed.length ? &packed : &plain);
    text_free(&plain);
    text_free(&packed);
}

sqlite3_stmt *db_prepare(struct database *db, const char *sql, const char *types, ...)
{
    sqlite3_stmt *statement = NULL;
    if (sqlite3_prepare_v2(db->sqlite, sql, -1, &statement, NULL) != SQLITE_OK)
        note_failure(db);
    va_list arguments;
    va_start(arguments, types);
    for (int i = 0; statement && types[i]; i++) {
        if (types[i] == 'i')
            sqlite3_bind_int64(statement, i + 1, va_arg(arguments, int64_t));
        else if (types[i] == 't')
            sqlite3_bind_text(statement, i + 1, va_arg(arguments, const char *), -1,
                              SQLITE_TRANSIENT);
        else if (types[i] == 'b')
            bind_bytes(statement, i + 1, va_arg(arguments, const struct text *));
        else
            bind_document(statement, i + 1, va_arg(arguments, const struct wml *));
    }
    va_end(arguments);
    return statement;
}

bool db_next_row(struct database *db, sqlite3_stmt *statement)
{
    int status = db->failed ? SQLITE_DONE : sqlite3_step(statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        note_failure(db);
    if (status != SQLITE_ROW)
        sqlite3_finalize(statement);
    return status == SQLITE_ROW;
}

int64_t db_run(struct database *db, sqlite3_stmt *statement)
{
    int64_t value = 0;
    while (db_next_row(db, statement))
        value = sqlite3_column_int64(statement, 0);
    return value;
}

void db_begin(struct database *db)
{
    db_run(db, db_prepare(db, "BEGIN IMMEDIATE", ""));
}

void db_begin_reading(struct database *db)
{
    db_run(db, db_prepare(db, "BEGIN", ""));
}

bool db_commit(struct database *db, struct error *err)
{
    db_run(db, db_prepare(db, "COMMIT", ""));
    if (!db->failed)
        return true;
    sqlite3_exec(db->sqlite, "ROLLBACK", NULL, NULL, NULL);
    db->failed = false;
    return error_set(err, "%s", db->failure.text);
}

void db_require(struct database *db, bool found, const char *what, int64_t id)
{
    if (!found && !db->failed)
        db->failed = !error_set(&db->failure, "there is no %s %lld", what, (long long)id);
}

static void *fold_log(void *context)
{
    struct database *db = context;
    sqlite3 *own = NULL;
    if (sqlite3_open(sqlite3_db_filename(db->sqlite, "main"), &own) == SQLITE_OK)
        sqlite3_exec(own, "PRAGMA wal_checkpoint(PASSIVE)", NULL, NULL, NULL);
    sqlite3_close(own);
    db->is_folding = false;
    return NULL;
}

static void await_folder(struct database *db)
{
    if (db->has_folder)
        pthread_join(db->folder, NULL);
    db->has_folder = false;
}

/* SQLite would wait for the disk inside a commit, and every game with it. A thread does that
 * instead. The log starts over only if no commit comes meanwhile, so a long one is finished here,
 * when little is left. */
static int after_commit(void *context, sqlite3 *sqlite, const char *name, int pages)
{
    enum { PAGES_A_FOLD = 1000, MOST_PAGES = 16000 };
    struct database *db = context;
    db->folded = pages < db->folded ? 0 : db->folded;
    if (db->is_folding)
        return SQLITE_OK;
    await_folder(db);
    if (db->folded >= MOST_PAGES) {
        sqlite3_wal_checkpoint(sqlite, name);
    } else if (pages >= db->folded + PAGES_A_FOLD) {
        db->folded = pages;
        db->is_folding = true;
        db->has_folder = !pthread_create(&db->folder, NULL, fold_log, db);
        if (!db->has_folder)
            fold_log(db);
    }
    return SQLITE_OK;
}

static bool migrate(struct database *db, const char *const *migrations, size_t count,
                    struct error *err)
{
    sqlite3_busy_timeout(db->sqlite, BUSY_MILLISECONDS);
    sqlite3_wal_hook(db->sqlite, after_commit, db);
    db_run(db, db_prepare(db, "PRAGMA journal_mode = WAL", ""));
    db_run(db, db_prepare(db, "PRAGMA synchronous = NORMAL", ""));
    db_begin(db);
    size_t version = (size_t)db_run(db, db_prepare(db, "PRAGMA user_version", ""));
    if (version > count)
        db->failed = !error_set(&db->failure, "%s was made by a newer version of Hexmarch",
                                sqlite3_db_filename(db->sqlite, "main"));
    for (; !db->failed && version < count; version++) {
        char *sql = xprintf("%s PRAGMA user_version = %zu;", migrations[version], version + 1);
        if (sqlite3_exec(db->sqlite, sql, NULL, NULL, NULL) != SQLITE_OK)
            note_failure(db);
        free(sql);
    }
    return db_commit(db, err);
}

struct database *db_open(const char *path, const char *const *migrations, size_t count,
                         struct error *err)
{
    struct database *db = xcalloc(1, sizeof *db);
    bool opened = sqlite3_open(path, &db->sqlite) == SQLITE_OK ||
                  error_set(err, "cannot open %s: %s", path, sqlite3_errmsg(db->sqlite));
    if (opened && migrate(db, migrations, count, err))
        return db;
    db_close(db);
    return NULL;
}

void db_close(struct database *db)
{
    if (!db)
        return;
    await_folder(db);
    sqlite3_close(db->sqlite);
    free(db);
}

struct wml *db_document(struct database *db, sqlite3_stmt *row)
{
    const char *bytes = sqlite3_column_blob(row, 0);
    struct text plain = { 0 };
    struct wml *document =
        decompress_bytes((struct slice){ bytes, (size_t)sqlite3_column_bytes(row, 0) },
                         MAX_DOCUMENT, &plain, &db->failure)
            ? wml_parse(text_slice(&plain), "its text", &db->failure)
            : NULL;
    if (!document)
        db->failed = !error_wrap(&db->failure, "what was stored is damaged");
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

bool db_back_up(struct database *db, const char *path, struct error *err)
{
    mode_t before = umask(077); /* it holds the hashes of passwords */
    db_do(db, "VACUUM INTO ?", "t", path);
    umask(before);
    return !db->failed || error_set(err, "cannot write %s: %s", path, db->failure.text);
}

void db_limit(struct database *db, int megabytes)
{
    char *sql =
        xprintf("PRAGMA max_page_count = %lld",
                ((long long)megabytes << 20) / int_max(1, (int)db_do(db, "PRAGMA page_size", "")));
    db_do(db, sql, "");
    free(sql);
}
