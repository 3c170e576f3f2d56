/* The read-only catalogue: a page at /, and the same rows as JSON at /addons.json. */
#include "addond/server/server.h"
#include "proto/wire/http.h"

enum { A_PAGE = 50, MOST_QUERY = 200 };
enum { NAME, TITLE, AUTHOR, DESCRIPTION, TYPE, TAGS, ICON, VERSION, SIZE, DEPENDENCIES, DOWNLOADS };

static struct database *db;
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void read_parameter(const char *uri, const char *name, struct text *out)
{
    const char *rest = strchr(uri, '?') ? strchr(uri, '?') + 1 : "";
    size_t length = strlen(name);
    for (struct slice pair; list_next(&rest, '&', &pair);) {
        for (size_t i = length + 1;
             !strncmp(pair.start, name, length) && pair.start[length] == '=' && i < pair.length &&
             out->length < MOST_QUERY;
             i++) {
            uint8_t byte = pair.start[i] == '+' ? ' ' : (uint8_t)pair.start[i];
            i += byte == '%' && i + 2 < pair.length &&
                         !sodium_hex2bin(&byte, 1, pair.start + i + 1, 2, NULL, NULL, NULL)
                     ? 2
                     : 0;
            text_add_char(out, (char)(byte ? byte : ' '));
        }
    }
}

/* Each ~ in the markup stands for the next text, which is escaped. */
static void add_html(struct text *out, const char *markup, const char *const *texts)
{
    for (; *markup; markup++) {
        if (*markup != '~')
            text_add_char(out, *markup);
        for (const char *c = *markup == '~' ? *texts++ : ""; *c; c++)
            text_printf(out, strchr("<>&\"'", *c) ? "&#%d;" : "%c", *c);
    }
}

static const char *column(sqlite3_stmt *row, int index)
{
    return (const char *)sqlite3_column_text(row, index);
}

static void add_card(struct text *out, sqlite3_stmt *row)
{
    add_html(out, "<article><h2>~ <small>~</small></h2><p class=facts>by ~ \u00b7 ~ \u00b7 ",
             (const char *[]){ column(row, TITLE), column(row, VERSION), column(row, AUTHOR),
                               *column(row, TYPE) ? column(row, TYPE) : "other" });
    text_printf(out, "%.1f MB \u00b7 downloads: %d", sqlite3_column_double(row, SIZE) / (1 << 20),
                sqlite3_column_int(row, DOWNLOADS));
    add_html(out, *column(row, TAGS) ? " \u00b7 ~" : "", (const char *[]){ column(row, TAGS) });
    add_html(out, *column(row, DEPENDENCIES) ? " \u00b7 needs ~" : "",
             (const char *[]){ column(row, DEPENDENCIES) });
    add_html(out, "</p><p class=text>~</p><code>hexmarch addon install ~</code></article>\n",
             (const char *[]){ column(row, DESCRIPTION), column(row, NAME) });
}

static void write_page(struct query query, struct text *out)
{
    add_html(
        out,
        "<!doctype html><html lang=en><meta charset=utf-8><title>Hexmarch add-ons</title>"
        "<meta name=viewport content='width=device-width'><style>"
        "body{font:16px/1.45 "
        "sans-serif;max-width:50rem;margin:auto;padding:1rem;background:#0e1218;color:#ece6d6}"
        "h1,h2{color:#e8be5a;margin:.2em "
        "0}small,.facts{color:#9aa4b4;font-weight:normal;font-size:.9rem}"
        "article{background:#1a212c;border-radius:6px;margin:1rem "
        "0;padding:1rem;overflow-wrap:anywhere}"
        ".text{white-space:pre-line}input,button{font:inherit;padding:.3em .6em}code{color:#8fb4ff}"
        "</style><h1>Hexmarch add-ons</h1><form><input name=q aria-label=Search value=\"~\"> "
        "<button>Search</button></form>\n",
        &query.text);
    int count = 0;
    for (sqlite3_stmt *rows = shelf_search(db, query); db_next_row(db, rows); count++)
        add_card(out, rows);
    if (!count)
        text_add(out, "<p>Nothing was found.</p>");
    if (count < A_PAGE)
        return;
    add_html(out,
             "<form><input type=hidden name=q value=\"~\"><input type=hidden name=type "
             "value=\"~\"><input type=hidden name=tag value=\"~\">",
             (const char *[]){ query.text, query.type, query.tag });
    text_printf(out, "<button name=skip value=%d>More</button></form>", query.skipped + A_PAGE);
}

static void write_json(struct query query, struct text *out)
{
    const char *separator = "";
    text_add(out, "[");
    for (sqlite3_stmt *rows = shelf_search(db, query); db_next_row(db, rows); separator = ",\n") {
        text_add(out, separator);
        for (int i = 0; i < sqlite3_column_count(rows); i++) {
            text_printf(out, "%s\"%s\":", i ? "," : "{", sqlite3_column_name(rows, i));
            if (sqlite3_column_type(rows, i) == SQLITE_INTEGER)
                text_add_int(out, sqlite3_column_int64(rows, i));
            else
                db_each_row (quoted, db, "SELECT json_quote(?)", "t", column(rows, i))
                    text_add(out, column(quoted, 0));
        }
        text_add(out, "}");
    }
    text_add(out, "]\n");
}

static int serve(const char *uri, struct text *body)
{
    static const char *const names[] = { "q", "type", "tag", "skip" };
    bool is_json = string_starts_with(uri, "/addons.json");
    struct text given[COUNT_OF(names)] = { 0 };
    struct error err;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        read_parameter(uri, names[i], &given[i]);
    pthread_mutex_lock(&lock);
    db_begin_reading(db);
    (is_json ? write_json : write_page)(
        (struct query){
            text_string(&given[0]), text_string(&given[1]), text_string(&given[2]),
            int_clamp(slice_leading_int(text_slice(&given[3]), 0), 0, INT32_MAX - A_PAGE), A_PAGE },
        body);
    bool read = db_commit(db, &err);
    pthread_mutex_unlock(&lock);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        text_free(&given[i]);
    return read ? HTTP_OK : HTTP_UNAVAILABLE;
}

bool web_start(const struct server_settings *settings, struct error *err)
{
    static const struct http_page pages[] = { { "/", "text/html; charset=utf-8", serve },
                                              { "/addons.json", "application/json", serve },
                                              { 0 } };
    return (db = shelf_open(settings->database, 0, err)) &&
           http_open(settings->web_url, pages, err);
}
