/* Natives about hexes and who can get to them. */
#include "aid/places.h"

#include "aid/ground.h"
#include "proto/rules/filter.h"
#include "proto/rules/recruit.h"

static const char *const HEX_SET = "hex set";

struct hex_set {
    int width, height;
    bool members[];
};

const struct hex_set *hex_set_at(lua_State *L, int index)
{
    return lua_toboolean(L, index) ? luaL_checkudata(L, index, HEX_SET) : NULL;
}

bool hex_set_has(const struct hex_set *set, struct hex hex)
{
    return set && hex.x >= 1 && hex.y >= 1 && hex.x <= set->width && hex.y <= set->height &&
           set->members[(hex.y - 1) * set->width + hex.x - 1];
}

static int look_up_key(lua_State *L)
{
    int key = int_saturate(luaL_checkinteger(L, 2));
    lua_pushboolean(L, hex_set_has(hex_set_at(L, 1), (struct hex){ key / 1024, key % 1024 }));
    return 1;
}

/* hex_set(filter) is indexed by a hex's key. */
static int native_hex_set(lua_State *L)
{
    const struct board *board = script_of(L)->board;
    const struct wml *filter = script_check_wml(L, 1, "filter");
    size_t size = sizeof(struct hex_set) + map_cells(&board->map);
    struct hex_set *set = memset(lua_newuserdatauv(L, size, 0), 0, size);
    set->width = board->map.width;
    set->height = board->map.height;
    if (luaL_newmetatable(L, HEX_SET)) {
        lua_pushcfunction(L, look_up_key);
        lua_setfield(L, -2, "__index");
    }
    lua_setmetatable(L, -2);
    struct hex_vec hexes = { 0 };
    hexes_find(board, filter, false, &hexes);
    vec_each (hex, &hexes)
        if (map_contains(&board->map, *hex))
            set->members[(hex->y - 1) * set->width + hex->x - 1] = true;
    vec_free(&hexes);
    return 1;
}

void place_push(lua_State *L, const struct unit *unit, struct hex hex, int more_fields)
{
    const struct board *board = script_of(L)->board;
    const struct terrain *terrain = map_terrain(&board->map, hex);
    lua_createtable(L, 0, 7 + more_fields);
    script_set_number(L, "x", hex.x);
    script_set_number(L, "y", hex.y);
    script_set_number(L, "key", hex_key(hex));
    script_set_number(L, "healing", terrain->heals);
    if (unit)
        script_set_fraction(L, "exposure", unit_chance_to_be_hit(unit, terrain) / 100.0);
    if (terrain->is_keep)
        script_set_flag(L, "keep", true);
    if (terrain->is_village)
        script_set_number(L, "owner", board_village_owner(board, hex));
}

static int native_place(lua_State *L)
{
    place_push(L, script_check_unit(L, 1), script_check_hex(L, &(int){ 2 }), 0);
    return 1;
}

enum kind { ANY, VILLAGE, HEALING, KEEP, OCCUPIED_TOO };

static bool is_of_kind(const struct terrain *terrain, enum kind kind)
{
    return kind == VILLAGE   ? terrain->is_village
           : kind == HEALING ? terrain->heals > 0
                             : kind != KEEP || terrain->is_keep;
}

/* destinations(unit, avoid, kind): where it can end its move, its own hex first. */
static int native_destinations(lua_State *L)
{
    static const char *const kinds[] = {
        "any", "village", "healing", "keep", "occupied too", NULL
    };
    const struct hex_set *avoid = hex_set_at(L, 2);
    enum kind kind = luaL_checkoption(L, 3, "any", kinds);
    const struct unit *unit = script_check_unit(L, 1);
    const struct map *map = &script_of(L)->board->map;
    lua_Integer count = 0;
    lua_newtable(L);
    const struct ground *ground = ground_of(aid_of(L), unit, THIS_TURN);
    vec_each (step, &ground->reach) {
        if (!is_of_kind(map_terrain(map, step->hex), kind) || hex_set_has(avoid, step->hex) ||
            (kind != OCCUPIED_TOO && !aid_can_stop(aid_of(L), unit, step->hex)))
            continue;
        place_push(L, unit, step->hex, 1);
        script_set_number(L, "moves_left", step->moves_left);
        lua_rawseti(L, -2, ++count);
    }
    return 1;
}

