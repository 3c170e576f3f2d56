/* gamed/saves/carryover.h: what passes from one scenario to the next. A [carryover] has the form of
 * Wesnoth's [carryover_sides_start], with the [statistics] so far. */
#pragma once
#include "proto/wml/tree.h"

/* The start of the scenario that follows a finished one, whose sides have their carryover_gold=.
 * It is pending: it holds only a [setup], from which a match composes it. */
struct wml *carryover_sequel(const struct wml *snapshot) RETURNS_NONNULL;
/* Gives the start's sides what is theirs. Sides that sit this scenario out wait in its [absent]. */
void carryover_apply(struct wml *start, const struct wml *carryover);
