/* Compiles [abilities] and [specials]. */
#include "proto/base/atom.h"
#include "proto/base/log.h"
#include "proto/rules/ability_rules.h"

static const char *const kind_tags[] = {
    [ABILITY_HEALS] = "heals",
    [ABILITY_REGENERATE] = "regenerate",
    [ABILITY_RESISTANCE] = "resistance",
    [ABILITY_LEADERSHIP] = "leadership",
    [ABILITY_SKIRMISHER] = "skirmisher",
    [ABILITY_ILLUMINATES] = "illuminates",
    [ABILITY_TELEPORT] = "teleport",
    [ABILITY_HIDES] = "hides",
    [SPECIAL_ATTACKS] = "attacks",
    [SPECIAL_BERSERK] = "berserk",
    [SPECIAL_CHANCE_TO_HIT] = "chance_to_hit",
    [SPECIAL_DAMAGE] = "damage",
    [SPECIAL_DISABLE] = "disable",
    [SPECIAL_DRAINS] = "drains",
    [SPECIAL_FIRSTSTRIKE] = "firststrike",
    [SPECIAL_HEAL_ON_HIT] = "heal_on_hit",
    [SPECIAL_PETRIFIES] = "petrifies",
    [SPECIAL_PLAGUE] = "plague",
    [SPECIAL_POISON] = "poison",
    [SPECIAL_SLOW] = "slow",
    [SPECIAL_SWARM] = "swarm",
};
static const char *const number_keys[NUMBER_COUNT] = { "value",
                                                       "add",
                                                       "sub",
                                                       "multiply",
                                                       "divide",
                                                       "max_value",
                                                       "min_value",
                                                       "swarm_attacks_min",
                                                       "swarm_attacks_max" };
static const char *const role_tags[ROLE_COUNT] = { "filter_self", "filter_student",
                                                   "filter_opponent", "filter_attacker",
                                                   "filter_defender" };
static const char *const target_names[] = { "self", "opponent", "both", "attacker", "defender" };
static const char *const overwrite_names[] = { "none", "one_side", "both_sides" };

enum { ALL_DIRECTIONS = (1 << DIRECTION_COUNT) - 1 };

static struct unit_filter *optional_unit_filter(const struct wml *cfg)
{
    return cfg ? unit_filter_new(cfg) : NULL;
}

static struct weapon_filter *optional_weapon_filter(const struct wml *cfg)
{
    return cfg ? weapon_filter_new(cfg) : NULL;
}

static struct ability_amount read_amount(const struct wml *cfg, const char *key)
{
    const char *text = wml_get(cfg, key);
    struct ability_amount amount = { .given = *text, .constant = wml_get_double(cfg, key, 0) };
    if (text[0] == '(' && string_ends_with(text, ")")) {
        struct error cause, err;
        amount.formula = formula_new(text, &cause);
        if (!amount.formula) {
            wml_format_error(&err, cfg, "[%s] %s=: %s", wml_tag(cfg), key, cause.text);
            log_error("%s", err.text);
        }
    }
    return amount;
}

static struct neighbour_rule read_neighbours(const struct wml *cfg)
{
    struct neighbour_rule rule = {
        .directions = wml_has(cfg, "adjacent") ? direction_parse_list(wml_get(cfg, "adjacent"))
                                               : ALL_DIRECTIONS,
        .enemies = wml_get_bool(cfg, "is_enemy", true),
        .friends = !wml_get_bool(cfg, "is_enemy", false),
    };
    const char *counts = wml_get_or(cfg, "count", wml_has(cfg, "adjacent") ? "" : "1-6");
    for (int count = 0; count <= DIRECTION_COUNT; count++)
        if (*counts ? ranges_contain(counts, count) : count == __builtin_popcount(rule.directions))
            rule.counts |= 1U << count;
    if (wml_is(cfg, "filter_adjacent_location"))
        rule.hex = hex_filter_new(cfg);
    else
        rule.unit =
            optional_unit_filter(wml_is(cfg, "affect_adjacent") ? wml_child(cfg, "filter") : cfg);
    return rule;
}

static void free_neighbours(struct neighbour_rules *neighbours)
{
    vec_each (rule, neighbours) {
        unit_filter_free(rule->unit);
        hex_filter_free(rule->hex);
    }
    vec_free(neighbours);
}

static void release_rules(void *resource)
{
    struct ability_rules *rules = resource;
    for (int number = 0; number < NUMBER_COUNT; number++)
        formula_free(rules->numbers[number].formula);
    for (int role = 0; role < ROLE_COUNT; role++) {
        unit_filter_free(rules->fighters[role].unit);
        weapon_filter_free(rules->fighters[role].weapon);
    }
    unit_filter_free(rules->filter);
    weapon_filter_free(rules->weapon);
    weapon_filter_free(rules->second_weapon);
    free_neighbours(&rules->affected);
    free_neighbours(&rules->required);
}

