/* Hexes and plain fields, to and from Lua. */
#include "proto/script/script.h"

void script_set_number(lua_State *L, const char *key, lua_Integer number)
{
    lua_pushinteger(L, number);
    lua_setfield(L, -2, key);
}

void script_set_fraction(lua_State *L, const char *key, double number)
{
    lua_pushnumber(L, number);
    lua_setfield(L, -2, key);
}

void script_set_flag(lua_State *L, const char *key, bool flag)
{
    lua_pushboolean(L, flag);
    lua_setfield(L, -2, key);
}

int script_check_coordinate(lua_State *L, int index)
{
    return int_clamp(int_saturate(luaL_checkinteger(L, index)), HEX_NOWHERE.x, 2 * MAP_MAX_SIZE);
}

struct hex script_check_hex(lua_State *L, int *index)
{
    int at = (*index)++;
    if (!lua_istable(L, at) && !lua_isuserdata(L, at))
        return (struct hex){ script_check_coordinate(L, at),
                             script_check_coordinate(L, (*index)++) };
    if (lua_getfield(L, at, "x") != LUA_TNIL) {
        lua_getfield(L, at, "y");
    } else {
        lua_pop(L, 1);
        lua_geti(L, at, 1);
        lua_geti(L, at, 2);
    }
    struct hex hex = { script_check_coordinate(L, -2), script_check_coordinate(L, -1) };
    lua_pop(L, 2);
    return hex;
}

void script_push_hex(lua_State *L, struct hex hex)
{
    lua_createtable(L, 3, 2);
    lua_pushinteger(L, hex.x);
    lua_rawseti(L, -2, 1);
    lua_pushinteger(L, hex.y);
    lua_rawseti(L, -2, 2);
    script_set_number(L, "x", hex.x);
    script_set_number(L, "y", hex.y);
}

void script_push_hexes(lua_State *L, const struct hex *hexes, size_t count)
{
    lua_createtable(L, (int)count, 0);
    for (size_t i = 0; i < count; i++) {
        script_push_hex(L, hexes[i]);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}
