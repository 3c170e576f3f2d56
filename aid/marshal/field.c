/* Lays out the soldiers and the foes, and lists what each soldier could do. */
#include "aid/marshal/field.h"

#include "proto/rules/path.h"

#include <math.h>

static int healing_by(const struct board *board, const struct unit *unit, enum ability_kind kind)
{
    int most = 0;
    vec_each (ability, unit->abilities)
        if (ability->kind == kind && ability_is_active(board, ability, unit, unit->hex))
            most = int_max(most, wml_get_int(ability->cfg, "value", 0));
    return most;
}

static int distance_to_army(const struct marshal *marshal, struct hex hex)
{
    int least = INT32_MAX;
    each_own_unit (unit, marshal)
        least = int_min(least, hex_distance(hex, unit->hex) - unit->moves);
    return least;
}

static void add_foe(struct field *field, const struct sighting *known)
{
    const struct unit *unit =
        known->is_in_view ? board_unit(field->board, known->unit->id) : known->unit;
    float presence = intel_presence(field->marshal, known);
    field->foes[field->foe_count] =
        (struct foe){ unit,
                      worth_of(field->marshal, unit),
                      presence,
                      known->is_in_view,
                      int_max(map_terrain(&field->board->map, unit->hex)->heals,
                              healing_by(field->board, unit, ABILITY_REGENERATE)),
                      .alive = presence,
                      .hitpoints = (float)unit->hitpoints,
                      .vigour = presence };
    zone_survey(field, field->foe_count++);
}

static void add_foes(struct field *field)
{
    enum { FARTHEST = 16 };
    const struct intel *intel = field->marshal->intel;
    int *distances = arena_array(field->arena, int, intel->enemies.count + 1);
    for (size_t i = 0; i < intel->enemies.count; i++)
        distances[i] =
            int_max(0, distance_to_army(field->marshal, intel->enemies.items[i].unit->hex));
    for (int distance = 0; distance <= FARTHEST; distance++)
        for (size_t i = 0; i < intel->enemies.count && field->foe_count < MAX_FOES; i++)
            if (distances[i] == distance)
                add_foe(field, &intel->enemies.items[i]);
}

static float village_worth(const struct marshal *marshal, struct hex hex)
{
    int owner = intel_village_owner(marshal, hex);
    return !owner                                                ? marshal->weights.village
           : board_enemies(marshal->board, marshal->side, owner) ? marshal->weights.enemy_village
                                                                 : 0;
}

static void add_prizes(struct field *field)
{
    const struct marshal *marshal = field->marshal;
    field->prizes = arena_array(field->arena, struct prize, field->board->villages.count + 1);
    vec_each (village, &field->board->villages) {
        int cell = (int)map_cell(&field->board->map, *village);
        float value = marshal->weights.enemy_village - village_worth(marshal, *village);
        if (value > 0 && field->spots[cell].open_to)
            field->prizes[field->prize_count++] =
                (struct prize){ cell, value * marshal->weights.raid };
    }
}

/* A leader is to recruit in this turn if it has not, and to be near enough to in the next. */
static float worth_to_leader(const struct marshal *marshal, const struct unit *leader,
                             struct hex hex, float turns)
{
    const struct board *board = marshal->board;
    struct ledger ledger = board_ledger(board, marshal->side);
    int gold = board_side(board, marshal->side)->gold, least = levy_least_cost(marshal, leader);
    bool has_keep = map_terrain(&board->map, leader->hex)->is_keep;
    float now = !has_keep && gold >= least && map_terrain(&board->map, hex)->is_keep
                    ? (float)int_min(gold, 60) / 3
                    : 0;
    int later = gold % int_max(1, least) + ledger.income - ledger.expenses;
    return now - (turns > 1.001f && int_max(later, gold) >= least ? 4 * turns : 0);
}

static float worth_of_standing(struct field *field, const struct unit *unit,
                               const struct mission *mission, struct hex hex)
{
    struct marshal *marshal = field->marshal;
    const struct weights *weights = &marshal->weights;
    const struct terrain *terrain = map_terrain(&field->board->map, hex);
    size_t cell = map_cell(&field->board->map, hex);
    float value = terrain->is_village ? village_worth(marshal, hex) : 0;
    float turns = mission ? fminf(mission->turns[cell], 20) : 0;
    value -= mission ? mission->pull * turns : 0;
    if (unit->can_recruit)
        value += worth_to_leader(marshal, unit, hex, turns);
    else if (terrain->is_castle && marshal->enemy_power[cell] < 1)
        value -= terrain->is_keep ? 2 : 0.5f; /* recruits need the room */
    float nearness = fminf(1, marshal->enemy_power[cell] / 30 + 0.2f);
    value -= weights->dread * fmaxf(0, strategy_peril(marshal, cell)) * (unit->can_recruit ? 4 : 1);
    value -= weights->cover * nearness * (float)unit_chance_to_be_hit(unit, terrain) / 100;
    return value +
           (weights->blunder > 0 ? weights->blunder * (float)dice_fraction(&marshal->dice) : 0);
}

