/* storage/database.h: SQLite's statements and transactions, for the daemons that have a database.
 * After a failure the rest of a transaction does nothing, and its commit reports the cause. */
#pragma once
#include "proto/wml/tree.h"

#include <pthread.h>
#include <sqlite3.h>
#include <stdatomic.h>

struct database {
    sqlite3 *sqlite;
    struct error failure; /* the first since the transaction began */
    bool failed;
    pthread_t folder; /* folds the write-ahead log into the database */
    bool has_folder;
    int folded; /* the log's pages when that last began */
    atomic_bool is_folding;
};

/* Migration n brings it from version n to n + 1. One of a later version is refused. */
struct database *db_open(const char *path, const char *const *migrations, size_t count,
                         struct error *err);
void db_close(struct database *db); /* takes NULL */

/* Writes a whole copy to a new file, while others go on writing. */
bool db_back_up(struct database *db, const char *path, struct error *err);
/* This connection's writes fail once they would make the database larger. */
void db_limit(struct database *db, int megabytes);

void db_begin_reading(struct database *db); /* without waiting for any writer */
void db_begin(struct database *db);
bool db_commit(struct database *db, struct error *err);
/* `types` has a letter per parameter: i for int64_t, t for text, b for a struct text *, w for WML.
 */
sqlite3_stmt *db_prepare(struct database *db, const char *sql, const char *types, ...);
/* Moves to the next row. After the last, the statement is finished. */
bool db_next_row(struct database *db, sqlite3_stmt *statement);
/* Runs the statement, and gives the first column of its last row, or 0. */
int64_t db_run(struct database *db, sqlite3_stmt *statement);
#define db_do(db, ...) db_run(db, db_prepare(db, __VA_ARGS__))
/* Visits the rows of a query as `sqlite3_stmt *row`. Do not break out of it. */
#define db_each_row(row, db, ...) \
    for (sqlite3_stmt * (row) = db_prepare(db, __VA_ARGS__); db_next_row(db, row);)
/* Fails with "there is no `what` `id`" unless it was found. */
void db_require(struct database *db, bool found, const char *what, int64_t id);
/* Adds the row as a tag, with a key for each column. */
struct wml *db_add_row(sqlite3_stmt *row, struct wml *parent, const char *tag);
/* The document in the row's first column; NULL if it is damaged. */
struct wml *db_document(struct database *db, sqlite3_stmt *row);
