#include "gamed/match/setup.h"

#include "gamed/mapgen/mapgen.h"
#include "gamed/match/play.h"
#include "proto/base/atom.h"
#include "proto/base/spelling.h"
#include "proto/rules/catalog.h"

enum { SEED_OF_CHOICES = -1, SEED_OF_SCENARIO = -2, SEED_OF_MAP = -3 };

struct composer {
    const struct wml *root, *setup, *era;
    struct wml *start;
    struct dice dice;
    struct arena *arena;
    struct table loaded_resources;
    struct error *err;
};

static const struct wml *find(struct composer *composer, const struct wml *parent, const char *tag,
                              const char *id, const char *what)
{
    const struct wml *found = wml_child_with(parent, tag, "id", id);
    if (found)
        return found;
    struct spelling spelling = spelling_of(id);
    wml_each (known, parent, tag)
        spelling_consider(&spelling, wml_get(known, "id"));
    error_format(composer->err, "there is no %s '%s'%s", what, id, spelling_hint(&spelling));
    return NULL;
}

static const char *pick(struct composer *composer, const char *list)
{
    struct string_list items = string_split(composer->arena, list, ',', 0);
    return items.count ? items.items[dice_range(&composer->dice, 0, (int)items.count - 1)] : "";
}

static const struct wml *pick_faction(struct composer *composer, const char *wish)
{
    const struct wml *asked =
        *wish ? find(composer, composer->era, "multiplayer_side", wish, "faction") : NULL;
    if (*wish && !wml_get_bool(asked, "random_faction", false))
        return asked;
    struct text choices = { 0 };
    wml_each (faction, composer->era, "multiplayer_side") {
        const char *id = wml_get(faction, "id");
        if (!wml_get_bool(faction, "random_faction", false) &&
            list_contains(wml_get_or(asked, "choices", id), id) &&
            !list_contains(wml_get(asked, "except"), id))
            text_add_item(&choices, ",", id);
    }
    const char *id = pick(composer, text_string(&choices));
    text_free(&choices);
    return find(composer, composer->era, "multiplayer_side", id, "faction");
}

/* A side that the map has given its recruits keeps them, unless a faction is asked for. */
static bool give_faction(struct composer *composer, struct wml *side, const struct wml *wish)
{
    const char *wanted = wml_get(wish, "faction"), *leader = wml_get(wish, "leader");
    bool is_locked = wml_get_bool(side, "faction_lock",
                                  wml_get_bool(composer->start, "force_lock_settings", false));
    bool names_one =
        wml_child_with(composer->era, "multiplayer_side", "id", wml_get(side, "faction"));
    if (is_locked || !*wanted)
        wanted = names_one ? wml_get(side, "faction") : "";
    const struct wml *faction = pick_faction(composer, wanted);
    if (!faction)
        return false;
    if (*wanted || !*wml_get(side, "recruit") ||
        wml_get_bool(side, "faction_from_recruit", false)) {
        wml_set(side, "faction", wml_get(faction, "id"));
        wml_set_value(side, "faction_name", wml_get_value(faction, "name"));
        wml_copy_attrs(side, faction, "recruit");
        wml_copy_children(side, faction, "ai");
        wml_copy_children(composer->start, faction, "event");
    }
    if (*leader && !list_contains(wml_get(faction, "leader"), leader))
        return error_set(composer->err, "'%s' does not lead the faction %s", leader,
                         wml_get(faction, "id"));
    if (*leader || (!*wml_get(side, "type") && !wml_child(side, "leader")))
        wml_set(side, "type",
                *leader ? leader
                        : pick(composer,
                               wml_get_or(faction, "random_leader", wml_get(faction, "leader"))));
    wml_set_bool(side, "random_gender", true);
    return true;
}

static bool seat(struct composer *composer, struct wml *side, const struct wml *wish)
{
    wml_copy_attrs(side, composer->setup, "fog,shroud,village_gold");
    if (!wml_has(side, "village_gold"))
        wml_set(side, "village_gold", wml_get_or(composer->start, "mp_village_gold", "2"));
    if (!catalog_side_is_open(side)) { /* it still needs a leader, unless it is scenery */
        bool has_or_needs_none = *wml_get(side, "type") || wml_child(side, "leader") ||
                                 wml_get_bool(side, "no_leader", false) ||
                                 string_equal(wml_get(side, "controller"), "null");
        return has_or_needs_none || give_faction(composer, side, NULL);
    }
    const char *controller = wml_get_or(
        wish, "controller",
        wml_get_or(composer->setup, "controller", wml_get_or(side, "controller", "human")));
    if (!list_contains("human,ai,null", controller))
        return error_set(composer->err, "a controller is human, ai or null, not '%s'", controller);
    wml_set(side, "controller", controller);
    wml_copy_attrs(side, wish, "gold,ai_algorithm,current_player");
    if (string_equal(wml_get(side, "controller"), "null")) {
        wml_set_bool(side, "no_leader", true);
        return true;
    }
    return give_faction(composer, side, wish);
}

