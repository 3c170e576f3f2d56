#include "proto/rules/movetype.h"

#include "proto/rules/ruleset.h"

enum { MAX_ALIAS_DEPTH = 8, NOT_CACHED = -1 };

static const char *const aspect_tags[ASPECT_COUNT] = { "movement_costs", "vision_costs",
                                                       "jamming_costs", "defense" };

struct terrain_table {
    const struct wml *values;       /* an atom, whose tag tells the aspect */
    struct terrain_table *fallback; /* vision falls back on movement, and jamming on vision */
    struct VEC(int) cache;          /* by terrain index */
};

/* The three ways to read a table. A negative defense is also a cap that no alias can improve. */
enum reading { READ_COST, READ_CHANCE, READ_CAP };

const char *terrain_aspect_tag(enum terrain_aspect aspect)
{
    return aspect_tags[aspect];
}

static void release_table(void *table)
{
    vec_free(&((struct terrain_table *)table)->cache);
}

static struct terrain_table *shared_table(struct ruleset *rules, const struct wml *values,
                                          struct terrain_table *fallback)
{
    const void *key[] = { values, fallback };
    struct table_entry *entry = table_ensure(&rules->terrain_tables, key, sizeof key);
    if (!entry->value) {
        struct terrain_table table = { .values = values, .fallback = fallback };
        entry->value = arena_memdup(rules->arena, &table, sizeof table);
        ruleset_keep(rules, release_table, entry->value);
    }
    return entry->value;
}

static void set_values(struct movetype *movetype, struct ruleset *rules, enum terrain_aspect aspect,
                       const struct wml *values)
{
    bool falls_back = aspect == COST_VISION || aspect == COST_JAMMING;
    movetype->tables[aspect] =
        shared_table(rules, values, falls_back ? movetype->tables[aspect - 1] : NULL);
    if (aspect < COST_JAMMING && movetype->tables[aspect + 1])
        set_values(movetype, rules, aspect + 1, movetype->tables[aspect + 1]->values);
}

static const struct wml *empty_atom(const char *tag)
{
    struct wml *node = wml_new(tag);
    const struct wml *lasting = wml_atom(node);
    wml_free(node);
    return lasting;
}

struct movetype movetype_empty(struct ruleset *rules)
{
    struct movetype movetype = { .resistance = empty_atom("resistance") };
    for (enum terrain_aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        set_values(&movetype, rules, aspect, empty_atom(aspect_tags[aspect]));
    return movetype;
}

static int added_cost(int old, int change)
{
    return int_clamp(int_saturate((int64_t)old + change), 1, UNREACHABLE);
}

static int added_chance(int old, int change)
{
    int chance = int_clamp(int_saturate(llabs(old) + change), 0, 100);
    return old < 0 ? -chance : chance;
}

static int added_resistance(int old, int change)
{
    return int_max(0, int_saturate((int64_t)old + change));
}

/* With no `add`, the changes replace. */
static const struct wml *changed(const struct wml *old, const struct wml *changes, int absent,
                                 int (*add)(int old, int change))
{
    struct wml *values = wml_copy(old);
    for (size_t i = 0; i < wml_attr_count(changes); i++) {
        struct wml_attr change = wml_attr_at(changes, i);
        if (add)
            wml_set_int(
                values, change.key,
                add(wml_get_int(old, change.key, absent), wml_get_int(changes, change.key, 0)));
        else
            wml_set(values, change.key, change.value.text);
    }
    const struct wml *lasting = wml_atom(values);
    wml_free(values);
    return lasting;
}

void movetype_change(struct movetype *movetype, struct ruleset *rules, enum terrain_aspect aspect,
                     const struct wml *values, bool replace)
{
    bool is_defense = aspect == TERRAIN_DEFENSE;
    int (*add)(int, int) = is_defense ? added_chance : added_cost;
    set_values(movetype, rules, aspect,
               changed(movetype->tables[aspect]->values, values, is_defense ? 100 : UNREACHABLE,
                       replace ? NULL : add));
}

void movetype_change_resistance(struct movetype *movetype, const struct wml *values, bool replace)
{
    movetype->resistance =
        changed(movetype->resistance, values, 100, replace ? NULL : added_resistance);
}

void movetype_merge(struct movetype *movetype, struct ruleset *rules, const struct wml *cfg)
{
    wml_each_child (child, cfg) {
        int aspect = string_index(wml_tag(child), aspect_tags, ASPECT_COUNT, -1);
        if (aspect >= 0 && !wml_equal(child, movetype->tables[aspect]->values))
            movetype_change(movetype, rules, aspect, child, true);
        else if (wml_is(child, "resistance"))
            movetype_change_resistance(movetype, child, true);
    }
    movetype->flying = wml_get_bool(cfg, "flying", wml_get_bool(cfg, "flies", movetype->flying));
}

void movetype_write(const struct movetype *movetype, struct wml *cfg)
{
    for (enum terrain_aspect aspect = 0; aspect < ASPECT_COUNT; aspect++)
        if (!wml_is_empty(movetype->tables[aspect]->values))
            wml_add_copy(cfg, NULL, movetype->tables[aspect]->values);
    if (!wml_is_empty(movetype->resistance))
        wml_add_copy(cfg, NULL, movetype->resistance);
    wml_set_bool(cfg, "flying", movetype->flying);
}

static int read_archetype(const struct terrain_table *table, enum reading reading, const char *id)
{
    while (table->fallback && !wml_has(table->values, id))
        table = table->fallback;
    if (reading == READ_COST)
        return int_clamp(wml_get_int(table->values, id, UNREACHABLE), 1, UNREACHABLE);
    int value = int_clamp(wml_get_int(table->values, id, 100), -100, 100);
    return reading == READ_CHANCE ? abs(value) : int_max(0, -value);
}

static int read_terrain(const struct terrain_table *table, enum reading reading,
                        const struct terrain *terrain, int depth)
{
    struct terrain_aliases aliases = reading == READ_COST ? terrain->movement : terrain->defense;
    if (!aliases.count || depth == MAX_ALIAS_DEPTH)
        return read_archetype(table, reading, terrain->id);
    int result = 0;
    for (size_t i = 0; i < aliases.count; i++) {
        const struct terrain *alias = aliases.items[i].terrain;
        int value =
            read_terrain(table, reading, alias, alias == terrain ? MAX_ALIAS_DEPTH : depth + 1);
        bool take_higher = aliases.items[i].worst != (reading == READ_CAP);
        result = i == 0 ? value : take_higher ? int_max(result, value) : int_min(result, value);
    }
    return result;
}

int movetype_value(const struct movetype *movetype, enum terrain_aspect aspect,
                   const struct terrain *terrain)
{
    struct terrain_table *table = movetype->tables[aspect];
    while (table->cache.count <= (size_t)terrain->index)
        vec_push(&table->cache, NOT_CACHED);
    int *value = &table->cache.items[terrain->index];
    if (*value == NOT_CACHED)
        *value = aspect == TERRAIN_DEFENSE ? int_max(read_terrain(table, READ_CHANCE, terrain, 0),
                                                     read_terrain(table, READ_CAP, terrain, 0))
                                           : read_terrain(table, READ_COST, terrain, 0);
    return *value;
}
