/* addond's own protocol. One thread takes one request from each client in turn. */
#include "addond/server/server.h"
#include "proto/base/clock.h"
#include "proto/base/table.h"
#include "proto/wire/door.h"
#include "proto/wire/messages.h"

#include <signal.h>
#include <stdio.h>

enum {
    MOST_MESSAGE = 16 << 20,
    MOST_BACKLOG = 24 << 20,
    MOST_VISITORS = 200,
    A_PAGE = 50,
    IDLE_MILLISECONDS = 60000,
    SWEEP_MILLISECONDS = 3600000
};

struct visitor {
    struct link *link;
    int64_t heard;
    bool greeted;
    struct wml *envelope, *manifest; /* of the release that it is uploading */
    struct table wanted;             /* that release's chunks that have yet to come */
};

struct server {
    const struct server_settings *settings;
    struct database *db;
    struct VEC(struct visitor) visitors;
};

/* A handler fills `answer`, or returns false for a refusal. */
#define HANDLER(name)                                                        \
    static bool on_##name(struct server *server __attribute__((unused)),     \
                          struct visitor *visitor __attribute__((unused)),   \
                          const struct wml *request __attribute__((unused)), \
                          struct wml *answer __attribute__((unused)), struct error *err)

HANDLER(hello)
{
    wml_set_int(answer, "protocol", PROTOCOL_VERSION);
    wml_set(answer, "serves", "add-ons");
    return (visitor->greeted = wml_get_int(request, "protocol", 0) == PROTOCOL_VERSION) ||
           error_set(err, "this server speaks protocol %d, not '%.20s'", PROTOCOL_VERSION,
                     wml_get(request, "protocol"));
}

HANDLER(search)
{
    db_begin_reading(server->db);
    sqlite3_stmt *rows = shelf_search(
        server->db,
        (struct query){ wml_get(request, "text"), wml_get(request, "type"), wml_get(request, "tag"),
                        int_max(0, wml_get_int(request, "skip", 0)), A_PAGE });
    while (db_next_row(server->db, rows))
        db_add_row(rows, answer, "addon");
    return db_commit(server->db, err);
}

HANDLER(describe)
{
    return shelf_describe(server->db, wml_get(request, "name"), answer, err);
}

HANDLER(get_release)
{
    return shelf_read_release(server->db, wml_get(request, "name"), wml_get(request, "version"),
                              true, answer, err);
}

HANDLER(get_chunk)
{
    struct text packed = { 0 };
    bool found = shelf_read_chunk(server->db, wml_get(request, "hash"), &packed, err);
    wml_copy_attrs(answer, request, "hash");
    chunk_write(text_slice(&packed), answer);
    text_free(&packed);
    return found;
}

static void drop_upload(struct visitor *visitor)
{
    wml_free(visitor->envelope);
    wml_free(visitor->manifest);
    table_free(&visitor->wanted);
    visitor->envelope = visitor->manifest = NULL;
}

HANDLER(offer)
{
    drop_upload(visitor);
    struct wml *manifest = signed_open(request, "manifest", err);
    if (!manifest || !manifest_check(manifest, server->settings->limits, err) ||
        !shelf_may_publish(server->db, manifest, wml_get(request, "key"), "", err)) {
        wml_free(manifest);
        return false;
    }
    visitor->envelope = wml_copy(request);
    visitor->manifest = manifest;
    struct text hashes = { 0 };
    db_begin_reading(server->db);
    wml_each (file, manifest, "file") {
        int left = wml_get_int(file, "size", 0);
        list_each (hash, wml_get(file, "chunks")) {
            struct table_entry *entry = table_ensure(&visitor->wanted, hash.start, hash.length);
            if (!entry->value && !shelf_has_chunk(server->db, entry->key)) {
                entry->value = (void *)(intptr_t)int_min(left, CHUNK_BYTES);
                text_add_item(&hashes, ",", entry->key);
            }
            left -= CHUNK_BYTES;
        }
    }
    wml_set(answer, "hashes", text_string(&hashes));
    text_free(&hashes);
    return db_commit(server->db, err);
}

HANDLER(put_chunk)
{
    const char *hash = wml_get(request, "hash");
    size_t size = (size_t)table_get(&visitor->wanted, hash);
    struct text packed = { 0 }, bytes = { 0 };
    bool stored =
        (size || error_set(err, "that chunk is not wanted")) &&
        chunk_read(request, &packed, &bytes, err) &&
        (bytes.length == size || error_set(err, "a chunk has another size than was said")) &&
        shelf_add_chunk(server->db, hash, size, &packed, err);
    if (stored)
        table_put(&visitor->wanted, hash, NULL);
    text_free(&packed);
    text_free(&bytes);
    return stored;
}

