/* Units in Lua. Plain fields are here; data/lua/api/units.lua adds the rest. */
#include "proto/base/atom.h"
#include "proto/script/script.h"

static const char *const UNIT = "unit";

enum field_type { NUMBER, FLAG, ATOM };
static const struct field {
    const char *name;
    enum field_type type;
    size_t offset;
} fields[] = {
#define FIELD(name, type, member)                  \
    {                                              \
#name, type, offsetof(struct unit, member) \
    }
    FIELD(x, NUMBER, hex.x),
    FIELD(y, NUMBER, hex.y),
    FIELD(side, NUMBER, side),
    FIELD(id, ATOM, wml_id),
    FIELD(hitpoints, NUMBER, hitpoints),
    FIELD(max_hitpoints, NUMBER, max_hitpoints),
    FIELD(moves, NUMBER, moves),
    FIELD(max_moves, NUMBER, max_moves),
    FIELD(attacks_left, NUMBER, attacks_left),
    FIELD(max_attacks, NUMBER, max_attacks),
    FIELD(canrecruit, FLAG, can_recruit),
    FIELD(experience, NUMBER, experience),
    FIELD(max_experience, NUMBER, max_experience),
    FIELD(level, NUMBER, level),
    FIELD(cost, NUMBER, cost),
    FIELD(recall_cost, NUMBER, recall_cost),
    FIELD(vision, NUMBER, vision),
    FIELD(jamming, NUMBER, jamming),
    FIELD(resting, FLAG, resting),
    FIELD(hidden, FLAG, hidden),
    FIELD(zoc, FLAG, zoc),
    FIELD(role, ATOM, role),
    FIELD(variation, ATOM, variation),
};

struct unit_proxy *script_push_unit(lua_State *L, struct unit_id id)
{
    struct unit_proxy *proxy = lua_newuserdatauv(L, sizeof *proxy, 0);
    *proxy = (struct unit_proxy){ id };
    luaL_setmetatable(L, UNIT);
    return proxy;
}

struct unit_proxy *script_check_proxy(lua_State *L, int index)
{
    /* As luaL_checkudata, without its search by name: AIs do this more than anything. */
    if (lua_type(L, index) != LUA_TUSERDATA || !lua_getmetatable(L, index) ||
        lua_topointer(L, -1) != script_of(L)->unit_metatable)
        luaL_typeerror(L, index, UNIT);
    lua_pop(L, 1);
    return lua_touserdata(L, index);
}

static struct unit *unit_behind(lua_State *L, const struct unit_proxy *proxy)
{
    return proxy->unit ? proxy->unit : board_find_unit(script_of(L)->board, proxy->id);
}

struct unit *script_check_unit(lua_State *L, int index)
{
    struct unit *unit = unit_behind(L, script_check_proxy(L, index));
    luaL_argcheck(L, unit, index, "the unit is gone");
    return unit;
}

static const struct field *field_named(const char *key)
{
    for (size_t i = 0; i < COUNT_OF(fields); i++)
        if (string_equal(fields[i].name, key))
            return &fields[i];
    return NULL;
}

static int call_hook(lua_State *L, const char *name)
{
    script_push_hook(L, name);
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

static int unit_get(lua_State *L)
{
    const struct unit_proxy *proxy = script_check_proxy(L, 1);
    const char *key = luaL_checkstring(L, 2);
    if (string_equal(key, "valid")) {
        const struct unit *unit = unit_behind(L, proxy);
        lua_pushstring(L, !unit                         ? NULL
                          : proxy->unit                 ? "private"
                          : hex_is_somewhere(unit->hex) ? "map"
                                                        : "recall");
        return 1;
    }
    const struct unit *unit = script_check_unit(L, 1);
    const struct field *field = field_named(key);
    const void *member = field ? (const char *)unit + field->offset : NULL;
    if (field && field->type == NUMBER)
        lua_pushinteger(L, *(const int *)member);
    else if (field && field->type == FLAG)
        lua_pushboolean(L, *(const bool *)member);
    else if (field)
        lua_pushstring(L, *(const char *const *)member);
    else if (string_equal(key, "type"))
        lua_pushstring(L, unit->type->id);
    else if (string_equal(key, "underlying_id"))
        lua_pushinteger(L, unit->id.value);
    else if (string_equal(key, "facing"))
        lua_pushstring(L, direction_name(unit->facing));
    else if (string_equal(key, "usage"))
        lua_pushstring(L, wml_get_or(unit->details, "usage", unit->type->usage));
    else if (string_equal(key, "goto"))
        script_push_hex(L, hex_is_somewhere(unit->destination) ? unit->destination
                                                               : (struct hex){ 0 });
    else if (string_equal(key, "name"))
        script_push_text(L, unit->name);
    else
        return call_hook(L, "unit_get");
    return 1;
}

static int unit_set(lua_State *L)
{
    struct unit *unit = script_check_unit(L, 1);
    const char *key = luaL_checkstring(L, 2);
    const struct field *field = field_named(key);
    if (!field || (list_contains("x,y", key) && !script_check_proxy(L, 1)->unit))
        return call_hook(L, "unit_set");
    void *member = (char *)unit + field->offset;
    if (field->type == FLAG) {
        *(bool *)member = lua_toboolean(L, 3);
    } else if (field->type == ATOM) {
        *(const char **)member = atom(luaL_checkstring(L, 3));
    } else {
        int number = int_saturate(luaL_checkinteger(L, 3));
        luaL_argcheck(L, member != &unit->side || board_side(script_of(L)->board, number), 3,
                      "there is no such side");
        *(int *)member =
            list_contains("max_hitpoints,max_experience", key) ? int_max(1, number) : number;
    }
    return 0;
}

static int unit_equal(lua_State *L)
{
    lua_pushboolean(L, luaL_testudata(L, 1, UNIT) && luaL_testudata(L, 2, UNIT) &&
                           unit_behind(L, lua_touserdata(L, 1)) ==
                               unit_behind(L, lua_touserdata(L, 2)));
    return 1;
}

static int unit_collect(lua_State *L)
{
    struct unit_proxy *proxy = lua_touserdata(L, 1);
    if (!proxy->is_lent)
        unit_free(proxy->unit);
    proxy->unit = NULL;
    return 0;
}

void script_open_units(lua_State *L)
{
    static const luaL_Reg methods[] = { { "__index", unit_get },
                                        { "__newindex", unit_set },
                                        { "__eq", unit_equal },
                                        { "__gc", unit_collect },
                                        { 0 } };
    luaL_newmetatable(L, UNIT);
    script_of(L)->unit_metatable = lua_topointer(L, -1);
    luaL_setfuncs(L, methods, 0);
    lua_pushstring(L, UNIT);
    lua_setfield(L, -2, "__metatable");
}
