/* What Lua can ask about the map, the sides, paths and fights. */
#include "proto/rules/board_formula.h"
#include "proto/rules/filter.h"
#include "proto/rules/odds.h"
#include "proto/rules/path.h"
#include "proto/rules/vision.h"
#include "proto/script/script.h"

#include <math.h>

enum { NO_PATH = 42424242 }; /* the cost that Wesnoth's scripts compare with */

static int coordinate(lua_State *L, int index)
{
    return int_clamp(int_saturate(luaL_checkinteger(L, index)), HEX_NOWHERE.x, 2 * MAP_MAX_SIZE);
}

struct hex script_check_hex(lua_State *L, int *index)
{
    int at = (*index)++;
    if (!lua_istable(L, at) && !lua_isuserdata(L, at))
        return (struct hex){ coordinate(L, at), coordinate(L, (*index)++) };
    if (lua_getfield(L, at, "x") != LUA_TNIL) {
        lua_getfield(L, at, "y");
    } else {
        lua_pop(L, 1);
        lua_geti(L, at, 1);
        lua_geti(L, at, 2);
    }
    struct hex hex = { coordinate(L, -2), coordinate(L, -1) };
    lua_pop(L, 2);
    return hex;
}

static void set_number(lua_State *L, const char *key, lua_Integer number)
{
    lua_pushinteger(L, number);
    lua_setfield(L, -2, key);
}

