#include "gamed/saves/save_file.h"
#include "gamed/store/database.h"

static int64_t number_in(const struct wml *node, const char *key)
{
    return wml_get_int(node, key, 0);
}

static int64_t insert_game(struct store *store, const struct wml *start)
{
    return db_do(store->db,
                 "INSERT INTO games (content, title, scenario, campaign, difficulty, start, owner)"
                 " VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
                 "tttttwi", store->content, wml_get(start, "name"), wml_get(start, "id"),
                 wml_get(start, "campaign"), wml_get(start, "difficulty"), start, store->owner);
}

static void insert_entries(struct store *store, int64_t game, const struct wml *record)
{
    int64_t number =
        db_do(store->db,
              "UPDATE games SET length = length + 1, turn = ?, finished = ?, updated = unixepoch()"
              " WHERE id = ? RETURNING length",
              "iii", (int64_t)wml_get_int(record, "turn", 1),
              (int64_t)wml_get_bool(record, "finished", false), game);
    db_do(store->db, "INSERT INTO entries VALUES (?, ?, ?)", "iiw", game, number, record);
}

static void insert_checkpoint(struct store *store, int64_t game, const struct wml *snapshot)
{
    db_do(store->db,
          "INSERT OR REPLACE INTO checkpoints SELECT id, length, ?, ? FROM games WHERE id = ?",
          "wii", snapshot, number_in(snapshot, "turn_at"), game);
}

int64_t store_start_game(struct store *store, int64_t game, const struct wml *start,
                         struct error *err)
{
    db_begin(store->db);
    if (game)
        db_do(store->db, "UPDATE games SET start = ?, title = ? WHERE id = ?", "wti", start,
              wml_get(start, "name"), game);
    else
        game = insert_game(store, start);
    return db_commit(store->db, err) ? game : 0;
}

int64_t store_add_sequel(struct store *store, int64_t game, const struct wml *start,
                         struct error *err)
{
    db_begin(store->db);
    int64_t sequel = db_do(store->db, "SELECT sequel FROM games WHERE id = ?", "i", game);
    if (!sequel)
        db_do(store->db, "UPDATE games SET sequel = ? WHERE id = ?", "ii",
              sequel = insert_game(store, start), game);
    return db_commit(store->db, err) ? sequel : 0;
}

bool store_append(struct store *store, int64_t game, const struct wml *record, struct error *err)
{
    db_begin(store->db);
    insert_entries(store, game, record);
    return db_commit(store->db, err);
}

bool store_checkpoint(struct store *store, int64_t game, const struct wml *snapshot,
                      struct error *err)
{
    db_begin(store->db);
    insert_checkpoint(store, game, snapshot);
    return db_commit(store->db, err);
}

int64_t store_add_save(struct store *store, int64_t game, const char *name, struct error *err)
{
    db_begin(store->db);
    int64_t save = db_do(store->db,
                         "INSERT INTO saves (game, name, length, turn)"
                         " SELECT id, ?, length, turn FROM games WHERE id = ? RETURNING id",
                         "ti", name, game);
    db_require(store->db, save, "game", game);
    return db_commit(store->db, err) ? save : 0;
}

/* A moment in a game: so many of its entries, and then perhaps the first part of another. */
struct place {
    int64_t game, length, turn;
    struct wml *part;
};

static void find_command(struct store *store, struct place *place, size_t position)
{
    db_each_row (row, store->db, "SELECT wml FROM entries WHERE game = ? ORDER BY number", "i",
                 place->game) {
        struct wml *record = position ? db_document(store->db, row) : NULL;
        if (record && wml_child_count(record) > position) {
            while (wml_child_count(record) > position)
                wml_free(wml_detach(record, wml_child_count(record) - 1));
            wml_unset(place->part = wml_copy(record), "finished");
        } else if (record) {
            place->length++;
            place->turn = number_in(record, "turn");
        }
        position -= wml_child_count(record);
        wml_free(record);
    }
}

static struct place find_place(struct store *store, const struct wml *moment)
{
    struct place place = { number_in(moment, "game"), 0, number_in(moment, "turn") };
    if (wml_has(moment, "save")) {
        db_each_row (row, store->db, "SELECT game, length, turn FROM saves WHERE id = ?", "i",
                     number_in(moment, "save"))
            place = (struct place){ sqlite3_column_int64(row, 0), sqlite3_column_int64(row, 1),
                                    sqlite3_column_int64(row, 2) };
        db_require(store->db, place.game, "save", number_in(moment, "save"));
    } else if (wml_has(moment, "position")) {
        find_command(store, &place, (size_t)int_max(0, wml_get_int(moment, "position", 0)));
    } else if (place.turn) {
        place.length =
            db_do(store->db, "SELECT min(length) FROM checkpoints WHERE game = ? AND turn = ?",
                  "ii", place.game, place.turn);
        db_require(store->db, place.length, "autosave of turn", place.turn);
    }
    return place;
}

void store_act_for(struct store *store, int64_t owner)
{
    store->owner = owner;
}

