/* The view beyond this turn: who holds sway where, and which unit goes to which goal. */
#include "aid/marshal/marshal.h"
#include "proto/rules/vision.h"

#include <math.h>

enum { FARTHEST_TURNS = 12, TURNS_OF_A_LONG_GAME = 40 };

struct goal {
    enum { TAKE_VILLAGE, REST, FIGHT, HUNT_LEADER } kind;
    struct hex hex;
    float call; /* how loudly it asks for the next unit */
};
struct goal_vec VEC(struct goal);

struct candidate {
    const struct unit *unit;
    const float *turns; /* from where it stands */
    bool is_sent;
};

static const float *turns_from(struct arena *out, struct marshal *marshal, const struct unit *unit,
                               float most)
{
    return ways_find(out, marshal, unit, &(struct way_source){ unit->hex }, 1, false, most);
}

/* In full where it can strike within a turn, and fading over the next turn and a half. */
static void add_power(const struct marshal *marshal, float *power, const float *turns,
                      float strength)
{
    for (size_t cell = 0; cell < map_cells(&marshal->board->map); cell++)
        if (turns[cell] < 2.7f)
            power[cell] += strength * (turns[cell] < 1.2f ? 1 : (2.7f - turns[cell]) / 1.5f);
}

float strategy_peril(const struct marshal *marshal, size_t cell)
{
    float own = marshal->own_power[cell], enemy = marshal->enemy_power[cell];
    return (enemy - own) / (enemy + own + 5);
}

static void weigh_armies(struct marshal *marshal, struct arena *scratch)
{
    const struct board *board = marshal->board;
    float own = 20, enemy = 20;
    board_each_unit (unit, board)
        if (!board_enemies(board, marshal->side, unit->side) && !unit->can_recruit)
            own += strength_of(marshal, unit);
    vec_each (known, &marshal->intel->enemies) {
        float strength = strength_of(marshal, known->unit) * intel_presence(marshal, known) *
                         (known->unit->can_recruit ? 0.5f : 1);
        struct arena_mark mark = arena_save(scratch);
        add_power(marshal, marshal->enemy_power, turns_from(scratch, marshal, known->unit, 3),
                  strength);
        arena_rewind(scratch, mark);
        enemy += strength;
    }
    vec_each (village, &board->villages) /* each pays for troops that may be under the fog */
        if (vision_fogged(board, marshal->side, *village) &&
            board_enemies(board, marshal->side, intel_village_owner(marshal, *village)))
            enemy += marshal->weights.unseen;
    int limit = board->turn_limit > 0 ? int_min(board->turn_limit, TURNS_OF_A_LONG_GAME)
                                      : TURNS_OF_A_LONG_GAME;
    float lateness = fminf(1, (float)board->turn / (float)limit);
    marshal->confidence = powf(fminf(4, own / enemy), marshal->weights.boldness) *
                          (1 + marshal->weights.haste * lateness * lateness);
}

static bool knows_leader_of(const struct marshal *marshal, int side)
{
    vec_each (known, &marshal->intel->enemies)
        if (known->unit->can_recruit && known->unit->side == side)
            return true;
    return false;
}

/* The hex under fog where a leader is likeliest: a keep near its start, not seen for long. */
static struct hex likely_lair(const struct marshal *marshal, int side)
{
    const struct board *board = marshal->board;
    struct hex start = map_start(&board->map, side), best = HEX_NOWHERE;
    float best_odds = 0;
    map_each_hex (hex, &board->map) {
        const struct terrain *terrain = map_terrain(&board->map, hex);
        int unseen_for =
            int_min(8, board->turn - marshal->intel->seen_on.items[map_cell(&board->map, hex)]);
        float odds = (float)(unseen_for * unseen_for) *
                     (terrain->is_keep || hex_equal(hex, start) ? 30.0f
                      : terrain->is_village                     ? 4.0f
                                                                : 1.0f) /
                     (4.0f + (float)(hex_is_somewhere(start) ? hex_distance(hex, start) : 0));
        if (odds > best_odds) {
            best_odds = odds;
            best = hex;
        }
    }
    return best;
}

