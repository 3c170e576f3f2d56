/* proto/rules/catalog.h: what content offers to play. */
#pragma once
#include "proto/wml/tree.h"

/* Whether a player may take the [side]. */
bool catalog_side_is_open(const struct wml *side);
int catalog_player_count(const struct wml *scenario);
bool catalog_is_generated(const struct wml *scenario);
/* Whether a [multiplayer] can be started on its own. */
bool catalog_is_offered(const struct wml *scenario);
/* The first two-player map, or NULL. */
const struct wml *catalog_first_duel(const struct wml *root);
/* Whether a [campaign] is played with an era and factions. */
bool catalog_is_multiplayer(const struct wml *campaign);
/* The campaign's default [difficulty], or its first; NULL if it has none. */
const struct wml *catalog_usual_difficulty(const struct wml *campaign);
/* Whether ai_algorithm= names marshal or one of its levels, perhaps with ":weight=value,..." after.
 */
bool catalog_is_marshal(const char *algorithm);
/* The content's [ai] of that id, or NULL. */
const struct wml *catalog_find_ai(const struct wml *root, const char *algorithm);
/* Whether the engine or the content has that AI. */
bool catalog_has_ai(const struct wml *root, const char *algorithm);
