/* gamed: connections, the database, and a match process for each game. */
#include "gamed/lobby/archive.h"
#include "gamed/lobby/client.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"

#include <signal.h>
#include <sodium.h>

enum { IDLE_MILLISECONDS = 500, MAX_CLIENTS = 256 };
struct listener_vec VEC(struct listener *);

static volatile sig_atomic_t stopping;

static void stop(int signal_number)
{
    stopping = signal_number;
}

static void admit(struct lobby *lobby, struct link *link)
{
    if (lobby->clients.count < MAX_CLIENTS) {
        vec_push(&lobby->clients, xmemdup(&(struct client){ link }, sizeof(struct client)));
        return;
    }
    link_send(link, message_refusal("the server is full"));
    link_close(link);
}

static void serve(struct lobby *lobby, const struct listener_vec *listeners)
{
    signal(SIGTERM, stop);
    signal(SIGINT, stop);
    while (!stopping && (listeners->count || lobby->clients.count)) {
        bool busy = false;
        vec_each (listener, listeners)
            for (struct link *link; (link = listener_accept(*listener));)
                admit(lobby, link);
        for (size_t i = lobby->clients.count; i-- > 0;) {
            busy |= client_serve(lobby, lobby->clients.items[i]);
            if (!link_is_open(lobby->clients.items[i]->link)) {
                client_free(lobby->clients.items[i]);
                vec_remove(&lobby->clients, i);
            }
        }
        if (!busy)
            wire_wait(IDLE_MILLISECONDS);
    }
}

static bool listen_and_serve(struct lobby *lobby, const struct word_vec *urls, struct error *err)
{
    struct listener_vec listeners = { 0 };
    for (struct listener *listener; listeners.count < urls->count &&
                                    (listener = listener_open(urls->items[listeners.count], err));)
        vec_push(&listeners, listener);
    bool listening = listeners.count == urls->count;
    if (listening)
        serve(lobby, &listeners);
    vec_each (listener, &listeners)
        listener_close(*listener);
    vec_free(&listeners);
    return listening;
}

int main(int argc, char **argv)
{
    const char *parent_url = NULL, *database = NULL;
    struct word_vec urls = { 0 }, words = { 0 };
    struct common_options common = { 0 };
    const struct option_spec specs[] = {
        { "--listen", "URL", "tcp://HOST:PORT or ipc://PATH (default tcp://127.0.0.1:15600)",
          .repeated = &urls },
        { "--db", "FILE", "the database (default games.db in the user data)", .text = &database },
        { "--connect", "URL", "serve only the program that listens there, and end with it",
          .text = &parent_url },
        { 0 },
    };
    options_parse(argc, argv,
                  "hexmarch serve [--listen URL]... [--db FILE]\nhexmarch replay list | export "
                  "GAME FILE | import FILE | trace FILE",
                  specs, &common, &words);
    struct lobby lobby = { 0 };
    struct folders folders;
    struct error err = { "libsodium cannot start" };
    options_forward(&common, &lobby.match_arguments);
    struct link *parent = parent_url ? link_to_parent(parent_url, &err) : NULL;
    if (parent)
        admit(&lobby, parent);
    else if (!urls.count)
        vec_push(&urls, "tcp://127.0.0.1:15600");
    bool done = (parent || !parent_url) && sodium_init() >= 0 &&
                folders_resolve(&folders, &common, &err) &&
                (lobby.store = store_open(database, &folders, &err)) &&
                (words.count ? archive_run(lobby.store, &words, &err)
                             : listen_and_serve(&lobby, &urls, &err));
    if (!done && parent && lobby.clients.count)
        link_send(parent, message_refusal(err.text));
    else if (!done)
        log_error("%s", err.text);
    vec_each (client, &lobby.clients)
        client_free(*client);
    store_close(lobby.store);
    vec_free(&lobby.clients);
    vec_free(&lobby.match_arguments);
    vec_free(&urls);
    vec_free(&words);
    return !done;
}
