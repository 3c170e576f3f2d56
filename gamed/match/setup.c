#include "gamed/match/setup.h"

#include "gamed/mapgen/mapgen.h"
#include "gamed/match/play.h"
#include "gamed/saves/carryover.h"
#include "proto/base/atom.h"
#include "proto/base/spelling.h"
#include "proto/rules/catalog.h"

enum { SEED_OF_CHOICES = -1, SEED_OF_SCENARIO = -2, SEED_OF_MAP = -3 };

struct composer {
    const struct wml *root, *setup, *era, *campaign;
    struct wml *start;
    struct dice dice;
    struct arena *arena;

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

static bool has_leader(const struct wml *side)
{
    return *wml_get(side, "type") || wml_child(side, "leader");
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
    if (*wanted || !(*wml_get(side, "recruit") || wml_has(side, "previous_recruits")) ||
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
    if (*leader || !has_leader(side))
        wml_set(side, "type",
                *leader ? leader
                        : pick(composer,
                               wml_get_or(faction, "random_leader", wml_get(faction, "leader"))));
    wml_set_bool(side, "random_gender", !wml_has(wish, "gender"));
    return true;
}

static bool seat(struct composer *composer, struct wml *side, const struct wml *wish)
{
    wml_copy_attrs(side, composer->setup, "fog,shroud,village_gold");
    if (!wml_has(side, "village_gold"))
        wml_set(side, "village_gold", wml_get_or(composer->start, "mp_village_gold", "2"));
    if (!catalog_side_is_open(side)) { /* it still needs a leader, unless it is scenery */
        bool has_or_needs_none = has_leader(side) || wml_get_bool(side, "no_leader", false) ||
                                 string_equal(wml_get(side, "controller"), "null");
        return has_or_needs_none || give_faction(composer, side, NULL);
    }
    const char *controller = wml_get_or(
        wish, "controller",
        wml_get_or(composer->setup, "controller", wml_get_or(side, "controller", "human")));
    if (!list_contains("human,ai,null", controller))
        return error_set(composer->err, "a controller is human, ai or null, not '%s'", controller);
    const char *algorithm =
        wml_get_or(wish, "ai_algorithm", wml_get(composer->setup, "ai_algorithm"));
    if (*algorithm && !catalog_has_ai(composer->root, algorithm))
        return error_set(composer->err,
                         "there is no AI '%s': choose default, marshal, marshal_medium, "
                         "marshal_easy, idle, or the id of an add-on's [ai]",
                         algorithm);
    if (*algorithm)
        wml_set(side, "ai_algorithm", algorithm);
    wml_set(side, "controller", controller);
    wml_copy_attrs(side, wish, "gold,income,color,team_name,gender,current_player");
    if (wml_has(wish, "team_name"))
        wml_unset(side, "user_team_name");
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
        if (!wml_is(child, "load_resource") ||
            list_contains(wml_get(composer->start, "loaded_resources"), id))
            continue;
        wml_set(composer->start, "loaded_resources",
                atom_list_add(wml_get(composer->start, "loaded_resources"), id));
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

static bool include_modifications(struct composer *composer)
{
    list_each (id, wml_get(composer->setup, "modifications")) {
        const struct wml *modification =
            find(composer, composer->root, "modification", atom_of_slice(id), "modification");
        if (!modification || !include(composer, modification))
            return false;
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
    wml_set(start, "experience_modifier",
            wml_get_or(start, "experience_modifier", composer->campaign ? "100" : "70"));
    wml_set(wml_add(start, "multiplayer"), "mp_campaign", wml_get(composer->campaign, "id"));
    if (!include_modifications(composer))
        return false;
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

static bool include_campaign(struct composer *composer)
{
    const struct wml *campaign = composer->campaign;
    wml_set(composer->start, "campaign", wml_get(campaign, "id"));
    wml_set_value(composer->start, "campaign_name", wml_get_value(campaign, "name"));
    wml_copy_attrs(composer->start, campaign, "end_text,end_credits");
    return include(composer, campaign);
}

/* What a [side] leaves open is taken from the scenario, from its leader or from another side. */
static void complete_sides(struct wml *start)
{
    wml_each (written, start, "side") {
        struct wml *side = wml_edit(written);
        const struct wml *model =
            wml_nth(start, "side", (size_t)wml_get_int(side, "controller", 0) - 1);
        wml_copy_attrs(side, model, "controller");
        wml_set(side, "save_id",
                wml_get_or(side, "save_id",
                           wml_get_or(side, "id", wml_get(wml_child(side, "leader"), "id"))));
        wml_set_bool(
            side, "persistent",
            wml_get_bool(side, "persistent", string_equal(wml_get(side, "controller"), "human")));
        list_each (key, "carryover_percentage,carryover_add")
            if (!wml_has(side, atom_of_slice(key)))
                wml_copy_attrs(side, start, atom_of_slice(key));
    }
}

/* A side that comes from an earlier scenario is led as before. */
static void keep_leaders(struct wml *start)
{
    wml_each (side, start, "side") {
        const struct wml *leader =
            wml_child_with(wml_child(side, "veterans"), "unit", "canrecruit", "yes");
        if (leader && !has_leader(side) && !wml_get_bool(side, "no_leader", false))
            wml_copy_attrs(wml_add(wml_edit(side), "leader"), leader, "id,type");
    }
}

static bool compose(struct composer *composer, bool is_multiplayer)
{
    struct wml *start = composer->start, *kept = wml_add_copy(start, NULL, composer->setup);
    list_each (key, "seed,map_seed,turns") /* these are not for the next scenario */
        wml_unset(kept, atom_of_slice(key));
    wml_remove_all(kept, "carryover");
    wml_copy_attrs(start, composer->setup,
                   "turns,experience_modifier,random_mode,difficulty,addons");
    complete_sides(start);
    carryover_apply(start, wml_child(composer->setup, "carryover"));
    if (is_multiplayer)
        keep_leaders(start);
    return include(composer, start) && (!composer->campaign || include_campaign(composer)) &&
           (is_multiplayer ? compose_skirmish : include_modifications)(composer);
}

struct wml *setup_compose(const struct content *content, const struct wml *setup, struct error *err)
{
    struct composer composer = { content_root(content), setup, .err = err };
    const struct wml *campaign = composer.campaign =
        wml_child_with(composer.root, "campaign", "id", wml_get(setup, "campaign"));
    const char *kind = campaign ? "scenario" : wml_get_or(setup, "kind", "multiplayer"),
               *seed = wml_get(setup, "seed");
    const char *id = wml_get_or(
        setup, "scenario",
        wml_get_or(campaign, "first_scenario", wml_get(catalog_first_duel(composer.root), "id")));
    const struct wml *scenario = find(&composer, composer.root, kind, id, "scenario");
    if (!scenario)
        return NULL;
    struct wml *changes = wml_new("generator");
    wml_copy_attrs(changes, wml_child(setup, "generator"), GENERATOR_SETTINGS);
    struct mapgen_request request = {
        scenario, changes, wml_child(wml_child(setup, "carryover"), "variables"),
        game_derive_seed(wml_get_or(setup, "map_seed", seed), SEED_OF_MAP)
    };
    struct wml *start = composer.start =
        catalog_is_generated(scenario) ? mapgen_run(content, &request, err) : wml_copy(scenario);
    wml_free(changes);
    if (!start)
        return NULL;
    composer.arena = arena_new();
    dice_seed(&composer.dice, game_derive_seed(seed, SEED_OF_CHOICES), 0);
    bool is_multiplayer = string_equal(kind, "multiplayer") || catalog_is_multiplayer(campaign);
    wml_set(start, "campaign_type", is_multiplayer ? "multiplayer" : kind);
    wml_set(start, "game_seed", seed);
    wml_setf(start, "random_seed", "%08x", game_derive_seed(seed, SEED_OF_SCENARIO));
    struct text map = { 0 };
    bool composed =
        compose(&composer, is_multiplayer) && content_read_map(content, start, &map, err);
    wml_set(start, "map_data", text_string(&map)); /* a stored game does not depend on the file */
    text_free(&map);

    arena_free(composer.arena);
    if (composed)
        return start;
    wml_free(start);
    return NULL;
}

static bool settle_difficulty(struct wml *setup, const struct wml *campaign, struct error *err)
{
    const char *wanted =
        wml_get_or(setup, "difficulty", wml_get(catalog_usual_difficulty(campaign), "define"));
    struct text known = { 0 };
    wml_each (level, campaign, "difficulty")
        text_add_item(&known, ", ", wml_get(level, "define"));
    /* A campaign that is under way keeps its difficulty, even if that is no longer offered. */
    bool is_known = !known.length || wml_child(setup, "carryover") ||
                    list_contains(known.data, wanted) ||
                    error_set(err, "the difficulty of '%s' is one of %s, not '%s'",
                              wml_get(campaign, "id"), known.data, wanted);
    wml_set(setup, "difficulty", wanted);
    text_free(&known);
    return is_known;
}

const char *setup_defines(const struct content *catalog, struct wml *setup, struct error *err)
{
    struct composer composer = { content_root(catalog), setup, .err = err };
    const struct wml *root = composer.root, *campaign = NULL;
    if (*wml_get(setup, "campaign") &&
        !((campaign = find(&composer, root, "campaign", wml_get(setup, "campaign"), "campaign")) &&
          settle_difficulty(setup, campaign, err)))
        return NULL;
    const char *defines = !campaign || catalog_is_multiplayer(campaign) ? "MULTIPLAYER" : "";
    const char *const more[] = {
        wml_get(campaign, "define"),
        wml_get(campaign, "extra_defines"),
        wml_get(setup, "difficulty"),
        wml_get(wml_child_with(root, "multiplayer", "id", wml_get(setup, "scenario")), "define"),
        wml_get(wml_child_with(root, "era", "id", wml_get(setup, "era")), "define"),
    };
    for (size_t i = 0; i < COUNT_OF(more); i++)
        defines = atom_list_add(defines, more[i]);
    list_each (id, wml_get(setup, "modifications"))
        defines = atom_list_add(
            defines,
            wml_get(wml_child_with(root, "modification", "id", atom_of_slice(id)), "define"));
    return defines;
}
