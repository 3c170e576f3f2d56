/* Units in Lua. Plain fields are here; data/lua/units.lua adds the rest. */
#include "proto/base/atom.h"
#include "proto/rules/filter.h"
#include "proto/rules/modification.h"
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

static void release_units(void *units)
{
    vec_free((struct unit_vec *)units);
    free(units);
}

static int native_find_units(lua_State *L)
{
    lua_settop(L, 3);
    unsigned scope = (unsigned)luaL_checkinteger(L, 2);
    const struct wml *filter = script_check_wml(L, 1, "filter");
    void **slot = script_guard(L, release_units);
    struct unit_vec *units = *slot = xcalloc(1, sizeof *units);
    units_find(script_of(L)->board, filter, scope, lua_isnil(L, 3) ? NULL : script_check_unit(L, 3),
               units);
    lua_createtable(L, (int)units->count, 0);
    for (size_t i = 0; i < units->count; i++) {
        script_push_unit(L, units->items[i]->id);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int native_get_unit(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    const struct unit *unit = lua_type(L, 1) == LUA_TSTRING && lua_gettop(L) == 1
                                  ? board_unit_named(board, lua_tostring(L, 1))
                                  : board_unit_at(board, script_check_hex(L, &(int){ 1 }));
    if (unit)
        script_push_unit(L, unit->id);
    else
        lua_pushnil(L);
    return 1;
}

static int native_unit_matches(lua_State *L)
{
    const struct wml *filter = script_check_wml(L, 2, "filter");
    lua_pushboolean(L, unit_matches(script_of(L)->board, script_check_unit(L, 1), filter));
    return 1;
}

/* The whole unit, or one part that is quicker to write. */
static int native_unit_cfg(lua_State *L)
{
    const struct unit *unit = script_check_unit(L, 1);
    const char *part = luaL_optstring(L, 2, "");
    struct wml *cfg = script_new_wml(L, "unit");
    if (string_equal(part, "variables")) {
        wml_append(cfg, unit->variables);
    } else if (string_equal(part, "attacks")) {
        vec_each (attack, &unit->attacks)
            attack_write(attack, wml_add(cfg, "attack"));
    } else {
        unit_write(unit, cfg);
    }
    script_push_wml(L, cfg);
    return 1;
}

/* A value that is the same for units with the same weapons. */
static int native_armament(lua_State *L)
{
    lua_pushlightuserdata(L, (void *)script_check_unit(L, 1)->attacks.items);
    return 1;
}

/* Gives the unit all that `cfg` says, but for its place and its identity. */
static int native_unit_rewrite(lua_State *L)
{
    struct wml *cfg = script_check_wml(L, 2, "unit");
    struct unit *unit = script_check_unit(L, 1);
    struct error err;
    wml_set_int(cfg, "underlying_id", unit->id.value);
    struct unit *fresh = unit_new(script_of(L)->board, cfg, NULL, &err);
    if (!fresh)
        return luaL_error(L, "%s", err.text);
    fresh->hex = unit->hex;
    fresh->side = unit->side;
    wml_free(unit->variables);
    memcpy(unit, fresh, sizeof *unit);
    free(fresh);
    return 0;
}

static int native_unit_status(lua_State *L)
{
    const char *name = luaL_checkstring(L, 2);
    if (lua_gettop(L) > 2)
        unit_set_status(script_check_unit(L, 1), name, lua_toboolean(L, 3));
    lua_pushboolean(L, unit_has_status(script_check_unit(L, 1), name));
    return 1;
}

static int native_unit_on_terrain(lua_State *L)
{
    static const char *const aspects[] = { "movement", "vision", "jamming", "defense", NULL };
    const struct board *board = script_of(L)->board;
    const struct unit *unit = script_check_unit(L, 1);
    int aspect = luaL_checkoption(L, 2, NULL, aspects);
    const struct terrain *terrain =
        lua_type(L, 3) == LUA_TSTRING ? terrain_named(board->rules, lua_tostring(L, 3))
                                      : map_terrain(&board->map, script_check_hex(L, &(int){ 3 }));
    luaL_argcheck(L, terrain, 3, "there is no such terrain");
    lua_pushinteger(L, aspect == TERRAIN_DEFENSE ? unit_chance_to_be_hit(unit, terrain)
                                                 : unit_cost(unit, aspect, terrain));
    return 1;
}

static int native_damage_taken(lua_State *L)
{
    const struct unit *unit = script_check_unit(L, 1);
    struct hex hex = lua_isnoneornil(L, 4) ? unit->hex : script_check_hex(L, &(int){ 4 });
    struct engagement alone = { script_of(L)->board,
                                { unit, hex },
                                .attacking = lua_toboolean(L, 3) };
    lua_pushinteger(L, combat_damage_taken(&alone, luaL_checkstring(L, 2)));
    return 1;
}

static int native_has_ability(lua_State *L)
{
    const struct unit *unit = script_check_unit(L, 1);
    lua_pushboolean(L, ability_named_applies(script_of(L)->board, unit, unit->hex,
                                             luaL_checkstring(L, 2), NULL));
    return 1;
}

static int native_add_modification(lua_State *L)
{
    static const char *const kinds[] = { "trait", "object", "advancement", NULL };
    lua_settop(L, 4);
    const char *kind = kinds[luaL_checkoption(L, 2, NULL, kinds)];
    const struct wml *cfg = script_check_wml(L, 3, kind);
    unit_add_modification(script_of(L)->board, script_check_unit(L, 1), kind, cfg,
                          lua_isnil(L, 4) || lua_toboolean(L, 4));
    return 0;
}

static int native_remove_modifications(lua_State *L)
{
    lua_settop(L, 3);
    const struct wml *filter = script_check_wml(L, 2, "filter");
    unit_remove_modifications(script_of(L)->board, script_check_unit(L, 1),
                              luaL_optstring(L, 3, "object"), filter);
    return 0;
}

static int native_transform(lua_State *L)
{
    struct board *board = script_of(L)->board;
    struct unit *unit = script_check_unit(L, 1);
    const struct unit_type *type = unit_type_find(board->rules, luaL_checkstring(L, 2));
    luaL_argcheck(L, type, 2, "there is no such unit type");
    unit->variation = atom(luaL_optstring(L, 3, unit->variation));
    unit_transform(board, unit, type);
    unit->hitpoints = int_min(unit->hitpoints, unit->max_hitpoints);
    return 0;
}

static int native_clone_unit(lua_State *L)
{
    const struct unit *unit = script_check_unit(L, 1);
    struct unit_proxy *proxy = script_push_unit(L, (struct unit_id){ 0 });
    proxy->unit = unit_copy(unit);
    proxy->unit->id.value = ++script_of(L)->board->last_unit_id;
    return 1;
}

static int native_unit_type(lua_State *L)
{
    const struct unit_type *type =
        unit_type_find(script_of(L)->board->rules, luaL_checkstring(L, 1));
    if (!type)
        return 0;
    struct wml *cfg = script_new_wml(L, "unit_type");
    wml_copy_attrs(cfg, type->cfg, NULL);
    wml_copy_children(cfg, type->cfg, lua_toboolean(L, 2) ? NULL : "attack");
    script_push_wml(L, cfg);
    return 1;
}

static int native_apply_effect(lua_State *L)
{
    const struct wml *effect = script_check_wml(L, 3, "effect");
    unit_apply_effect(script_of(L)->board, script_check_unit(L, 1), luaL_checkstring(L, 2), effect);
    return 0;
}

static int native_effect_names(lua_State *L)
{
    lua_newtable(L);
    for (lua_Integer i = 0; effect_name((size_t)i); i++) {
        lua_pushstring(L, effect_name((size_t)i));
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int native_weapon_matches(lua_State *L)
{
    lua_settop(L, 2);
    const struct board *board = script_of(L)->board;
    struct attack weapon = attack_read(board->rules, script_check_wml(L, 1, "attack"));
    lua_pushboolean(L, weapon_matches(board, &weapon, script_check_wml(L, 2, "filter")));
    return 1;
}

const luaL_Reg script_unit_natives[] = {
    { "apply_effect", native_apply_effect },
    { "effect_names", native_effect_names },
    { "weapon_matches", native_weapon_matches },
    { "find_units", native_find_units },
    { "get_unit", native_get_unit },
    { "unit_matches", native_unit_matches },
    { "unit_cfg", native_unit_cfg },
    { "armament", native_armament },
    { "unit_rewrite", native_unit_rewrite },
    { "unit_status", native_unit_status },
    { "unit_on_terrain", native_unit_on_terrain },
    { "damage_taken", native_damage_taken },
    { "has_ability", native_has_ability },
    { "add_modification", native_add_modification },
    { "remove_modifications", native_remove_modifications },
    { "transform", native_transform },
    { "clone_unit", native_clone_unit },
    { "unit_type", native_unit_type },
    { 0 },
};
