/* Where each foe can go once the plan's soldiers and their zones of control are in its way. The
 * search asks this thousands of times, so each foe has a small graph of its own, and remembers the
 * answers by a hash of the soldiers near it. */
#include "aid/marshal/field.h"

#include "proto/rules/path.h"

enum { WORDS = 5, MOST_HEXES = WORDS * 64, MOST_MOVES = 31, ANSWERS = 128, NOWHERE = MOST_HEXES };

struct hex_bits {
    uint64_t words[WORDS];
};

struct zone {
    struct zone_hex {
        int cell;
        int16_t cost, next[DIRECTION_COUNT];
        int16_t by_tunnel; /* the moves left on getting here by one; else -1 */
    } * hexes;
    int count, moves;
    bool skirmishes;
    uint64_t print;
    struct hex_bits reached;
    struct zone_answer {
        uint64_t print;
        struct hex_bits reached;
    } answers[ANSWERS];
};

static void link_hexes(struct field *field, struct zone *zone, uint64_t foe)
{
    struct arena_mark mark = arena_save(field->arena);
    int16_t *places = arena_array(field->arena, int16_t, map_cells(&field->board->map));
    for (int i = 0; i < zone->count; i++)
        places[zone->hexes[i].cell] = (int16_t)(i + 1);
    for (struct zone_hex *hex = zone->hexes; hex < zone->hexes + zone->count; hex++) {
        const int *steps = field_steps(field, hex->cell);
        field->spots[hex->cell].open_to |= foe;
        field->spots[hex->cell].watched_by |= foe;
        for (int i = 0; i < DIRECTION_COUNT; i++) {
            hex->next[i] = (int16_t)(places[hex->cell + steps[i]] ? places[hex->cell + steps[i]] - 1
                                                                  : NOWHERE);
            field->spots[hex->cell + steps[i]].watched_by |= foe;
        }
    }
    arena_rewind(field->arena, mark);
}

void zone_survey(struct field *field, int foe)
{
    const struct board *board = field->board;
    const struct unit *unit = field->foes[foe].unit;
    struct reach reach =
        reach_find(field->arena, board,
                   &(struct path_query){ unit, field->marshal->side, .ignore_units = true,
                                         .full_moves = true });
    struct zone *zone = field->foes[foe].zone = arena_array(field->arena, struct zone, 1);
    zone->hexes =
        arena_array(field->arena, struct zone_hex, int_min((int)reach.count, MOST_HEXES) + 1);
    zone->moves = int_clamp(unit->max_moves, 0, MOST_MOVES);
    zone->skirmishes = ability_applies(board, unit, unit->hex, ABILITY_SKIRMISHER);
    zone->print = 1;
    vec_each (step, &reach) {
        const struct unit *statue = board_unit_at(board, step->hex);
        if (zone->count == MOST_HEXES || (statue && unit_is_petrified(statue)))
            continue;
        bool has_jumped =
            step->previous >= 0 && !hex_adjacent(step->hex, reach.items[step->previous].hex);
        zone->hexes[zone->count++] = (struct zone_hex){
            (int)map_cell(&board->map, step->hex),
            (int16_t)int_clamp(unit_cost(unit, COST_MOVEMENT, map_terrain(&board->map, step->hex)),
                               1, UNREACHABLE),
            .by_tunnel = (int16_t)(has_jumped ? int_clamp(step->moves_left, 0, zone->moves) : -1)
        };
    }
    link_hexes(field, zone, UINT64_C(1) << foe);
    field->unsettled |= UINT64_C(1) << foe;
    field->marshal->work_left -= zone->count;
}

struct spread {
    const struct spot *spots;
    const struct zone *zone;
    struct hex_bits reached;
    int16_t first[MOST_MOVES + 1],
        after[MOST_HEXES]; /* a list of hexes for each number of moves left */
    bool is_tried[MOST_HEXES + 1];
};

static inline void arrive(struct spread *spread, int index, int moves)
{
    const struct spot *spot = &spread->spots[spread->zone->hexes[index].cell];
    spread->is_tried[index] = true;
    if (moves < 0 || spot->planned)
        return;
    spread->reached.words[index / 64] |= UINT64_C(1) << index % 64;
    if (index && spot->controllers && !spread->zone->skirmishes)
        return;
    spread->after[index] = spread->first[moves];
    spread->first[moves] = (int16_t)index;
}

static struct hex_bits spread_out(const struct field *field, const struct zone *zone)
{
    struct spread spread = { field->spots, zone, .is_tried[NOWHERE] = true };
    memset(spread.first, -1, sizeof spread.first);
    for (int i = 0; i < zone->count; i++)
        if (!i || zone->hexes[i].by_tunnel >= 0)
            arrive(&spread, i, i ? zone->hexes[i].by_tunnel : zone->moves);
    for (int moves = zone->moves; moves > 0; moves--)
        for (int index = spread.first[moves]; index >= 0; index = spread.after[index])
            for (const int16_t *next = zone->hexes[index].next, *end = next + DIRECTION_COUNT;
                 next < end; next++)
                if (!spread.is_tried[*next])
                    arrive(&spread, *next, moves - zone->hexes[*next].cost);
    return spread.reached;
}

void zones_settle(struct field *field)
{
    each_bit (foe, field->unsettled) {
        struct zone *zone = field->foes[foe].zone;
        struct zone_answer *answer = &zone->answers[(zone->print >> 32) % ANSWERS];
        if (answer->print != zone->print) {
            *answer = (struct zone_answer){ zone->print, spread_out(field, zone) };
            field->marshal->work_left -= zone->count / 8;
        }
        for (int word = 0; word < WORDS; word++)
            each_bit (bit, zone->reached.words[word] ^ answer->reached.words[word])
                field->spots[zone->hexes[(size_t)word * 64 + bit].cell].reached_by ^= UINT64_C(1)
                                                                                      << foe;
        zone->reached = answer->reached;
    }
    field->unsettled = 0;
}

static void stand(struct field *field, struct soldier *soldier, bool arrives)
{
    int cell = soldier->choice.option->cell, controls = unit_has_zoc(soldier->unit);
    uint64_t print = (uint64_t)(cell * 2 + controls + 1) * UINT64_C(0x9e3779b97f4a7c15);
    print = (print ^ print >> 29) * UINT64_C(0xbf58476d1ce4e5b9);
    const int *steps = field_steps(field, cell);
    field->spots[cell].planned = arrives ? soldier : NULL;
    for (int i = 0; i < DIRECTION_COUNT; i++)
        field->spots[cell + steps[i]].controllers += arrives ? controls : -controls;
    each_bit (foe, field->spots[cell].watched_by)
        field->foes[foe].zone->print ^= print;
    field->unsettled |= field->spots[cell].watched_by;
}

void field_assign(struct field *field, struct soldier *soldier, struct choice choice)
{
    if (soldier->choice.option)
        stand(field, soldier, false);
    soldier->choice = choice;
    if (choice.option)
        stand(field, soldier, true);
}
