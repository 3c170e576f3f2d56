/* gamed/store/database.h: statements and transactions, for this folder alone. After a failure the
 * rest of a transaction does nothing, and its commit reports the cause. */
#pragma once
#include "gamed/store/store.h"

#include <pthread.h>
#include <sqlite3.h>
#include <stdatomic.h>

struct store {
    sqlite3 *db;
    const char *content;
    int64_t owner;
    struct error failure; /* the first since the transaction began */
    bool failed;
    pthread_t folder; /* folds the write-ahead log into the database */
    bool has_folder;
    int folded; /* the log's pages when that last began */
    atomic_bool is_folding;
};

void db_begin(struct store *store);
bool db_commit(struct store *store, struct error *err);
/* `types` has a letter per parameter: i for int64_t, t for text, w for WML. */
sqlite3_stmt *db_prepare(struct store *store, const char *sql, const char *types, ...);
/* Moves to the next row. After the last, the statement is finished. */
bool db_next_row(struct store *store, sqlite3_stmt *statement);
/* Runs the statement, and gives the first column of its last row, or 0. */
int64_t db_run(struct store *store, sqlite3_stmt *statement);
#define db_do(store, ...) db_run(store, db_prepare(store, __VA_ARGS__))
/* Visits the rows of a query as `sqlite3_stmt *row`. Do not break out of it. */
#define db_each_row(row, store, ...) \
    for (sqlite3_stmt * (row) = db_prepare(store, __VA_ARGS__); db_next_row(store, row);)
/* Fails with "there is no `what` `id`" unless it was found. */
void db_require(struct store *store, bool found, const char *what, int64_t id);
/* Adds the row as a tag, with a key for each column. */
struct wml *db_add_row(sqlite3_stmt *row, struct wml *parent, const char *tag);
/* The document in the row's first column; NULL if it is damaged. */
struct wml *db_document(struct store *store, sqlite3_stmt *row);
