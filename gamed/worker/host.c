/* A match that gamed runs: it takes a player's requests, drives the AIs, and has all recorded. */
#include "gamed/match/setup.h"
#include "gamed/worker/robot.h"
#include "gamed/worker/verbs.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"

struct host {
    struct link *gamed;
    struct folders folders;
    struct word_vec aid_arguments;
    struct content *content;
    struct game *game;
    struct view *view; /* NULL while nobody is to be shown anything */
    struct robot robots[MAX_SIDES + 1];
    struct wml *request; /* the [open], which holds the journal of a replay */
    struct wml *records; /* not yet sent, or NULL */
    size_t replayed;
    bool is_replay, is_live, has_ended;
};

static bool is_human(const struct host *host, int number)
{
    const struct side *side = board_side(host->game->board, number);
    return side && side->controller == CONTROLLER_HUMAN && !host->is_replay;
}

/* Records wait, to be stored in one transaction, until a player is told anything or a turn ends. */
static void send_records(struct host *host)
{
    if (host->records)
        link_send(host->gamed, host->records);
    host->records = NULL;
}

static void tell(struct host *host, struct wml *message)
{
    send_records(host);
    link_send(host->gamed, message);
}

static void send_update(struct host *host, bool waiting)
{
    struct wml *update = host->view ? view_take_update(host->view, host->game, waiting) : NULL;
    if (wml_is_empty(update))
        wml_free(update);
    else
        tell(host, update);
}

static void record(void *context, const struct wml *entries)
{
    struct host *host = context;
    if (!host->records)
        host->records = wml_new("record");
    wml_copy_children(host->records, entries, NULL);
    wml_set_int(host->records, "turn", host->game->board->turn);
    wml_set_bool(host->records, "finished", host->game->phase == PHASE_OVER);
}

static void cue(void *context, const struct wml *shown)
{
    struct host *host = context;
    if (!host->view)
        return;
    if (wml_is(shown, "turn_began") && is_human(host, wml_get_int(shown, "side", 0)))
        view_set_viewer(host->view, wml_get_int(shown, "side", 0));
    view_add_cue(host->view, host->game, shown);
}

static struct wml *ask(void *context, int side, const struct wml *question)
{
    struct host *host = context;
    if (!is_human(host, side) || !host->view) {
        struct wml *answer = wml_new(wml_tag(question));
        if (wml_is(question, "choose"))
            wml_set(answer, "value", wml_get(question, "suggested"));
        return answer;
    }
    struct wml *message = wml_new("question");
    wml_set_int(message, "side", side);
    wml_add_copy(message, NULL, question);
    send_update(host, false);
    tell(host, message);
    while ((message = link_await(host->gamed, WAIT_FOREVER)) &&
           !(wml_is(message, "answer") && wml_child(message, wml_tag(question)))) {
        tell(host, message_refusal("a question is waiting for its answer"));
        wml_free(message);
    }
    struct wml *answer = message ? wml_copy(wml_child(message, wml_tag(question))) : NULL;
    wml_free(message);
    return answer;
}

static struct wml *use_global(void *context, const char *name, const struct wml *value)
{
    struct host *host = context;
    if (value && !host->is_live) /* it was stored when this was first played */
        return NULL;
    struct wml *message = wml_new("global");
    wml_set(message, "name", name);
    if (value)
        wml_add_copy(message, "value", value);
    tell(host, message);
    while (!value && (message = link_await(host->gamed, WAIT_FOREVER)) &&
           !wml_is(message, "global")) {
        tell(host, message_refusal("the game is busy"));
        wml_free(message);
    }
    return value ? NULL : message;
}

static void store_checkpoint(void *context)
{
    struct host *host = context;
    send_records(host);
    if (!host->is_live || !is_human(host, host->game->board->current_side))
        return;
    struct wml *message = wml_new("checkpoint");
    wml_adopt(message, game_snapshot(host->game));
    tell(host, message);
}

static void admit_player(struct host *host, const struct wml *request)
{
    struct wml *joined = wml_new("joined");
    struct text sides = { 0 };
    int viewer = ALL_SEEING;
    for (int side = 1; board_side(host->game->board, side); side++) {
        if (!is_human(host, side))
            continue;
        text_printf(&sides, "%s%d", sides.length ? "," : "", side);
        viewer = !viewer || side == host->game->board->current_side ? side : viewer;
    }
    wml_set(joined, "sides", text_string(&sides));
    wml_set(joined, "defines", SKIRMISH_DEFINES);
    wml_set_bool(joined, "replay", host->is_replay);
    wml_copy_attrs(joined, host->game->settings, "name,addons");
    tell(host, joined);
    text_free(&sides);
    if (!wml_get_bool(wml_child(request, "setup"), "quiet", false))
        host->view = view_new(viewer, false);
}

/* The AIs that are soon to play get ready on other cores. */
static void wake_robots(struct host *host)
{
    enum { SIDES_AHEAD = 2 };
    const struct board *board = host->game->board;
    int first = int_max(1, board->current_side);
    for (int side = first; side <= first + SIDES_AHEAD && board_side(board, side); side++)
        if (board_side(board, side)->controller == CONTROLLER_AI)
            robot_wake(&host->robots[side], &host->aid_arguments);
}

