/* Runs a match: takes its peers' requests, drives the AIs, and has all recorded. */
#include "gamed/worker/host.h"

#include "gamed/match/aftermath.h"
#include "gamed/match/play.h"
#include "gamed/worker/verbs.h"
#include "proto/base/clock.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"

bool host_is_human(const struct host *host, int side)
{
    const struct side *found = board_side(host->game->board, side);
    return found && found->controller == CONTROLLER_HUMAN && !host->playback &&
           host->audience.humans[side];
}

bool host_awaits_player(const struct host *host)
{
    return host_is_human(host, host->game->board->current_side) && !host->is_delegated;
}

static void record(void *context, const struct wml *entries)
{
    struct host *host = context;
    struct wml *records = host->audience.records =
        host->audience.records ? host->audience.records : wml_new("record");
    wml_copy_children(records, entries, NULL);
    wml_set_int(records, "turn", host->game->board->turn);
    wml_set_bool(records, "finished", host->game->phase == PHASE_OVER);
}

static int milliseconds_left(const struct host *host)
{
    return host->turn_ends ? int_max(0, int_saturate(host->turn_ends - clock_milliseconds()))
                           : WAIT_FOREVER;
}

static void start_timer(struct host *host)
{
    int64_t seconds = wml_get_int(host->request, "turn_seconds", 0);
    host->turn_ends = seconds ? clock_milliseconds() + seconds * 1000 : 0;
}

static void show_timer(struct host *host, struct peer *peer)
{
    if (!host->turn_ends || !peer->view)
        return;
    struct wml *timer = wml_new("timer");
    wml_set_int(timer, "milliseconds", milliseconds_left(host));
    view_add_cue(peer->view, host->game, timer);
    wml_free(timer);
}

static void cue(void *context, const struct wml *shown)
{
    struct host *host = context;
    int begins = wml_is(shown, "turn_began") ? wml_get_int(shown, "side", 0) : 0;
    if (!host->game && wml_is(shown, "error"))
        wml_add_copy(host->early_errors, NULL, shown);
    if (!host->game)
        return;
    vec_each (peer, &host->audience.peers) {
        if (!peer->view)
            continue;
        if (host_is_human(host, begins) && peer->sides[begins])
            peer_set_viewer(peer, begins);
        view_add_cue(peer->view, host->game, shown);
        if (begins)
            show_timer(host, peer);
    }
}

static void admit(struct host *host, struct peer *peer)
{
    struct wml *joined = wml_new("joined");
    struct text sides = { 0 };
    peer->viewer = host->is_shared && host->game->phase != PHASE_OVER ? ONLOOKER : ALL_SEEING;
    for (int side = 1; board_side(host->game->board, side); side++) {
        if (!host_is_human(host, side) || !peer->sides[side])
            continue;
        text_printf(&sides, "%s%d", sides.length ? "," : "", side);
        peer->viewer =
            peer->viewer <= 0 || side == host->game->board->current_side ? side : peer->viewer;
    }
    wml_set(joined, "sides", text_string(&sides));
    wml_set(joined, "defines", SKIRMISH_DEFINES);
    wml_set_bool(joined, "replay", host->playback);
    wml_set_bool(joined, "shared", host->is_shared);
    wml_copy_attrs(joined, host->game->settings, "name,addons,defines,campaign,difficulty");
    if (host->playback)
        playback_describe(host->playback, joined);
    audience_tell(&host->audience, peer, joined);
    text_free(&sides);
    peer->is_admitted = true;
    bool is_stored = wml_child(host->request, "journal");
    if (is_stored || !wml_get_bool(wml_child(host->game->settings, "setup"), "quiet", false))
        peer->view = view_new(peer->viewer, VIEW_OF_PLAYER);
    if (peer->view && wml_child_count(host->early_errors))
        audience_tell(&host->audience, peer, wml_copy(host->early_errors));
    show_timer(host, peer);
}

