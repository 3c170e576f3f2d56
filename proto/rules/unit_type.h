/* proto/rules/unit_type.h: races and unit types, with inheritance, genders and variations. */
#pragma once
#include "proto/rules/attack.h"
#include "proto/rules/movetype.h"

enum gender { MALE, FEMALE };
enum alignment { LAWFUL, NEUTRAL, CHAOTIC, LIMINAL };

const char *gender_name(enum gender gender);
const char *alignment_name(enum alignment alignment);
enum alignment alignment_parse(const char *name, enum alignment fallback);

struct race {
    const char *id; /* "" for a unit with no race */
    const struct wml *cfg;
};
const struct race *race_find(struct ruleset *rules, const char *id) RETURNS_NONNULL;

struct unit_type {
    const char *id, *variation;   /* atoms; `variation` is "" for the plain type */
    const struct wml *cfg;        /* with [base_unit], gender and variation merged in */
    const struct unit_type *base; /* the plain type, which may be this one */
    const struct race *race;
    struct wml_value name;
    int level, hitpoints, movement, vision, jamming, max_attacks, experience, cost, recall_cost;
    enum alignment alignment;
    bool zoc;
    const char *advances_to, *usage, *undead_variation;
    struct movetype movetype;
    struct attack_list attacks;
    const struct ability_set *abilities;
    enum gender genders[2];
    int gender_count;
    int trait_count; /* how many a new unit gets */
    struct {
        const struct wml **items;
        size_t count;
    } traits; /* those that it may or must have */
};

/* NULL if there is no such type. */
const struct unit_type *unit_type_find(struct ruleset *rules, const char *id);
/* The form of a type for a gender and a variation; an unknown variation gives the plain one. */
const struct unit_type *unit_type_variant(struct ruleset *rules, const struct unit_type *type,
                                          enum gender gender,
                                          const char *variation) RETURNS_NONNULL;
/* Every id is `rules->unit_type_cfgs.items[i].key`, in the content's order. */

/* Applies a [modify_unit_type]. Call it before units of that type are made. */
void unit_type_modify(struct ruleset *rules, const struct wml *change);
