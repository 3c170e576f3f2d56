#include "proto/rules/ruleset.h"

#include "proto/rules/terrain.h"

/* The first definition of an id counts, so an add-on cannot replace the core's by accident. */
static void index_by(struct table *table, const void *key, size_t length, const struct wml *cfg)
{
    struct table_entry *entry = table_ensure(table, key, length);
    if (!entry->value)
        entry->value = (void *)cfg;
}

static void index_named(struct table *table, const struct wml *cfg, const char *key)
{
    const char *id = wml_get(cfg, key);
    if (*id)
        index_by(table, id, strlen(id), cfg);
}

static void index_units(struct ruleset *rules, const struct wml *units)
{
    wml_each_child (cfg, units) {
        if (wml_is(cfg, "unit_type"))
            index_named(&rules->unit_type_cfgs, cfg, "id");
        else if (wml_is(cfg, "race"))
            index_named(&rules->race_cfgs, cfg, "id");
        else if (wml_is(cfg, "movetype"))
            index_named(&rules->movetype_cfgs, cfg, "name");
        else if (wml_is(cfg, "trait"))
            vec_push(&rules->traits, cfg);
        else if (wml_is(cfg, "resistance_defaults") || wml_is(cfg, "terrain_defaults"))
            vec_push(&rules->movetype_patches, cfg);
    }
}

struct ruleset *ruleset_new(const struct wml *root)
{
    const struct wml *config = wml_child(root, "game_config");
    struct ruleset *rules = xmalloc(sizeof *rules);
    *rules = (struct ruleset){
        .root = root,
        .game_config = config,
        .base_income = wml_get_int(config, "base_income", 2),
        .village_income = wml_get_int(config, "village_income", 1),
        .village_support = wml_get_int(config, "village_support", 1),
        .recall_cost = wml_get_int(config, "recall_cost", 20),
        .poison_amount = wml_get_int(config, "poison_amount", 8),
        .rest_heal_amount = wml_get_int(config, "rest_heal_amount", 2),
        .kill_experience = wml_get_int(config, "kill_experience", 8),
        .combat_experience = wml_get_int(config, "combat_experience", 1),
        .arena = arena_new(),
    };
    wml_each_child (cfg, root) {
        struct terrain_code code;
        if (wml_is(cfg, "units"))
            index_units(rules, cfg);
        else if (wml_is(cfg, "terrain_type") &&
                 terrain_code_parse(slice_of(wml_get(cfg, "string")), &code))
            index_by(&rules->terrain_cfgs, &code, sizeof code, cfg);
    }
    return rules;
}

void ruleset_keep(struct ruleset *rules, void (*release)(void *), void *resource)
{
    vec_push(&rules->cleanups, (struct ruleset_cleanup){ release, resource });
}

void ruleset_free(struct ruleset *rules)
{
    if (!rules)
        return;
    vec_each (cleanup, &rules->cleanups)
        cleanup->release(cleanup->resource);
    struct table *tables[] = { &rules->terrain_cfgs,   &rules->terrains,
                               &rules->unit_type_cfgs, &rules->unit_types,
                               &rules->race_cfgs,      &rules->races,
                               &rules->movetype_cfgs,  &rules->terrain_tables,
                               &rules->ability_sets };
    for (size_t i = 0; i < COUNT_OF(tables); i++)
        table_free(tables[i]);
    vec_free(&rules->cleanups);
    vec_free(&rules->traits);
    vec_free(&rules->movetype_patches);
    arena_free(rules->arena);
    free(rules);
}
