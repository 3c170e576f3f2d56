#include "aid/ground.h"

#include "proto/rules/combat.h"
#include "proto/rules/vision.h"

#include <math.h>

bool aid_knows_of(const struct aid *aid, const struct unit *unit)
{
    return vision_sees_unit(aid->mirror.board, aid->mirror.viewer, unit);
}

bool aid_can_stop(const struct aid *aid, const struct unit *unit, struct hex hex)
{
    const struct unit *occupant = board_unit_at(aid->mirror.board, hex);
    return !occupant || occupant == unit || !aid_knows_of(aid, occupant);
}

static bool may_teleport(const struct board *board, const struct unit *unit)
{
    return ability_set_has(unit->abilities, ABILITY_TELEPORT) || wml_child_count(board->tunnels);
}

static int moves_of(const struct unit *unit, enum when when)
{
    return when == NEXT_TURN ? unit->max_moves : unit->moves;
}

bool unit_may_strike(const struct board *board, const struct unit *unit, enum when when,
                     struct hex hex)
{
    return hex_distance(unit->hex, hex) - 1 <= moves_of(unit, when) || may_teleport(board, unit);
}

static uint64_t mix(uint64_t print, uint64_t value)
{
    print = (print ^ value) * 0x9e3779b97f4a7c15;
    return print ^ print >> 29;
}

static uint64_t print_of_place(const struct unit *unit)
{
    return (uint64_t)unit->id.value << 32 | (uint32_t)unit->hex.x << 16 | (uint32_t)unit->hex.y;
}

static uint64_t print_of_unit(const struct board *board, const struct unit *unit, enum when when)
{
    uint64_t print = mix(print_of_place(unit),
                         (uint64_t)moves_of(unit, when) << 32 | (unit->status & ~STATUS_NOT_MOVED));
    print = mix(print, (uintptr_t)unit->movetype.tables[COST_MOVEMENT] + unit->side);
    return mix(print, (uintptr_t)unit->abilities + board->revision.map);
}

bool ground_borders_on(const struct ground *ground, struct hex hex)
{
    if (hex.x < ground->low.x - 1 || hex.x > ground->low.x + ground->width ||
        hex.y < ground->low.y - 1 || hex.y > ground->low.y + ground->height)
        return false;
    for (enum direction way = NORTH; way < NO_DIRECTION; way++)
        if (ground_step(ground, hex_neighbour(hex, way)))
            return true;
    return false;
}

/* Only an enemy that borders on the ground can have shaped it, or can cut it short. */
static uint64_t print_of_enemies(const struct aid *aid, const struct unit *unit,
                                 const struct ground *ground)
{
    const struct board *board = aid->mirror.board;
    if (may_teleport(board, unit))
        return board->revision.placement;
    uint64_t print = 0;
    board_each_unit (other, board)
        if (ground_borders_on(ground, other->hex) &&
            board_enemies(board, unit->side, other->side) && aid_knows_of(aid, other))
            print = mix(print, print_of_place(other) + unit_has_zoc(other));
    return print;
}

static double strongest_blow(const struct board *board, const struct unit *unit)
{
    double most = 0;
    vec_each (attack, &unit->attacks)
        most = fmax(most, (double)attack->damage * attack->number);
    return most * (100 + combat_time_bonus(board, unit, unit->hex)) / 100;
}

static void survey(struct aid *aid, struct ground *ground, const struct unit *unit, enum when when)
{
    struct arena_mark mark = arena_save(aid->duel_memory);
    struct reach reach = reach_find(
        aid->duel_memory, aid->mirror.board,
        &(struct path_query){ unit, aid->mirror.viewer, .full_moves = when == NEXT_TURN });
    struct hex low = unit->hex, high = unit->hex;
    vec_each (step, &reach) {
        low = (struct hex){ int_min(low.x, step->hex.x), int_min(low.y, step->hex.y) };
        high = (struct hex){ int_max(high.x, step->hex.x), int_max(high.y, step->hex.y) };
    }
    free(ground->reach.items);
    free(ground->steps);
    ground->reach = (struct reach){ xcalloc(reach.count + 1, sizeof *reach.items), reach.count };
    ground->low = low;
    ground->width = high.x - low.x + 1;
    ground->height = high.y - low.y + 1;
    ground->steps = xcalloc((size_t)ground->width * (size_t)ground->height, sizeof *ground->steps);
    for (size_t i = 0; i < reach.count; i++) {
        struct hex hex = (ground->reach.items[i] = reach.items[i]).hex;
        ground->steps[(hex.y - low.y) * ground->width + hex.x - low.x] = (int)i + 1;
    }
    ground->blow = strongest_blow(aid->mirror.board, unit);
    arena_rewind(aid->duel_memory, mark);
}

