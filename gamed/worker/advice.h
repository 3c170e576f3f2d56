/* gamed/worker/advice.h: the rules' answers for a peer that has no rules of its own, such as a bot.
 * They rest on what its side sees, and change nothing. */
#pragma once
#include "gamed/match/game.h"

/* Adds the orders that the side can give now; with x= and y= in `question`, only that unit's. */
void advice_legal(const struct game *game, int side, const struct wml *question, struct wml *out);
/* Adds a [fight] for each weapon of the unit at [source] against the one at [destination], made
 * from the hex [from] if that is given. */
bool advice_odds(const struct game *game, int side, const struct wml *question, struct wml *out,
                 struct error *err);