struct option_vec VEC(struct option);

/* With the weapon that trades best, and with the one that does the most harm. */
static void add_attacks(struct field *field, struct soldier *soldier, struct option standing,
                        struct option_vec *options)
{
    struct hex hex = field_hex(field, standing.cell);
    each_bit (index, field->spots[standing.cell].watched_by) {
        const struct foe *foe = &field->foes[index];
        if (!foe->is_in_view || !hex_adjacent(hex, foe->unit->hex))
            continue;
        int last_weapon = NO_WEAPON;
        for (size_t reckless = 0; reckless < 2 && reckless < soldier->unit->attacks.count;
             reckless++) {
            struct option attack = standing;
            attack.target = (int)index;
            attack.duel =
                duel_best(field->marshal->aid, soldier->unit, hex, foe->unit, (double)reckless);
            if (!attack.duel || attack.duel->fight.attacker.weapon == last_weapon)
                continue;
            last_weapon = attack.duel->fight.attacker.weapon;
            attack.promise += 1 + attack_appraise(field, soldier, &attack);
            vec_push(options, attack);
        }
    }
}

static int by_promise(const void *left, const void *right)
{
    const struct option *a = left, *b = right;
    if (a->promise != b->promise)
        return a->promise < b->promise ? 1 : -1;
    return a->cell != b->cell ? a->cell - b->cell : a->target - b->target;
}

static void list_options(struct field *field, struct soldier *soldier, struct option_vec *options)
{
    const struct board *board = field->board;
    const struct unit *unit = soldier->unit;
    const struct mission *mission = strategy_mission(field->marshal, unit);
    bool obeys = unit->side == field->marshal->side;
    int regeneration = healing_by(board, unit, ABILITY_REGENERATE);
    struct reach reach = { &(struct reach_step){ unit->hex }, 1 };
    if (obeys && unit->moves)
        reach = reach_find(field->arena, board, &(struct path_query){ unit, unit->side });
    vec_each (step, &reach) {
        const struct unit *other = board_unit_at(board, step->hex);
        if (other && other != unit &&
            (other->side != unit->side || !other->moves || unit_is_petrified(other)))
            continue;
        struct option option = { (int)map_cell(&board->map, step->hex), NO_TARGET,
                                 .value = worth_of_standing(field, unit, mission, step->hex),
                                 .healing = int_max(regeneration,
                                                    map_terrain(&board->map, step->hex)->heals) };
        soldier->alive = 1;
        soldier->hitpoints = (float)unit->hitpoints;
        soldier->healing = (float)option.healing * field->marshal->weights.healing;
        option.promise = option.value + soldier_worth(soldier) -
                         0.4f * reply_cost_alone(field, soldier, option.cell);
        soldier->is_engaged |= field->spots[option.cell].watched_by != 0;
        vec_push(options, option);
        if (obeys && unit->attacks_left)
            add_attacks(field, soldier, option, options);
    }
    field->marshal->work_left -= 2 * (int64_t)options->count;
}

struct field *field_lay_out(struct arena *arena, struct marshal *marshal)
{
    const struct board *board = marshal->board;
    struct field *field = arena_array(arena, struct field, 1);
    *field =
        (struct field){ marshal, board, arena,
                        arena_array(arena, struct spot, map_cells(&board->map)),
                        .soldiers = arena_array(arena, struct soldier, board->units.count + 1) };
    for (int i = 0; i < 2 * DIRECTION_COUNT; i++) {
        struct hex next = hex_neighbour((struct hex){ i % 2, 0 }, i / 2);
        field->steps[i % 2][i / 2] = next.y * (board->map.width + 2) + next.x - i % 2;
    }
    add_foes(field);
    add_prizes(field);
    struct option_vec options = { 0 };
    board_each_unit (unit, board) {
        if (board_enemies(board, marshal->side, unit->side) || unit_is_petrified(unit))
            continue;
        struct soldier *soldier = &field->soldiers[field->soldier_count++];
        *soldier =
            (struct soldier){ unit, worth_of(marshal, unit), (int)map_cell(&board->map, unit->hex),
                              healing_by(board, unit, ABILITY_HEALS) };
        field->spots[soldier->cell].standing = soldier;
        options.count = 0;
        list_options(field, soldier, &options);
        if (!options.items)
            abort(); /* it can always stay */
        qsort(options.items, options.count, sizeof *options.items, by_promise);
        soldier->options =
            arena_memdup(arena, options.items, options.count * sizeof *options.items);
        soldier->option_count = (int)options.count;
    }
    vec_free(&options);
    return field;
}
