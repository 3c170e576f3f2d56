/* What Lua can ask of units, and do to them. */
#include "proto/base/atom.h"
#include "proto/rules/filter.h"
#include "proto/rules/modification.h"
#include "proto/script/script.h"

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