const struct ground *ground_of(struct aid *aid, const struct unit *unit, enum when when)
{
    const struct board *board = aid->mirror.board;
    when = unit->moves == unit->max_moves ? NEXT_TURN : when;
    struct table_entry *entry =
        table_ensure(&aid->grounds, &(uint64_t){ unit->id.value * UINT64_C(2) + when }, 8);
    struct ground *ground =
        entry->value ? entry->value : (entry->value = xcalloc(1, sizeof *ground));
    uint64_t unit_print = print_of_unit(board, unit, when);
    if (ground->unit_print == unit_print && ground->checked_at == board->revision.placement)
        return ground;
    if (ground->unit_print != unit_print ||
        ground->enemies_print != print_of_enemies(aid, unit, ground)) {
        survey(aid, ground, unit, when);
        ground->unit_print = unit_print;
        ground->enemies_print = print_of_enemies(aid, unit, ground);
    }
    ground->checked_at = board->revision.placement;
    return ground;
}

const struct reach_step *ground_step(const struct ground *ground, struct hex hex)
{
    int x = hex.x - ground->low.x, y = hex.y - ground->low.y;
    bool inside = x >= 0 && y >= 0 && x < ground->width && y < ground->height;
    int index = inside ? ground->steps[y * ground->width + x] : 0;
    return index ? &ground->reach.items[index - 1] : NULL;
}

void grounds_forget(struct aid *aid)
{
    vec_each (entry, &aid->grounds) {
        struct ground *ground = entry->value;
        free(ground->reach.items);
        free(ground->steps);
        free(ground);
    }
    table_free(&aid->grounds);
}

struct post {
    double power, damage;
};

/* Gives the unit the adjacent hex where it adds most. False if it can reach none. */
static bool take_post(struct aid *aid, const struct unit *unit, struct hex target,
                      struct post posts[DIRECTION_COUNT])
{
    const struct ground *ground = ground_of(aid, unit, NEXT_TURN);
    double vigour = sqrt(fmax(0, unit->hitpoints) / unit->max_hitpoints), best_gain = 0;
    struct post *best = NULL;
    bool reaches = false;
    for (enum direction way = NORTH; way < NO_DIRECTION; way++) {
        struct hex hex = hex_neighbour(target, way);
        if (!ground_step(ground, hex))
            continue;
        reaches = true;
        const struct terrain *terrain = map_terrain(&aid->mirror.board->map, hex);
        double cover = (100 - unit_chance_to_be_hit(unit, terrain)) / 100.0;
        double gain =
            ground->blow * vigour * cover * (terrain->is_village ? 1.5 : 1) - posts[way].power;
        if (gain > best_gain) {
            best_gain = gain;
            best = &posts[way];
        }
    }
    if (best)
        *best = (struct post){ best->power + best_gain, ground->blow };
    return reaches;
}

struct pressure pressure_on(struct aid *aid, struct hex hex, enum camp camp)
{
    const struct board *board = aid->mirror.board;
    struct post posts[DIRECTION_COUNT] = { 0 };
    struct pressure pressure = { 0 };
    board_each_unit (unit, board) {
        bool belongs = camp == FRIENDS ? unit->side == aid->mirror.viewer
                                       : board_enemies(board, aid->mirror.viewer, unit->side);
        if (belongs && unit_may_strike(board, unit, NEXT_TURN, hex) && !unit_is_petrified(unit) &&
            aid_knows_of(aid, unit) && take_post(aid, unit, hex, posts)) {
            pressure.units++;
            pressure.hitpoints = int_saturate((int64_t)pressure.hitpoints + unit->hitpoints);
        }
    }
    for (int i = 0; i < DIRECTION_COUNT; i++) {
        pressure.power += posts[i].power;
        pressure.damage += posts[i].damage;
    }
    return pressure;
}
