/* gamed: connections, the database, and a match process for each game. */
#include "gamed/lobby/archive.h"
#include "gamed/lobby/lobby.h"
#include "proto/base/files.h"
#include "proto/base/log.h"
#include "proto/wire/door.h"
#include "proto/wire/messages.h"

#include <sodium.h>
#include <stdio.h>
#include <sys/resource.h>

enum { IDLE_MILLISECONDS = 250 };

/* A private server ends with its first client, the program that started it. */
static void serve(struct lobby *lobby, bool is_private)
{
    while (!doors_are_closing() &&
           (!is_private || (lobby->clients.count && lobby->clients.items[0]->id == 1))) {
        vec_each (listener, &lobby->listeners)
            for (struct link *link; (link = listener_accept(*listener));)
                client_admit(lobby, link);
        size_t doors = lobby->listeners.count, matches = lobby->matches.count;
        bool busy = clients_serve(lobby);
        busy |= matches_serve(lobby);
        metrics_refresh(lobby);
        if (!busy && doors == lobby->listeners.count && matches == lobby->matches.count)
            wire_wait(IDLE_MILLISECONDS);
    }
}

static bool open_to_the_public(struct lobby *lobby, const struct word_vec *urls,
                               const char *metrics, struct error *err)
{
    struct rlimit files;
    if (!getrlimit(RLIMIT_NOFILE, &files))
        setrlimit(RLIMIT_NOFILE, &(struct rlimit){ files.rlim_max, files.rlim_max });
    lobby->policy.logs_events = true;
    if (metrics && !metrics_open(metrics, err))
        return false;
    vec_each (url, urls)
        if (!doors_open(lobby, *url, err))
            return false;
    if (!urls->count && !doors_open(lobby, "tcp://127.0.0.1:15600", err))
        return false;
    if (lobby->invitation)
        printf("%s\n", lobby->invitation);
    fflush(stdout);
    return true;
}

/* Or a mistyped path would give a backup of nothing. */
static bool has_database(const char *given, const struct folders *folders, struct error *err)
{
    char *path = given ? xstrdup(given) : xprintf("%s/games.db", folders->userdata);
    bool exists = file_exists(path) || error_set(err, "there is no database %s", path);
    free(path);
    return exists;
}

int main(int argc, char **argv)
{
    const char *parent_url = NULL, *database = NULL, *metrics = NULL;
    struct word_vec urls = { 0 }, words = { 0 };
    struct common_options common = { 0 };
    struct lobby lobby = { .policy = { .most_connections = 2000, .most_games = 500 } };
    const struct option_spec specs[] = {
        { "--listen", "URL",
          "tls+tcp://HOST:PORT, ipc://PATH, or tcp:// on loopback (default tcp://127.0.0.1:15600)",
          .repeated = &urls },
        { "--db", "FILE", "the database (default games.db in the user data)", .text = &database },
        { "--host-name", "HOST", "what the invitation calls this machine",
          .text = &lobby.policy.host_name },
        { "--operator", "NAME", "an account that can kick, mute and ban",
          .repeated = &lobby.policy.operators },
        { "--ratings", NULL, "rate quick matches between accounts",
          .flag = &lobby.policy.keeps_ratings },
        { "--max-connections", "N", "(default 2000)", .number = &lobby.policy.most_connections,
          .least = 1 },
        { "--max-games", "N", "running at once (default 500)", .number = &lobby.policy.most_games,
          .least = 1 },
        { "--metrics", "URL", "serve /metrics and /health at http://HOST:PORT", .text = &metrics },
        { "--connect", "URL", "serve the program that listens there, and end with it",
          .text = &parent_url },
        { 0 },
    };
    options_parse(argc, argv,
                  "hexmarch serve [--listen URL]... [--db FILE]\nhexmarch backup FILE [--db "
                  "FILE]\nhexmarch replay list | export "
                  "GAME FILE | import FILE | trace FILE",
                  specs, &common, &words);
    struct error err = { "libsodium cannot start" };
    if (!words.count)
        doors_close_on_signal();
    options_forward(&common, &lobby.match_arguments);
    struct link *parent = parent_url ? link_to_parent(parent_url, &err) : NULL;
    if (parent)
        client_admit(&lobby, parent);
    bool done = (parent || !parent_url) && sodium_init() >= 0 &&
                folders_resolve(&lobby.folders, &common, &err) &&
                (!words.count || !string_equal(words.items[0], "backup") ||
                 has_database(database, &lobby.folders, &err)) &&
                (lobby.store = store_open(database, &lobby.folders, &err)) &&
                (words.count ? archive_run(lobby.store, &words, &err)
                             : rooms_load(&lobby, &err) &&
                                   (parent || open_to_the_public(&lobby, &urls, metrics, &err)));
    if (done && !words.count)
        serve(&lobby, parent);
    else if (!done && parent)
        link_send(parent, message_refusal(err.text));
    else if (!done)
        log_error("%s", err.text);
    lobby_close(&lobby);
    vec_free(&urls);
    vec_free(&words);
    return !done;
}
