#include "proto/rules/unit_type.h"

#include "proto/base/atom.h"
#include "proto/base/log.h"
#include "proto/rules/movetype_defaults.h"
#include "proto/rules/ruleset.h"

enum { MAX_INHERITANCE_DEPTH = 32 };

static const char *const alignment_names[] = { "lawful", "neutral", "chaotic", "liminal" };

const char *gender_name(enum gender gender)
{
    return gender == FEMALE ? "female" : "male";
}

const char *alignment_name(enum alignment alignment)
{
    return alignment_names[alignment];
}

enum alignment alignment_parse(const char *name, enum alignment fallback)
{
    return string_index(name, alignment_names, COUNT_OF(alignment_names), (int)fallback);
}

const struct race *race_find(struct ruleset *rules, const char *id)
{
    const struct wml *cfg = table_get(&rules->race_cfgs, id);
    id = atom(cfg ? id : "");
    struct table_entry *entry = table_ensure(&rules->races, id, strlen(id));
    if (!entry->value)
        entry->value = arena_memdup(rules->arena, &(struct race){ id, cfg }, sizeof(struct race));
    return entry->value;
}

static void release_tree(void *tree)
{
    wml_free(tree);
}

/* `cfg` over a copy of `parent` without the children named in `dropped`; the ruleset owns it. */
static const struct wml *inherit(struct ruleset *rules, const struct wml *parent,
                                 const struct wml *cfg, const char *dropped)
{
    struct wml *merged = wml_new_like(cfg);
    wml_copy_attrs(merged, parent, NULL);
    wml_each_child (child, parent)
        if (!list_contains(dropped, wml_tag(child)))
            wml_add_copy(merged, NULL, child);
    wml_merge(merged, cfg);
    ruleset_keep(rules, release_tree, merged);
    return merged;
}

static const struct wml *with_base_units(struct ruleset *rules, const struct wml *cfg, int depth)
{
    const struct wml *base_unit = wml_child(cfg, "base_unit");
    if (!base_unit)
        return cfg;
    const struct wml *parent = table_get(&rules->unit_type_cfgs, wml_get(base_unit, "id"));
    if (!parent || depth == MAX_INHERITANCE_DEPTH) {
        struct error err;
        wml_format_error(&err, base_unit, "[base_unit] '%s' %s", wml_get(base_unit, "id"),
                         parent ? "inherits from itself" : "is not a unit type");
        log_error("%s", err.text);
        return NULL;
    }
    parent = with_base_units(rules, parent, depth + 1);
    return parent ? inherit(rules, parent, cfg, "base_unit") : NULL;
}

static void read_traits(struct unit_type *type, struct ruleset *rules)
{
    const struct wml *race = type->race->cfg;
    size_t most = rules->traits.count + wml_count(race, "trait") + wml_count(type->cfg, "trait");
    const struct wml **traits = arena_array(rules->arena, const struct wml *, most);
    size_t count = 0;
    if (!race || !wml_get_bool(type->cfg, "ignore_race_traits", false)) {
        if (!wml_get_bool(race, "ignore_global_traits", false))
            vec_each (trait, &rules->traits)
                traits[count++] = *trait;
        wml_each (trait, race, "trait") /* the hour never harms a neutral unit */
            if (type->alignment != NEUTRAL || !string_equal(wml_get(trait, "id"), "fearless"))
                traits[count++] = trait;
    }
    wml_each (trait, type->cfg, "trait")
        traits[count++] = trait;
    type->traits.items = traits;
    type->traits.count = count;
    type->trait_count = wml_get_int(type->cfg, "num_traits", wml_get_int(race, "num_traits", 0));
}

static void read_genders(struct unit_type *type)
{
    list_each (name, wml_get(type->cfg, "gender"))
        if (type->gender_count < 2)
            type->genders[type->gender_count++] = slice_equal(name, "female") ? FEMALE : MALE;
    type->gender_count = int_max(1, type->gender_count);
}

static void read_equipment(struct unit_type *type, struct ruleset *rules)
{
    const struct wml *cfg = type->cfg;
    const struct wml *movetype = table_get(&rules->movetype_cfgs, wml_get(cfg, "movement_type"));
    type->movetype = movetype_empty(rules);
    movetype_merge(&type->movetype, rules, movetype);
    movetype_add_defaults(&type->movetype, rules, movetype);
    movetype_merge(&type->movetype, rules, cfg);
    wml_each (attack_cfg, cfg, "attack") {
        struct attack attack = attack_read(rules, attack_cfg);
        type->attacks = attack_list_with(type->attacks, type->attacks.count, &attack);
    }
    type->abilities = ability_set_compile_all(rules, cfg);
}

