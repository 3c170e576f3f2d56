#include "aid/matchup.h"

#include "proto/rules/combat.h"

#include <math.h>

/* A plain unit of a type, with its averages over the map. */
struct specimen {
    struct unit *unit;
    double exposure, pace;
    unsigned map_revision;
};

static void survey_map(const struct board *board, struct specimen *specimen)
{
    enum { MOST_SAMPLES = 400 };
    const struct unit *unit = specimen->unit;
    size_t cells = map_cells(&board->map), samples = 0;
    double weights = 0;
    *specimen = (struct specimen){ specimen->unit, .map_revision = board->revision.map };
    for (size_t cell = 0; cell < cells; cell += cells / MOST_SAMPLES | 1, samples++) {
        const struct terrain *terrain = board->map.tiles[cell];
        int cost = unit_cost(unit, COST_MOVEMENT, terrain);
        if (cost > unit->max_moves)
            continue;
        /* Units seek cover, and fight over villages. */
        double exposure = unit_chance_to_be_hit(unit, terrain) / 100.0;
        double weight = (terrain->is_village ? 4 : 1) * (1.2 - exposure) / cost;
        specimen->exposure += exposure * weight;
        specimen->pace += (double)unit->max_moves / cost;
        weights += weight;
    }
    specimen->exposure = weights > 0 ? specimen->exposure / weights : 1;
    specimen->pace /= (double)samples;
}

static const struct specimen *specimen_of(struct aid *aid, const struct unit_type *type)
{
    struct board *board = aid->mirror.board;
    struct table_entry *entry = table_ensure(&aid->specimens, type->id, strlen(type->id));
    if (!entry->value) {
        struct specimen specimen = { unit_new_of_type(board, type, 0, NULL) };
        specimen.unit->alignment = NEUTRAL;
        specimen.unit->hex = (struct hex){ 0, 0 }; /* on the border, where nobody stands near */
        survey_map(board, &specimen);
        entry->value = xmemdup(&specimen, sizeof specimen);
    }
    struct specimen *specimen = entry->value;
    if (specimen->map_revision != board->revision.map)
        survey_map(board, specimen);
    return specimen;
}

/* The share of the victim's health that one fight takes. */
static double toll(const struct board *board, const struct fighter *striker, int rounds,
                   const struct specimen *victim, struct hex hex)
{
    int by_terrain = unit_chance_to_be_hit(victim->unit, map_terrain(&board->map, hex));
    double chance =
        striker->chance_to_hit == by_terrain ? victim->exposure : striker->chance_to_hit / 100.0;
    double damage = chance * striker->strikes * striker->damage * int_min(rounds, 2);
    damage *= 1 + striker->drain_percent / 200.0 + striker->slows / 2.0;
    if (striker->poisons)
        damage += board->rules->poison_amount * (1 - pow(1 - chance, striker->strikes));
    return fmin(1, damage / victim->unit->max_hitpoints);
}

static double edge_of(struct trade trade)
{
    return trade.dealt - trade.taken / 2;
}

struct trade matchup_trade(struct aid *aid, const struct unit_type *attacker_type,
                           const struct unit_type *defender_type)
{
    const struct board *board = aid->mirror.board;
    const struct specimen *attacker = specimen_of(aid, attacker_type),
                          *defender = specimen_of(aid, defender_type);
    const struct hex from = { 0, 1 };
    struct trade best = { 0, 1e6 };
    vec_each (weapon, &attacker->unit->attacks) {
        int reply = NO_WEAPON;
        vec_each (other, &defender->unit->attacks)
            if (other->range == weapon->range && reply == NO_WEAPON)
                reply = (int)(other - defender->unit->attacks.items);
        struct fight fight =
            fight_plan(board, attacker->unit, from, (int)(weapon - attacker->unit->attacks.items),
                       defender->unit, reply);
        int rounds = int_max(fight.attacker.rounds, fight.defender.rounds);
        struct trade trade = { toll(board, &fight.attacker, rounds, defender, defender->unit->hex),
                               toll(board, &fight.defender, rounds, attacker, from) };
        best = edge_of(trade) > edge_of(best) ? trade : best;
    }
    return attacker->unit->attacks.count ? best : (struct trade){ 0 };
}

double matchup_pace(struct aid *aid, const struct unit_type *type)
{
    return specimen_of(aid, type)->pace;
}

static const struct unit_type *check_type(lua_State *L, int index)
{
    const struct unit_type *type =
        unit_type_find(script_of(L)->board->rules, luaL_checkstring(L, index));
    luaL_argcheck(L, type, index, "there is no such unit type");
    return type;
}

/* matchup(type, other): the edge of each when it attacks the other, from 0 to 1. */
static int native_matchup(lua_State *L)
{
    const struct unit_type *own = check_type(L, 1), *other = check_type(L, 2);
    lua_pushnumber(L, fmax(0, edge_of(matchup_trade(aid_of(L), own, other))));
    lua_pushnumber(L, fmax(0, edge_of(matchup_trade(aid_of(L), other, own))));
    return 2;
}

/* recruit_facts(type): what recruiting needs to know; nothing if there is no such type. */
static int native_recruit_facts(lua_State *L)
{
    if (!unit_type_find(script_of(L)->board->rules, luaL_checkstring(L, 1)))
        return 0;
    const struct specimen *specimen = specimen_of(aid_of(L), check_type(L, 1));
    const struct unit_type *type = specimen->unit->type;
    lua_newtable(L);
    lua_pushstring(L, type->id);
    lua_setfield(L, -2, "id");
    lua_pushstring(L, type->usage);
    lua_setfield(L, -2, "usage");
    lua_pushstring(L, type->advances_to);
    lua_setfield(L, -2, "advances_to");
    script_set_number(L, "cost", type->cost);
    script_set_number(L, "level", type->level);
    script_set_fraction(L, "pace", specimen->pace);
    return 1;
}

const luaL_Reg matchup_natives[] = {
    { "matchup", native_matchup },
    { "recruit_facts", native_recruit_facts },
    { 0 },
};
