#include "gamed/worker/robot.h"

#include "gamed/match/play.h"
#include "gamed/scenario/ai/config.h"
#include "gamed/worker/inquiry.h"
#include "proto/base/clock.h"
#include "proto/wire/messages.h"

enum { USUAL_SECONDS = 60, MAX_SECONDS = 600, MAX_ORDERS_PER_TURN = 20000 };

void robot_dismiss(struct robot *robot)
{
    launch_cancel(robot->launch);
    link_abort(robot->link);
    view_free(robot->view);
    free(robot->script);
    *robot = (struct robot){ 0 };
}

void robot_wake(struct robot *robot, const struct word_vec *arguments)
{
    struct error ignored; /* it is tried again, and reported, when the side is to play */
    if (!robot->link && !robot->launch)
        robot->launch = launch_begin("hexmarch-aid", arguments, &ignored);
}

static int seconds_per_turn(const struct game *game)
{
    return int_clamp(wml_get_int(game->settings, "ai_time_limit", USUAL_SECONDS), 1, MAX_SECONDS);
}

static bool begin_turn(struct robot *robot, struct game *game, const struct word_vec *arguments,
                       struct error *err)
{
    const struct side *side = board_side(game->board, game->board->current_side);
    if (!robot->link) {
        robot->link = robot->launch ? launch_finish(robot->launch, err)
                                    : link_spawn("hexmarch-aid", arguments, err);
        robot->launch = NULL;
        if (!robot->link)
            return false;
        link_make_direct(robot->link);
    }
    struct wml *play = wml_new("play");
    if (!robot->view || robot->has_run_scripts || robot->plays_fair != ai_config_plays_fair(side)) {
        robot->plays_fair = ai_config_plays_fair(side);
        view_free(robot->view);
        robot->view = view_new(side->number, robot->plays_fair ? VIEW_OF_FAIR_AI : VIEW_OF_AI);
        wml_set_bool(play, "afresh", true);
    }
    wml_set_int(play, "seed",
                game_derive_seed(wml_get(game->settings, "game_seed"),
                                 -(game->board->turn * (MAX_SIDES + 1) + side->number)));
    wml_adopt(play, view_take_update(robot->view, game, true));
    link_send(robot->link, play);
    robot->orders_left = MAX_ORDERS_PER_TURN;
    robot->microseconds_left = seconds_per_turn(game) * INT64_C(1000000);
    robot->has_run_scripts = false;
    return true;
}

/* Whether the message was one of those that change nothing, and has been dealt with. */
static bool attend(struct robot *robot, struct game *game, const struct wml *message)
{
    struct error err;
    if (wml_is(message, "ask")) {
        link_send(robot->link, inquiry_answer(game, message));
    } else if (wml_is(message, "running")) {
        free(robot->script);
        robot->script = *wml_get(message, "script") ? xstrdup(wml_get(message, "script")) : NULL;
        robot->has_run_scripts = true;
    } else if (wml_is(message, "mistake")) {
        error_format(&err, "the AI of side %d: %s", game->board->current_side,
                     wml_get(message, "text"));
        game_report(game, &err);
    } else {
        return false;
    }
    return true;
}

static struct wml *await_command(struct robot *robot, struct game *game, struct error *err)
{
    int64_t deadline = clock_microseconds() + robot->microseconds_left;
    struct wml *message = NULL;
    do {
        wml_free(message);
        robot->microseconds_left = deadline - clock_microseconds();
        message = robot->microseconds_left > 0
                      ? link_await(robot->link, (int)(robot->microseconds_left / 1000) + 1)
                      : NULL;
    } while (attend(robot, game, message));
    robot->microseconds_left = deadline - clock_microseconds();
    if (wml_is(message, "command") && --robot->orders_left)
        return message;
    if (message)
        error_format(err, "%s", wml_get_or(message, "reason", "it gives orders without end"));
    else if (link_is_open(robot->link))
        error_format(err, "it thought for more than %d s", seconds_per_turn(game));
    else
        error_format(err, "its process has ended");
    wml_free(message);
    return NULL;
}

/* A command may hold several orders, to save journeys. The answer is about the last. */
static void obey(struct robot *robot, struct game *game, const struct wml *command)
{
    int side = game->board->current_side, turn = game->board->turn;
    struct error refusal = { "a command needs an order" };
    bool obeyed = false;
    wml_each_child (order, command) {
        obeyed = game_command(game, side, order, &refusal);
        if (game_turn_is_ending(game) || side != game->board->current_side ||
            turn != game->board->turn) {
            robot->orders_left = 0;
            break;
        }
    }
    struct wml *answer = obeyed ? wml_new("done") : message_refusal(refusal.text);
    wml_adopt(answer, view_take_update(robot->view, game, robot->orders_left));
    link_send(robot->link, answer);
}

/* The AI that plays next takes in most of its news while this one thinks. */
static void brief(struct robot *robot, const struct game *game)
{
    if (!robot->view || robot->has_run_scripts || robot->orders_left)
        return;
    struct wml *news = wml_new("news");
    wml_adopt(news, view_take_update(robot->view, game, false));
    link_send(robot->link, news);
}

void robot_act(struct robot robots[MAX_SIDES + 1], struct game *game,
               const struct word_vec *arguments)
{
    struct error err;
    int side = game->board->current_side, sides = (int)game->board->sides.count;
    struct robot *robot = &robots[side];
    if (!robot->orders_left && begin_turn(robot, game, arguments, &err) && sides > 2)
        brief(&robots[side % sides + 1], game);
    struct wml *command = robot->orders_left ? await_command(robot, game, &err) : NULL;
    if (command) {
        obey(robot, game, command);
        wml_free(command);
        return;
    }
    error_prepend(&err, "the AI of side %d loses this turn%s%s", game->board->current_side,
                  robot->script ? ", in " : "", robot->script ? robot->script : "");
    game_report(game, &err);
    robot_dismiss(robot);
    game_end_turn_soon(game, 0);
}
