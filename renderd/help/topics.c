#include "renderd/help/topics.h"

#include "renderd/language.h"

enum { MAX_DEPTH = 6 };

struct gatherer {
    struct arena *arena;
    struct ruleset *rules;
    struct topic_vec *out;
};

static void add_section(struct gatherer *gatherer, const char *id, const char *title,
                        const char *text, int depth)
{
    vec_push(gatherer->out, (struct topic){ arena_strdup(gatherer->arena, id),
                                            arena_strdup(gatherer->arena, title), TOPIC_TEXT,
                                            arena_strdup(gatherer->arena, text), .depth = depth });
}

/* Goes among those from `first` on in the order of titles, unless its id is there already. */
static void add_sorted(struct gatherer *gatherer, size_t first, struct topic topic)
{
    size_t place = first;
    for (size_t i = first; i < gatherer->out->count; i++) {
        if (string_equal(gatherer->out->items[i].id, topic.id))
            return;
        place += strcoll(gatherer->out->items[i].title, topic.title) <= 0;
    }
    topic.title = arena_strdup(gatherer->arena, topic.title);
    topic.text = arena_strdup(gatherer->arena, topic.text);
    if (*topic.title)
        vec_insert(gatherer->out, place, topic);
}

/* Those that Wesnoth fills from its data are left to our own sections. */
static void add_written(struct gatherer *gatherer, const struct wml *help,
                        const struct wml *section, int depth)
{
    list_each (name, depth < MAX_DEPTH ? wml_get(section, "sections") : "") {
        const char *id = arena_strndup(gatherer->arena, name.start, name.length);
        const struct wml *inner = wml_child_with(help, "section", "id", id);
        if (!inner || wml_has(inner, "generator") || wml_has(inner, "sections_generator") ||
            list_contains("addons,editor,commands", id))
            continue;
        const char *own = arena_printf(gatherer->arena, "..%s", id);
        add_section(gatherer, own, tr(inner, "title"),
                    tr(wml_child_with(help, "topic", "id", own), "text"), depth);
        add_written(gatherer, help, inner, depth + 1);
    }
    list_each (name, wml_get(section, "topics")) {
        const struct wml *topic = wml_child_with(
            help, "topic", "id", arena_strndup(gatherer->arena, name.start, name.length));
        if (topic && *name.start != '.' && !slice_equal(name, "license"))
            add_section(gatherer, wml_get(topic, "id"), tr(topic, "title"), tr(topic, "text"),
                        depth);
    }
}

static const struct unit_type *listed_type(const struct gatherer *gatherer, size_t index)
{
    const struct unit_type *type =
        unit_type_find(gatherer->rules, gatherer->rules->unit_type_cfgs.items[index].key);
    return type && !wml_get_bool(type->cfg, "do_not_list", false) ? type : NULL;
}

static void add_units(struct gatherer *gatherer)
{
    struct topic_vec races = { 0 };
    struct gatherer of_races = { gatherer->arena, gatherer->rules, &races };
    size_t count = gatherer->rules->unit_type_cfgs.count;
    for (size_t i = 0; i < count; i++) {
        const struct race *race = listed_type(gatherer, i) ? listed_type(gatherer, i)->race : NULL;
        if (race)
            add_sorted(&of_races, 0,
                       (struct topic){ arena_printf(gatherer->arena, "..race_%s", race->id),
                                       *tr(race->cfg, "plural_name") ? tr(race->cfg, "plural_name")
                                                                     : _("Others"),
                                       TOPIC_TEXT, tr(race->cfg, "description"), race->cfg, 1 });
    }
    add_section(gatherer, "..units", _("Units"), "", 0);
    vec_each (race, &races) {
        vec_push(gatherer->out, *race);
        for (size_t i = 0, first = gatherer->out->count; i < count; i++) {
            const struct unit_type *type = listed_type(gatherer, i);
            if (type && type->race->cfg == race->cfg)
                add_sorted(gatherer, first,
                           (struct topic){ arena_printf(gatherer->arena, "unit_%s", type->id),
                                           translated(type->name), TOPIC_UNIT,
                                           tr(type->cfg, "description"), type->cfg, 2 });
        }
    }
    vec_free(&races);
}

static void add_named(struct gatherer *gatherer, size_t first, const char *prefix,
                      const struct wml *cfg)
{
    add_sorted(gatherer, first,
               (struct topic){ arena_printf(gatherer->arena, "%s%s", prefix, wml_get(cfg, "id")),
                               tr(cfg, wml_has(cfg, "name") ? "name" : "male_name"), TOPIC_TEXT,
                               tr(cfg, wml_has(cfg, "help_text") ? "help_text" : "description"),
                               cfg, 1 });
}

static void add_powers(struct gatherer *gatherer, const char *id, const char *title,
                       const char *prefix)
{
    add_section(gatherer, id, title, "", 0);
    for (size_t i = 0, first = gatherer->out->count; i < gatherer->rules->unit_type_cfgs.count;
         i++) {
        const struct unit_type *type = listed_type(gatherer, i);
        if (type && *prefix == 'a') {
            vec_each (ability, type->abilities)
                add_named(gatherer, first, prefix, ability->cfg);
        } else if (type && *prefix == 't') {
            vec_each (trait, &type->traits)
                add_named(gatherer, first, prefix, *trait);
        } else if (type) {
            vec_each (attack, &type->attacks)
                vec_each (special, attack->specials)
                    add_named(gatherer, first, prefix, special->cfg);
        }
    }
}

static void add_terrains(struct gatherer *gatherer)
{
    add_section(gatherer, "..terrains_section", _("Terrains"), "", 0);
    size_t first = gatherer->out->count;
    wml_each (terrain, gatherer->rules->root, "terrain_type")
        if (!wml_get_bool(terrain, "hide_help", false) && *wml_get(terrain, "string") != '_')
            add_sorted(gatherer, first,
                       (struct topic){
                           arena_printf(gatherer->arena, "terrain_%s", wml_get(terrain, "id")),
                           tr(terrain, wml_has(terrain, "editor_name") ? "editor_name" : "name"),
                           TOPIC_TERRAIN, tr(terrain, "help_topic_text"), terrain, 1 });
}

void topics_gather(struct arena *arena, struct ruleset *rules, struct topic_vec *out)
{
    struct gatherer gatherer = { arena, rules, out };
    const struct wml *help = wml_child(rules->root, "help");
    vec_push(out, (struct topic){ "controls", arena_strdup(arena, _("Controls")), TOPIC_KEYS, "" });
    add_written(&gatherer, help, wml_child(help, "toplevel"), 0);
    add_units(&gatherer);
    add_powers(&gatherer, "..abilities_section", _("Abilities"), "ability_");
    add_powers(&gatherer, "..weapon_specials", _("Weapon Specials"), "weaponspecial_");
    add_powers(&gatherer, "..traits_section", _("Traits"), "traits_");
    add_terrains(&gatherer);
    for (size_t i = 1; i < out->count; i++)
        out->items[i - 1].has_children = out->items[i].depth > out->items[i - 1].depth;
}