/* Takes in what an era, a modification or a resource brings to the scenario. */
static bool include(struct composer *composer, const struct wml *source)
{
    wml_each_child (child, source) {
        if (source != composer->start &&
            list_contains("event,lua,modify_unit_type", wml_tag(child)))
            wml_add_copy(composer->start, NULL, child);
        const char *id = wml_get(child, "id");
        if (!wml_is(child, "load_resource") || table_get(&composer->loaded_resources, id))
            continue;
        table_put(&composer->loaded_resources, id, composer);
        const struct wml *resource = find(composer, composer->root, "resource", id, "[resource]");
        if (!resource || !include(composer, resource))
            return false;
    }
    wml_each_child (option, wml_child(source, "options")) {
        const char *id = wml_get(option, "id");
        if (*id)
            wml_set(
                wml_ensure(composer->start, "variables"), id,
                wml_get_or(wml_child(composer->setup, "options"), id, wml_get(option, "default")));
    }
    return true;
}

static bool compose_skirmish(struct composer *composer)
{
    struct wml *start = composer->start;
    const char *era =
        wml_get_or(composer->setup, "era", wml_get(wml_child(composer->root, "era"), "id"));
    if (!(composer->era = find(composer, composer->root, "era", era, "era")) ||
        !include(composer, composer->era))
        return false;
    wml_set(start, "era_id", era);
    wml_set(start, "experience_modifier", wml_get_or(start, "experience_modifier", "70"));
    wml_set(wml_add(start, "multiplayer"), "mp_campaign", "");
    list_each (id, wml_get(composer->setup, "modifications")) {
        const struct wml *modification =
            find(composer, composer->root, "modification", atom_of_slice(id), "modification");
        if (!modification || !include(composer, modification))
            return false;
    }
    int number = 0;
    wml_each (side, start, "side") {
        const char *digits = arena_printf(composer->arena, "%d", ++number);
        if (!seat(composer, wml_edit(side),
                  wml_child_with(composer->setup, "side", "side", digits)))
            return error_wrap(composer->err, "side %d", number);
    }
    wml_each (wish, composer->setup, "side")
        if (wml_get_int(wish, "side", 0) < 1 || wml_get_int(wish, "side", 0) > number)
            return error_set(composer->err, "'%s' has no side %s", wml_get(start, "id"),
                             wml_get(wish, "side"));
    return true;
}

struct wml *setup_compose(const struct content *content, const struct wml *setup, struct error *err)
{
    struct composer composer = { content_root(content), setup, .err = err };
    const char *kind = wml_get_or(setup, "kind", "multiplayer"), *seed = wml_get(setup, "seed");
    const char *id =
        wml_get_or(setup, "scenario", wml_get(catalog_first_duel(composer.root), "id"));
    const struct wml *scenario = find(&composer, composer.root, kind, id, "scenario");
    if (!scenario)
        return NULL;
    struct wml *start = composer.start =
        catalog_is_generated(scenario)
            ? mapgen_run(content, scenario, game_derive_seed(seed, SEED_OF_MAP), err)
            : wml_copy(scenario);
    if (!start)
        return NULL;
    composer.arena = arena_new();
    dice_seed(&composer.dice, game_derive_seed(seed, SEED_OF_CHOICES), 0);
    wml_set(start, "campaign_type", kind);
    wml_set(start, "game_seed", seed);
    wml_setf(start, "random_seed", "%08x", game_derive_seed(seed, SEED_OF_SCENARIO));
    wml_copy_attrs(start, setup, "turns,experience_modifier,random_mode");
    struct text map = { 0 };
    bool composed = include(&composer, start) &&
                    (!string_equal(kind, "multiplayer") || compose_skirmish(&composer)) &&
                    content_read_map(content, start, &map, err);
    wml_set(start, "map_data", text_string(&map)); /* a stored game does not depend on the file */
    text_free(&map);
    table_free(&composer.loaded_resources);
    arena_free(composer.arena);
    if (composed)
        return start;
    wml_free(start);
    return NULL;
}
