/* proto/rules/movetype_defaults.h: [resistance_defaults] and [terrain_defaults], by which an add-on
 * gives every movement type a value for a damage type or a terrain that it brings. */
#pragma once
#include "proto/rules/movetype.h"

/* `cfg` is the [movetype] that `movetype` was read from, or NULL. */
void movetype_add_defaults(struct movetype *movetype, struct ruleset *rules, const struct wml *cfg);
