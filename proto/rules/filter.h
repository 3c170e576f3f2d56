/* proto/rules/filter.h: Wesnoth's standard unit, location, side and weapon filters, compiled once
 * and matched without parsing. A filter copies what it needs of its WML; NULL WML matches all.
 *
 * Parts that hold $variables or [insert_tag] are resolved at each match through the board's host,
 * with $this_unit bound, so callers pass filters as written. Mistakes go to board_report. */
#pragma once
#include "proto/rules/combat.h"

struct unit_filter;
struct unit_filter *unit_filter_new(const struct wml *cfg) RETURNS_NONNULL;
void unit_filter_free(struct unit_filter *filter);

struct unit_match {
    const struct unit *unit;
    struct hex hex;           /* where it is taken to stand */
    const struct unit *other; /* $other_unit, and `other` in formulas; may be NULL */
    bool flat_time;           /* ignore illumination, as its own filters must */
};
bool unit_filter_matches(const struct unit_filter *filter, const struct board *board,
                         const struct unit_match *match);

enum unit_scope { UNITS_ON_MAP = 1, UNITS_ON_RECALL = 2 };
/* For one use: compile, match and free. Finding appends, in Wesnoth's order, and obeys limit=. */
bool unit_matches(const struct board *board, const struct unit *unit, const struct wml *cfg);
void units_find(const struct board *board, const struct wml *cfg, unsigned scope,
                const struct unit *other, struct unit_vec *out);

struct hex_filter;
struct hex_filter *hex_filter_new(const struct wml *cfg) RETURNS_NONNULL;
void hex_filter_free(struct hex_filter *filter);

struct hex_match {
    const struct unit *teleporter; /* $teleport_unit; may be NULL */
    bool flat_time;
    bool with_border; /* when finding; include_borders= overrides it */
};
/* `match` may be NULL. Finding appends, by x and then y. */
bool hex_filter_matches(const struct hex_filter *filter, const struct board *board, struct hex hex,
                        const struct hex_match *match);
void hex_filter_find(const struct hex_filter *filter, const struct board *board,
                     const struct hex_match *match, struct hex_vec *out);
bool hex_matches(const struct board *board, struct hex hex, const struct wml *cfg);
void hexes_find(const struct board *board, const struct wml *cfg, bool with_border,
                struct hex_vec *out);

struct side_filter;
struct side_filter *side_filter_new(const struct wml *cfg) RETURNS_NONNULL;
void side_filter_free(struct side_filter *filter);
bool side_filter_matches(const struct side_filter *filter, const struct board *board, int side);

struct side_vec VEC(struct side *);
bool side_matches(const struct board *board, int side, const struct wml *cfg);
void sides_find(const struct board *board, const struct wml *cfg, struct side_vec *out);

struct weapon_filter;
struct weapon_filter *weapon_filter_new(const struct wml *cfg) RETURNS_NONNULL;
void weapon_filter_free(struct weapon_filter *filter);
/* Matches `engagement->self.weapon`. The keys special_*_active= use the rest of the engagement. */
bool weapon_filter_matches(const struct weapon_filter *filter, const struct engagement *engagement);
bool weapon_matches(const struct board *board, const struct attack *weapon, const struct wml *cfg);