bool store_find_owner(struct store *store, const struct wml *what, int64_t *owner,
                      struct error *err)
{
    db_begin(store->db);
    int64_t game = wml_has(what, "save") ? find_place(store, what).game : number_in(what, "game");
    bool found = false;
    db_each_row (row, store->db, "SELECT owner FROM games WHERE id = ?", "i", game) {
        *owner = sqlite3_column_int64(row, 0);
        found = true;
    }
    db_require(store->db, found, "game", game);
    return db_commit(store->db, err);
}

int64_t store_branch(struct store *store, const struct wml *moment, struct error *err)
{
    db_begin(store->db);
    struct place from = find_place(store, moment);
    int64_t game =
        db_do(store->db,
              "INSERT INTO games (content, title, scenario, campaign, difficulty, start, turn, "
              "length, owner)"
              " SELECT content, title, scenario, campaign, difficulty, start, max(1, ?), ?, ?"
              " FROM games WHERE id = ? RETURNING id",
              "iiii", from.turn, from.length, store->owner, from.game);
    db_require(store->db, game, "game", from.game);
    db_do(store->db,
          "INSERT INTO entries SELECT ?, number, wml FROM entries WHERE game = ? AND number <= ?",
          "iii", game, from.game, from.length);
    db_do(store->db,
          "INSERT INTO checkpoints SELECT ?, length, snapshot, turn FROM checkpoints"
          " WHERE game = ? AND length <= ?",
          "iii", game, from.game, from.length);
    if (from.part)
        insert_entries(store, game, from.part);
    wml_free(from.part);
    return db_commit(store->db, err) ? game : 0;
}

bool store_delete(struct store *store, const struct wml *what, struct error *err)
{
    static const char *const traces[] = {
        "DELETE FROM saves WHERE game = ?",
        "DELETE FROM checkpoints WHERE game = ?",
        "DELETE FROM entries WHERE game = ?",
        "UPDATE games SET sequel = 0 WHERE sequel = ?",
    };
    const char *kind = wml_has(what, "save") ? "save" : "game";
    int64_t id = number_in(what, kind);
    db_begin(store->db);
    for (size_t i = 0; *kind == 'g' && i < COUNT_OF(traces); i++)
        db_do(store->db, traces[i], "i", id);
    db_require(store->db,
               db_do(store->db,
                     *kind == 's' ? "DELETE FROM saves WHERE id = ? RETURNING id"
                                  : "DELETE FROM games WHERE id = ? RETURNING id",
                     "i", id),
               kind, id);
    return db_commit(store->db, err);
}

/* Adds the document of each row, under `tag`, and gives the last row's second column. */
static int64_t add_documents(struct store *store, sqlite3_stmt *rows, struct wml *out,
                             const char *tag)
{
    int64_t second = 0;
    while (db_next_row(store->db, rows)) {
        struct wml *document = db_document(store->db, rows);
        second = sqlite3_column_int64(rows, 1);
        if (document)
            wml_rename(wml_adopt(out, document), tag);
    }
    return second;
}

/* Returns how many of the commands lie in the entries up to `mark`. */
static size_t add_journal(struct store *store, int64_t game, int64_t after, int64_t mark,
                          struct wml *out)
{
    struct wml *journal = wml_add(out, "journal");
    size_t marked = 0;
    db_each_row (row, store->db,
                 "SELECT wml, number FROM entries WHERE game = ? AND number > ? ORDER BY number",
                 "ii", game, after) {
        struct wml *record = db_document(store->db, row);
        wml_copy_children(journal, record, NULL);
        marked = sqlite3_column_int64(row, 1) <= mark ? wml_child_count(journal) : marked;
        wml_free(record);
    }
    return marked;
}

/* Returns how many entries the start stands for. */
static int64_t add_start(struct store *store, int64_t game, bool from_beginning, struct wml *out)
{
    int64_t covered = add_documents(
        store,
        db_prepare(store->db,
                   "SELECT snapshot, length FROM checkpoints WHERE game = ?1 AND NOT ?2"
                   " UNION ALL SELECT start, 0 FROM games WHERE id = ?1 ORDER BY 2 DESC LIMIT 1",
                   "ii", game, (int64_t)from_beginning),
        out, "start");
    db_require(store->db, wml_child(out, "start"), "game", game);
    return covered;
}

bool store_read(struct store *store, int64_t game, bool from_beginning, struct wml *out,
                struct error *err)
{
    db_begin(store->db);
    add_journal(store, game, add_start(store, game, from_beginning, out), 0, out);
    return db_commit(store->db, err);
}

bool store_list(struct store *store, struct wml *out, struct error *err)
{
    db_begin(store->db);
    db_each_row (
        row, store->db,
        "SELECT id, title, scenario, campaign, difficulty, turn, updated,"
        " iif(finished, 'yes', 'no') AS finished, (SELECT ifnull(group_concat(DISTINCT turn), '')"
        "  FROM checkpoints WHERE game = games.id AND turn) AS autosaves"
        " FROM games WHERE content = ? AND owner = ? ORDER BY updated DESC, id DESC",
        "ti", store->content, store->owner) {
        struct wml *game = db_add_row(row, out, "game");
        db_each_row (save, store->db,
                     "SELECT id, name, turn, created FROM saves WHERE game = ? ORDER BY id DESC",
                     "i", number_in(game, "id"))
            db_add_row(save, game, "save");
    }
    db_each_row (row, store->db,
                 "SELECT campaign, group_concat(difficulty) AS difficulties FROM completed GROUP "
                 "BY campaign HAVING ? = 0",
                 "i", store->owner)
        db_add_row(row, out, "completed");
    return db_commit(store->db, err);
}

