/* proto/rules/attack.h: a weapon. A plain value: its strings are atoms. */
#pragma once
#include "proto/rules/ability.h"

struct attack {
    const char *name, *type, *range, *icon;
    struct wml_value description;
    const struct ability_set *specials;
    double attack_weight, defense_weight;
    int damage, number, accuracy, parry, movement_used;
    int unused; /* no padding, so that equal attacks have equal bytes */
};

/* An immutable list, shared by units that have the same weapons. */
struct attack_list {
    const struct attack *items;
    size_t count;
};

struct attack attack_read(struct ruleset *rules, const struct wml *cfg);
void attack_write(const struct attack *attack, struct wml *cfg);
/* Applies the set_ and increase_ keys, [set_specials] and remove_specials= of an [effect]. */
void attack_modify(struct attack *attack, struct ruleset *rules, const struct wml *effect);

/* Puts `attack` at `index`, appends it if `index` is the count, or removes it if NULL. */
struct attack_list attack_list_with(struct attack_list list, size_t index,
                                    const struct attack *attack);

/* Adds "3" or "-25%" to a number, rounding as [effect] does; at least `least` if that is above 0.
 */
int number_modified(int number, const char *change, int least);
