/* The match's handlers: the input is a document whose tags are one peer's requests, in a skirmish
 * of the built-in game in which it has both sides. */
#include "gamed/match/setup.h"
#include "gamed/worker/host.h"
#include "tests/fuzz/support/fuzz.h"

static const struct wml *skirmish(void)
{
    static struct wml *start;
    struct error err;
    struct wml *setup = wml_new("setup");
    wml_set(setup, "seed", "1");
    wml_set(setup, "fog", "yes");
    if (!start && !(start = setup_compose(fuzz_content(), setup, &err)))
        abort();
    wml_free(setup);
    return start;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    struct wml *requests = fuzz_document(data, size);
    if (!requests)
        return 0;

    struct peer peer = { .sides = { false, true, true },
                         .view = view_new(1, VIEW_OF_PLAYER),
                         .viewer = 1 };
    struct host host = { .audience.humans = { false, true, true },
                         .is_shared = true,
                         .game =
                             game_new(fuzz_content(), skirmish(), (struct game_host){ 0 }, &err) };
    game_proceed(host.game);
    wml_each_child (request, requests) {
        wml_free(host_serve(&host, &peer, request));
        wml_free(view_take_update(peer.view, host.game, true));
    }
    view_free(peer.view);
    game_free(host.game);
    wml_free(requests);
    return 0;
}
