/* A match that gamed runs: it takes a player's requests, drives the AIs, and has all recorded. */
#include "gamed/match/aftermath.h"
#include "gamed/match/play.h"
#include "gamed/match/setup.h"
#include "gamed/match/statistics.h"
#include "gamed/scenario/scenario.h"
#include "gamed/worker/playback.h"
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
    struct wml *request;       /* the [open], which holds the journal of a replay */
    struct wml *records;       /* not yet sent, or NULL */
    struct wml *early_errors;  /* an [update] of those that came up while the game was being made */
    struct playback *playback; /* if a replay is being watched */
    int viewer;
    bool is_live, has_ended;
    bool is_delegated; /* the AI plays the rest of this turn for the player */
};

static bool is_human(const struct host *host, int number)
{
    const struct side *side = board_side(host->game->board, number);
    return side && side->controller == CONTROLLER_HUMAN && !host->playback;
}

static bool awaits_player(const struct host *host)
{
    return is_human(host, host->game->board->current_side) && !host->is_delegated;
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

static void set_viewer(struct host *host, int side)
{
    if (host->view)
        view_set_viewer(host->view, host->viewer = side);
}

static void cue(void *context, const struct wml *shown)
{
    struct host *host = context;
    if (wml_is(shown, "turn_began") && is_human(host, wml_get_int(shown, "side", 0)))
        set_viewer(host, wml_get_int(shown, "side", 0));
    if (host->view)
        view_add_cue(host->view, host->game, shown);
    else if (!host->game && wml_is(shown, "error"))
        wml_add_copy(host->early_errors, NULL, shown);
}

static void admit_player(struct host *host)
{
    struct wml *joined = wml_new("joined");
    struct text sides = { 0 };
    for (int side = 1; board_side(host->game->board, side); side++) {
        if (!is_human(host, side))
            continue;
        text_printf(&sides, "%s%d", sides.length ? "," : "", side);
        host->viewer =
            !host->viewer || side == host->game->board->current_side ? side : host->viewer;
    }
    wml_set(joined, "sides", text_string(&sides));
    wml_set(joined, "defines", SKIRMISH_DEFINES);
    wml_set_bool(joined, "replay", host->playback);
    wml_copy_attrs(joined, host->game->settings, "name,addons,defines,campaign,difficulty");
    if (host->playback)
        playback_describe(host->playback, joined);
    tell(host, joined);
    text_free(&sides);
    bool is_stored = wml_child(host->request, "journal");
    if (is_stored || !wml_get_bool(wml_child(host->game->settings, "setup"), "quiet", false))
        host->view = view_new(host->viewer, false);
    if (host->view && wml_child_count(host->early_errors))
        tell(host, wml_copy(host->early_errors));
}

static void go_live(struct host *host)
{
    if (!host->is_live && !host->playback) {
        host->is_live = true;
        admit_player(host);
    }
}

static struct wml *ask(void *context, int side, const struct wml *question)
{
    struct host *host = context;
    go_live(host); /* the game was left while this question was open */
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
    host->is_delegated = false;
    if (!host->is_live || !is_human(host, host->game->board->current_side))
        return;
    struct wml *message = wml_new("checkpoint");
    wml_adopt(message, game_snapshot(host->game));
    tell(host, message);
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

static struct game_host hooks_of(struct host *host)
{
    return (struct game_host){
        host, record, cue, ask, .global = use_global, .turn_begins = store_checkpoint
    };
}

/* A campaign may call the macros that come with the terrain's graphics. */
static const char *lean_defines(const char *defines)
{
    return string_equal(defines, SKIRMISH_DEFINES) ? SKIRMISH_DEFINES WITHOUT_GRAPHICS : defines;
}

static bool load_content(struct host *host, const char *defines, const char *addons,
                         struct error *err)
{
    content_free(host->content);
    return (host->content = content_load(&host->folders, lean_defines(defines), addons, err));
}

/* Turns a pending start into a whole one. */
static bool compose(struct host *host, struct wml *start, struct error *err)
{
    struct wml *setup = wml_ensure(start, "setup");
    const char *addons = wml_get(setup, "addons");
    const char *defines = load_content(host, SKIRMISH_DEFINES, addons, err)
                              ? setup_defines(host->content, setup, err)
                              : NULL;
    struct wml *composed = defines && (string_equal(defines, SKIRMISH_DEFINES) ||
                                       load_content(host, defines, addons, err))
                               ? setup_compose(host->content, setup, err)
                               : NULL;
    if (!composed)
        return false;
    wml_set(composed, "defines", defines);
    wml_rename(composed, "start");
    wml_remove(host->request, start);
    wml_adopt(host->request, composed);
    return true;
}

static bool open_replay(struct host *host, const struct wml *start, struct error *err)
{
    struct error flaw;
    if (!(host->playback =
              playback_new(host->content, start, wml_child(host->request, "journal"), &flaw)))
        return error_set(err, "%s", flaw.text);
    if (!(host->game = playback_go_to(host->playback, 0, hooks_of(host), err)))
        return false;
    admit_player(host);
    if (*flaw.text) {
        error_prepend(&flaw,
                      "the replay ends early, since it does not play back with this content");
        game_report(host->game, &flaw);
    }
    return true;
}

static bool open_game(struct host *host, struct error *err)
{
    const struct wml *request = host->request, *start = wml_child(request, "start");
    bool is_pending = wml_get_bool(start, "pending", false),
         is_replay = wml_get_bool(request, "replay", false);
    if (is_replay && !wml_child_count(wml_child(request, "journal")))
        return error_set(err, "nothing has been played in that game yet");
    if (!(is_pending ? compose(host, wml_edit(start), err)
                     : load_content(host, wml_get_or(start, "defines", SKIRMISH_DEFINES),
                                    wml_get(start, "addons"), err)))
        return false;
    start = wml_child(request, "start");
    if (wml_get_bool(request, "preview", false)) {
        struct wml *preview = wml_new("preview");
        wml_copy_attrs(preview, start, "id,map_data");
        tell(host, preview);
        return true;
    }
    if (is_replay)
        return open_replay(host, start, err);
    const char *const words[] = { "--addons", wml_get(start, "addons"), "--defines",
                                  lean_defines(wml_get_or(start, "defines", SKIRMISH_DEFINES)) };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        vec_push(&host->aid_arguments, words[i]);
    if (!(host->game = game_new(host->content, start, hooks_of(host), err)))
        return false;
    if (is_pending) {
        struct wml *started = wml_new("started");
        wml_add_copy(started, NULL, start);
        tell(host, started);
    }
    wake_robots(host);
    const struct wml *journal = wml_child(request, "journal");
    if (wml_child_count(journal) && !game_replay(host->game, journal, &(size_t){ 0 }, 0, err))
        return error_wrap(err, "the stored game does not play back with this content");
    struct wml *order = wml_new("take_side");
    wml_set(order, "side", wml_get(request, "take_side"));
    bool is_seated = !wml_has(request, "take_side") || host->game->phase != PHASE_PLAY ||
                     game_do_command(host->game, order, err);
    wml_free(order);
    if (is_seated)
        go_live(host);
    return is_seated;
}

static void announce_end(struct host *host)
{
    struct wml *update = wml_new("update"),
               *over = wml_adopt(update, aftermath_describe(host->game));
    struct wml *start = host->is_live ? aftermath_sequel(host->game) : NULL;
    if (start) {
        struct wml *sequel = wml_new("sequel");
        wml_adopt(sequel, start);
        tell(host, sequel);
    }
    if (host->is_live && wml_get_bool(over, "ends_campaign", false))
        tell(host, wml_new("completed"));
    if (host->is_live && wml_get_bool(over, "reveal_map", true) &&
        wml_get_bool(over, "linger_mode", true))
        set_viewer(host, ALL_SEEING);
    send_update(host, false);
    tell(host, update);
    host->has_ended = true;
}

static struct wml *brief(struct host *host, const struct wml *request)
{
    const struct wml *question = wml_child_at(request, 0);
    struct wml *told = wml_new("told"), *answer = wml_add(told, wml_tag(question));
    int side = host->viewer
                   ? host->viewer
                   : int_max(1, wml_get_int(question, "side", host->game->board->current_side));
    if (wml_is(question, "objectives")) {
        scenario_describe_objectives(host->game, side, answer);
    } else if (wml_is(question, "statistics")) {
        statistics_of_side(host->game, side, answer);
    } else if (wml_is(question, "menu")) {
        hex_write(hex_read(question), answer);
        if (is_human(host, host->game->board->current_side) && host->game->phase == PHASE_PLAY)
            scenario_list_menu(host->game, hex_read(question), answer);
    } else {
        wml_free(told);
        return message_refusal("[ask] is about [objectives], [statistics] or a [menu]");
    }
    return told;
}

static bool steer_replay(struct host *host, const struct wml *request, struct error *err)
{
    int orders = wml_get_int(request, "orders", 1), side = wml_get_int(request, "side", ALL_SEEING);
    if (wml_is(request, "view")) {
        if (side && !board_side(host->game->board, side))
            return error_set(err, "there is no side %d", side);
        set_viewer(host, side);
        return true;
    }
    if (wml_is(request, "step") && orders >= 0)
        return playback_step(host->playback, host->game, orders, err);
    int goal = wml_is(request, "step")
                   ? playback_orders_played(host->playback) + orders
                   : playback_orders_before_turn(host->playback, wml_get_int(request, "turn", 1));
    struct game *game = playback_go_to(host->playback, goal, hooks_of(host), err);
    if (!game)
        return false;
    game_free(host->game);
    host->game = game;
    host->has_ended = false;
    view_restart(host->view);
    return true;
}

static struct wml *serve(struct host *host, const struct wml *request)
{
    struct error err;
    struct game *game = host->game;
    bool served;
    if (wml_is(request, "ask") && wml_child_count(request))
        return brief(host, request);
    if (host->playback && list_contains("step,seek,view", wml_tag(request))) {
        served = steer_replay(host, request, &err);
    } else if (wml_is(request, "delegate_turn")) {
        served = (host->is_delegated =
                      game->phase == PHASE_PLAY && is_human(host, game->board->current_side)) ||
                 error_set(&err, "it is not your turn");
    } else if (!wml_is(request, "command") || wml_child_count(request) != 1) {
        served = error_set(&err, "expected a [command] with one order");
    } else {
        int side = awaits_player(host) ? game->board->current_side : 0;
        if ((served = game_command(game, side, wml_child_at(request, 0), &err)))
            game_proceed(game);
    }
    if (!served)
        return message_refusal(err.text);
    struct wml *done = wml_new("done");
    if (host->playback)
        playback_describe(host->playback, done);
    return done;
}

static void run(struct host *host)
{
    for (struct wml *answer = NULL; link_is_open(host->gamed);) {
        struct game *game = host->game;
        if (host->is_live)
            game_proceed(game);
        bool is_running = host->is_live && game->phase == PHASE_PLAY;
        send_update(host, is_running && awaits_player(host));
        if (game->phase == PHASE_OVER && !host->has_ended)
            announce_end(host);
        if (answer)
            tell(host, answer);
        bool robot_plays = is_running && !awaits_player(host);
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
    host.early_errors = wml_new("update");
    if ((host.request = link_await(host.gamed, WAIT_FOREVER))) {
        if (!folders_resolve(&host.folders, &common, &err) || !open_game(&host, &err))
            link_send(host.gamed, message_refusal(err.text));
        else if (host.game)
            run(&host);
    }
    for (size_t side = 0; side < COUNT_OF(host.robots); side++)
        robot_dismiss(&host.robots[side]);
    send_records(&host);
    link_close(host.gamed);
    view_free(host.view);
    playback_free(host.playback);
    game_free(host.game);
    content_free(host.content);
    vec_free(&host.aid_arguments);
    wml_free(host.request);
    wml_free(host.early_errors);
    return 0;
}