/* route(unit, x, y): the x= and y= of a move there in this turn; nothing if there is none. */
static int native_route(lua_State *L)
{
    struct hex goal = script_check_hex(L, &(int){ 2 });
    struct arena *arena = script_arena(L);
    struct wml *move = script_new_wml(L, "move");
    const struct unit *unit = script_check_unit(L, 1);
    const struct ground *ground = ground_of(aid_of(L), unit, THIS_TURN);
    if (!ground_step(ground, goal) || !aid_can_stop(aid_of(L), unit, goal))
        return 0;
    struct route route = reach_route(arena, ground->reach, ground_step(ground, goal));
    hex_write_path(route.items, route.count, move);
    script_push_wml(L, move);
    return 1;
}

static int push_pressure(lua_State *L, enum camp camp)
{
    struct pressure pressure = pressure_on(aid_of(L), script_check_hex(L, &(int){ 1 }), camp);
    lua_pushnumber(L, pressure.power);
    lua_pushinteger(L, pressure.units);
    lua_pushnumber(L, pressure.damage);
    lua_pushinteger(L, pressure.hitpoints);
    return 4;
}

static int native_threat(lua_State *L)
{
    return push_pressure(L, ENEMIES);
}

static int native_support(lua_State *L)
{
    return push_pressure(L, FRIENDS);
}

/* can_strike(unit, hex): whether it could attack that hex on a fresh turn. */
static int native_can_strike(lua_State *L)
{
    struct hex hex = script_check_hex(L, &(int){ 2 });
    const struct unit *unit = script_check_unit(L, 1);
    lua_pushboolean(L, unit_may_strike(script_of(L)->board, unit, NEXT_TURN, hex) &&
                           ground_borders_on(ground_of(aid_of(L), unit, NEXT_TURN), hex));
    return 1;
}

