/* The read-only catalogue: a page at /, and the same rows as JSON at /addons.json. */
#include "addond/server/server.h"

#include <nng/nng.h>
#include <nng/supplemental/http/http.h>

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

static void serve(nng_aio *aio)
{
    static const char *const names[] = { "q", "type", "tag", "skip" };
    const char *uri = nng_http_req_get_uri(nng_aio_get_input(aio, 0));
    bool is_json = string_starts_with(uri, "/addons.json");
    struct text given[COUNT_OF(names)] = { 0 }, body = { 0 };
    struct error err;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        read_parameter(uri, names[i], &given[i]);
    pthread_mutex_lock(&lock);
    db_begin_reading(db);
    (is_json ? write_json : write_page)(
        (struct query){
            text_string(&given[0]), text_string(&given[1]), text_string(&given[2]),
            int_clamp(slice_leading_int(text_slice(&given[3]), 0), 0, INT32_MAX - A_PAGE), A_PAGE },
        &body);
    bool read = db_commit(db, &err);
    pthread_mutex_unlock(&lock);
    nng_http_res *response;
    int failure = read ? nng_http_res_alloc(&response) : NNG_EINTERNAL;
    if (!failure) {
        nng_http_res_set_header(response, "Content-Type",
                                is_json ? "application/json" : "text/html; charset=utf-8");
        nng_http_res_set_header(response, "Content-Security-Policy",
                                "default-src 'none'; style-src 'unsafe-inline'");
        nng_http_res_copy_data(response, body.data, body.length);
        nng_aio_set_output(aio, 0, response);
    }
    nng_aio_finish(aio, failure);
    for (size_t i = 0; i < COUNT_OF(names); i++)
        text_free(&given[i]);
    text_free(&body);
}

bool web_start(const struct server_settings *settings, struct error *err)
{
    static nng_http_server *server; /* it lasts as long as the process */
    nng_url *url = NULL;
    if (!(db = shelf_open(settings->database, err)))
        return false;
    int status = nng_url_parse(&url, settings->web_url);
    status = status ? status : nng_http_server_hold(&server, url);
    for (int is_json = 0; is_json < 2 && !status; is_json++) {
        nng_http_handler *handler;
        status = nng_http_handler_alloc(&handler, is_json ? "/addons.json" : "/", serve);
        status = status ? status : nng_http_server_add_handler(server, handler);
    }
    status = status ? status : nng_http_server_start(server);
    if (url)
        nng_url_free(url);
    return !status || error_set(err, "cannot serve the catalogue at %s: %s", settings->web_url,
                                nng_strerror(status));
}
