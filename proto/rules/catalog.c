#include "proto/rules/catalog.h"

bool catalog_side_is_open(const struct wml *side)
{
    return wml_get_bool(side, "allow_player", true) &&
           !string_equal(wml_get(side, "controller"), "null");
}

int catalog_player_count(const struct wml *scenario)
{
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
    return wml_get_bool(scenario, "allow_new_game", true) && !catalog_is_generated(scenario) &&
           catalog_player_count(scenario);
}

const struct wml *catalog_first_duel(const struct wml *root)
{
    wml_each (scenario, root, "multiplayer")
        if (catalog_is_offered(scenario) && catalog_player_count(scenario) == 2)
            return scenario;
    return NULL;
}
