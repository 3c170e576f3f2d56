/* wesnoth.paths. */
#include "proto/rules/path.h"
#include "proto/script/script.h"

#include <math.h>

enum { NO_PATH = 42424242 }; /* the cost that Wesnoth's scripts compare with */

static struct path_query read_query(const struct unit *unit, const struct wml *options)
{
    return (struct path_query){ unit,
                                wml_get_bool(options, "ignore_visibility", false)
                                    ? ALL_SEEING
                                    : wml_get_int(options, "viewing_side", unit->side),
                                wml_get_bool(options, "ignore_units", false),
                                wml_get_bool(options, "ignore_teleport", false),
                                string_equal(wml_get(options, "moves"), "max"),
                                int_clamp(wml_get_int(options, "additional_turns", 0), 0,
                                          MAP_MAX_SIZE) };
}

static int native_find_reach(lua_State *L)
{
    const struct wml *options = script_check_wml(L, 2, "options");
    struct path_query query = read_query(script_check_unit(L, 1), options);
    struct reach reach = reach_find(script_arena(L), script_of(L)->board, &query);
    lua_createtable(L, (int)reach.count, 0);
    for (size_t i = 0; i < reach.count; i++) {
        script_push_hex(L, reach.items[i].hex);
        lua_pushinteger(L, reach.items[i].moves_left);
        lua_rawseti(L, -2, 3);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int native_find_path(lua_State *L)
{
    struct hex goal = script_check_hex(L, &(int){ 2 });
    const struct wml *options = script_check_wml(L, 3, "options");
    struct path_query query = read_query(script_check_unit(L, 1), options);
    struct route route = route_find(script_arena(L), script_of(L)->board, &query, goal,
                                    wml_get_int(options, "max_cost", 10000));
    script_push_hexes(L, route.items, route.count);
    lua_pushinteger(L, route.count ? route.cost : NO_PATH);
    return 2;
}

struct scripted_costs {
    lua_State *L;
    bool failed; /* and the error is on the stack */
};

static double scripted_cost(void *context, struct hex hex, double cost_so_far)
{
    struct scripted_costs *costs = context;
    if (costs->failed)
        return INFINITY;
    lua_pushvalue(costs->L, 3);
    lua_pushinteger(costs->L, hex.x);
    lua_pushinteger(costs->L, hex.y);
    lua_pushnumber(costs->L, cost_so_far);
    if ((costs->failed = lua_pcall(costs->L, 3, 1, 0) != LUA_OK))
        return INFINITY;
    double cost = lua_tonumber(costs->L, -1);
    lua_pop(costs->L, 1);
    return cost;
}

/* cheapest_path(from, to, cost function, lowest hex, highest hex, most cost) */
static int native_cheapest_path(lua_State *L)
{
    struct scripted_costs scripted = { L };
    struct route_costs costs = { scripted_cost, &scripted, script_check_hex(L, &(int){ 4 }),
                                 script_check_hex(L, &(int){ 5 }) };
    struct hex from = script_check_hex(L, &(int){ 1 }), to = script_check_hex(L, &(int){ 2 });
    double most = luaL_checknumber(L, 6);
    struct route route = route_search(script_arena(L), &costs, from, to, most);
    if (scripted.failed)
        return lua_error(L);
    script_push_hexes(L, route.items, route.count);
    lua_pushinteger(L, route.count ? route.cost : NO_PATH);
    return 2;
}

static int native_vacant_hex(lua_State *L)
{
    int index = 1;
    struct hex near = script_check_hex(L, &index);
    struct hex hex = board_vacant_hex(
        script_of(L)->board, near, VACANT_ANY,
        lua_isnoneornil(L, index) ? NULL : script_check_unit(L, index), ALL_SEEING);
    lua_pushinteger(L, hex.x);
    lua_pushinteger(L, hex.y);
    return hex_is_somewhere(hex) ? 2 : 0;
}

const luaL_Reg script_path_natives[] = {
    { "find_reach", native_find_reach },
    { "find_path", native_find_path },
    { "cheapest_path", native_cheapest_path },
    { "vacant_hex", native_vacant_hex },
    { 0 },
};
