#include "gamed/worker/robot.h"

#include "gamed/match/play.h"
#include "proto/wire/messages.h"

enum { THINKING_MILLISECONDS = 60000, MAX_ORDERS_PER_TURN = 20000 };

void robot_dismiss(struct robot *robot)
{
    link_close(robot->link);
    view_free(robot->view);
    *robot = (struct robot){ 0 };
}

static bool begin_turn(struct robot *robot, struct game *game, const struct word_vec *arguments,
                       struct error *err)
{
    const struct side *side = board_side(game->board, game->board->current_side);
    if (!robot->link) {
        if (!(robot->link = link_spawn("hexmarch-aid", arguments, err)))
            return false;
        robot->view = view_new(side->number, true);
    }
    struct wml *play = wml_new("play");
    wml_set(play, "algorithm",
            wml_get_or(side->details, "ai_algorithm",
                       wml_get(wml_child(side->ai, "ai"), "ai_algorithm")));
    wml_set_int(play, "seed",
                game_derive_seed(wml_get(game->settings, "game_seed"),
                                 -(game->board->turn * (MAX_SIDES + 1) + side->number)));
    wml_adopt(play, view_take_update(robot->view, game, true));
    link_send(robot->link, play);
    robot->orders_left = MAX_ORDERS_PER_TURN;
    return true;
}

static bool take_order(struct robot *robot, struct game *game, struct error *err)
{
    int side = game->board->current_side, turn = game->board->turn;
    struct wml *message = link_await(robot->link, THINKING_MILLISECONDS);
    if (!wml_is(message, "command") || !--robot->orders_left) {
        error_format(err, "%s",
                     message ? wml_get_or(message, "reason", "it gives orders without end")
                     : link_is_open(robot->link) ? "it thought for more than a minute"
                                                 : "its process has ended");
        wml_free(message);
        return false;
    }
    struct error refusal;
    struct wml *answer = game_command(game, side, wml_child_at(message, 0), &refusal)
                             ? wml_new("done")
                             : message_refusal(refusal.text);
    wml_free(message);
    if (game_turn_is_ending(game) || side != game->board->current_side || turn != game->board->turn)
        robot->orders_left = 0;
    wml_adopt(answer, view_take_update(robot->view, game, robot->orders_left));
    link_send(robot->link, answer);
    return true;
}

void robot_act(struct robot *robot, struct game *game, const struct word_vec *arguments)
{
    struct error err;
    if ((robot->orders_left || begin_turn(robot, game, arguments, &err)) &&
        take_order(robot, game, &err))
        return;
    error_prepend(&err, "the AI of side %d loses this turn", game->board->current_side);
    game_report(game, &err);
    robot_dismiss(robot);
    game_end_turn_soon(game, 0);
}
