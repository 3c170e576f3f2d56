/* Reading the shelf. */
#include "addond/store/shelf.h"

#define SHOWN                                                                         \
    "NOT hidden AND version != '' AND ?2 IN ('', type) AND (?3 = '' OR instr(',' || " \
    "replace(tags, ' ', '') || ',', ',' || ?3 || ','))"

#define ANYWHERE "(SELECT rowid FROM search(?1))"
#define IN_TITLE "(SELECT rowid FROM search('{name title}: (' || ?1 || ')'))"
/* The plus keeps SQLite on the index of downloads, so that it stops early and sorts nothing. */
#define BEST(condition)                                            \
    "SELECT " LISTED " FROM addons WHERE " condition " AND " SHOWN \
    " ORDER BY downloads DESC, name LIMIT ?4 + ?5"

enum { MOST_WORDS = 10 };

/* Each word is quoted, so that none is taken for FTS5's syntax, and may be the start of a longer
 * one. */
static void quote_words(const char *text, struct text *out)
{
    struct slice word;
    for (int count = 0; count < MOST_WORDS && list_next(&text, ' ', &word); count++) {
        text_add_char(out, '"');
        for (size_t i = 0; i < word.length; i++)
            text_add_bytes(out, word.start[i] == '"' ? "\"\"" : word.start + i,
                           word.start[i] == '"' ? 2 : 1);
        text_add(out, word.length > 1 ? "\"* " : "\" ");
    }
}

sqlite3_stmt *shelf_search(struct database *db, struct query query)
{
    struct text words = { 0 };
    quote_words(query.text, &words);
    sqlite3_stmt *rows = db_prepare(
        db,
        words.length
            ? "SELECT * FROM (" BEST("+id IN " IN_TITLE) ") UNION ALL SELECT * FROM (" BEST(
                  "+id IN " ANYWHERE " AND +id NOT IN " IN_TITLE) ") LIMIT ?4 OFFSET ?5"
            : "SELECT " LISTED " FROM addons WHERE " SHOWN
              " ORDER BY downloads DESC, name LIMIT ?4 OFFSET ?5",
        "tttii", text_string(&words), query.type, query.tag, (int64_t)query.most,
        (int64_t)query.skipped);
    text_free(&words);
    return rows;
}

static bool commit_if_found(struct database *db, bool found, const char *name, const char *version,
                            struct error *err)
{
    return db_commit(db, err) &&
           (found || error_set(err, "the server has no add-on '%.100s'%s%.100s", name,
                               *version ? " of version " : "", version));
}

bool shelf_describe(struct database *db, const char *name, struct wml *out, struct error *err)
{
    struct wml *found = wml_new("found");
    db_begin_reading(db);
    db_each_row (row, db,
                 "SELECT id, name, keys, downloads, (SELECT count(*) FROM orders WHERE addon = id) "
                 "AS next_order FROM addons WHERE name = ? AND NOT hidden",
                 "t", name)
        wml_copy_attrs(out, db_add_row(row, found, "addon"), "name,keys,downloads,next_order");
    int64_t id = wml_get_int(wml_child(found, "addon"), "id", 0);
    static const char *const parts[][2] = {
        { "release", "SELECT summary FROM releases WHERE addon = ? AND NOT withdrawn ORDER BY "
                     "version COLLATE version DESC" },
        { "order", "SELECT envelope FROM orders WHERE addon = ? ORDER BY number" },
    };
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        db_each_row (row, db, parts[i][1], "i", id) {
            struct wml *part = db_document(db, row);
            wml_add_copy(out, parts[i][0], part);
            wml_free(part);
        }
    }
    wml_free(found);
    return commit_if_found(db, id, name, "", err);
}

bool shelf_read_release(struct database *db, const char *name, const char *version, bool counts,
                        struct wml *out, struct error *err)
{
    (counts ? db_begin : db_begin_reading)(db);
    db_each_row (row, db,
                 "SELECT envelope FROM releases JOIN addons ON addon = id WHERE name = ?1 AND NOT "
                 "hidden AND NOT withdrawn"
                 " AND releases.version = iif(?2 = '', addons.version, ?2)",
                 "tt", name, version) {
        struct wml *envelope = db_document(db, row);
        wml_copy_attrs(out, envelope, NULL);
        wml_free(envelope);
    }
    if (counts && wml_has(out, "text"))
        db_do(db, "UPDATE addons SET downloads = downloads + 1 WHERE name = ?", "t", name);
    return commit_if_found(db, wml_has(out, "text"), name, version, err);
}

bool shelf_read_chunk(struct database *db, const char *hash, struct text *packed, struct error *err)
{
    bool found = false;
    db_begin_reading(db);
    db_each_row (row, db,
                 "SELECT zlib FROM chunks WHERE hash = ?1 AND NOT EXISTS (SELECT 1 FROM staged "
                 "WHERE hash = ?1)",
                 "t", hash) {
        const void *bytes = sqlite3_column_blob(row, 0);
        text_add_bytes(packed, bytes, (size_t)sqlite3_column_bytes(row, 0));
        found = true;
    }
    return db_commit(db, err) && (found || error_set(err, "there is no chunk '%.100s'", hash));
}
