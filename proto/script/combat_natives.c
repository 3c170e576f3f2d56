/* wesnoth.simulate_combat. */
#include "proto/rules/odds.h"
#include "proto/script/script.h"

static void push_fate(lua_State *L, const struct fate *fate)
{
    lua_newtable(L);
    script_set_fraction(L, "poisoned", fate->poisoned);
    script_set_fraction(L, "slowed", fate->slowed);
    script_set_fraction(L, "untouched", fate->untouched);
    script_set_fraction(L, "average_hp", fate->expected_hitpoints);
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
    script_set_number(L, "num_blows", fighter->strikes);
    script_set_number(L, "damage", fighter->is_slowed ? fighter->slowed_damage : fighter->damage);
    script_set_number(L, "chance_to_hit", fighter->chance_to_hit);
    script_set_number(L, "rounds", fighter->rounds);
    script_set_number(L, "drain_constant", fighter->drain_constant);
    script_set_number(L, "drain_percent", fighter->drain_percent);
    script_set_number(L, "attack_num", fighter->weapon);
    script_set_number(L, "number", fighter->weapon + 1);
    script_set_flag(L, "poisons", fighter->poisons);
    script_set_flag(L, "slows", fighter->slows);
    script_set_flag(L, "petrifies", fighter->petrifies);
    script_set_flag(L, "plagues", fighter->plagues);
    script_set_flag(L, "firststrike", fighter->first_strike);
    script_set_flag(L, "drains", fighter->drain_percent || fighter->drain_constant);
    lua_pushstring(L, fighter->weapon < 0 ? NULL : unit->attacks.items[fighter->weapon].name);
    lua_setfield(L, -2, "name");
}

static int native_simulate_combat(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    int index = 1;
    const struct unit *attacker = script_check_unit(L, index++);
    int weapon = lua_isnumber(L, index) ? script_check_coordinate(L, index++) - 1 : NO_WEAPON;
    const struct unit *defender = script_check_unit(L, index++);
    int reply = lua_isnumber(L, index) ? int_max(NO_WEAPON, script_check_coordinate(L, index) - 1)
                                       : BEST_WEAPON;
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

const luaL_Reg script_combat_natives[] = {
    { "simulate_combat", native_simulate_combat },
    { 0 },
};