static int native_villages(lua_State *L)
{
    const struct hex_vec *villages = &script_of(L)->board->villages;
    lua_createtable(L, (int)villages->count, 0);
    for (size_t i = 0; i < villages->count; i++) {
        place_push(L, NULL, villages->items[i], 0);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int native_keeps(lua_State *L)
{
    const struct map *map = &script_of(L)->board->map;
    lua_newtable(L);
    map_each_hex (hex, map) {
        if (map_terrain(map, hex)->is_keep) {
            place_push(L, NULL, hex, 0);
            lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
        }
    }
    return 1;
}

/* recruit_places(leader): the free hexes of its castle. */
static int native_recruit_places(lua_State *L)
{
    void **items = script_guard(L, free);
    const struct unit *leader = script_check_unit(L, 1);
    struct hex_vec hexes = { 0 };
    recruit_hexes(script_of(L)->board, leader, &hexes);
    *items = hexes.items;
    script_push_hexes(L, hexes.items, hexes.count);
    return 1;
}

static int native_recruit_types(lua_State *L)
{
    lua_pushstring(L, recruit_types(script_of(L)->board, script_check_unit(L, 1)));
    return 1;
}

static bool is_under_fog(const struct aid *aid, const struct unit *unit)
{
    wml_each_child (entry, aid->unseen)
        if ((uint32_t)wml_get_int(entry, "underlying_id", 0) == unit->id.value)
            return true;
    return false;
}

/* sees(unit): whether a player of this side would. */
static int native_sees(lua_State *L)
{
    const struct unit *unit = script_check_unit(L, 1);
    lua_pushboolean(L, aid_knows_of(aid_of(L), unit) && !is_under_fog(aid_of(L), unit));
    return 1;
}

enum group { OWN, MOVERS, TRAVELLERS, ATTACKERS, LEADERS, FOES, FOES_HIDDEN_TOO, FOES_NEAR };

/* Drops the enemies that none of the side's attackers can get next to. */
static void keep_those_in_reach(struct aid *aid, struct unit_vec *enemies)
{
    size_t kept = 0;
    board_each_unit (unit, aid->mirror.board) {
        if (unit->side != aid->mirror.viewer || unit->attacks_left <= 0)
            continue;
        for (size_t i = kept; i < enemies->count; i++) {
            struct unit *enemy = enemies->items[i];
            if (unit_may_strike(aid->mirror.board, unit, THIS_TURN, enemy->hex) &&
                ground_borders_on(ground_of(aid, unit, THIS_TURN), enemy->hex)) {
                enemies->items[i] = enemies->items[kept];
                enemies->items[kept++] = enemy;
            }
        }
    }
    enemies->count = kept;
}

static bool belongs(const struct aid *aid, const struct unit *unit, enum group group)
{
    if (unit_is_petrified(unit))
        return false;
    if (group >= FOES)
        return board_enemies(aid->mirror.board, aid->mirror.viewer, unit->side) &&
               (group == FOES_HIDDEN_TOO || aid_knows_of(aid, unit));
    return unit->side == aid->mirror.viewer && (group != MOVERS || unit->moves > 0) &&
           (group != TRAVELLERS || (unit->moves > 0 && hex_is_somewhere(unit->destination))) &&
           (group != ATTACKERS || (unit->attacks_left > 0 && unit->attacks.count)) &&
           (group != LEADERS || unit->can_recruit);
}

static void release_filter(void *filter)
{
    unit_filter_free(filter);
}

/* units(group, filter): never the petrified. */
static int native_units(lua_State *L)
{
    static const char *const groups[] = {
        "own",     "movers",  "travellers",         "attackers",
        "leaders", "enemies", "enemies hidden too", "enemies near",
        NULL
    };
    enum group group = luaL_checkoption(L, 1, NULL, groups);
    const struct board *board = script_of(L)->board;
    struct unit_filter *filter = NULL;
    if (lua_toboolean(L, 2)) {
        const struct wml *cfg = script_check_wml(L, 2, "filter");
        void **slot = script_guard(L, release_filter);
        *slot = filter = unit_filter_new(cfg);
    }
    void **items = script_guard(L, free);
    struct unit_vec units = { 0 };
    board_each_unit (unit, board)
        if (belongs(aid_of(L), unit, group) &&
            (!filter ||
             unit_filter_matches(filter, board, &(struct unit_match){ unit, unit->hex })))
            vec_push(&units, unit);
    *items = units.items;
    if (group == FOES_NEAR)
        keep_those_in_reach(aid_of(L), &units);
    lua_createtable(L, (int)units.count, 0);
    for (size_t i = 0; i < units.count; i++) {
        script_push_unit(L, units.items[i]->id);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static bool has_tag(const struct ability_set *set, const char *tag)
{
    return set->count && wml_child(set->cfg, tag);
}

/* has(unit, tag): whether it has such an ability or weapon special, active or not. */
static int native_has(lua_State *L)
{
    const char *tag = luaL_checkstring(L, 2);
    const struct unit *unit = script_check_unit(L, 1);
    bool has = has_tag(unit->abilities, tag);
    vec_each (attack, &unit->attacks)
        has |= has_tag(attack->specials, tag);
    lua_pushboolean(L, has);
    return 1;
}

const luaL_Reg place_natives[] = {
    { "hex_set", native_hex_set },
    { "place", native_place },
    { "destinations", native_destinations },
    { "route", native_route },
    { "threat", native_threat },
    { "support", native_support },
    { "can_strike", native_can_strike },
    { "villages", native_villages },
    { "keeps", native_keeps },
    { "recruit_places", native_recruit_places },
    { "recruit_types", native_recruit_types },
    { "sees", native_sees },
    { "units", native_units },
    { "has", native_has },
    { 0 },
};