void host_admit(struct host *host)
{
    vec_each (peer, &host->audience.peers)
        if (!peer->is_admitted)
            admit(host, peer);
}

void host_go_live(struct host *host)
{
    if (host->is_live || host->playback)
        return;
    host->is_live = true;
    start_timer(host);
    if (host->is_shared) {
        struct wml *teams = wml_new("teams");
        board_each_side (side, host->game->board) {
            struct wml *entry = wml_add(teams, "side");
            wml_set_int(entry, "side", side->number);
            wml_set(entry, "team_name", side->team_name);
        }
        audience_tell(&host->audience, NULL, teams);
    }
    host_admit(host);
}

static struct peer *sender_of(const struct host *host, const struct wml *message)
{
    return audience_peer(&host->audience, wml_get_int(message, "peer", 0));
}

/* For what comes in the middle of an order. Seats change at once; requests have to wait. */
static void put_off(struct host *host, const struct wml *message, const char *reason)
{
    if (wml_is(message, "seats"))
        audience_seat(&host->audience, message);
    else if (sender_of(host, message))
        audience_tell(&host->audience, sender_of(host, message), message_refusal(reason));
}

static struct wml *usual_answer(const struct wml *question)
{
    struct wml *answer = wml_new(wml_tag(question));
    if (wml_is(question, "choose"))
        wml_set(answer, "value", wml_get(question, "suggested"));
    return answer;
}

/* Whoever comes to hold the side's seat is asked, until one answers or the turn's time is up. */
static struct wml *ask(void *context, int side, const struct wml *question)
{
    struct host *host = context;
    struct audience *audience = &host->audience;
    struct wml *answer = NULL;
    host_go_live(host); /* the game was left while this question was open */
    for (int asked = 0; !answer && host_is_human(host, side) && milliseconds_left(host);) {
        struct peer *peer = audience_commander(audience, side);
        asked = peer && peer->is_admitted ? asked : 0;
        host_admit(host);
        if (peer && !peer->view)
            break;
        audience_send_records(audience);
        audience_update(audience, host->game, 0);
        if (peer && asked != peer->id) {
            struct wml *message = wml_new("question");
            wml_set_int(message, "side", side);
            wml_add_copy(message, NULL, question);
            audience_tell(audience, peer, message);
            asked = peer->id;
        }
        struct wml *message = link_await(audience->gamed, milliseconds_left(host));
        if (!link_is_open(audience->gamed) && !message)
            return NULL;
        if (peer && sender_of(host, message) == peer && wml_is(message, "answer") &&
            wml_child(message, wml_tag(question)))
            answer = wml_copy(wml_child(message, wml_tag(question)));
        else
            put_off(host, message, "a question is waiting for its answer");
        wml_free(message);
    }
    return answer ? answer : usual_answer(question);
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
    audience_tell(&host->audience, NULL, message);
    while (!value && (message = link_await(host->audience.gamed, WAIT_FOREVER)) &&
           !wml_is(message, "global")) {
        put_off(host, message, "the game is busy");
        wml_free(message);
    }
    return value ? NULL : message;
}

static void begin_turn(void *context)
{
    struct host *host = context;
    audience_send_records(&host->audience);
    host->is_delegated = false;
    start_timer(host);
    if (!host->is_live || !host_is_human(host, host->game->board->current_side))
        return;
    struct wml *message = wml_new("checkpoint");
    wml_adopt(message, game_snapshot(host->game));
    audience_tell(&host->audience, NULL, message);
}

void host_wake_robots(struct host *host)
{
    enum { SIDES_AHEAD = 2 };
    const struct board *board = host->game->board;
    int first = int_max(1, board->current_side);
    for (int side = first; side <= first + SIDES_AHEAD && board_side(board, side); side++)
        if (board_side(board, side)->controller == CONTROLLER_AI)
            robot_wake(&host->robots[side], &host->aid_arguments);
}

struct game_host host_hooks(struct host *host)
{
    return (struct game_host){
        host, record, cue, ask, .global = use_global, .turn_begins = begin_turn
    };
}

