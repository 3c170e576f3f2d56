/* proto/rules/modification.h: traits, objects, advancement and the [effect]s that they carry.
 * These change the unit only: they fire no events. */
#pragma once
#include "proto/rules/unit.h"

/* Applies the effects of a [trait], [object] or [advancement] (`kind`), and with `keep` adds it to
 * the unit's modifications. */
void unit_add_modification(struct board *board, struct unit *unit, const char *kind,
                           const struct wml *modification, bool keep);
/* One built-in effect, once, whatever its [filter] and times=. False if `apply_to` is not one. */
bool unit_apply_effect(struct board *board, struct unit *unit, const char *apply_to,
                       const struct wml *effect);
/* The values that apply_to= can have without Lua; NULL past the last. */
const char *effect_name(size_t index);

/* Removes those of the comma-separated `kinds` that match `filter` as [filter_wml] would. */
void unit_remove_modifications(struct board *board, struct unit *unit, const char *kinds,
                               const struct wml *filter);
/* Removes those with this duration=; "" stands for any that is not forever. */
void unit_expire_modifications(struct board *board, struct unit *unit, const char *duration);

/* Rebuilds the unit as `type` and applies its modifications again. Hit points, experience and moves
 * stay as they are, even above the new maximums. */
void unit_transform(struct board *board, struct unit *unit, const struct unit_type *type);

/* The same for a new unit, whose hit points and moves are left at the maximums. It gets the traits
 * that it must have, and with `dice` the random ones too. */
void unit_build(struct board *board, struct unit *unit, const struct unit_type *type,
                struct dice *dice);

/* One way to advance: to a type, or by an [advancement]. */
struct advancement {
    const struct unit_type *type;
    const struct wml *amla;
};
struct advancement_vec VEC(struct advancement);

/* Appends the ways open to the unit, in the order that [choose] counts them. */
void unit_advancements(const struct board *board, const struct unit *unit,
                       struct advancement_vec *out);
bool unit_is_ready_to_advance(const struct board *board, const struct unit *unit);
/* Spends the experience and makes the change. */
void unit_advance(struct board *board, struct unit *unit, struct advancement way);
