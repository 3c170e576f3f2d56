#include "gamed/mapgen/mapgen.h"

#include "gamed/mapgen/landscape.h"
#include "proto/rules/ruleset.h"
#include "proto/script/script.h"

struct generation {
    const struct mapgen_request *request;
    struct wml *scenario, *generator;
    bool makes_scenario;
};

static void become(struct wml *scenario, const struct wml *made)
{
    wml_remove_all(scenario, NULL);
    wml_append(scenario, made);
}

/* wesnoth.map.generate(width, height, cfg), whose keys are those of the plan itself. */
static int native_generate_landscape(lua_State *L)
{
    int width = int_saturate(luaL_checkinteger(L, 1)),
        height = int_saturate(luaL_checkinteger(L, 2));
    const struct wml *cfg = script_check_wml(L, 3, "generator");
    struct landscape_plan plan = { cfg,
                                   width,
                                   height,
                                   wml_get_int(cfg, "nplayers", 2),
                                   wml_get_int(cfg, "nvillages", 0),
                                   wml_get_int(cfg, "iterations", 0),
                                   wml_get_int(cfg, "max_lakes", 0),
                                   wml_get_int(cfg, "island_size", 0),
                                   wml_get_int(cfg, "island_off_center", 0) };
    void **result = script_guard(L, free);
    struct text map = { 0 };
    struct error err;
    if (!landscape_generate(&plan, (uint32_t)wml_get_int(cfg, "seed", 0), &map, &err))
        return luaL_error(L, "%s", err.text);
    lua_pushstring(L, *result = text_take(&map));
    return 1;
}

static int run_script(lua_State *L)
{
    const struct generation *generation = lua_touserdata(L, 1);
    script_push_hook(L, "generate");
    lua_pushstring(L, generation->makes_scenario ? "create_scenario" : "create_map");
    script_push_wml(L, generation->generator);
    lua_pushinteger(L, generation->request->seed);
    script_push_wml(L, generation->request->variables);
    lua_call(L, 4, 1);
    if (generation->makes_scenario)
        become(generation->scenario, script_check_wml(L, -1, "scenario"));
    else
        wml_set(generation->scenario, "map_data", luaL_checkstring(L, -1));
    return 0;
}

static bool generate_in_lua(const struct content *content, struct generation *generation,
                            struct error *err)
{
    static const luaL_Reg natives[] = { { "generate_landscape", native_generate_landscape },
                                        { 0 } };
    struct ruleset *rules = ruleset_new(content_root(content));
    struct board *board = board_new(rules);
    struct script *script = script_new(board, content, NULL, "lua");
    struct error cause;
    bool done =
        (script_boot(script, (const luaL_Reg *[]){ natives, NULL }, "lua/generator.lua", &cause) &&
         script_call(script, run_script, generation, &cause)) ||
        wml_error(err, generation->generator, "in Lua: %s", cause.text);
    script_free(script);
    board_free(board);
    ruleset_free(rules);
    return done;
}

static bool generate_landscape(const struct generation *generation, struct error *err)
{
    struct landscape_plan plan = landscape_plan_of(generation->generator);
    struct wml *scenario = generation->scenario;
    struct text map = { 0 };
    if (!landscape_generate(&plan, generation->request->seed, &map, err))
        return false;
    if (generation->makes_scenario)
        become(scenario, wml_child(generation->generator, "scenario"));
    wml_set(scenario, "map_data", text_string(&map));
    text_free(&map);
    for (int number = (int)wml_count(scenario, "side") + 1;
         wml_is(scenario, "multiplayer") && number <= plan.players; number++)
        wml_set_int(wml_add(scenario, "side"), "side", number);
    return true;
}

struct wml *mapgen_run(const struct content *content, const struct mapgen_request *request,
                       struct error *err)
{
    const struct wml *written = request->scenario;
    const char *kind =
        wml_get_or(written, "scenario_generation", wml_get(written, "map_generation"));
    struct generation generation = { request, wml_copy(written),
                                     wml_copy(wml_child(written, "generator")),
                                     *wml_get(written, "scenario_generation") };
    wml_copy_attrs(generation.generator, request->changes, NULL);
    bool done =
        string_equal(kind, "lua") ? generate_in_lua(content, &generation, err)
        : string_equal(kind, "default")
            ? generate_landscape(&generation, err)
            : wml_error(err, written, "a map generator is 'default' or 'lua', not '%s'", kind);
    wml_remove_all(generation.scenario, "generator");
    wml_free(generation.generator);
    if (done)
        return generation.scenario;
    wml_free(generation.scenario);
    return NULL;
}