static struct goal_vec list_goals(const struct marshal *marshal)
{
    const struct board *board = marshal->board;
    const struct weights *weights = &marshal->weights;
    struct goal_vec goals = { 0 };
    vec_each (village, &board->villages) {
        int owner = intel_village_owner(marshal, *village);
        float safety = 1 - fmaxf(0, strategy_peril(marshal, map_cell(&board->map, *village)));
        const struct unit *holder = board_unit_at(board, *village);
        if (holder && holder->side != marshal->side)
            continue;
        if (!owner || board_enemies(board, marshal->side, owner))
            vec_push(&goals, (struct goal){ TAKE_VILLAGE, *village,
                                            weights->village_call * safety * (owner ? 0.6f : 1) });
        else
            vec_push(&goals, (struct goal){ REST, *village, weights->rest_call * safety });
    }
    vec_each (known, &marshal->intel->enemies)
        vec_push(&goals,
                 known->unit->can_recruit
                     ? (struct goal){ HUNT_LEADER, known->unit->hex,
                                      weights->leader_call * marshal->confidence }
                     : (struct goal){ FIGHT, known->unit->hex,
                                      weights->enemy_call * intel_presence(marshal, known) });
    board_each_side (side, board) {
        if (!board_enemies(board, marshal->side, side->number) || side->lost ||
            side->controller == CONTROLLER_NULL || knows_leader_of(marshal, side->number))
            continue;
        struct hex lair = likely_lair(marshal, side->number);
        if (hex_is_somewhere(lair))
            vec_push(&goals, (struct goal){ HUNT_LEADER, lair,
                                            weights->leader_call * marshal->confidence });
    }
    return goals;
}

static float wounds_of(const struct unit *unit)
{
    return 1 - (float)unit->hitpoints / (float)int_max(1, unit->max_hitpoints) +
           (unit->status & STATUS_POISONED ? 0.3f : 0);
}

static float fitness(const struct marshal *marshal, const struct candidate *candidate,
                     const struct goal *goal)
{
    const struct map *map = &marshal->board->map;
    float turns = candidate->turns[map_cell(map, goal->hex)], wounds = wounds_of(candidate->unit);
    if (goal->kind <= REST) {
        turns = fmaxf(1, ceilf(turns - 0.001f)) + turns / 10;
        return turns > FARTHEST_TURNS
                   ? 0
                   : goal->call / turns * (goal->kind == REST ? wounds * wounds : 1 + wounds);
    }
    for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++)
        turns = fminf(turns, candidate->turns[map_cell(map, hex_neighbour(goal->hex, direction))]);
    return goal->call / (1 + fminf(turns, FARTHEST_TURNS + (float)hex_distance(
                                                               goal->hex, candidate->unit->hex)));
}

static void send_to(struct marshal *marshal, struct candidate *candidate, struct goal *goal)
{
    const struct weights *weights = &marshal->weights;
    float away = candidate->turns[map_cell(&marshal->board->map, goal->hex)];
    float pull = goal->kind == TAKE_VILLAGE ? weights->errand
                 : goal->kind == REST       ? weights->errand * 2 * wounds_of(candidate->unit)
                                            : weights->advance * marshal->confidence;
    vec_push(&marshal->missions,
             (struct mission){ candidate->unit->id,
                               ways_find(marshal->strategy, marshal, candidate->unit,
                                         &(struct way_source){ goal->hex }, 1, true, away + 1.5f),
                               pull });
    candidate->is_sent = true;
    goal->call *= goal->kind <= REST ? 0 : goal->kind == FIGHT ? weights->crowding : 1;
}

