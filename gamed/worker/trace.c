/* hexmarch replay trace: plays a replay, ours or Wesnoth's, and prints the board after each turn.
 */
#include "gamed/match/game.h"
#include "gamed/worker/verbs.h"
#include "proto/base/log.h"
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

static struct content *load_content_for(const struct wml *replay, const struct folders *folders,
                                        struct error *err)
{
    struct text defines = { 0 };
    text_add(&defines,
             string_equal(wml_get(replay, "campaign_type"), "multiplayer") ? "MULTIPLAYER" : "");
    static const char *const keys[] = { "campaign_define", "campaign_extra_defines",
                                        "difficulty",      "era_define",
                                        "mod_defines",     "scenario_define" };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (*wml_get(replay, keys[i]))
            text_add_item(&defines, ",", wml_get(replay, keys[i]));
    struct content *content = content_load(folders, text_string(&defines), "*", err);
    text_free(&defines);
    return content;
}

static bool trace(const struct wml *replay, const struct folders *folders, struct error *err)
{
    if (!wml_child(replay, "replay_start"))
        return error_set(err, "it has no [replay_start], so it is not a replay");
    struct content *content = load_content_for(replay, folders, err);
    if (!content)
        return false;
    struct wml *start = wml_copy(wml_child(replay, "replay_start"));
    wml_copy_attrs(start, replay, "campaign_type,difficulty,random_mode");
    if (!wml_child(start, "multiplayer") &&
        string_equal(wml_get(replay, "campaign_type"), "multiplayer")) {
        wml_copy_children(start, replay, "multiplayer");
    }
    struct game *game =
        game_new(content, start, (struct game_host){ &game, .turn_ends = print_board }, err);
    bool agrees = game && game_replay(game, wml_child(replay, "replay"), &(size_t){ 0 }, 0, err);
    game_free(game);
    wml_free(start);
    content_free(content);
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