static void set_fraction(lua_State *L, const char *key, double number)
{
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

static void set_flag(lua_State *L, const char *key, bool flag)
{
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

void script_push_hex(lua_State *L, struct hex hex)
{
    lua_createtable(L, 3, 2);
    lua_pushinteger(L, hex.x);
    lua_rawseti(L, -2, 1);
    lua_pushinteger(L, hex.y);
    lua_rawseti(L, -2, 2);
    set_number(L, "x", hex.x);
    set_number(L, "y", hex.y);
}

static void push_hexes(lua_State *L, const struct hex *hexes, size_t count)
{
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        script_push_hex(L, hexes[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static int native_board_facts(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    lua_newtable(L);
    set_number(L, "width", board->map.width);
    set_number(L, "height", board->map.height);
    set_number(L, "turn", board->turn);
    set_number(L, "turns", board->turn_limit);
    set_number(L, "side", board->current_side);
    set_number(L, "sides", (lua_Integer)board->sides.count);
    return 1;
}

static int native_content_tags(lua_State *L)
{
    const char *tag = luaL_checkstring(L, 1), *part = luaL_optstring(L, 2, NULL);
    struct wml *found = script_new_wml(L, "");
    wml_each (cfg, script_of(L)->board->rules->root, tag)
        if (part)
            wml_copy_children(wml_add(found, tag), cfg, part);
        else
            wml_add_copy(found, NULL, cfg);
    script_push_wml(L, found);
    return 1;
}

static int native_side_cfg(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    const struct side *side = board_side(board, int_saturate(luaL_checkinteger(L, 1)));
    luaL_argcheck(L, side, 1, "there is no such side");
    struct ledger ledger = board_ledger(board, side->number);
    struct wml *cfg = script_new_wml(L, "side");
    side_write(side, cfg);
    wml_set_int(cfg, "base_income", (int64_t)side->income + board->rules->base_income);
    wml_set_int(cfg, "total_income", ledger.income);
    wml_set_int(cfg, "net_income", (int64_t)ledger.income - ledger.expenses);
    wml_set_int(cfg, "expenses", ledger.expenses);
    wml_set_int(cfg, "total_upkeep", ledger.upkeep);
    wml_set_int(cfg, "num_units", ledger.units);
    wml_set_int(cfg, "num_villages", ledger.villages);
    wml_add_copy(cfg, "variables", side->variables);
    script_push_wml(L, cfg);
    return 1;
}

static int native_side_matches(lua_State *L)
{
    int side = int_saturate(luaL_checkinteger(L, 1));
    lua_pushboolean(L, side_matches(script_of(L)->board, side, script_check_wml(L, 2, "filter")));
    return 1;
}

static int native_is_enemy(lua_State *L)
{
    lua_pushboolean(L, board_enemies(script_of(L)->board, int_saturate(luaL_checkinteger(L, 1)),
                                     int_saturate(luaL_checkinteger(L, 2))));
    return 1;
}

static int native_hex_facts(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    int index = 1;
    struct hex hex = script_check_hex(L, &index);
    int viewer = int_saturate(luaL_optinteger(L, index, ALL_SEEING));
    luaL_argcheck(L, board->map.tiles, 1, "there is no map yet");
    const struct terrain *terrain = map_terrain(&board->map, hex);
    lua_newtable(L);
    lua_pushstring(L, terrain_code_spell(terrain->code).text);
    lua_setfield(L, -2, "terrain");
    set_number(L, "owner", board_village_owner(board, hex));
    set_number(L, "healing", terrain->heals);
    set_flag(L, "village", terrain->is_village);
    set_flag(L, "castle", terrain->is_castle);
    set_flag(L, "keep", terrain->is_keep);
    set_flag(L, "fogged", vision_fogged(board, viewer, hex));
    set_flag(L, "shrouded", vision_shrouded(board, viewer, hex));
    return 1;
}

static int native_named_hex(lua_State *L)
{
    struct hex hex = map_location(&script_of(L)->board->map, luaL_checkstring(L, 1));
    script_push_hex(L, hex);
    return hex_is_somewhere(hex);
}

static int native_find_hexes(lua_State *L)
{
    const struct wml *filter = script_check_wml(L, 1, "filter");
    void **items = script_guard(L, free);
    struct hex_vec hexes = { 0 };
    if (script_of(L)->board->map.tiles)
        hexes_find(script_of(L)->board, filter, true, &hexes);
    *items = hexes.items;
    push_hexes(L, hexes.items, hexes.count);
    return 1;
}

static int native_hex_matches(lua_State *L)
{
    int index = 1;
    struct hex hex = script_check_hex(L, &index);
    lua_pushboolean(L, hex_matches(script_of(L)->board, hex, script_check_wml(L, index, "filter")));
    return 1;
}

static int native_distance(lua_State *L)
{
    int index = 1;
    struct hex from = script_check_hex(L, &index), to = script_check_hex(L, &index);
    lua_pushinteger(L, hex_distance(from, to));
    return 1;
}

static int native_direction_to(lua_State *L)
{
    int index = 1;
    struct hex from = script_check_hex(L, &index), to = script_check_hex(L, &index);
    lua_pushstring(L, direction_name(hex_direction_to(from, to)));
    return 1;
}

static int native_step(lua_State *L)
{
    int index = 1;
    struct hex from = script_check_hex(L, &index);
    enum direction direction = direction_parse(slice_of(luaL_checkstring(L, index)));
    script_push_hex(
        L, hex_step(from, direction, lua_isnoneornil(L, index + 1) ? 1 : coordinate(L, index + 1)));
    return 1;
}

static int native_time_of_day(lua_State *L)
{
    struct hex hex = lua_isnil(L, 1) ? HEX_NOWHERE : script_check_hex(L, &(int){ 1 });
    struct time_of_day time =
        (lua_toboolean(L, 3) && script_of(L)->board->map.tiles ? time_lit_at : time_at)(
            script_of(L)->board, hex, int_saturate(luaL_optinteger(L, 2, 0)));
    script_push_wml(L, time.cfg);
    set_number(L, "lawful_bonus", time.lawful_bonus);
    return 1;
}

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
    push_hexes(L, route.items, route.count);
    lua_pushinteger(L, route.count ? route.cost : NO_PATH);
    return 2;
}

static int native_terrain_matches(lua_State *L)
{
    struct terrain_code code;
    lua_pushboolean(L, terrain_code_parse(slice_of(luaL_checkstring(L, 1)), &code) &&
                           terrain_pattern_matches(terrain_pattern(luaL_checkstring(L, 2)), code));
    return 1;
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
    push_hexes(L, route.items, route.count);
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

static void push_fate(lua_State *L, const struct fate *fate)
{
    lua_newtable(L);
    set_fraction(L, "poisoned", fate->poisoned);
    set_fraction(L, "slowed", fate->slowed);
    set_fraction(L, "untouched", fate->untouched);
    set_fraction(L, "average_hp", fate->expected_hitpoints);
    lua_createtable(L, fate->count, 1);
    for (int hitpoints = 0; hitpoints < fate->count; hitpoints++) {
        lua_pushnumber(L, fate->hitpoints[hitpoints]);
        lua_rawseti(L, -2, hitpoints);
    }
    lua_setfield(L, -2, "hp_chance");
}

static void push_fighter(lua_State *L, const struct fighter *fighter, const struct unit *unit)
{
    lua_newtable(L);
    set_number(L, "num_blows", fighter->strikes);
    set_number(L, "damage", fighter->is_slowed ? fighter->slowed_damage : fighter->damage);
    set_number(L, "chance_to_hit", fighter->chance_to_hit);
    set_number(L, "rounds", fighter->rounds);
    set_number(L, "drain_constant", fighter->drain_constant);
    set_number(L, "drain_percent", fighter->drain_percent);
    set_number(L, "attack_num", fighter->weapon);
    set_number(L, "number", fighter->weapon + 1);
    set_flag(L, "poisons", fighter->poisons);
    set_flag(L, "slows", fighter->slows);
    set_flag(L, "petrifies", fighter->petrifies);
    set_flag(L, "plagues", fighter->plagues);
    set_flag(L, "firststrike", fighter->first_strike);
    set_flag(L, "drains", fighter->drain_percent || fighter->drain_constant);
    lua_pushstring(L, fighter->weapon < 0 ? NULL : unit->attacks.items[fighter->weapon].name);
    lua_setfield(L, -2, "name");
}

static int native_simulate_combat(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    int index = 1;
    const struct unit *attacker = script_check_unit(L, index++);
    int weapon = lua_isnumber(L, index) ? coordinate(L, index++) - 1 : NO_WEAPON;
    const struct unit *defender = script_check_unit(L, index++);
    int reply = lua_isnumber(L, index) ? int_max(NO_WEAPON, coordinate(L, index) - 1) : BEST_WEAPON;
    if (weapon < 0)
        weapon = fight_best_weapon(board, attacker, attacker->hex, defender, 0);
    struct fight fight = fight_plan(board, attacker, attacker->hex, weapon, defender, reply);
    struct odds odds = odds_of(script_arena(L), board->rules, &fight, NULL);
    push_fate(L, &odds.attacker);
    push_fate(L, &odds.defender);
    push_fighter(L, &fight.attacker, attacker);
    push_fighter(L, &fight.defender, defender);
    return 4;
}

static void push_formula_value(lua_State *L, struct wfl_run *run, struct wfl_value value)
{
    struct wfl_value x, y;
    luaL_checkstack(L, 4, NULL);
    if (value.type == WFL_INTEGER) {
        lua_pushinteger(L, value.number);
    } else if (value.type == WFL_DECIMAL) {
        lua_pushnumber(L, wfl_to_double(run, value));
    } else if (value.type == WFL_LIST || value.type == WFL_MAP) {
        lua_newtable(L);
        for (int i = 0; i < value.number; i++) {
            push_formula_value(L, run,
                               value.type == WFL_MAP ? value.items[i * 2] : wfl_integer(i + 1));
            push_formula_value(L, run, value.items[value.type == WFL_MAP ? i * 2 + 1 : i]);
            lua_rawset(L, -3);
        }
    } else if (value.type == WFL_OBJECT && wfl_member(run, value, "x", &x) &&
               wfl_member(run, value, "y", &y)) {
        script_push_hex(L, (struct hex){ x.number, y.number });
    } else {
        lua_pushstring(L, value.type == WFL_STRING ? value.string : NULL);
    }
}

static void release_formula(void *formula)
{
    formula_free(formula);
}

/* The context is a unit or a WML table. */
static int native_eval_formula(lua_State *L)
{
    lua_settop(L, 2);
    const char *source = luaL_checkstring(L, 1);
    const struct unit *unit = lua_isuserdata(L, 2) ? script_check_unit(L, 2) : NULL;
    const struct wml *context = unit ? NULL : script_check_wml(L, 2, "");
    struct error err;
    struct arena *arena = script_arena(L);
    void **formula = script_guard(L, release_formula);
    struct wfl_run run = board_formula_begin(script_of(L)->board, &err);
    arena_free(run.arena);
    run.arena = arena;
    run.failed = !(*formula = formula_new(source, &err));
    struct wfl_value value = run.failed ? wfl_null()
                                        : formula_evaluate(*formula, &run,
                                                           unit ? wfl_unit(&run, unit, unit->hex)
                                                                : wfl_tree(&run, context),
                                                           wfl_null());
    if (run.failed)
        return luaL_error(L, "in a formula: %s", err.text);
    push_formula_value(L, &run, value);
    return 1;
}

const luaL_Reg script_board_natives[] = {
    { "eval_formula", native_eval_formula },
    { "terrain_matches", native_terrain_matches },
    { "cheapest_path", native_cheapest_path },
    { "board_facts", native_board_facts },
    { "content_tags", native_content_tags },
    { "side_cfg", native_side_cfg },
    { "side_matches", native_side_matches },
    { "is_enemy", native_is_enemy },
    { "hex_facts", native_hex_facts },
    { "named_hex", native_named_hex },
    { "find_hexes", native_find_hexes },
    { "hex_matches", native_hex_matches },
    { "distance", native_distance },
    { "direction_to", native_direction_to },
    { "step", native_step },
    { "time_of_day", native_time_of_day },
    { "find_reach", native_find_reach },
    { "find_path", native_find_path },
    { "vacant_hex", native_vacant_hex },
    { "simulate_combat", native_simulate_combat },
    { 0 },
};
