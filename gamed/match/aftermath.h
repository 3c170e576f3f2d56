/* gamed/match/aftermath.h: what follows from a game that is over. */
#pragma once
#include "gamed/match/game.h"

/* Heals the survivors and reckons the gold that they keep. For gamed/match, at a victory. */
void aftermath_settle(struct game *game);
/* The [game_over] of docs/protocol.md. */
struct wml *aftermath_describe(const struct game *game) RETURNS_NONNULL;
/* The pending start of the next scenario; NULL after a defeat, or if there is none. */
struct wml *aftermath_sequel(struct game *game);