static bool open_game(struct host *host, const struct wml *request, struct error *err)
{
    const struct wml *setup = wml_child(request, "setup"), *start = wml_child(request, "start");
    const char *addons = wml_get(setup ? setup : start, "addons");
    if (!(host->content =
              content_load(&host->folders, SKIRMISH_DEFINES WITHOUT_GRAPHICS, addons, err)))
        return false;
    vec_push(&host->aid_arguments, "--addons");
    vec_push(&host->aid_arguments, addons);
    struct wml *composed = setup ? setup_compose(host->content, setup, err) : NULL;
    if (composed)
        wml_set(composed, "addons", addons);
    struct game_host hooks = {
        host, record, cue, ask, .global = use_global, .turn_begins = store_checkpoint
    };
    if ((start = setup ? composed : start))
        host->game = game_new(host->content, start, hooks, err);
    if (host->game && composed) {
        struct wml *started = wml_new("started");
        wml_add_copy(started, "start", composed);
        tell(host, started);
    }
    wml_free(composed);
    if (!host->game)
        return false;
    host->is_replay = wml_get_bool(request, "replay", false);
    if (!host->is_replay)
        wake_robots(host);
    size_t most = host->is_replay ? 2 : 0; /* a replay opens with the first side ready to move */
    if (!game_replay(host->game, wml_child(request, "journal"), &host->replayed, most, err))
        return error_wrap(err, "the stored game does not play back with this content");
    host->is_live = !host->is_replay;
    admit_player(host, request);
    return true;
}

static void announce_end(struct host *host)
{
    struct wml *update = wml_new("update"), *over = wml_add(update, "game_over");
    struct text winners = { 0 };
    const struct board *board = host->game->board;
    for (int side = 1; board_side(board, side); side++)
        if (game_side_won(host->game, side))
            text_printf(&winners, "%s%d", winners.length ? "," : "", side);
    wml_set(over, "winners", text_string(&winners));
    wml_set_int(over, "turns",
                board->turn_limit < 0 ? board->turn : int_min(board->turn, board->turn_limit));
    text_free(&winners);
    if (host->view)
        view_set_viewer(host->view, ALL_SEEING);
    send_update(host, false);
    tell(host, update);
    host->has_ended = true;
}

static struct wml *serve(struct host *host, const struct wml *request)
{
    struct error err;
    struct game *game = host->game;
    const struct wml *journal = wml_child(host->request, "journal");
    bool served;
    if (wml_is(request, "step") && host->is_replay) {
        served = game_replay(game, journal, &host->replayed,
                             (size_t)int_max(1, wml_get_int(request, "orders", 1)), &err);
    } else if (!wml_is(request, "command") || wml_child_count(request) != 1) {
        served = error_set(&err, "expected a [command] with one order");
    } else {
        int side = is_human(host, game->board->current_side) ? game->board->current_side : 0;
        if ((served = game_command(game, side, wml_child_at(request, 0), &err)))
            game_proceed(game);
    }
    if (!served)
        return message_refusal(err.text);
    struct wml *done = wml_new("done");
    if (host->is_replay)
        wml_set_bool(done, "at_end", host->replayed >= wml_child_count(journal));
    return done;
}

static void run(struct host *host)
{
    struct game *game = host->game;
    for (struct wml *answer = NULL; link_is_open(host->gamed);) {
        if (host->is_live)
            game_proceed(game);
        int side = game->board->current_side;
        bool is_running = host->is_live && game->phase == PHASE_PLAY;
        send_update(host, is_running && is_human(host, side));
        if (game->phase == PHASE_OVER && !host->has_ended)
            announce_end(host);
        if (answer)
            tell(host, answer);
        bool robot_plays = is_running && !is_human(host, side);
        struct wml *request = link_await(host->gamed, robot_plays ? 0 : WAIT_FOREVER);
        answer = request ? serve(host, request) : NULL;
        if (!request && robot_plays && link_is_open(host->gamed)) {
            if (host->view) /* or the last move would not be seen until the AI has thought again */
                link_flush(host->gamed);
            wake_robots(host);
            robot_act(host->robots, game, &host->aid_arguments);
        }
        wml_free(request);
    }
}

int host_main(int argc, char **argv)
{
    const char *url = "";
    struct common_options common = { 0 };
    const struct option_spec specs[] = {
        { "--connect", "URL", "where gamed listens", .text = &url }, { 0 }
    };
    options_parse(argc, argv, "hexmarch-match --connect URL (gamed starts this program)", specs,
                  &common, NULL);
    struct host host = { 0 };
    struct error err;
    if (!(host.gamed = link_to_parent(url, &err))) {
        log_error("%s", err.text);
        return 1;
    }
    options_forward(&common, &host.aid_arguments);
    if ((host.request = link_await(host.gamed, WAIT_FOREVER))) {
        if (folders_resolve(&host.folders, &common, &err) && open_game(&host, host.request, &err))
            run(&host);
        else
            link_send(host.gamed, message_refusal(err.text));
    }
    for (size_t side = 0; side < COUNT_OF(host.robots); side++)
        robot_dismiss(&host.robots[side]);
    send_records(&host);
    link_close(host.gamed);
    view_free(host.view);
    game_free(host.game);
    content_free(host.content);
    vec_free(&host.aid_arguments);
    wml_free(host.request);
    return 0;
}
