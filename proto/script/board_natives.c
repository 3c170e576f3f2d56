/* What Lua can ask about the map, the sides and the time. */
#include "proto/rules/filter.h"
#include "proto/rules/vision.h"
#include "proto/script/script.h"

static int native_board_facts(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    lua_newtable(L);
    script_set_number(L, "width", board->map.width);
    script_set_number(L, "height", board->map.height);
    script_set_number(L, "turn", board->turn);
    script_set_number(L, "turns", board->turn_limit);
    script_set_number(L, "side", board->current_side);
    script_set_number(L, "sides", (lua_Integer)board->sides.count);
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
    script_set_number(L, "owner", board_village_owner(board, hex));
    script_set_number(L, "healing", terrain->heals);
    script_set_flag(L, "village", terrain->is_village);
    script_set_flag(L, "castle", terrain->is_castle);
    script_set_flag(L, "keep", terrain->is_keep);
    script_set_flag(L, "fogged", vision_fogged(board, viewer, hex));
    script_set_flag(L, "shrouded", vision_shrouded(board, viewer, hex));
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
    script_push_hexes(L, hexes.items, hexes.count);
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
        L, hex_step(from, direction,
                    lua_isnoneornil(L, index + 1) ? 1 : script_check_coordinate(L, index + 1)));
    return 1;
}

static int native_time_of_day(lua_State *L)
{
    struct hex hex = lua_isnil(L, 1) ? HEX_NOWHERE : script_check_hex(L, &(int){ 1 });
    struct time_of_day time =
        (lua_toboolean(L, 3) && script_of(L)->board->map.tiles ? time_lit_at : time_at)(
            script_of(L)->board, hex, int_saturate(luaL_optinteger(L, 2, 0)));
    script_push_wml(L, time.cfg);
    script_set_number(L, "lawful_bonus", time.lawful_bonus);
    return 1;
}

static int native_terrain_matches(lua_State *L)
{
    struct terrain_code code;
    lua_pushboolean(L, terrain_code_parse(slice_of(luaL_checkstring(L, 1)), &code) &&
                           terrain_pattern_matches(terrain_pattern(luaL_checkstring(L, 2)), code));
    return 1;
}

const luaL_Reg script_board_natives[] = {
    { "terrain_matches", native_terrain_matches },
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
    { 0 },
};
