/* proto/rules/ruleset.h: loaded content as the rules use it. Terrains, unit types and abilities are
 * compiled on first use, and what it hands out lasts until ruleset_free. */
#pragma once
#include "proto/base/table.h"
#include "proto/rules/types.h"

struct ruleset {
    const struct wml *root; /* borrowed */
    const struct wml *game_config;
    int base_income, village_income, village_support, recall_cost;
    int poison_amount, rest_heal_amount, kill_experience, combat_experience;

    /* The rest belongs to the modules that fill it. */
    struct arena *arena;
    struct table terrain_cfgs, terrains;
    struct table unit_type_cfgs, unit_types, race_cfgs, races, movetype_cfgs;
    struct table terrain_tables, ability_sets;
    struct VEC(const struct wml *) traits, movetype_patches;
    struct VEC(struct ruleset_cleanup {
        void (*release)(void *);
        void *resource;
    }) cleanups;
};

/* `root` is content_root(), or any tree with [terrain_type] and [units]. */
struct ruleset *ruleset_new(const struct wml *root);
void ruleset_free(struct ruleset *rules);
/* Has `release(resource)` called when the ruleset is freed. */
void ruleset_keep(struct ruleset *rules, void (*release)(void *), void *resource);
