#include "gamed/store/club.h"

#include "gamed/store/database.h"

#include <math.h>

enum { ELO_STEP = 32, ELO_SCALE = 400 };

bool store_find_person(struct store *store, const char *name, const char *address, struct wml *out,
                       struct error *err)
{
    db_begin(store->db);
    db_each_row (row, store->db, "SELECT * FROM people WHERE name = ?", "t", name)
        db_add_row(row, out, "person");
    db_each_row (row, store->db,
                 "SELECT name FROM bans WHERE name = ? OR (address = ? AND address != '')", "tt",
                 name, address)
        db_add_row(row, out, "ban");
    return db_commit(store->db, err);
}

int64_t store_keep_person(struct store *store, const struct wml *person, struct error *err)
{
    const char *name = wml_get(person, "name"), *password = wml_get(person, "password"),
               *token = wml_get(person, "token");
    int64_t id = wml_get_int(person, "id", 0);
    db_begin(store->db);
    if (id) {
        db_do(store->db, "UPDATE people SET password = ?, token = ? WHERE id = ?", "tti", password,
              token, id);
    } else {
        int64_t muted =
            db_do(store->db, "DELETE FROM people WHERE name = ? AND password = '' RETURNING muted",
                  "t", name);
        id = db_do(
            store->db,
            "INSERT INTO people (name, password, token, muted) VALUES (?, ?, ?, ?) RETURNING id",
            "ttti", name, password, token, muted);
    }
    return db_commit(store->db, err) ? id : 0;
}

bool store_mute(struct store *store, const char *name, bool is_muted, struct error *err)
{
    db_begin(store->db);
    bool found = db_do(store->db, "UPDATE people SET muted = ? WHERE name = ? RETURNING id", "it",
                       (int64_t)is_muted, name);
    return db_commit(store->db, err) && (found || error_set(err, "nobody is called '%.40s'", name));
}

bool store_ban(struct store *store, const char *name, const char *address, struct error *err)
{
    db_begin(store->db);
    if (address)
        db_do(store->db, "INSERT OR REPLACE INTO bans VALUES (?, ?)", "tt", name, address);
    else
        db_do(store->db, "DELETE FROM bans WHERE name = ?", "t", name);
    return db_commit(store->db, err);
}

int64_t store_keep_room(struct store *store, int64_t id, const struct wml *room, struct error *err)
{
    db_begin(store->db);
    if (id)
        db_do(store->db, "UPDATE rooms SET wml = ? WHERE id = ?", "wi", room, id);
    else
        id = db_do(store->db, "INSERT INTO rooms (content, wml) VALUES (?, ?) RETURNING id", "tw",
                   store->content, room);
    return db_commit(store->db, err) ? id : 0;
}

bool store_finish_room(struct store *store, int64_t id, const char *first, const char *second,
                       double score, struct error *err)
{
    db_begin(store->db);
    if (db_do(store->db, "UPDATE rooms SET finished = 1 WHERE id = ? AND NOT finished RETURNING id",
              "i", id) &&
        first) {
        int64_t lead = db_do(
            store->db,
            "SELECT a.rating - b.rating FROM people a, people b WHERE a.name = ? AND b.name = ?",
            "tt", first, second);
        int64_t gain = lround(ELO_STEP * (score - 1 / (1 + pow(10, (double)-lead / ELO_SCALE))));
        db_do(store->db,
              "UPDATE people SET rating = rating + iif(name = ?1, ?3, -?3) WHERE name IN (?1, ?2)",
              "tti", first, second, gain);
    }
    return db_commit(store->db, err);
}

bool store_list_rooms(struct store *store, bool finished, int skipped, int most, struct wml *out,
                      struct error *err)
{
    db_begin(store->db);
    db_each_row (row, store->db,
                 "SELECT wml, id FROM rooms WHERE content = ? AND finished = ? ORDER BY id DESC "
                 "LIMIT ? OFFSET ?",
                 "tiii", store->content, (int64_t)finished, (int64_t)most, (int64_t)skipped) {
        struct wml *room = db_document(store->db, row);
        if (room)
            wml_set_int(wml_add_copy(out, "room", room), "id", sqlite3_column_int64(row, 1));
        wml_free(room);
    }
    return db_commit(store->db, err);
}
