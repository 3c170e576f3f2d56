/* A formula about a unit, on the board of a skirmish. */
#include "gamed/match/game.h"
#include "gamed/match/setup.h"
#include "proto/rules/board_formula.h"
#include "tests/fuzz/support/fuzz.h"

static const struct board *skirmish_board(void)
{
    static struct game *game;
    if (game)
        return game->board;
    struct error err;
    struct wml *start = setup_compose(fuzz_content(), NULL, &err);
    if (!start || !(game = game_new(fuzz_content(), start, (struct game_host){ 0 }, &err)))
        abort();
    wml_free(start);
    game_proceed(game);
    return game->board;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    char *source = xstrndup((const char *)data, size);
    struct formula *formula = formula_new(source, &err);
    if (formula) {
        const struct board *board = skirmish_board();
        const struct unit *unit = board_leader(board, 1);
        struct wfl_run run = board_formula_begin(board, &err);
        struct wfl_value others =
            wfl_named_units(&run, "other", board_leader(board, 2), "me", unit);
        wfl_to_string(&run,
                      formula_evaluate(formula, &run, wfl_unit(&run, unit, unit->hex), others));
        run.failed = false; /* or it would be logged */
        board_formula_end(&run, NULL);
    }
    formula_free(formula);
    free(source);
    return 0;
}
