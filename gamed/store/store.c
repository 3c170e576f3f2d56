#include "gamed/store/store.h"

#include "proto/base/files.h"
#include "proto/wml/compress.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

#include <sqlite3.h>

enum { REPLAY_FORMAT = 1, MAX_DOCUMENT = 256 << 20, BUSY_MILLISECONDS = 10000 };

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
};

struct store {
    sqlite3 *db;
    const char *content;
    struct error failure; /* the first since the transaction began */
    bool failed;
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

/* `types` has a letter per parameter: i for int64_t, t for text, w for WML. */
static sqlite3_stmt *prepare(struct store *store, const char *sql, const char *types, ...)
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

/* Moves to the next row. After the last, the statement is finished. */
static bool next_row(struct store *store, sqlite3_stmt *statement)
{
    int status = store->failed ? SQLITE_DONE : sqlite3_step(statement);
    if (status != SQLITE_ROW && status != SQLITE_DONE)
        note_failure(store);
    if (status != SQLITE_ROW)
        sqlite3_finalize(statement);
    return status == SQLITE_ROW;
}

/* Runs the statement, and gives the first column of its last row, or 0. */
static int64_t run(struct store *store, sqlite3_stmt *statement)
{
    int64_t value = 0;
    while (next_row(store, statement))
        value = sqlite3_column_int64(statement, 0);
    return value;
}

static void begin(struct store *store)
{
    run(store, prepare(store, "BEGIN IMMEDIATE", ""));
}

static bool commit(struct store *store, struct error *err)
{
    run(store, prepare(store, "COMMIT", ""));
    if (!store->failed)
        return true;
    sqlite3_exec(store->db, "ROLLBACK", NULL, NULL, NULL);
    store->failed = false;
    return error_set(err, "%s", store->failure.text);
}

static void require(struct store *store, bool found, const char *what, int64_t id)
{
    if (!found && !store->failed)
        store->failed = !error_set(&store->failure, "there is no %s %lld", what, (long long)id);
}

static bool migrate(struct store *store, struct error *err)
{
    sqlite3_busy_timeout(store->db, BUSY_MILLISECONDS);
    run(store, prepare(store, "PRAGMA journal_mode = WAL", ""));
    run(store, prepare(store, "PRAGMA synchronous = NORMAL", ""));
    begin(store);
    size_t version = (size_t)run(store, prepare(store, "PRAGMA user_version", ""));
    if (version > COUNT_OF(migrations))
        store->failed = !error_set(&store->failure, "%s was made by a newer version of Hexmarch",
                                   sqlite3_db_filename(store->db, "main"));
    for (; !store->failed && version < COUNT_OF(migrations); version++) {
        char *sql = xprintf("%s PRAGMA user_version = %zu;", migrations[version], version + 1);
        if (sqlite3_exec(store->db, sql, NULL, NULL, NULL) != SQLITE_OK)
            note_failure(store);
        free(sql);
    }
    return commit(store, err);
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
    if (store)
        sqlite3_close(store->db);
    free(store);
}

static int64_t insert_game(struct store *store, const struct wml *start)
{
    return run(
        store,
        prepare(
            store,
            "INSERT INTO games (content, title, scenario, start) VALUES (?, ?, ?, ?) RETURNING id",
            "tttw", store->content, wml_get(start, "name"), wml_get(start, "id"), start));
}

static void insert_entries(struct store *store, int64_t game, const struct wml *record)
{
    int64_t number = run(
        store,
        prepare(
            store,
            "UPDATE games SET length = length + 1, turn = ?, finished = ?, updated = unixepoch()"
            " WHERE id = ? RETURNING length",
            "iii", (int64_t)wml_get_int(record, "turn", 1),
            (int64_t)wml_get_bool(record, "finished", false), game));
    run(store, prepare(store, "INSERT INTO entries VALUES (?, ?, ?)", "iiw", game, number, record));
}

int64_t store_add_game(struct store *store, const struct wml *start, struct error *err)
{
    begin(store);
    int64_t game = insert_game(store, start);
    return commit(store, err) ? game : 0;
}

bool store_append(struct store *store, int64_t game, const struct wml *record, struct error *err)
{
    begin(store);
    insert_entries(store, game, record);
    return commit(store, err);
}

bool store_checkpoint(struct store *store, int64_t game, const struct wml *snapshot,
                      struct error *err)
{
    begin(store);
    run(store,
        prepare(store,
                "INSERT OR REPLACE INTO checkpoints SELECT id, length, ? FROM games WHERE id = ?",
                "wi", snapshot, game));
    return commit(store, err);
}

int64_t store_add_save(struct store *store, int64_t game, const char *name, struct error *err)
{
    begin(store);
    int64_t save =
        run(store, prepare(store,
                           "INSERT INTO saves (game, name, length, turn)"
                           " SELECT id, ?, length, turn FROM games WHERE id = ? RETURNING id",
                           "ti", name, game));
    require(store, save, "game", game);
    return commit(store, err) ? save : 0;
}

int64_t store_branch(struct store *store, int64_t save, struct error *err)
{
    begin(store);
    int64_t game = run(
        store, prepare(store,
                       "INSERT INTO games (content, title, scenario, start, turn, length)"
                       " SELECT content, title, scenario, start, s.turn, s.length"
                       " FROM saves s JOIN games g ON g.id = s.game WHERE s.id = ? RETURNING id",
                       "i", save));
    require(store, game, "save", save);
    run(store,
        prepare(store,
                "INSERT INTO entries SELECT ?, number, wml FROM entries JOIN saves s USING (game)"
                " WHERE s.id = ? AND number <= s.length",
                "ii", game, save));
    run(store, prepare(store,
                       "INSERT INTO checkpoints SELECT ?, c.length, snapshot FROM checkpoints c "
                       "JOIN saves s USING (game)"
                       " WHERE s.id = ? AND c.length <= s.length ORDER BY c.length DESC LIMIT 1",
                       "ii", game, save));
    return commit(store, err) ? game : 0;
}

/* The document in the row's first column; NULL if it is damaged. */
static struct wml *read_document(struct store *store, sqlite3_stmt *row)
{
    const char *bytes = sqlite3_column_blob(row, 0);
    struct text plain = { 0 };
    struct wml *document =
        decompress_bytes((struct slice){ bytes, (size_t)sqlite3_column_bytes(row, 0) },
                         MAX_DOCUMENT, &plain, &store->failure)
            ? wml_parse(text_slice(&plain), "the stored game", &store->failure)
            : NULL;
    store->failed |= !document;
    text_free(&plain);
    return document;
}

bool store_read(struct store *store, int64_t game, bool from_beginning, struct wml *out,
                struct error *err)
{
    begin(store);
    int64_t covered = 0;
    sqlite3_stmt *rows =
        prepare(store,
                "SELECT snapshot, length FROM checkpoints WHERE game = ?1 AND NOT ?2"
                " UNION ALL SELECT start, 0 FROM games WHERE id = ?1 ORDER BY 2 DESC LIMIT 1",
                "ii", game, (int64_t)from_beginning);
    while (next_row(store, rows)) {
        struct wml *start = read_document(store, rows);
        covered = sqlite3_column_int64(rows, 1);
        wml_add_copy(out, "start", start);
        wml_free(start);
    }
    require(store, wml_child(out, "start"), "game", game);
    struct wml *journal = wml_add(out, "journal");
    for (rows =
             prepare(store, "SELECT wml FROM entries WHERE game = ? AND number > ? ORDER BY number",
                     "ii", game, covered);
         next_row(store, rows);) {
        struct wml *record = read_document(store, rows);
        wml_copy_children(journal, record, NULL);
        wml_free(record);
    }
    return commit(store, err);
}

static struct wml *add_row(sqlite3_stmt *row, struct wml *parent, const char *tag)
{
    struct wml *node = wml_add(parent, tag);
    for (int i = 0; i < sqlite3_column_count(row); i++)
        wml_set(node, sqlite3_column_name(row, i), (const char *)sqlite3_column_text(row, i));
    return node;
}

bool store_list(struct store *store, struct wml *out, struct error *err)
{
    begin(store);
    sqlite3_stmt *games =
        prepare(store,
                "SELECT id, title, scenario, turn, updated, iif(finished, 'yes', 'no') AS finished"
                " FROM games WHERE content = ? ORDER BY updated DESC, id DESC",
                "t", store->content);
    while (next_row(store, games)) {
        struct wml *game = add_row(games, out, "game");
        sqlite3_stmt *saves = prepare(
            store, "SELECT id, name, turn, created FROM saves WHERE game = ? ORDER BY id DESC", "i",
            (int64_t)sqlite3_column_int64(games, 0));
        while (next_row(store, saves))
            add_row(saves, game, "save");
    }
    return commit(store, err);
}

bool store_set_global(struct store *store, const char *name, const struct wml *value,
                      struct error *err)
{
    begin(store);
    run(store, wml_is_empty(value) ? prepare(store, "DELETE FROM globals WHERE name = ?", "t", name)
                                   : prepare(store, "INSERT OR REPLACE INTO globals VALUES (?, ?)",
                                             "tw", name, value));
    return commit(store, err);
}

bool store_get_global(struct store *store, const char *name, struct wml *out, struct error *err)
{
    begin(store);
    for (sqlite3_stmt *rows = prepare(store, "SELECT wml FROM globals WHERE name = ?", "t", name);
         next_row(store, rows);) {
        struct wml *value = read_document(store, rows);
        wml_append(out, value);
        wml_free(value);
    }
    return commit(store, err);
}

bool store_export(struct store *store, int64_t game, struct wml *out, struct error *err)
{
    if (!store_read(store, game, true, out, err))
        return false;
    wml_set_int(out, "hexmarch_format", REPLAY_FORMAT);
    wml_copy_attrs(out, wml_child(out, "start"), "campaign_type");
    wml_rename(wml_edit(wml_child(out, "start")), "replay_start");
    wml_rename(wml_edit(wml_child(out, "journal")), "replay");
    return true;
}

int64_t store_import(struct store *store, const struct wml *replay, struct error *err)
{
    if (wml_get_int(replay, "hexmarch_format", 0) > REPLAY_FORMAT)
        return error_set(err, "the replay was made by a newer version of Hexmarch");
    if (!wml_child(replay, "replay_start") ||
        !string_equal(wml_get(replay, "campaign_type"), "multiplayer"))
        return error_set(err, "this is not the replay of a skirmish");
    struct wml *start = wml_copy(wml_child(replay, "replay_start")),
               *record = wml_copy(wml_child(replay, "replay"));
    wml_copy_children(start, replay, "multiplayer");
    int turn = 0;
    wml_each (command, record, "command")
        turn += wml_get_int(wml_child(command, "init_side"), "side_number", 0) == 1;
    wml_set_int(record, "turn", turn);
    begin(store);
    int64_t game = insert_game(store, start);
    insert_entries(store, game, record);
    wml_free(start);
    wml_free(record);
    return commit(store, err) ? game : 0;
}
