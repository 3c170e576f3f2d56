/* A saved game, ours or Wesnoth's, is loaded, played on for a turn, shown and saved again. It
 * carries its scenario, so this reaches events, actions, filters and Lua too. */
#include "gamed/match/aftermath.h"
#include "gamed/saves/save_file.h"
#include "gamed/worker/view.h"
#include "tests/fuzz/support/fuzz.h"

static void play_on(struct game *game)
{
    struct error err;
    struct view *view = view_new(1, VIEW_OF_PLAYER);
    struct wml *end_turn = wml_new("end_turn");
    game_proceed(game);
    for (int i = 0; i < 2 && game_command(game, game->board->current_side, end_turn, &err); i++)
        game_proceed(game);
    wml_free(view_take_update(view, game, true));
    wml_free(game->phase == PHASE_OVER ? aftermath_sequel(game) : game_snapshot(game));
    wml_free(end_turn);
    view_free(view);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    struct wml *document = fuzz_document(data, size);
    struct wml *stored = document ? save_file_read(document, &err) : NULL;
    const struct wml *start =
        wml_child(stored, wml_child(stored, "snapshot") ? "snapshot" : "start");
    struct game *game =
        start ? game_new(fuzz_content(), start, (struct game_host){ 0 }, &err) : NULL;
    if (game)
        play_on(game);
    game_free(game);
    wml_free(stored);
    wml_free(document);
    return 0;
}
