/* Ways across the map that take many turns. A field spreads out from its goals only as far as it is
 * asked, and serves every unit that moves alike. */
#include "aid/ground.h"
#include "aid/places.h"
#include "proto/rules/flood.h"

#include <math.h>

static const char *const FIELD = "travel field";

/* One block of Lua's memory. Its user value is the table of tolls, or nil. */
struct field {
    struct movetype movetype;
    int max_moves;
    unsigned map_revision;
    bool has_tolls;
    struct frontier frontier; /* has room for every cell, and each enters once at most */
    struct {
        struct tunnel *items;
        size_t count;
    } tunnels;
    float *costs; /* from each cell to a goal; negative until known */
};

static void reach_back(lua_State *L, int index, struct field *field, struct hex hex, double cost)
{
    const struct map *map = &script_of(L)->board->map;
    if (!map_contains(map, hex) || field->costs[map_cell(map, hex)] >= 0)
        return;
    size_t cell = map_cell(map, hex);
    field->costs[cell] = (float)cost;
    int moves = movetype_value(&field->movetype, COST_MOVEMENT, map->tiles[cell]);
    bool is_barred = moves > field->max_moves || moves >= UNREACHABLE;
    /* A goal that cannot be entered can still be approached. */
    double entry = !is_barred ? moves : cost == 0 ? 1 : INFINITY;
    if (field->has_tolls && entry < INFINITY) {
        lua_getiuservalue(L, index, 1);
        lua_geti(L, -1, hex_key(hex));
        entry += fmax(0, lua_tonumber(L, -1));
        lua_pop(L, 2);
    }
    if (entry < INFINITY)
        frontier_push(&field->frontier, cost + entry, hex.y << 16 | hex.x);
}

/* INFINITY where there is no way. Tolls can run Lua, so no unit pointer survives this. */
static double cost_from(lua_State *L, int index, struct hex from)
{
    struct field *field = lua_touserdata(L, index);
    const struct board *board = script_of(L)->board;
    while (field->map_revision == board->revision.map && map_contains(&board->map, from)) {
        if (field->costs[map_cell(&board->map, from)] >= 0)
            return field->costs[map_cell(&board->map, from)];
        if (!field->frontier.count)
            break;
        struct frontier_entry next = frontier_pop(&field->frontier);
        struct hex hex = { next.index & 0xffff, next.index >> 16 };
        for (enum direction way = NORTH; way < NO_DIRECTION; way++)
            if (field->map_revision == board->revision.map)
                reach_back(L, index, field, hex_neighbour(hex, way), next.key);
        vec_each (tunnel, &field->tunnels)
            if (hex_equal(tunnel->to, hex) && field->map_revision == board->revision.map)
                reach_back(L, index, field, tunnel->from, next.key);
    }
    return INFINITY;
}

/* field(hex): the moves from there to the nearest goal; nil where there is no way. */
static int call_field(lua_State *L)
{
    luaL_checkudata(L, 1, FIELD);
    double cost = cost_from(L, 1, script_check_hex(L, &(int){ 2 }));
    lua_pushnumber(L, cost);
    return cost < INFINITY;
}

static struct field *push_field(lua_State *L, const struct unit *unit,
                                const struct tunnel_vec *tunnels)
{
    const struct board *board = script_of(L)->board;
    size_t cells = map_cells(&board->map);
    struct field *field = lua_newuserdatauv(
        L,
        sizeof *field + cells * (sizeof *field->frontier.items + sizeof *field->costs) +
            tunnels->count * sizeof *tunnels->items,
        1);
    *field = (struct field){ unit->movetype, unit->max_moves, board->revision.map };
    field->frontier = (struct frontier){ (void *)(field + 1), 0, cells };
    field->tunnels.items = (void *)(field->frontier.items + cells);
    vec_each (tunnel, tunnels)
        field->tunnels.items[field->tunnels.count++] = *tunnel;
    field->costs = (void *)(field->tunnels.items + tunnels->count);
    for (size_t cell = 0; cell < cells; cell++)
        field->costs[cell] = -1;
    if (luaL_newmetatable(L, FIELD)) {
        lua_pushcfunction(L, call_field);
        lua_setfield(L, -2, "__call");
    }
    lua_setmetatable(L, -2);
    return field;
}

/* travel_field(unit, goals, tolls): other units aside. `tolls` adds to the cost of hexes, by key.
 */
