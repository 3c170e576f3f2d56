/* Natives about attacks. */
#include "aid/assault.h"
#include "aid/ground.h"

#include <math.h>

enum { MAX_KEPT_DUELS = 50000 };

static void push_duel(lua_State *L, const struct unit *unit, struct hex from,
                      const struct unit *target, const struct duel *duel)
{
    const struct odds *odds = &duel->odds;
    place_push(L, unit, from, 9);
    script_push_unit(L, unit->id);
    lua_setfield(L, -2, "unit");
    script_push_unit(L, target->id);
    lua_setfield(L, -2, "target");
    script_set_number(L, "weapon", duel->fight.attacker.weapon + 1);
    script_set_fraction(L, "kills", odds->defender.hitpoints[0]);
    script_set_fraction(L, "dies", odds->attacker.hitpoints[0]);
    script_set_fraction(L, "dealt", target->hitpoints - odds->defender.expected_hitpoints);
    script_set_fraction(L, "taken", unit->hitpoints - odds->attacker.expected_hitpoints);
    script_set_fraction(L, "poisons", duel->fight.attacker.poisons ? odds->defender.poisoned : 0);
    script_set_flag(L, "answered", duel->fight.defender.weapon != NO_WEAPON);
}

/* duel(unit, hex, target, weapon, aggression): the odds of one attack; nothing if it cannot be
 * made. Without a weapon, the best. */
static int native_duel(lua_State *L)
{
    int index = 2;
    struct hex from = script_check_hex(L, &index);
    int weapon = int_saturate(luaL_optinteger(L, index + 1, 0)) - 1;
    double aggression = fmax(-1, fmin(1, luaL_optnumber(L, index + 2, 0.5)));
    struct arena *arena = script_arena(L);
    const struct board *board = script_of(L)->board;
    const struct unit *unit = script_check_unit(L, 1), *target = script_check_unit(L, index);
    struct duel named = { 0 };
    const struct duel *duel =
        weapon < 0 ? duel_best(aid_of(L), unit, from, target, aggression) : NULL;
    if (weapon >= 0 && (size_t)weapon < unit->attacks.count) {
        named.fight = fight_plan(board, unit, from, weapon, target, BEST_WEAPON);
        named.odds = odds_of(arena, board->rules, &named.fight, NULL);
        duel = &named;
    }
    if (!duel || duel->fight.attacker.disabled)
        return 0;
    push_duel(L, unit, from, target, duel);
    return 1;
}

/* approaches(unit, target, avoid): the hexes from which it can attack the target in this turn. */
static int native_approaches(lua_State *L)
{
    const struct hex_set *avoid = hex_set_at(L, 3);
    const struct unit *unit = script_check_unit(L, 1), *target = script_check_unit(L, 2);
    if (!unit_may_strike(script_of(L)->board, unit, THIS_TURN, target->hex))
        return 0;
    const struct ground *ground = ground_of(aid_of(L), unit, THIS_TURN);
    int count = 0;
    for (enum direction way = NORTH; way < NO_DIRECTION; way++) {
        struct hex hex = hex_neighbour(target->hex, way);
        if (ground_step(ground, hex) && aid_can_stop(aid_of(L), unit, hex) &&
            !hex_set_has(avoid, hex)) {
            place_push(L, unit, hex, 0);
            count++;
        }
    }
    return count;
}

static void push_assault(lua_State *L, const struct assault *assault)
{
    const struct unit *target = assault->target;
    lua_createtable(L, assault->count, 16);
    for (int i = 0; i < assault->count; i++) {
        push_duel(L, assault->blows[i].unit, assault->blows[i].from, target,
                  assault->blows[i].duel);
        lua_rawseti(L, -2, i + 1);
    }
    script_set_fraction(L, "rating", assault->rating);
    script_set_fraction(L, "target_value", unit_worth(target));
    script_set_number(L, "target_starting_damage", target->max_hitpoints - target->hitpoints);
    script_set_fraction(L, "chance_to_kill", assault->chance_to_kill);
    script_set_fraction(L, "avg_damage_inflicted", assault->damage_dealt);
    script_set_fraction(L, "avg_damage_taken", assault->damage_taken);
    script_set_fraction(L, "avg_losses", assault->losses);
    script_set_fraction(L, "resources_used", assault->stakes);
    script_set_fraction(L, "terrain_quality", assault->exposure);
    script_set_fraction(L, "alternative_terrain_quality", assault->least_exposure);
    script_set_fraction(L, "vulnerability", assault->threat);
    script_set_fraction(L, "support", assault->support);
    script_set_flag(L, "leader_threat", assault->saves_leader);
    script_set_flag(L, "uses_leader", assault->uses_leader);
    script_set_flag(L, "is_surrounded", assault->is_surrounded);
}

static struct unit_vec check_units(lua_State *L, int index, struct arena *arena)
{
    luaL_checktype(L, index, LUA_TTABLE);
    size_t count = lua_rawlen(L, index);
    struct unit_vec units = { arena_array(arena, struct unit *, count + 1), count };
    for (size_t i = 0; i < count; i++) {
        lua_rawgeti(L, index, (lua_Integer)i + 1);
        units.items[i] = script_check_unit(L, -1);
        lua_pop(L, 1);
    }
    return units;
}

/* assaults(attackers, targets, avoid, aggression, leader_aggression, caution, all): the best, if
 * it is worth making; with `all`, a list of every one. */
static int native_assaults(lua_State *L)
{
    const struct hex_set *avoid = hex_set_at(L, 3);
    struct temper temper = { luaL_checknumber(L, 4), luaL_checknumber(L, 5),
                             luaL_checknumber(L, 6) };
    bool lists_all = lua_toboolean(L, 7);
    struct arena *arena = script_arena(L);
    void **items = script_guard(L, free);
    struct unit_vec attackers = check_units(L, 1, arena), targets = check_units(L, 2, arena);
    if (aid_of(L)->duels.count > MAX_KEPT_DUELS)
        duels_forget(aid_of(L));
    struct assault_vec found = { 0 };
    vec_each (target, &targets)
        assaults_on(aid_of(L), *target, &attackers, avoid, temper, &found);
    *items = found.items;
    const struct assault *best = NULL;
    lua_newtable(L);
    vec_each (assault, &found) {
        best = assault->rating > (best ? best->rating : 0) ? assault : best;
        if (lists_all) {
            push_assault(L, assault);
            lua_rawseti(L, -2, assault - found.items + 1);
        }
    }
    if (best && !lists_all)
        push_assault(L, best);
    return best || lists_all;
}

const luaL_Reg fight_natives[] = {
    { "duel", native_duel },
    { "approaches", native_approaches },
    { "assaults", native_assaults },
    { 0 },
};
