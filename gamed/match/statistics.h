/* gamed/match/statistics.h: what each side has done. [statistics] has a [scenario] for each of the
 * campaign so far, that a [team] for each side, and that a [unit] for each type. */
#pragma once
#include "gamed/match/game.h"

/* Those of the start, with a page for its own scenario unless it is a snapshot. */
struct wml *statistics_new(const struct wml *start) RETURNS_NONNULL;
/* `tally` is recruits, recalls, advances, deaths or killed, and is the side's. */
void statistics_count(struct game *game, int side, const char *tally, const struct unit *unit,
                      int change);
/* `expected` is in thousandths of a hit point. */
void statistics_add_damage(struct game *game, int striking_side, int struck_side, int dealt,
                           int64_t expected);
/* Adds a [scenario] name= for each in which the side took part, with its figures alone. */
void statistics_of_side(const struct game *game, int side, struct wml *out);