static void announce_end(struct host *host)
{
    struct audience *audience = &host->audience;
    struct wml *update = wml_new("update"),
               *over = wml_adopt(update, aftermath_describe(host->game));
    struct wml *start = host->is_live && !host->is_shared ? aftermath_sequel(host->game) : NULL;
    if (start) {
        struct wml *sequel = wml_new("sequel");
        wml_adopt(sequel, start);
        audience_tell(audience, NULL, sequel);
    }
    if (host->is_live)
        audience_tell(audience, NULL, wml_copy(over));
    vec_each (peer, &audience->peers)
        if (host->is_live && wml_get_bool(over, "reveal_map", true) &&
            wml_get_bool(over, "linger_mode", true))
            peer_set_viewer(peer, ALL_SEEING);
    audience_update(audience, host->game, 0);
    vec_each (peer, &audience->peers)
        audience_tell(audience, peer, wml_copy(update));
    wml_free(update);
    host->has_ended = true;
}

/* Takes one request, or else lets the AI or the timer act. Returns the answer, with its peer=. */
static struct wml *attend(struct host *host, bool is_running)
{
    struct link *gamed = host->audience.gamed;
    bool robot_plays = is_running && !host_awaits_player(host);
    if (is_running && !robot_plays && !milliseconds_left(host)) {
        game_end_turn_soon(host->game, 0);
        return NULL;
    }
    struct wml *request = link_await(gamed, robot_plays  ? 0
                                            : is_running ? milliseconds_left(host)
                                                         : WAIT_FOREVER),
               *answer = NULL;
    if (wml_is(request, "seats")) {
        audience_seat(&host->audience, request);
    } else if (sender_of(host, request)) {
        answer = host_serve(host, sender_of(host, request), request);
        wml_copy_attrs(answer, request, "peer");
    } else if (!request && robot_plays && link_is_open(gamed)) {
        if (host->audience.peers.count &&
            host->audience.peers.items
                ->view) /* or the last move would not be seen until the AI has thought again */
            link_flush(gamed);
        host_wake_robots(host);
        robot_act(host->robots, host->game, &host->aid_arguments);
    }
    wml_free(request);
    return answer;
}

static void run(struct host *host)
{
    for (struct wml *answer = NULL; answer || link_is_open(host->audience.gamed);) {
        host_admit(host);
        if (host->is_live)
            game_proceed(host->game);
        const struct game *game = host->game;
        bool is_running = host->is_live && game->phase == PHASE_PLAY;
        audience_update(&host->audience, game,
                        is_running && host_awaits_player(host) ? game->board->current_side : 0);
        if (game->phase == PHASE_OVER && !host->has_ended)
            announce_end(host);
        if (answer)
            audience_tell(&host->audience, NULL, answer);
        answer = attend(host, is_running);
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
    if (!worker_confine(&host.folders, &common, &err) ||
        !(host.audience.gamed = link_to_parent(url, &err))) {
        log_error("%s", err.text);
        return 1;
    }
    options_forward(&common, &host.aid_arguments);
    host.early_errors = wml_new("update");
    if ((host.request = link_await(host.audience.gamed, WAIT_FOREVER))) {
        audience_seat(&host.audience, wml_child(host.request, "seats"));
        host.is_shared = wml_get_bool(host.request, "shared", false);
        if (!host_open(&host, &err))
            link_send(host.audience.gamed, message_refusal(err.text));
        else if (host.game)
            run(&host);
    }
    for (size_t side = 0; side < COUNT_OF(host.robots); side++)
        robot_dismiss(&host.robots[side]);
    audience_send_records(&host.audience);
    link_close(host.audience.gamed);
    audience_free(&host.audience);
    playback_free(host.playback);
    game_free(host.game);
    content_free(host.content);
    vec_free(&host.aid_arguments);
    wml_free(host.request);
    wml_free(host.early_errors);
    return 0;
}