static struct unit_type *compile(struct ruleset *rules, const char *id, const struct wml *cfg)
{
    const struct race *race = race_find(rules, wml_get(cfg, "race"));
    int level = wml_get_int(cfg, "level", 0);
    struct unit_type *type = arena_alloc(rules->arena, sizeof *type);
    *type = (struct unit_type){
        .id = atom(id),
        .variation = atom(""),
        .cfg = cfg,
        .base = type,
        .race = race,
        .name = wml_value_atom(wml_get_value(cfg, "name")),
        .level = level,
        .hitpoints = wml_get_int(cfg, "hitpoints", 1),
        .movement = wml_get_int(cfg, "movement", 1),
        .vision = wml_get_int(cfg, "vision", -1),
        .jamming = wml_get_int(cfg, "jamming", 0),
        .max_attacks = wml_get_int(cfg, "attacks", 1),
        .experience = wml_get_int(cfg, "experience", 500),
        .cost = wml_get_int(cfg, "cost", 1),
        .recall_cost = wml_get_int(cfg, "recall_cost", -1),
        .alignment = alignment_parse(wml_get(cfg, "alignment"), NEUTRAL),
        .zoc = wml_get_bool(cfg, "zoc", level > 0),
        .advances_to = atom_list_remove(wml_get(cfg, "advances_to"), "null"),
        .usage = atom(wml_get(cfg, "usage")),
        .undead_variation =
            atom(wml_get_or(cfg, "undead_variation", wml_get(race->cfg, "undead_variation"))),
    };
    read_genders(type);
    read_traits(type, rules);
    read_equipment(type, rules);
    return type;
}

const struct unit_type *unit_type_find(struct ruleset *rules, const char *id)
{
    const struct table_entry *known = table_find(&rules->unit_types, id, strlen(id));
    if (known)
        return known->value;
    const struct wml *cfg = table_get(&rules->unit_type_cfgs, id);
    if (!cfg)
        return NULL;
    cfg = with_base_units(rules, cfg, 0);
    struct unit_type *type = cfg ? compile(rules, id, cfg) : NULL;
    table_put(&rules->unit_types, id, type);
    return type;
}

/* The form of `parent` that its child `cfg` ([female], [variation]...) describes. */
static const struct unit_type *sub_type(struct ruleset *rules, const struct unit_type *parent,
                                        const struct wml *cfg)
{
    if (!cfg)
        return parent;
    const void *key[] = { NULL, parent, cfg }; /* no id starts with a zero byte */
    const struct table_entry *known = table_find(&rules->unit_types, key, sizeof key);
    if (known)
        return known->value;
    bool is_variation = wml_is(cfg, "variation");
    const char *variation = is_variation ? wml_get(cfg, "variation_id") : parent->variation;
    if (wml_get_bool(cfg, "inherit", !is_variation))
        cfg = inherit(rules, parent->cfg, cfg,
                      is_variation ? "male,female,variation" : "male,female");
    struct unit_type *type = compile(rules, parent->id, cfg);
    type->base = parent->base;
    type->variation = atom(variation);
    table_ensure(&rules->unit_types, key, sizeof key)->value = type;
    return type;
}

const struct unit_type *unit_type_variant(struct ruleset *rules, const struct unit_type *type,
                                          enum gender gender, const char *variation)
{
    type = sub_type(rules, type->base, wml_child(type->base->cfg, gender_name(gender)));
    if (!*variation)
        return type;
    const struct unit_type *varied =
        sub_type(rules, type, wml_child_with(type->cfg, "variation", "variation_id", variation));
    return varied == type ? type
                          : sub_type(rules, varied, wml_child(varied->cfg, gender_name(gender)));
}

void unit_type_modify(struct ruleset *rules, const struct wml *change)
{
    list_each (id, wml_get(change, "type")) {
        const struct unit_type *type = unit_type_find(rules, atom_of_slice(id));
        if (!type)
            continue;
        const char *advances = wml_get_or(change, "set_advances_to", type->advances_to);
        advances = atom_list_add(advances, wml_get(change, "add_advancement"));
        struct wml *keys = wml_new_like(type->cfg);
        wml_set(keys, "advances_to",
                atom_list_remove(advances, wml_get(change, "remove_advancement")));
        wml_set_int(keys, "cost", wml_get_int(change, "set_cost", type->cost));
        wml_set_int(keys, "experience", wml_get_int(change, "set_experience", type->experience));
        table_put(&rules->unit_types, type->id,
                  compile(rules, type->id, inherit(rules, type->cfg, keys, "")));
        wml_free(keys);
    }
}
