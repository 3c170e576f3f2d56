/* gamed/worker/playback.h: a journal in which one can go to any order quickly. It is played through
 * once, and a snapshot is kept of each turn. */
#pragma once
#include "gamed/match/game.h"

struct playback;

/* `start` and `journal` are borrowed. Of a journal that goes wrong, the part before is kept, and
 * the cause is left in `err`, which is otherwise emptied. NULL if not even its start plays. */
struct playback *playback_new(struct content *content, const struct wml *start,
                              const struct wml *journal, struct error *err);
void playback_free(struct playback *playback);
/* The game as it stands after so many orders, or as near as there are. No hook runs on the way. */
struct game *playback_go_to(struct playback *playback, int orders, struct game_host hooks,
                            struct error *err);
/* Plays on in the game that playback_go_to gave. */
bool playback_step(struct playback *playback, struct game *game, int orders, struct error *err);
int playback_orders_played(const struct playback *playback);
int playback_orders_before_turn(const struct playback *playback, int turn);
/* Sets position= (in the journal), at_end=, first_turn= and last_turn=. */
void playback_describe(const struct playback *playback, struct wml *out);
