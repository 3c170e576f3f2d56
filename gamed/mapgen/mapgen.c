#include "gamed/mapgen/mapgen.h"

#include "proto/script/script.h"

struct generation {
    struct wml *scenario;
    uint32_t seed;
};

static int generate(lua_State *L)
{
    struct generation *generation = lua_touserdata(L, 1);
    struct wml *scenario = generation->scenario;
    bool makes_scenario = *wml_get(scenario, "scenario_generation");
    script_push_hook(L, "generate");
    lua_pushstring(L, makes_scenario ? "create_scenario" : "create_map");
    script_push_wml(L, wml_child(scenario, "generator"));
    lua_pushinteger(L, generation->seed);
    lua_call(L, 3, 1);
    if (makes_scenario) {
        const struct wml *made = script_check_wml(L, -1, "scenario");
        wml_remove_all(scenario, NULL);
        wml_append(scenario, made);
    } else {
        wml_set(scenario, "map_data", luaL_checkstring(L, -1));
    }
    return 0;
}

struct wml *mapgen_run(const struct content *content, const struct wml *scenario, uint32_t seed,
                       struct error *err)
{
    const char *kind =
        wml_get_or(scenario, "scenario_generation", wml_get(scenario, "map_generation"));
    if (!string_equal(kind, "lua")) {
        wml_format_error(err, scenario, "Hexmarch does not have the map generator '%s' yet", kind);
        return NULL;
    }
    struct ruleset *rules = ruleset_new(content_root(content));
    struct board *board = board_new(rules);
    struct script *script = script_new(board, content, NULL, "lua");
    struct generation generation = { wml_copy(scenario), seed };
    struct error cause;
    if (!script_boot(script, (const luaL_Reg *[]){ NULL }, "lua/generator.lua", &cause) ||
        !script_call(script, generate, &generation, &cause)) {
        wml_format_error(err, wml_child(scenario, "generator"), "in Lua: %s", cause.text);
        wml_free(generation.scenario);
        generation.scenario = NULL;
    }
    script_free(script);
    board_free(board);
    ruleset_free(rules);
    return generation.scenario;
}
