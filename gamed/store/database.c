#include "gamed/store/database.h"

#include "proto/base/files.h"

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

struct store *store_open(const char *path, const struct folders *folders, struct error *err)
{
    if (!path && !folder_create(folders->userdata, err))
        return NULL;
    char *own = xprintf("%s/games.db", folders->userdata);
    struct store store = { db_open(path ? path : own, migrations, COUNT_OF(migrations), err),
                           folders->builtin ? "builtin" : "wesnoth" };
    free(own);
    return store.db ? xmemdup(&store, sizeof store) : NULL;
}

void store_close(struct store *store)
{
    if (store)
        db_close(store->db);
    free(store);
}

bool store_back_up(struct store *store, const char *path, struct error *err)
{
    return db_back_up(store->db, path, err);
}