static void send_troops(struct marshal *marshal, struct candidate *candidates, size_t count)
{
    struct goal_vec goals = list_goals(marshal);
    float *fits = xcalloc(count * goals.count + 1, sizeof *fits);
    for (size_t i = 0; i < count * goals.count; i++)
        fits[i] = fitness(marshal, &candidates[i / goals.count], &goals.items[i % goals.count]);
    for (size_t sent = 0; sent < count && goals.count; sent++) {
        size_t best = count * goals.count;
        for (size_t i = 0; i < count * goals.count; i++)
            best = fits[i] > fits[best] && !candidates[i / goals.count].is_sent ? i : best;
        if (best == count * goals.count)
            break;
        size_t goal = best % goals.count;
        send_to(marshal, &candidates[best / goals.count], &goals.items[goal]);
        for (size_t i = 0; i < count; i++)
            fits[i * goals.count + goal] = fitness(marshal, &candidates[i], &goals.items[goal]);
    }
    free(fits);
    vec_free(&goals);
}

/* To the nearest keep that is safe and has room. */
static void send_leader(struct marshal *marshal, const struct unit *leader)
{
    const struct board *board = marshal->board;
    struct VEC(struct way_source) keeps = { 0 };
    map_each_hex (hex, &board->map) {
        const struct unit *holder = board_unit_at(board, hex);
        if (!map_terrain(&board->map, hex)->is_keep ||
            (holder && holder != leader && holder->can_recruit))
            continue;
        int room = 0;
        for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++)
            room += map_terrain(&board->map, hex_neighbour(hex, direction))->is_castle;
        if (room &&
            unit_cost(leader, COST_MOVEMENT, map_terrain(&board->map, hex)) <= leader->max_moves)
            vec_push(
                &keeps,
                (struct way_source){
                    hex, (room < 2 ? 0.5f : 0) +
                             3 * fmaxf(0, strategy_peril(marshal, map_cell(&board->map, hex))) });
    }
    if (keeps.count)
        vec_push(&marshal->missions,
                 (struct mission){ leader->id,
                                   ways_find(marshal->strategy, marshal, leader, keeps.items,
                                             keeps.count, true, FARTHEST_TURNS),
                                   marshal->weights.homing });
    vec_free(&keeps);
}

void strategy_draw_up(struct marshal *marshal)
{
    const struct board *board = marshal->board;
    struct arena *scratch = arena_new();
    arena_free(marshal->strategy);
    marshal->strategy = arena_new();
    marshal->missions.count = 0;
    marshal->own_power = arena_array(marshal->strategy, float, map_cells(&board->map));
    marshal->enemy_power = arena_array(marshal->strategy, float, map_cells(&board->map));
    struct candidate *troops = arena_array(scratch, struct candidate, board->units.count + 1);
    size_t count = 0;
    weigh_armies(marshal, scratch);
    board_each_unit (unit, board) {
        if (board_enemies(board, marshal->side, unit->side) || unit_is_petrified(unit))
            continue;
        bool is_troop = unit->side == marshal->side && unit->moves &&
                        !(unit->can_recruit && levy_least_cost(marshal, unit) < INT32_MAX);
        const float *turns = turns_from(scratch, marshal, unit, is_troop ? FARTHEST_TURNS : 3);
        add_power(marshal, marshal->own_power, turns,
                  strength_of(marshal, unit) * (unit->can_recruit ? 0.5f : 1));
        if (is_troop)
            troops[count++] = (struct candidate){ unit, turns };
    }
    send_troops(marshal, troops, count);
    each_own_unit (unit, marshal)
        if (unit->can_recruit && !strategy_mission(marshal, unit))
            send_leader(marshal, unit);
    arena_free(scratch);
}

const struct mission *strategy_mission(const struct marshal *marshal, const struct unit *unit)
{
    vec_each (mission, &marshal->missions)
        if (mission->unit.value == unit->id.value)
            return mission;
    return NULL;
}
