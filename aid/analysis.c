/* The questions that an AI asks too often to answer in Lua. */
#include "aid/aid.h"
#include "proto/rules/flood.h"
#include "proto/rules/odds.h"

static lua_Integer key_of(struct hex hex)
{
    return hex.x * HEX_KEY_SPAN + hex.y;
}

static bool can_stop(const struct board *board, const struct unit *unit, struct hex hex)
{
    const struct unit *occupant = board_unit_at(board, hex);
    return !occupant || occupant == unit;
}

static void push_place(lua_State *L, const struct board *board, const struct unit *unit,
                       struct hex hex, int fields)
{
    const struct terrain *terrain = map_terrain(&board->map, hex);
    lua_createtable(L, 0, 6 + fields);
    script_set_number(L, "x", hex.x);
    script_set_number(L, "y", hex.y);
    script_set_number(L, "key", (int)key_of(hex));
    script_set_fraction(L, "exposure", unit_chance_to_be_hit(unit, terrain) / 100.0);
    script_set_number(L, "healing", terrain->heals);
    if (terrain->is_village)
        script_set_number(L, "owner", board_village_owner(board, hex));
}

/* destinations(unit): the hexes where it can end its move. */
int aid_destinations(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    const struct unit *unit = script_check_unit(L, 1);
    struct reach reach =
        reach_find(script_arena(L), board, &(struct path_query){ unit, unit->side });
    lua_Integer count = 0;
    lua_createtable(L, (int)reach.count, 0);
    vec_each (step, &reach) {
        if (!can_stop(board, unit, step->hex))
            continue;
        push_place(L, board, unit, step->hex, 0);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

static void add_options(lua_State *L, struct arena *arena, const struct unit *unit, struct hex from,
                        const struct unit *target)
{
    const struct board *board = script_of(L)->board;
    for (int weapon = 0; (size_t)weapon < unit->attacks.count; weapon++) {
        struct fight fight = fight_plan(board, unit, from, weapon, target, BEST_WEAPON);
        if (fight.attacker.disabled || unit->attacks.items[weapon].attack_weight <= 0)
            continue;
        struct arena_mark mark = arena_save(arena);
        struct odds odds = odds_of(arena, board->rules, &fight, NULL);
        push_place(L, board, unit, from, 8);
        script_push_unit(L, target->id);
        lua_setfield(L, -2, "target");
        script_set_number(L, "weapon", weapon + 1);
        script_set_fraction(L, "kills", odds.defender.hitpoints[0]);
        script_set_fraction(L, "dies", odds.attacker.hitpoints[0]);
        script_set_fraction(L, "dealt", target->hitpoints - odds.defender.expected_hitpoints);
        script_set_fraction(L, "taken", unit->hitpoints - odds.attacker.expected_hitpoints);
        script_set_fraction(L, "afflicts",
                            (fight.defender.is_poisoned ? 0 : odds.defender.poisoned) +
                                (fight.defender.is_slowed ? 0 : odds.defender.slowed));
        lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        arena_rewind(arena, mark);
    }
}

/* attack_options(unit): every hex, target and weapon open to it, with the exact odds. */
int aid_attack_options(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    const struct unit *unit = script_check_unit(L, 1);
    struct arena *arena = script_arena(L);
    struct reach reach = reach_find(arena, board, &(struct path_query){ unit, unit->side });
    lua_newtable(L);
    vec_each (step, &reach) {
        for (enum direction way = NORTH; way < NO_DIRECTION && can_stop(board, unit, step->hex);
             way++) {
            const struct unit *target = board_unit_at(board, hex_neighbour(step->hex, way));
            if (target && board_enemies(board, unit->side, target->side) &&
                !unit_is_petrified(target))
                add_options(L, arena, unit, step->hex, target);
        }
    }
    return 1;
}

static double strongest_blow(const struct board *board, const struct unit *unit)
{
    double most = 0;
    vec_each (attack, &unit->attacks)
        most = (double)attack->damage * attack->number > most
                   ? (double)attack->damage * attack->number
                   : most;
    return most * (100 + combat_time_bonus(board, unit, unit->hex)) / 100;
}

/* threats(side): per hex, the damage that its enemies could aim at it on their next turn. */
int aid_threats(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    int side = int_saturate(luaL_checkinteger(L, 1));
    struct arena *arena = script_arena(L);
    double *threats = arena_array(arena, double, map_cells(&board->map));
    uint32_t *counted_for = arena_array(arena, uint32_t, map_cells(&board->map));
    board_each_unit (enemy, board) {
        if (!board_enemies(board, side, enemy->side) || unit_is_petrified(enemy))
            continue;
        double blow = strongest_blow(board, enemy);
        struct reach reach =
            reach_find(arena, board, &(struct path_query){ enemy, side, .full_moves = true });
        vec_each (step, &reach) {
            for (enum direction way = NORTH; way < NO_DIRECTION; way++) {
                size_t cell = map_cell(&board->map, hex_neighbour(step->hex, way));
                threats[cell] += counted_for[cell] == enemy->id.value ? 0 : blow;
                counted_for[cell] = enemy->id.value;
            }
        }
    }
    lua_newtable(L);
    map_each_hex (hex, &board->map) {
        if (threats[map_cell(&board->map, hex)] > 0) {
            lua_pushnumber(L, threats[map_cell(&board->map, hex)]);
            lua_rawseti(L, -2, key_of(hex));
        }
    }
    return 1;
}

static int look_up_cost(lua_State *L)
{
    const struct map *map = &script_of(L)->board->map;
    const int *costs = lua_touserdata(L, lua_upvalueindex(1));
    struct hex hex = { int_saturate(luaL_checkinteger(L, 1)),
                       int_saturate(luaL_checkinteger(L, 2)) };
    bool known = map_contains(map, hex) &&
                 map_cell(map, hex) < lua_rawlen(L, lua_upvalueindex(1)) / sizeof *costs;
    if (!known || costs[map_cell(map, hex)] < 0)
        return 0;
    lua_pushinteger(L, costs[map_cell(map, hex)]);
    return 1;
}

/* travel_costs(unit, hex) gives a function of x and y: the moves between there and that hex, other
 * units aside; nil where there is no way. */
int aid_travel_costs(lua_State *L)
{
    enum { FAR_TURNS = 1000 };
    const struct board *board = script_of(L)->board;
    const struct unit *unit = script_check_unit(L, 1);
    struct flood flood = {
        unit,     COST_MOVEMENT, script_check_hex(L, &(int){ 2 }), unit->max_moves, unit->max_moves,
        FAR_TURNS
    };
    struct reach reach = flood_fill(script_arena(L), board, &flood);
    int *costs = lua_newuserdatauv(L, map_cells(&board->map) * sizeof *costs, 0);
    memset(costs, -1, map_cells(&board->map) * sizeof *costs);
    vec_each (step, &reach)
        costs[map_cell(&board->map, step->hex)] = reach.items[0].moves_left - step->moves_left;
    lua_pushcclosure(L, look_up_cost, 1);
    return 1;
}

static double damage_against(const struct unit_type *own, const struct unit_type *other)
{
    double most = 0;
    vec_each (attack, &own->attacks) {
        double damage = (double)attack->damage * attack->number *
                        wml_get_int(other->movetype.resistance, attack->type, 100) / 100;
        most = damage > most ? damage : most;
    }
    return most;
}

/* matchup(type, other): the share of `other`'s health that one full attack of `type` takes, and the
 * share of the map's hexes that `type` crosses with ease. */
int aid_matchup(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    const struct unit_type *own = unit_type_find(board->rules, luaL_checkstring(L, 1));
    const struct unit_type *other = unit_type_find(board->rules, luaL_checkstring(L, 2));
    luaL_argcheck(L, own && other, own ? 2 : 1, "there is no such unit type");
    double ease = 0;
    map_each_hex (hex, &board->map)
        ease += 1.0 / movetype_value(&own->movetype, COST_MOVEMENT, map_terrain(&board->map, hex));
    lua_pushnumber(L, damage_against(own, other) / int_max(1, other->hitpoints));
    lua_pushnumber(L, ease / (board->map.width * board->map.height));
    return 2;
}
