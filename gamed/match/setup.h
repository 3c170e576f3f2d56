/* gamed/match/setup.h: turns a player's wishes into the start of a game. */
#pragma once
#include "proto/wml/content.h"

/* `setup` is the [setup] of docs/protocol.md. Returns the start for game_new, in which every random
 * choice of faction and leader is settled, or NULL. The same seed= gives the same game. */
struct wml *setup_compose(const struct content *content, const struct wml *setup,
                          struct error *err);
/* What the content has to be loaded with for that, as an atom; or NULL. `catalog` is loaded as for
 * a skirmish. A campaign's difficulty= is filled in if it is missing. */
const char *setup_defines(const struct content *catalog, struct wml *setup, struct error *err);

/* The keys of a map's [generator] that a [setup] can change. None of them holds code. */
#define GENERATOR_SETTINGS                                                                     \
    "players,map_width,map_height,villages,iterations,hill_size,max_lakes,castle_size,island_" \
    "size,roads,link_castles"
