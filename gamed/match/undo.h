/* gamed/match/undo.h: taking back moves, recruits and recalls that revealed nothing. */
#pragma once
#include "gamed/match/play.h"

struct undo_stack *undo_new(void);
void undo_free(struct undo_stack *stack);

/* Call before an order that concerns `unit` (NULL for a recruit) changes anything... */
void undo_prepare(struct game *game, const struct unit *unit);
/* ...and this before it takes a village, and this once it is done. */
void undo_note_village(struct game *game, struct hex hex);
void undo_commit(struct game *game, struct unit_id id);
void undo_last(struct game *game);
