/* addond's loop. One thread takes one request from each client in turn. */
#include "addond/server/server.h"

#include "proto/base/clock.h"
#include "proto/wire/door.h"
#include "proto/wire/messages.h"

#include <stdio.h>

enum {
    MOST_MESSAGE = 16 << 20,
    MOST_BACKLOG = 24 << 20,
    MOST_VISITORS = 200,
    IDLE_MILLISECONDS = 60000,
    SWEEP_MILLISECONDS = 3600000
};

static bool serve_visitors(struct server *server)
{
    bool busy = false;
    int64_t now = clock_milliseconds();
    for (size_t i = server->visitors.count; i-- > 0;) {
        struct visitor *visitor = &server->visitors.items[i];
        struct wml *request = link_receive(visitor->link);
        if (request) {
            link_send(visitor->link, i < MOST_VISITORS ? visitor_answer(server, visitor, request)
                                                       : message_refusal("the server is full"));
            visitor->heard = i < MOST_VISITORS ? now : visitor->heard;
            busy = true;
        } else if (!link_is_open(visitor->link) ||
                   now > visitor->heard + (i < MOST_VISITORS ? IDLE_MILLISECONDS : 1000)) {
            link_abort(visitor->link);
            visitor_drop_upload(visitor);
            vec_remove(&server->visitors, i);
        }
        wml_free(request);
    }
    return busy;
}

bool server_run(const struct server_settings *settings, struct error *err)
{
    struct server server = { settings, shelf_open(settings->database, settings->quota, err) };
    struct VEC(struct listener *) listeners = { 0 };
    char *invitation = NULL;
    doors_close_on_signal();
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
    for (int64_t sweeps_at = 0; runs && !doors_are_closing();) {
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
        visitor_drop_upload(visitor);
    }
    vec_each (listener, &listeners)
        listener_close(*listener);
    vec_free(&listeners);
    vec_free(&server.visitors);
    db_close(server.db);
    free(invitation);
    return runs;
}
