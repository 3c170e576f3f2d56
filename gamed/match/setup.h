/* gamed/match/setup.h: turns a player's wishes into the start of a game. */
#pragma once
#include "proto/wml/content.h"

/* `setup` is the [setup] of docs/protocol.md. Returns the start for game_new, in which every random
 * choice of faction and leader is settled, or NULL. The same seed= gives the same game. */
struct wml *setup_compose(const struct content *content, const struct wml *setup,
                          struct error *err);
