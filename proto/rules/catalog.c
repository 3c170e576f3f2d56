#include "proto/rules/catalog.h"

bool catalog_side_is_open(const struct wml *side)
{
    return wml_get_bool(side, "allow_player", true) &&
           !string_equal(wml_get(side, "controller"), "null");
}

int catalog_player_count(const struct wml *scenario)
{
    if (catalog_is_generated(scenario) && !wml_child(scenario, "side"))
        return wml_get_int(wml_child(scenario, "generator"), "players", 2);
    int count = 0;
    wml_each (side, scenario, "side")
        count += catalog_side_is_open(side);
    return count;
}

bool catalog_is_generated(const struct wml *scenario)
{
    return *wml_get(scenario, "map_generation") || *wml_get(scenario, "scenario_generation");
}

bool catalog_is_offered(const struct wml *scenario)
{
    return wml_get_bool(scenario, "allow_new_game", true) && catalog_player_count(scenario);
}

const struct wml *catalog_first_duel(const struct wml *root)
{
    wml_each (scenario, root, "multiplayer")
        if (catalog_is_offered(scenario) && !catalog_is_generated(scenario) &&
            catalog_player_count(scenario) == 2)
            return scenario;
    return NULL;
}

bool catalog_is_multiplayer(const struct wml *campaign)
{
    return string_equal(wml_get(campaign, "type"), "mp");
}

const struct wml *catalog_usual_difficulty(const struct wml *campaign)
{
    wml_each (level, campaign, "difficulty")
        if (wml_get_bool(level, "default", false))
            return level;
    return wml_child(campaign, "difficulty");
}

bool catalog_is_marshal(const char *algorithm)
{
    return list_contains_slice("marshal,marshal_medium,marshal_easy",
                               (struct slice){ algorithm, strcspn(algorithm, ":") });
}

const struct wml *catalog_find_ai(const struct wml *root, const char *algorithm)
{
    const struct wml *found = wml_child_with(root, "ai", "id", algorithm);
    return found ? found : wml_child_with(wml_child(root, "ais"), "ai", "id", algorithm);
}

bool catalog_has_ai(const struct wml *root, const char *algorithm)
{
    return catalog_is_marshal(algorithm) ||
           list_contains("default,ai_default_rca,idle,idle_ai", algorithm) ||
           catalog_find_ai(root, algorithm);
}
