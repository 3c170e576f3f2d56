/* gamed/scenario/ai/note.h: the order [ai_note], by which an AI changes what is not on the board:
 * its memory, variables, its own configuration, and words for the players. */
#pragma once
#include "gamed/match/game.h"

bool ai_note_is_allowed(const struct board *board, int side, const struct wml *note,
                        struct error *err);
void ai_note_take(struct game *game, int number, const struct wml *note);
