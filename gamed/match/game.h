/* gamed/match/game.h: one game: the true board, the dice, the scenario, and the journal.
 *
 * A game is its start plus its journal, a list of [command]s in Wesnoth's replay spelling. A
 * snapshot is a start too, taken later. This header is for whoever hosts a game; scenario code
 * also uses play.h. */
#pragma once
#include "proto/rules/board.h"
#include "proto/rules/dice.h"
#include "proto/wml/content.h"

struct game;

/* How a game reaches the world. Any member may be NULL. */
struct game_host {
    void *context;
    /* The children of `entries` join the journal. Called as each command ends, and before each
     * question, so what a player has seen is recorded before the player answers. */
    void (*record)(void *context, const struct wml *entries);
    /* Something to show (docs/protocol.md lists the cues). The board already has its result. */
    void (*cue)(void *context, const struct wml *cue);
    /* Puts a question to a side and blocks. Returns the answer, which the game frees, or NULL for
     * the default. The tags of question and answer are the same: [choose], [input]... */
    struct wml *(*ask)(void *context, int side, const struct wml *question);
    /* What outlasts games. With a `value` it is stored, and an empty one clears it; with NULL what
     * is stored is returned, for the game to free. */
    struct wml *(*global)(void *context, const char *name, const struct wml *value);
    /* A side's turn is about to begin: a good moment for game_snapshot. */
    void (*turn_begins)(void *context);
    /* A side's turn ends, before the handlers of `side turn end`. */
    void (*turn_ends)(void *context);
};

enum game_phase {
    PHASE_INITIAL,
    PHASE_PRELOAD,
    PHASE_PRESTART,
    PHASE_START,
    PHASE_PLAY,
    PHASE_OVER
};

/* Stock's exit codes for a [test]. */
enum test_result {
    TEST_UNDECIDED = -1,
    TEST_PASS = 0,
    TEST_FAIL = 1,
    TEST_DEFEAT = 7,
    TEST_VICTORY = 8
};

struct game {
    struct content *content; /* borrowed */
    struct ruleset *rules;
    struct board *board;
    struct game_host host;
    struct arena *scratch;     /* save and rewind it around each use */
    struct scenario *scenario; /* events, variables and Lua: gamed/scenario/scenario.h */
    /* The scenario's plain keys, which actions may change: id=, name=, next_scenario=, theme=,
     * victory_when_enemies_defeated=, can_end_turn=, difficulty=, campaign_type=, era_id=...
     * and the children [setup], [absent], [multiplayer] and [story] as they were given. */
    struct wml *settings;
    enum game_phase phase;

    /* Set by game_end_level. It has result= (victory or defeat) and the keys of [endlevel]. */
    struct wml *ending;
    enum test_result test_result;
    struct wml *statistics; /* see statistics.h */

    /* The rest belongs to gamed/match. */
    struct turn_state *turn;
    struct journal *journal;
    struct undo_stack *undo;
};

/* `start` is a [scenario], [multiplayer] or [test] made ready by setup.h, a snapshot, or Wesnoth's
 * [replay_start]. It is copied. No event runs yet. */
struct game *game_new(struct content *content, const struct wml *start, struct game_host host,
                      struct error *err);
void game_free(struct game *game);
/* A [snapshot] from which game_new makes the same game. Only between commands. */
struct wml *game_snapshot(struct game *game) RETURNS_NONNULL;

/* Takes every step that needs no player: opening events, the start of a turn, a forced end of one.
 * Afterwards `board->current_side` is to act, or the phase is PHASE_OVER. */
void game_proceed(struct game *game);
/* Validates one order ([move], [attack], [recruit], [recall], [disband], [undo], [end_turn],
 * [fire_event], [select], [custom_command], [stop_unit], [ai_note], [surrender]) and carries it
 * out. A refusal changes nothing. Follow it with game_proceed. */
bool game_command(struct game *game, int side, const struct wml *order, struct error *err);
bool game_can_undo(const struct game *game);
/* Whether the current side's turn has yet to begin. */
bool game_side_is_due(const struct game *game);
/* Whether the last order was the last that its side can give this turn. */
bool game_turn_is_ending(const struct game *game);

/* Plays the [command] children of `journal` from *position on, and stops after `most` orders (or
 * all, if 0), with *position after the last entry used. Nothing played is recorded again. If the
 * journal ends where an answer or a seed is due, play goes on live. Fails at the first
 * disagreement with a recorded result. */
bool game_replay(struct game *game, const struct wml *journal, size_t *position, size_t most,
                 struct error *err);

/* Whether the side is among the winners of a game that is over. Nobody wins when time runs out. */
bool game_side_won(const struct game *game, int side);
