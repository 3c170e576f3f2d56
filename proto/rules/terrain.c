#include "proto/rules/terrain.h"

#include "proto/rules/ruleset.h"

static const struct wml *definition(const struct ruleset *rules, struct terrain_code code)
{
    const struct table_entry *entry = table_find(&rules->terrain_cfgs, &code, sizeof code);
    return entry ? entry->value : NULL;
}

static const char *alias_list(const struct wml *cfg, const char *key)
{
    return wml_get_or(cfg, key, wml_get(cfg, "aliasof"));
}

struct alias_vec VEC(struct terrain_alias);

/* `_bas` stands for the base's own list, spliced in; its signs reach no further than itself. */
static void collect_aliases(struct ruleset *rules, const struct terrain *terrain, const char *key,
                            bool worst, struct alias_vec *out)
{
    const char *list = alias_list(terrain->cfg, key);
    list_each (word, list) {
        struct terrain_code code;
        const struct terrain *alias;
        if (slice_equal(word, "-") || slice_equal(word, "+")) {
            worst = word.start[0] == '-';
        } else if (!slice_equal(word, "_bas")) {
            if (terrain_code_parse(word, &code) && (alias = terrain_find(rules, code)))
                vec_push(out, (struct terrain_alias){ alias, worst });
        } else if (terrain->base && *alias_list(terrain->base->cfg, key)) {
            collect_aliases(rules, terrain->base, key, worst, out);
        } else if (terrain->base) {
            vec_push(out, (struct terrain_alias){ terrain->base, worst });
        }
    }
}

static struct terrain_aliases read_aliases(struct ruleset *rules, const struct terrain *terrain,
                                           const char *key)
{
    struct alias_vec found = { 0 };
    collect_aliases(rules, terrain, key, false, &found);
    if (!found.count && terrain->base) { /* an overlay that is an archetype hides its base */
        struct terrain_code overlay = { NO_LAYER, terrain->code.overlay };
        vec_push(&found, (struct terrain_alias){ terrain_find(rules, overlay), false });
    }
    if (found.count == 1 && found.items[0].terrain == terrain)
        found.count = 0;
    struct terrain_aliases aliases = {
        arena_memdup(rules->arena, found.items, found.count * sizeof *found.items), found.count
    };
    vec_free(&found);
    return aliases;
}

static void read_properties(struct terrain *terrain, struct arena *arena)
{
    static const struct terrain nothing;
    const struct wml *cfg = terrain->cfg;
    const struct terrain *base = terrain->base ? terrain->base : &nothing;
    int light = wml_get_int(cfg, "light", 0);
    terrain->id = terrain->base ? arena_printf(arena, "%s^%s", base->id, wml_get(cfg, "id"))
                                : wml_get(cfg, "id");
    terrain->is_village = base->is_village || wml_get_bool(cfg, "gives_income", false);
    terrain->is_castle = base->is_castle || wml_get_bool(cfg, "recruit_onto", false);
    terrain->is_keep = base->is_keep || wml_get_bool(cfg, "recruit_from", false);
    terrain->heals = int_max(base->heals, wml_get_int(cfg, "heals", 0));
    terrain->light = base->light + light;
    terrain->max_light = wml_get_int(cfg, "max_light", light);
    terrain->min_light = wml_get_int(cfg, "min_light", light);
    if (terrain->base) {
        terrain->max_light = int_max(terrain->max_light, base->max_light);
        terrain->min_light = int_min(terrain->min_light, base->min_light);
    }
    terrain->unit_height = wml_get_int(cfg, "unit_height_adjust", base->unit_height);
    terrain->submerge = wml_get_double(cfg, "submerge", base->submerge);
}

const struct terrain *terrain_find(struct ruleset *rules, struct terrain_code code)
{
    const struct table_entry *known = table_find(&rules->terrains, &code, sizeof code);
    if (known)
        return known->value;
    const struct wml *cfg = definition(rules, code);
    const struct terrain *base = NULL;
    if (!cfg && code.base != NO_LAYER && code.overlay != NO_LAYER) {
        base = terrain_find(rules, (struct terrain_code){ code.base, NO_LAYER });
        cfg = base ? definition(rules, (struct terrain_code){ NO_LAYER, code.overlay }) : NULL;
    }
    if (!cfg)
        return NULL;
    struct terrain *terrain = arena_alloc(rules->arena, sizeof *terrain);
    *terrain = (struct terrain){
        .code = code, .index = (int)rules->terrains.count, .cfg = cfg, .base = base
    };
    table_ensure(&rules->terrains, &code, sizeof code)->value = terrain; /* aliases may loop */
    read_properties(terrain, rules->arena);
    terrain->movement = read_aliases(rules, terrain, "mvt_alias");
    terrain->defense = read_aliases(rules, terrain, "def_alias");
    return terrain;
}

const struct terrain *terrain_named(struct ruleset *rules, const char *code)
{
    struct terrain_code parsed;
    return terrain_code_parse(slice_of(code), &parsed) ? terrain_find(rules, parsed) : NULL;
}

/* An overlay alone stands on its default base. */
static const struct terrain *find_whole(struct ruleset *rules, struct terrain_code code)
{
    const struct terrain *terrain = terrain_find(rules, code);
    if (!terrain || code.base != NO_LAYER)
        return terrain;
    const struct terrain *base = terrain_named(rules, wml_get(terrain->cfg, "default_base"));
    return base ? terrain_find(rules, (struct terrain_code){ base->code.base, code.overlay })
                : NULL;
}

const struct terrain *terrain_paint(struct ruleset *rules, const struct terrain *old,
                                    struct terrain_code paint, enum terrain_layer layer,
                                    bool replace_if_failed)
{
    struct terrain_code code = { layer == LAYER_OVERLAY ? old->code.base : paint.base,
                                 layer == LAYER_BASE ? old->code.overlay : paint.overlay };
    const struct terrain *painted = code.base == NO_LAYER ? NULL : terrain_find(rules, code);
    return painted || !replace_if_failed ? painted : find_whole(rules, paint);
}
