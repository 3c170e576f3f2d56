/* Making units in Lua, and taking them on and off the board. */
#include "proto/script/script.h"

static int native_create_unit(lua_State *L)
{
    const struct wml *cfg = script_check_wml(L, 1, "unit");
    struct unit_proxy *proxy = script_push_unit(L, (struct unit_id){ 0 });
    struct script *script = script_of(L);
    struct dice *dice = script->dice ? script->dice(script->owner) : NULL;
    struct error err;
    if (!(proxy->unit = unit_new(script_of(L)->board, cfg, dice, &err)))
        return luaL_error(L, "%s", err.text);
    proxy->unit->hex = hex_read(cfg);
    return 1;
}

static struct unit_proxy *make_private(lua_State *L)
{
    struct unit_proxy *proxy = script_check_proxy(L, 1);
    struct unit *unit = script_check_unit(L, 1);
    luaL_argcheck(L, !proxy->is_lent, 1, "this unit cannot be moved from here");
    if (!proxy->unit)
        *proxy = (struct unit_proxy){ .unit = board_extract(script_of(L)->board, unit) };
    return proxy;
}

static int native_extract_unit(lua_State *L)
{
    make_private(L);
    return 0;
}

/* On a hex, or without one on its side's recall list. */
static int native_put_unit(lua_State *L)
{
    struct script *script = script_of(L);
    bool on_map = !lua_isnoneornil(L, 2);
    struct hex hex = on_map ? script_check_hex(L, &(int){ 2 }) : HEX_NOWHERE;
    luaL_argcheck(L, !on_map || map_contains(&script->board->map, hex), 2,
                  "that is not on the map");
    luaL_argcheck(L, board_side(script->board, script_check_unit(L, 1)->side), 1,
                  "its side does not exist");
    struct unit_proxy *proxy = make_private(L);
    struct unit *unit = proxy->unit;
    if (on_map)
        board_place(script->board, unit, hex);
    else
        board_place_on_recall(script->board, unit);
    *proxy = (struct unit_proxy){ unit->id };
    if (script->welcome)
        script->welcome(script->owner, unit);
    return 0;
}

const luaL_Reg script_placing_natives[] = {
    { "create_unit", native_create_unit },
    { "extract_unit", native_extract_unit },
    { "put_unit", native_put_unit },
    { 0 },
};
