/* hexmarch test: runs [test] scenarios to their verdicts. */
#include "gamed/match/setup.h"
#include "gamed/worker/robot.h"
#include "gamed/worker/verbs.h"
#include "proto/base/log.h"

#include <stdio.h>

enum { MAX_TURNS = 1000, CANNOT_START = 6 };

/* Nobody plays a human side: if no event ends its turn, the test can never reach a verdict. */
static int run_test(struct content *content, const char *id, const struct word_vec *aid_arguments)
{
    struct error err;
    struct wml *setup = wml_new("setup");
    wml_set(setup, "kind", "test");
    wml_set(setup, "scenario", id);
    struct wml *start = setup_compose(content, setup, &err);
    struct game *game = start ? game_new(content, start, (struct game_host){ 0 }, &err) : NULL;
    wml_free(start);
    wml_free(setup);
    if (!game) {
        log_error("%s", err.text);
        return CANNOT_START;
    }
    struct robot robots[MAX_SIDES + 1] = { 0 };
    const struct board *board = game->board;
    for (game_proceed(game); game->phase == PHASE_PLAY && board->turn <= MAX_TURNS &&
                             board_side(board, board->current_side)->controller != CONTROLLER_HUMAN;
         game_proceed(game))
        robot_act(robots, game, aid_arguments);
    if (game->phase != PHASE_OVER)
        log_error("%s reaches no verdict: it stops on turn %d, with side %d to move", id,
                  board->turn, board->current_side);
    int result = game->phase == PHASE_OVER ? (int)game->test_result : TEST_FAIL;
    for (size_t side = 0; side < COUNT_OF(robots); side++)
        robot_dismiss(&robots[side]);
    game_free(game);
    return result;
}

int test_main(int argc, char **argv)
{
    struct common_options common = { 0 };
    struct word_vec ids = { 0 }, aid_arguments = { 0 };
    options_parse(argc, argv,
                  "hexmarch test ID...\nPrints a code and the id for each: 0 pass, 1 fail, 6 "
                  "cannot start, 7 defeat, 8 victory.",
                  (struct option_spec[]){ { 0 } }, &common, &ids);
    struct folders folders;
    struct error err = { "name the [test] scenarios to run" };
    struct content *content = ids.count && worker_confine(&folders, &common, &err)
                                  ? content_load(&folders, "TEST,NO_TERRAIN_GFX", "*", &err)
                                  : NULL;
    if (!content)
        log_error("%s", err.text);
    options_forward(&common, &aid_arguments);
    static const char *const test_content[] = { "--defines", "TEST,NO_TERRAIN_GFX", "--addons",
                                                "*" };
    for (size_t i = 0; i < COUNT_OF(test_content); i++)
        vec_push(&aid_arguments, test_content[i]);
    int status = content ? 0 : 2;
    for (size_t i = 0; content && i < ids.count; i++) {
        int result = run_test(content, ids.items[i], &aid_arguments);
        printf("%d\t%s\n", result, ids.items[i]);
        fflush(stdout);
        status |= result != TEST_PASS;
    }
    content_free(content);
    vec_free(&aid_arguments);
    vec_free(&ids);
    return status;
}