HANDLER(publish)
{
    bool published = visitor->manifest
                         ? shelf_publish(server->db, visitor->envelope, visitor->manifest, "", err)
                         : error_set(err, "[offer] has to come first");
    drop_upload(visitor);
    return published;
}

HANDLER(order)
{
    enum { MOST_BYTES = 1000 };
    return strlen(wml_get(request, "text")) <= MOST_BYTES
               ? shelf_obey(server->db, request, err)
               : error_set(err, "an order has %d bytes at most", MOST_BYTES);
}

static struct wml *answer_to(struct server *server, struct visitor *visitor,
                             const struct wml *request)
{
    static const struct {
        const char *tag, *answer;
        bool (*run)(struct server *server, struct visitor *visitor, const struct wml *request,
                    struct wml *answer, struct error *err);
    } handlers[] = {
        { "hello", "welcome", on_hello },       { "search", "addons", on_search },
        { "describe", "addon", on_describe },   { "get_release", "release", on_get_release },
        { "get_chunk", "chunk", on_get_chunk }, { "offer", "wanted", on_offer },
        { "put_chunk", "done", on_put_chunk },  { "publish", "done", on_publish },
        { "order", "done", on_order },
    };
    struct error err;
    if (wml_is(request, "malformed") || (!visitor->greeted && !wml_is(request, "hello")))
        return message_refusal(wml_is(request, "malformed") ? wml_get(request, "reason")
                                                            : "[hello] has to come first");
    error_format(&err, "[%.100s] is not a request", wml_tag(request));
    for (size_t i = 0; i < COUNT_OF(handlers); i++) {
        struct wml *answer = wml_is(request, handlers[i].tag) ? wml_new(handlers[i].answer) : NULL;
        if (answer && handlers[i].run(server, visitor, request, answer, &err))
            return answer;
        wml_free(answer);
    }
    return message_refusal(err.text);
}

static bool serve_visitors(struct server *server)
{
    bool busy = false;
    int64_t now = clock_milliseconds();
    for (size_t i = server->visitors.count; i-- > 0;) {
        struct visitor *visitor = &server->visitors.items[i];
        struct wml *request = link_receive(visitor->link);
        if (request) {
            link_send(visitor->link, i < MOST_VISITORS ? answer_to(server, visitor, request)
                                                       : message_refusal("the server is full"));
            visitor->heard = i < MOST_VISITORS ? now : visitor->heard;
            busy = true;
        } else if (!link_is_open(visitor->link) ||
                   now > visitor->heard + (i < MOST_VISITORS ? IDLE_MILLISECONDS : 1000)) {
            link_abort(visitor->link);
            drop_upload(visitor);
            vec_remove(&server->visitors, i);
        }
        wml_free(request);
    }
    return busy;
}

static volatile sig_atomic_t stopping;

static void stop(int signal_number)
{
    stopping = signal_number;
}

bool server_run(const struct server_settings *settings, struct error *err)
{
    struct server server = { settings, shelf_open(settings->database, err) };
    struct VEC(struct listener *) listeners = { 0 };
    char *invitation = NULL;
    bool runs = server.db && (!settings->web_url || web_start(settings, err));
    for (size_t i = 0; runs && i < settings->urls.count; i++) {
        struct listener *listener = door_open(settings->urls.items[i], settings->folder,
                                              settings->host_name, &invitation, err);
        if ((runs = listener))
            vec_push(&listeners, listener);
    }
    if (runs)
        printf("%s\n", invitation ? invitation : settings->urls.items[0]);
    fflush(stdout);
    signal(SIGTERM, stop);
    signal(SIGINT, stop);
    for (int64_t sweeps_at = 0; runs && !stopping;) {
        if (clock_milliseconds() >= sweeps_at && shelf_sweep(server.db, err))
            sweeps_at = clock_milliseconds() + SWEEP_MILLISECONDS;
        vec_each (listener, &listeners) {
            for (struct link *link; (link = listener_accept(*listener));) {
                link_restrict(link, MOST_MESSAGE, MOST_BACKLOG);
                vec_push(&server.visitors, (struct visitor){ link, clock_milliseconds() });
            }
        }
        if (!serve_visitors(&server))
            wire_wait(500);
    }
    vec_each (visitor, &server.visitors) {
        link_abort(visitor->link);
        drop_upload(visitor);
    }
    vec_each (listener, &listeners)
        listener_close(*listener);
    vec_free(&listeners);
    vec_free(&server.visitors);
    db_close(server.db);
    free(invitation);
    return runs;
}
