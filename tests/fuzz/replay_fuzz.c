/* A replay, ours or Wesnoth's, is played through, sought in and stepped through. */
#include "gamed/saves/save_file.h"
#include "gamed/worker/playback.h"
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    struct wml *document = fuzz_document(data, size);
    struct wml *stored = document ? save_file_read(document, &err) : NULL;
    struct playback *playback = stored ? playback_new(fuzz_content(), wml_child(stored, "start"),
                                                      wml_child(stored, "journal"), &err)
                                       : NULL;
    struct game *game = playback
                            ? playback_go_to(playback, playback_orders_before_turn(playback, 2),
                                             (struct game_host){ 0 }, &err)
                            : NULL;
    if (game)
        playback_step(playback, game, 2, &err);
    game_free(game);
    playback_free(playback);
    wml_free(stored);
    wml_free(document);
    return 0;
}
