/* hexmarch replay trace: plays a replay, ours or Wesnoth's, and prints the board after each turn.
 */
#include "gamed/match/game.h"
#include "gamed/saves/save_file.h"
#include "gamed/worker/verbs.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"
#include "proto/wml/parse.h"

#include <stdio.h>

static void print_board(void *context)
{
    const struct board *board = (*(struct game **)context)->board;
    printf("turn\t%d\t%d\n", board->turn, board->current_side);
    board_each_side (side, board)
        printf("side\t%d\t%d\t%d\n", side->number, side->gold, board->village_counts[side->number]);
    map_each_hex (hex, &board->map) {
        const struct unit *unit = board_unit_at(board, hex);
        if (unit)
            printf("unit\t%d\t%d\t%d\t%s\t%d\t%d\t%d\t%d\t%s%s\n", hex.x, hex.y, unit->side,
                   unit->type->id, unit->hitpoints, unit->max_hitpoints, unit->experience,
                   unit->max_experience, unit->status & STATUS_POISONED ? "p" : "",
                   unit_is_petrified(unit)          ? "s"
                   : unit->status & STATUS_POISONED ? ""
                                                    : "-");
    }
}

static bool trace(const struct wml *document, const struct folders *folders, struct error *err)
{
    struct wml *stored = save_file_read(document, err);
    const struct wml *start = wml_child(stored, "start");
    bool has_begun =
        stored && (!wml_has(start, "pending") ||
                   error_set(err, "the game has not begun, so there is nothing to replay"));
    struct content *content =
        has_begun ? content_load(folders, wml_get_or(start, "defines", SKIRMISH_DEFINES), "*", err)
                  : NULL;
    struct game *game = NULL;
    if (content)
        game = game_new(content, start, (struct game_host){ &game, .turn_ends = print_board }, err);
    bool agrees = game && game_replay(game, wml_child(stored, "journal"), &(size_t){ 0 }, 0, err);
    game_free(game);
    content_free(content);
    wml_free(stored);
    return agrees;
}

int trace_main(int argc, char **argv)
{
    struct common_options common = { 0 };
    struct word_vec paths = { 0 };
    options_parse(argc, argv, "hexmarch replay trace FILE", (struct option_spec[]){ { 0 } },
                  &common, &paths);
    struct folders folders;
    struct error err = { "name one replay file" };
    struct wml *replay = paths.count == 1 && folders_resolve(&folders, &common, &err)
                             ? wml_parse_file(paths.items[0], &err)
                             : NULL;
    bool agrees =
        replay && (trace(replay, &folders, &err) || error_wrap(&err, "%s", paths.items[0]));
    if (!agrees)
        log_error("%s", err.text);
    wml_free(replay);
    vec_free(&paths);
    return !agrees;
}