bool store_describe(struct store *store, const struct wml *moment, struct wml *out,
                    struct error *err)
{
    struct wml *found = wml_new("found");
    db_begin(store->db);
    struct place place = wml_has(moment, "save")
                             ? find_place(store, moment)
                             : (struct place){ number_in(moment, "game"), INT32_MAX };
    add_documents(
        store,
        db_prepare(store->db,
                   "SELECT snapshot, length FROM checkpoints WHERE game = ?1 AND length <= ?2"
                   " UNION ALL SELECT start, 0 FROM games WHERE id = ?1 ORDER BY 2 DESC LIMIT 1",
                   "ii", place.game, place.length),
        found, "start");
    const struct wml *start = wml_child(found, "start"),
                     *side = wml_child_with(start, "side", "controller", "human");
    wml_copy_attrs(out, start, "map_data,campaign_name");
    struct wml *own = wml_add(out, "side");
    wml_copy_attrs(own, side, "gold,color,shroud,shroud_data");
    wml_copy_attrs(wml_add(own, "leader"), wml_child_with(side, "unit", "canrecruit", "yes"),
                   "name,language_name,image");
    wml_free(found);
    return db_commit(store->db, err);
}

bool store_complete(struct store *store, int64_t game, struct error *err)
{
    db_begin(store->db);
    db_do(store->db,
          "INSERT OR IGNORE INTO completed SELECT campaign, difficulty FROM games WHERE id = ? AND "
          "owner = 0",
          "i", game);
    return db_commit(store->db, err);
}

bool store_set_global(struct store *store, const char *name, const struct wml *value,
                      struct error *err)
{
    db_begin(store->db);
    if (wml_is_empty(value))
        db_do(store->db, "DELETE FROM globals WHERE name = ?", "t", name);
    else
        db_do(store->db, "INSERT OR REPLACE INTO globals VALUES (?, ?)", "tw", name, value);
    return db_commit(store->db, err);
}

bool store_get_global(struct store *store, const char *name, struct wml *out, struct error *err)
{
    db_begin(store->db);
    db_each_row (row, store->db, "SELECT wml FROM globals WHERE name = ?", "t", name) {
        struct wml *value = db_document(store->db, row);
        wml_append(out, value);
        wml_free(value);
    }
    return db_commit(store->db, err);
}

bool store_export(struct store *store, int64_t game, struct wml *out, struct error *err)
{
    db_begin(store->db);
    add_start(store, game, true, out);
    int64_t covered = add_documents(
        store,
        db_prepare(
            store->db,
            "SELECT snapshot, length FROM checkpoints WHERE game = ? ORDER BY length DESC LIMIT 1",
            "i", game),
        out, "snapshot");
    size_t position = add_journal(store, game, 0, covered, out);
    if (!db_commit(store->db, err))
        return false;
    if (wml_child(out, "snapshot"))
        wml_set_int(wml_ensure(out, "snapshot"), "journal_position", (int64_t)position);
    save_file_dress(out);
    return true;
}

/* Stores the commands from `first` up to `end` as one entry. A turn begins when a side's number
 * does not rise. */
static void import_commands(struct store *store, int64_t game, const struct wml *journal,
                            size_t first, size_t end)
{
    struct wml *record = wml_new("record");
    int turn = 0, last_side = INT32_MAX;
    for (size_t i = 0; i < end; i++) {
        int side = wml_get_int(wml_child(wml_child_at(journal, i), "init_side"), "side_number", 0);
        turn += side && side <= last_side;
        last_side = side ? side : last_side;
        if (i >= first)
            wml_add_copy(record, NULL, wml_child_at(journal, i));
    }
    wml_set_int(record, "turn", int_max(1, turn));
    insert_entries(store, game, record);
    wml_free(record);
}

int64_t store_import(struct store *store, const struct wml *document, struct error *err)
{
    struct wml *stored = save_file_read(document, err);
    if (!stored)
        return 0;
    const struct wml *journal = wml_child(stored, "journal"),
                     *snapshot = wml_child(stored, "snapshot");
    size_t length = wml_child_count(journal),
           covered =
               (size_t)int_clamp(wml_get_int(snapshot, "journal_position", 0), 0, (int)length);
    db_begin(store->db);
    int64_t game = insert_game(store, wml_child(stored, "start"));
    if (snapshot) {
        import_commands(store, game, journal, 0, covered);
        insert_checkpoint(store, game, snapshot);
    }
    if (covered < length)
        import_commands(store, game, journal, covered, length);
    wml_free(stored);
    return db_commit(store->db, err) ? game : 0;
}