static void read_rules(struct ability_rules *rules, const struct wml *cfg)
{
    const char *active_on = wml_get_or(cfg, "active_on", "both");
    *rules = (struct ability_rules){
        .stack_id = atom(wml_get_or(cfg, "id", wml_get(cfg, "name"))),
        .cumulative = wml_get_bool(cfg, "cumulative", false),
        .on_offense = list_contains("both,offense", active_on),
        .on_defense = list_contains("both,defense", active_on),
        .needs_backstab = wml_get_bool(cfg, "backstab", false),
        .affects_self = wml_get_bool(cfg, "affect_self", true),
        .affects_own_side = wml_get_bool(cfg, "affect_allies", true),
        .affects_allies = wml_get_bool(cfg, "affect_allies", false),
        .affects_enemies = wml_get_bool(cfg, "affect_enemies", false),
        .target = string_index(wml_get_or(cfg, "apply_to", "self"), target_names,
                               COUNT_OF(target_names), TARGET_NOBODY),
        .overwrite = string_index(wml_get(cfg, "overwrite_specials"), overwrite_names,
                                  COUNT_OF(overwrite_names), OVERWRITE_NONE),
        .base_filter = wml_child(cfg, "filter_base_value"),
        .filter = optional_unit_filter(wml_child(cfg, "filter")),
        .weapon = optional_weapon_filter(wml_child(cfg, "filter_weapon")),
        .second_weapon = optional_weapon_filter(wml_child(cfg, "filter_second_weapon")),
    };
    for (int number = 0; number < NUMBER_COUNT; number++)
        rules->numbers[number] = read_amount(cfg, number_keys[number]);
    for (int role = 0; role < ROLE_COUNT; role++) {
        const struct wml *filter = wml_child(cfg, role_tags[role]);
        rules->fighters[role] =
            (struct fighter_filter){ optional_unit_filter(filter),
                                     optional_weapon_filter(wml_child(filter, "filter_weapon")) };
    }
    wml_each_child (child, cfg) {
        if (wml_is(child, "affect_adjacent"))
            vec_push(&rules->affected, read_neighbours(child));
        else if (wml_is(child, "filter_adjacent") || wml_is(child, "filter_adjacent_location"))
            vec_push(&rules->required, read_neighbours(child));
    }
}

static struct ability_set *compile(struct ruleset *rules, const struct wml *cfg)
{
    struct ability *items = arena_array(rules->arena, struct ability, wml_child_count(cfg));
    struct ability_set set = { .items = items, .cfg = cfg };
    wml_each_child (child, cfg) {
        struct ability *ability = &items[set.count++];
        *ability = (struct ability){
            .kind = string_index(wml_tag(child), kind_tags, COUNT_OF(kind_tags), ABILITY_OTHER),
            .id = wml_get(child, "id"),
            .cfg = child,
            .rules = arena_alloc(rules->arena, sizeof *ability->rules),
        };
        read_rules(ability->rules, child);
        ruleset_keep(rules, release_rules, ability->rules);
        set.kinds |= 1U << ability->kind;
        if (ability->rules->affected.count)
            set.adjacent_kinds |= 1U << ability->kind;
    }
    return arena_memdup(rules->arena, &set, sizeof set);
}

/* Takes over `list`. Its tag is always the same, so that equal lists share one set. */
static const struct ability_set *shared_set(struct ruleset *rules, struct wml *list)
{
    const struct wml *lasting = wml_atom(list);
    wml_free(list);
    struct table_entry *entry = table_ensure(&rules->ability_sets, &lasting, sizeof lasting);
    if (!entry->value)
        entry->value = compile(rules, lasting);
    return entry->value;
}

const struct ability_set *ability_set_compile(struct ruleset *rules, const struct wml *cfg)
{
    struct wml *list = wml_new("abilities");
    wml_copy_children(list, cfg, NULL);
    return shared_set(rules, list);
}

const struct ability_set *ability_set_compile_all(struct ruleset *rules, const struct wml *owner)
{
    struct wml *list = wml_new("abilities");
    wml_each (abilities, owner, "abilities")
        wml_copy_children(list, abilities, NULL);
    return shared_set(rules, list);
}

const struct ability *ability_set_find(const struct ability_set *set, const char *id)
{
    vec_each (ability, set)
        if (string_equal(ability->id, id))
            return ability;
    return NULL;
}
