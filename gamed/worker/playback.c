#include "gamed/worker/playback.h"

#include "proto/wml/compress.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

enum { FIRST_ORDERS = 2, MAX_SNAPSHOT = 256 << 20 }; /* [start] and the first [init_side] */

/* Where things stand after an order. */
struct stop {
    size_t position;
    int turn;
    struct text snapshot; /* compressed; only just before a turn begins */
};

struct playback {
    struct content *content;
    const struct wml *start, *journal;
    struct VEC(struct stop) stops; /* the first is before any order */
    int played;
};

static struct text packed_snapshot(struct game *game)
{
    struct wml *snapshot = game_snapshot(game);
    struct text plain = { 0 }, packed = { 0 };
    wml_write(snapshot, WML_COMPACT, &plain);
    compress_bytes(text_slice(&plain), COMPRESSION_ZLIB, &packed);
    text_free(&plain);
    wml_free(snapshot);
    return packed;
}

struct playback *playback_new(struct content *content, const struct wml *start,
                              const struct wml *journal, struct error *err)
{
    struct game *game = game_new(content, start, (struct game_host){ 0 }, err);
    if (!game)
        return NULL;
    struct playback playback = { content, start, journal };
    struct stop stop = { 0, game->board->turn };
    vec_push(&playback.stops, stop);
    *err = (struct error){ "" };
    while (stop.position < wml_child_count(journal) &&
           game_replay(game, journal, &stop.position, 1, err)) {
        bool is_new_turn =
            game->phase == PHASE_PLAY && game->board->turn != stop.turn && game_side_is_due(game);
        stop = (struct stop){ stop.position, game->board->turn,
                              is_new_turn ? packed_snapshot(game) : (struct text){ 0 } };
        vec_push(&playback.stops, stop);
    }
    game_free(game);
    return xmemdup(&playback, sizeof playback);
}

void playback_free(struct playback *playback)
{
    if (!playback)
        return;
    vec_each (stop, &playback->stops)
        text_free(&stop->snapshot);
    vec_free(&playback->stops);
    free(playback);
}

static int last_stop(const struct playback *playback)
{
    return (int)playback->stops.count - 1;
}

bool playback_step(struct playback *playback, struct game *game, int orders, struct error *err)
{
    size_t position = playback->stops.items[playback->played].position;
    orders = int_min(orders, last_stop(playback) - playback->played);
    playback->played += orders;
    return !orders || game_replay(game, playback->journal, &position, (size_t)orders, err);
}

static struct game *game_from(const struct playback *playback, const struct text *packed,
                              struct error *err)
{
    struct text plain = { 0 };
    struct wml *snapshot =
        packed->length && decompress_bytes(text_slice(packed), MAX_SNAPSHOT, &plain, err)
            ? wml_parse(text_slice(&plain), "a snapshot", err)
            : NULL;
    struct game *game = snapshot || !packed->length
                            ? game_new(playback->content, snapshot ? snapshot : playback->start,
                                       (struct game_host){ 0 }, err)
                            : NULL;
    wml_free(snapshot);
    text_free(&plain);
    return game;
}

struct game *playback_go_to(struct playback *playback, int orders, struct game_host hooks,
                            struct error *err)
{
    int goal = int_min(int_max(FIRST_ORDERS, orders), last_stop(playback)), from = goal,
        before = playback->played;
    while (from && !playback->stops.items[from].snapshot.length)
        from--;
    struct game *game = game_from(playback, &playback->stops.items[from].snapshot, err);
    playback->played = from;
    if (game && playback_step(playback, game, goal - from, err)) {
        game->host = hooks;
        return game;
    }
    playback->played = before;
    game_free(game);
    return NULL;
}

int playback_orders_played(const struct playback *playback)
{
    return playback->played;
}

int playback_orders_before_turn(const struct playback *playback, int turn)
{
    int orders = 0;
    while (orders < last_stop(playback) && playback->stops.items[orders].turn < turn)
        orders++;
    return orders + 1; /* its [init_side] too */
}

void playback_describe(const struct playback *playback, struct wml *out)
{
    wml_set_int(out, "position", (int64_t)playback->stops.items[playback->played].position);
    wml_set_bool(out, "at_end", playback->played == last_stop(playback));
    wml_set_int(out, "first_turn", playback->stops.items[0].turn);
    wml_set_int(out, "last_turn", playback->stops.items[last_stop(playback)].turn);
}
