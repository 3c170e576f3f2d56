/* hexmarch replay trace: plays a replay, ours or Wesnoth's, and prints the board after each turn.
 */
#include "gamed/match/game.h"
#include "gamed/saves/save_file.h"
#include "gamed/worker/verbs.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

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

/* Replaces the game by what its snapshot gives, once that has been written out and read again. */
static bool reload(struct game **game, struct error *err)
{
    struct wml *before = game_snapshot(*game);
    struct text text = { 0 };
    wml_write(before, WML_COMPACT, &text);
    struct wml *read = wml_parse(text_slice(&text), "the snapshot", err);
    struct game *loaded = read ? game_new((*game)->content, read, (*game)->host, err) : NULL;
    struct wml *after = loaded ? game_snapshot(loaded) : NULL;
    const struct wml *changed = NULL;
    for (size_t i = 0; !changed && i < wml_child_count(before); i++)
        changed = wml_equal(wml_child_at(before, i), wml_child_at(after, i))
                      ? NULL
                      : wml_child_at(before, i);
    bool is_same = loaded && (wml_equal(before, after) ||
                              error_set(err, "on turn %d, saving and loading changes the [%s]",
                                        loaded->board->turn, wml_tag(changed ? changed : before)));
    game_free(*game);
    *game = loaded;
    wml_free(before);
    wml_free(read);
    wml_free(after);
    text_free(&text);
    return is_same;
}

static bool play(struct game **game, const struct wml *journal, bool reloads, struct error *err)
{
    size_t position = 0;
    do {
        if (!game_replay(*game, journal, &position, reloads, err) ||
            (reloads && (*game)->phase == PHASE_PLAY && game_side_is_due(*game) &&
             !reload(game, err)))
            return false;
    } while (position < wml_child_count(journal));
    return true;
}

static bool trace(const struct wml *document, const struct folders *folders, bool reloads,
                  struct error *err)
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
    bool agrees = game && play(&game, wml_child(stored, "journal"), reloads, err);
    game_free(game);
    content_free(content);
    wml_free(stored);
    return agrees;
}

int trace_main(int argc, char **argv)
{
    struct common_options common = { 0 };
    struct word_vec paths = { 0 };
    bool reloads = false;
    const struct option_spec specs[] = {
        { "--reload", NULL,
          "save and load before each side's turn, and fail if that changes the game",
          .flag = &reloads },
        { 0 }
    };
    options_parse(argc, argv, "hexmarch replay trace FILE [--reload]", specs, &common, &paths);
    struct folders folders;
    struct error err = { "name one replay file" };
    struct wml *replay = paths.count == 1 ? wml_parse_file(paths.items[0], &err) : NULL;
    bool agrees =
        replay && worker_confine(&folders, &common, &err) &&
        (trace(replay, &folders, reloads, &err) || error_wrap(&err, "%s", paths.items[0]));
    if (!agrees)
        log_error("%s", err.text);
    wml_free(replay);
    vec_free(&paths);
    return !agrees;
}
