/* The tags that [if], [while] and [filter_condition] test. */
#include "gamed/scenario/actions/action.h"
#include "gamed/scenario/lua/lua.h"

#define CONDITION(name)                                                                       \
    static bool test_##name(struct game *game, const struct wml *cfg __attribute__((unused)), \
                            const struct wml *raw __attribute__((unused)))

static bool truth_of(const char *text)
{
    return list_contains("yes,true", text);
}

CONDITION(variable)
{
    const char *path = wml_get(cfg, "name"),
               *found = variable_get(variables_for(game, path), path).text;
    const char *value = found ? found : "";
    for (size_t i = 0; i < wml_attr_count(cfg); i++) {
        struct wml_attr test = wml_attr_at(cfg, i);
        double own = strtod(value, NULL), other = strtod(test.value.text, NULL);
        const struct {
            const char *key;
            bool holds;
        } tests[] = {
            { "equals", string_equal(value, test.value.text) },
            { "not_equals", !string_equal(value, test.value.text) },
            { "numerical_equals", own == other },
            { "numerical_not_equals", own != other },
            { "greater_than", own > other },
            { "less_than", own < other },
            { "greater_than_equal_to", own >= other },
            { "less_than_equal_to", own <= other },
            { "boolean_equals", truth_of(value) == truth_of(test.value.text) },
            { "boolean_not_equals", truth_of(value) != truth_of(test.value.text) },
            { "contains", strstr(value, test.value.text) },
            { "blank", !found == truth_of(test.value.text) },
        };
        for (size_t n = 0; n < COUNT_OF(tests); n++)
            if (string_equal(tests[n].key, test.key))
                return tests[n].holds;
    }
    board_report(game->board, raw, "[variable] has nothing to compare '%s' with", path);
    return true;
}

static bool count_fits(const struct wml *cfg, size_t count)
{
    return ranges_contain(wml_get_or(cfg, "count", "1-infinity"), (int)count);
}

CONDITION(have_unit)
{
    struct unit_vec units = { 0 };
    size_t living = 0;
    units_find(game->board, raw,
               UNITS_ON_MAP |
                   (wml_get_bool(cfg, "search_recall_list", false) ? UNITS_ON_RECALL : 0),
               NULL, &units);
    vec_each (unit, &units)
        living += (*unit)->hitpoints > 0;
    vec_free(&units);
    return count_fits(cfg, living);
}

CONDITION(have_location)
{
    struct hex_vec hexes = { 0 };
    hexes_find(game->board, raw, false, &hexes);
    bool fits = count_fits(cfg, hexes.count);
    vec_free(&hexes);
    return fits;
}

CONDITION(have_side)
{
    struct side_vec sides = { 0 };
    sides_find(game->board, raw, &sides);
    bool any = sides.count;
    vec_free(&sides);
    return any;
}

CONDITION(found_item)
{
    return wml_has(wml_child(game->scenario->memory, "used_items"), wml_get(cfg, "id"));
}

CONDITION(proceed_to_next_scenario)
{
    return game->ending && !string_equal(wml_get(game->ending, "result"), "defeat");
}

CONDITION(lua)
{
    return scenario_lua_test(game->scenario->lua, raw);
}

static const struct {
    const char *tag;
    bool (*test)(struct game *game, const struct wml *cfg, const struct wml *raw);
} conditions[] = {
    { "variable", test_variable },
    { "have_unit", test_have_unit },
    { "have_location", test_have_location },
    { "have_side", test_have_side },
    { "found_item", test_found_item },
    { "proceed_to_next_scenario", test_proceed_to_next_scenario },
    { "lua", test_lua },
};

bool condition_holds(struct game *game, const struct wml *tag, bool asks_lua)
{
    bool holds = !wml_is(tag, "false");
    if (list_contains("true,false,then,else,elseif,do,and,or,not", wml_tag(tag)) ||
        (asks_lua && scenario_lua_conditional(game->scenario->lua, tag, &holds)))
        return holds;
    for (size_t i = 0; i < COUNT_OF(conditions); i++) {
        if (!wml_is(tag, conditions[i].tag))
            continue;
        struct wml *resolved =
            needs_substitution(tag) && !wml_is(tag, "lua") ? substitute(game, tag, false) : NULL;
        holds = conditions[i].test(game, resolved ? resolved : tag, tag);
        wml_free(resolved);
        return holds;
    }
    board_report(game->board, tag, "[%s] is not a condition", wml_tag(tag));
    return false;
}

bool conditions_hold(struct game *game, const struct wml *cfg)
{
    struct wml *expanded = wml_child(cfg, "insert_tag") ? substitute(game, cfg, false) : NULL;
    cfg = expanded ? expanded : cfg;
    bool holds = true;
    wml_each_child (tag, cfg)
        holds = holds && condition_holds(game, tag, true);
    wml_each_child (part, cfg) {
        if (wml_is(part, "or"))
            holds = holds || conditions_hold(game, part);
        else if (wml_is(part, "and") || wml_is(part, "not"))
            holds = holds && conditions_hold(game, part) == wml_is(part, "and");
    }
    wml_free(expanded);
    return holds;
}