static int native_travel_field(lua_State *L)
{
    lua_settop(L, 3);
    luaL_checktype(L, 2, LUA_TTABLE);
    void **items = script_guard(L, free);
    const struct unit *unit = script_check_unit(L, 1);
    struct tunnel_vec tunnels = { 0 };
    tunnels_find(script_of(L)->board, &(struct path_query){ unit, .ignore_units = true }, false,
                 &tunnels);
    *items = tunnels.items;
    struct field *field = push_field(L, unit, &tunnels);
    int index = lua_gettop(L);
    field->has_tolls = lua_istable(L, 3);
    lua_pushvalue(L, 3);
    lua_setiuservalue(L, index, 1);
    for (lua_Integer i = 1; lua_geti(L, 2, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        struct hex goal = script_check_hex(L, &(int){ index + 1 });
        if (field->map_revision == script_of(L)->board->revision.map)
            reach_back(L, index, field, goal, 0);
    }
    lua_pop(L, 1);
    return 1;
}

/* gait(unit): a number that units share if they can share fields; nil for one that teleports. */
static int native_gait(lua_State *L)
{
    enum { DEAREST_TERRAIN = 7 }; /* among those that anybody crosses */
    const struct unit *unit = script_check_unit(L, 1);
    lua_pushinteger(L, (lua_Integer)(uintptr_t)unit->movetype.tables[COST_MOVEMENT] +
                           int_min(unit->max_moves, DEAREST_TERRAIN));
    return !ability_set_has(unit->abilities, ABILITY_TELEPORT) &&
           !wml_child_count(script_of(L)->board->tunnels);
}

/* What speaks against stopping there, in moves. */
static double reluctance(struct aid *aid, const struct unit *unit, struct hex hex, double wariness)
{
    enum { OUTNUMBERED = 1000 };
    const struct terrain *terrain = map_terrain(&aid->mirror.board->map, hex);
    double exposure = unit_chance_to_be_hit(unit, terrain) / 100.0;
    double threat = wariness >= 0 ? pressure_on(aid, hex, ENEMIES).power : 0;
    double base = terrain->is_keep && !unit->can_recruit ? 0.5 : 0;
    if (threat <= 0)
        return base + exposure / 10;
    double excess = threat * wariness * (0.5 + exposure) - pressure_on(aid, hex, FRIENDS).power;
    return base + exposure * 4 + (excess > 0 ? OUTNUMBERED + excess : 0);
}

struct candidate {
    struct hex hex;
    double remaining;
};

static int compare_candidates(const void *left, const void *right)
{
    const struct candidate *a = left, *b = right;
    return a->remaining != b->remaining ? (a->remaining > b->remaining ? 1 : -1)
                                        : hex_compare(&a->hex, &b->hex);
}

/* step_along(unit, field, avoid, wariness): the best hex to move to now, and the moves from there.
 * With a wariness, it seeks cover, and shuns hexes where that many times the threat outweighs its
 * side's support. */
static int native_step_along(lua_State *L)
{
    luaL_checkudata(L, 2, FIELD);
    const struct hex_set *avoid = hex_set_at(L, 3);
    double wariness = luaL_optnumber(L, 4, -1), best_rating = INFINITY;
    struct arena *arena = script_arena(L);
    const struct unit *unit = script_check_unit(L, 1);
    const struct ground *ground = ground_of(aid_of(L), unit, THIS_TURN);
    struct candidate *candidates = arena_array(arena, struct candidate, ground->reach.count + 1);
    const struct candidate *best = NULL;
    size_t count = 0;
    vec_each (step, &ground->reach)
        if (!hex_set_has(avoid, step->hex) && aid_can_stop(aid_of(L), unit, step->hex))
            candidates[count++].hex = step->hex;
    for (size_t i = 0; i < count; i++)
        candidates[i].remaining = cost_from(L, 2, candidates[i].hex);
    qsort(candidates, count, sizeof *candidates, compare_candidates);
    unit = script_check_unit(L, 1);
    for (size_t i = 0; i < count && candidates[i].remaining < best_rating; i++) {
        double rating = candidates[i].remaining;
        if (rating > 0 || wariness >= 0)
            rating += reluctance(aid_of(L), unit, candidates[i].hex, wariness);
        if (rating < best_rating) {
            best_rating = rating;
            best = &candidates[i];
        }
    }
    if (!best)
        return 0;
    place_push(L, unit, best->hex, 0);
    lua_pushnumber(L, best->remaining);
    return 2;
}

const luaL_Reg travel_natives[] = {
    { "travel_field", native_travel_field },
    { "gait", native_gait },
    { "step_along", native_step_along },
    { 0 },
};
