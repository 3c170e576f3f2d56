/* addond's own protocol: what each request does. */
#include "addond/server/server.h"
#include "proto/wire/messages.h"

enum { A_PAGE = 50 };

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

void visitor_drop_upload(struct visitor *visitor)
{
    wml_free(visitor->envelope);
    wml_free(visitor->manifest);
    table_free(&visitor->wanted);
    visitor->envelope = visitor->manifest = NULL;
}

HANDLER(offer)
{
    visitor_drop_upload(visitor);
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
    visitor_drop_upload(visitor);
    return published;
}

HANDLER(order)
{
    enum { MOST_BYTES = 1000 };
    return strlen(wml_get(request, "text")) <= MOST_BYTES
               ? shelf_obey(server->db, request, err)
               : error_set(err, "an order has %d bytes at most", MOST_BYTES);
}

struct wml *visitor_answer(struct server *server, struct visitor *visitor,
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
