/* gamed/scenario/ai/config.h: a side's AI configuration. However content spells it, `side->ai` has
 * one form: [stage]s, [goal]s, [engine]s, an [aspect] per id, and the AI's [memory]. */
#pragma once
#include "gamed/match/game.h"

/* Starts over from the ai_algorithm= and the [ai] children of a [side] or a [modify_side]. */
void ai_config_replace(struct game *game, struct side *side, const struct wml *owner);
/* Adds the [ai] children of `owner` to what the side has. */
void ai_config_append(struct game *game, struct side *side, const struct wml *owner);
/* Hands the [micro_ai]s and [candidate_action]s in a unit's [ai] over to its side. */
void ai_config_adopt_from_unit(struct game *game, struct unit *unit);
/* Runs the [micro_ai]s that were written inside [ai] tags, once the scenario's Lua is ready. */
void ai_config_start_micro_ais(struct game *game);

/* Carries out the action= and path= of a [modify_ai]. */
bool ai_config_modify(struct side *side, const struct wml *change, struct error *err);
/* Whether its AI is to be told only what the side sees. */
bool ai_config_plays_fair(const struct side *side);
