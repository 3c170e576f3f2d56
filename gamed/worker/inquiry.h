/* gamed/worker/inquiry.h: what an AI may ask the match, since it has neither the scenario's
 * variables and Lua nor any file. */
#pragma once
#include "gamed/match/game.h"

/* The [answer] to the one question in an [ask]. */
struct wml *inquiry_answer(struct game *game, const struct wml *ask) RETURNS_NONNULL;
