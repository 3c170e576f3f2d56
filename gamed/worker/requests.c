/* What a peer can ask of its match. */
#include "gamed/match/statistics.h"
#include "gamed/scenario/scenario.h"
#include "gamed/worker/advice.h"
#include "gamed/worker/host.h"
#include "proto/wire/messages.h"

/* The side to move, if it is this peer's; otherwise 0. */
static int acting_side(const struct host *host, const struct peer *peer)
{
    int side = host->game->board->current_side;
    return host->game->phase == PHASE_PLAY && host_awaits_player(host) && peer->sides[side] ? side
                                                                                            : 0;
}

static struct wml *brief(struct host *host, const struct peer *peer, const struct wml *question)
{
    if (!list_contains("objectives,statistics,menu,legal,odds", wml_tag(question)))
        return message_refusal(
            "[ask] is about [objectives], [statistics], [legal], [odds] or a [menu]");
    if (peer->viewer == ONLOOKER)
        return message_refusal("observers are told that when the game is over");
    struct wml *told = wml_new("told"), *answer = wml_add(told, wml_tag(question));
    const struct board *board = host->game->board;
    int side = peer->viewer ? peer->viewer
                            : int_clamp(wml_get_int(question, "side", board->current_side), 1,
                                        (int)board->sides.count);
    if (wml_is(question, "menu"))
        hex_write(hex_read(question), answer);
    if (wml_is(question, "menu") && acting_side(host, peer))
        scenario_list_menu(host->game, hex_read(question), answer);
    if (wml_is(question, "objectives") && board_side(board, side))
        scenario_describe_objectives(host->game, side, answer);
    if (wml_is(question, "statistics") && board_side(board, side))
        statistics_of_side(host->game, side, answer);
    if (wml_is(question, "legal") && acting_side(host, peer))
        advice_legal(host->game, acting_side(host, peer), question, answer);
    struct error err;
    if (!wml_is(question, "odds") || advice_odds(host->game, peer->viewer, question, answer, &err))
        return told;
    wml_free(told);
    return message_refusal(err.text);
}

static bool change_view(struct host *host, struct peer *peer, int side, struct error *err)
{
    if (host->is_shared)
        return error_set(err, "no side's view is shown until the game is over");
    if (side && !board_side(host->game->board, side))
        return error_set(err, "there is no side %d", side);
    peer_set_viewer(peer, side);
    return true;
}

static bool steer_replay(struct host *host, struct peer *peer, const struct wml *request,
                         struct error *err)
{
    int orders = wml_get_int(request, "orders", 1);
    if (wml_is(request, "view"))
        return change_view(host, peer, wml_get_int(request, "side", ALL_SEEING), err);
    if (wml_is(request, "step") && orders >= 0)
        return playback_step(host->playback, host->game, orders, err);
    int goal = wml_is(request, "step")
                   ? playback_orders_played(host->playback) + orders
                   : playback_orders_before_turn(host->playback, wml_get_int(request, "turn", 1));
    struct game *game = playback_go_to(host->playback, goal, host_hooks(host), err);
    if (!game)
        return false;
    game_free(host->game);
    host->game = game;
    host->has_ended = false;
    view_restart(peer->view);
    return true;
}

static bool obey(struct host *host, struct peer *peer, const struct wml *request, struct error *err)
{
    if (list_contains("step,seek,view", wml_tag(request)))
        return host->playback ? steer_replay(host, peer, request, err)
                              : error_set(err, "this is no replay");
    if (wml_is(request, "delegate_turn") && host->is_shared) /* the AI is told of hidden units */
        return error_set(err, "in an online game, pass your seat to the computer instead");
    if (wml_is(request, "delegate_turn"))
        return acting_side(host, peer) ? (host->is_delegated = true)
                                       : error_set(err, "it is not your turn");
    if (wml_is(request, "answer"))
        return error_set(err, "no question is open");
    if (!wml_is(request, "command") || wml_child_count(request) != 1)
        return error_set(err, "expected a [command] with one order");
    if (!game_command(host->game, acting_side(host, peer), wml_child_at(request, 0), err))
        return false;
    game_proceed(host->game);
    return true;
}

struct wml *host_serve(struct host *host, struct peer *peer, const struct wml *request)
{
    struct error err;
    if (wml_is(request, "ask"))
        return brief(host, peer, wml_child_at(request, 0));
    if (!obey(host, peer, request, &err))
        return message_refusal(err.text);
    struct wml *done = wml_new("done");
    if (host->playback)
        playback_describe(host->playback, done);
    return done;
}
