/* gamed's handlers: the input is a document whose tags are sent in turn, each by the client that
 * its by= names. No match is ever started. */
#include "gamed/lobby/lobby.h"
#include "tests/fuzz/support/fuzz.h"

#include <sodium.h>

enum { CLIENTS = 3 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    struct wml *requests = fuzz_document(data, size);
    struct lobby lobby = {
        .folders = { .userdata = "/nonexistent", .builtin = true },
        .policy = { .most_connections = CLIENTS, .most_games = 2, .keeps_ratings = true }
    };
    if (!requests || sodium_init() < 0 ||
        !(lobby.store = store_open(":memory:", &lobby.folders, &err))) {
        wml_free(requests);
        return 0;
    }
    struct match *busy = xcalloc(2, sizeof *busy); /* they take up the server's capacity */
    vec_push(&lobby.matches, busy);
    vec_push(&lobby.matches, busy + 1);
    for (int i = 0; i < CLIENTS; i++)
        vec_push(
            &lobby.clients,
            xmemdup(&(struct client){ link_to_nowhere(), i + 1, { "192.0.2.1" }, .greeted = true },
                    sizeof(struct client)));
    wml_each_child (request, requests) {
        struct client *client =
            lobby.clients.items[(unsigned)wml_get_int(request, "by", 0) % CLIENTS];
        client->heard = 0; /* so that no limit on the rate applies */
        client->person.is_operator |= client->person.id && client->id == 1;
        if (!client->closes_at)
            client_handle(&lobby, client, request);
        people_attend(&lobby, client, true);
    }
    lobby.matches.count = 0;
    lobby_close(&lobby);
    free(busy);
    wml_free(requests);
    return 0;
}
