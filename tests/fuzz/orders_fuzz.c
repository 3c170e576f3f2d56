/* The match's handlers: the input is a document whose tags are one peer's requests, in a skirmish
 * of the built-in game in which it has both sides. */
#include "gamed/match/setup.h"
#include "gamed/worker/host.h"
#include "proto/wml/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static struct content *content;
static struct wml *start;

static void prepare(void)
{
    struct error err;
    struct folders folders;
    struct wml *setup = wml_new("setup");
    wml_set(setup, "seed", "1");
    wml_set(setup, "fog", "yes");
    if (!folders_resolve(&folders, &(struct common_options){ "builtin", "/nonexistent", true },
                         &err) ||
        !(content = content_load(&folders, "MULTIPLAYER", "", &err)) ||
        !(start = setup_compose(content, setup, &err)))
        abort();
    wml_free(setup);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    struct wml *requests = wml_parse((struct slice){ (const char *)data, size }, "input", &err);
    if (!requests)
        return 0;
    if (!content)
        prepare();
    struct peer peer = { .sides = { false, true, true }, .view = view_new(1, false), .viewer = 1 };
    struct host host = { .audience.humans = { false, true, true },
                         .is_shared = true,
                         .game = game_new(content, start, (struct game_host){ 0 }, &err) };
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
