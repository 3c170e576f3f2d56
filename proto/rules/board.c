/* The board as a whole: its lifetime, its map and its sides. Units are in board_units.c. */
#include "proto/rules/board.h"

#include "proto/base/atom.h"
#include "proto/base/log.h"

#include <stdio.h>

enum { DEFAULT_GOLD = 100 };

struct board *board_new(struct ruleset *rules)
{
    struct board *board = xcalloc(1, sizeof *board);
    board->rules = rules;
    board->turn = 1;
    board->turn_limit = -1;
    board->experience_modifier = 100;
    board->liminal_bonus = 25;
    board->scenery = wml_new("scenery");
    struct wml *no_tunnels = wml_new("tunnels");
    board->tunnels = wml_atom(no_tunnels);
    wml_free(no_tunnels);
    return board;
}

static void side_free(struct side *side)
{
    vec_each (unit, &side->recalls)
        unit_free(*unit);
    vec_free(&side->recalls);
    wml_free(side->details);
    wml_free(side->variables);
    wml_free(side->ai);
    free(side->sight);
    free(side);
}

void board_free(struct board *board)
{
    if (!board)
        return;
    board_each_unit (unit, board)
        unit_free(unit);
    vec_each (side, &board->sides)
        side_free(*side);
    time_area_remove(board, "");
    vec_free(&board->units);
    vec_free(&board->sides);
    vec_free(&board->time_areas);
    vec_free(&board->schedule.times);
    vec_free(&board->villages);
    wml_free(board->scenery);
    map_free(&board->map);
    free(board->occupants);
    free(board->owners);
    free(board);
}

void board_report(const struct board *board, const struct wml *where, const char *format, ...)
{
    struct text message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    struct error err;
    wml_format_error(&err, where, "%s", text_string(&message));
    text_free(&message);
    if (board->host.report)
        board->host.report(board->host.context, &err);
    else
        log_error("%s", err.text);
}

struct wml *board_edit_scenery(struct board *board)
{
    board->revision.scenery++;
    return board->scenery;
}

/* Frees a grid of the old map, and returns one of the new with the cells that both have. */
static uint8_t *regrid(uint8_t *cells, const struct map *old, const struct map *map)
{
    uint8_t *moved = xcalloc(map_cells(map), 1);
    size_t width = (size_t)int_min(old->width, map->width) + 2;
    for (struct hex row = { 0, 0 }; cells && row.y <= int_min(old->height, map->height) + 1;
         row.y++)
        memcpy(moved + map_cell(map, row), cells + map_cell(old, row), width);
    free(cells);
    return moved;
}

static void survey_villages(struct board *board)
{
    board->villages.count = 0;
    memset(board->village_counts, 0, sizeof board->village_counts);
    for (struct hex hex = { 0, 0 }; hex.x <= board->map.width + 1; hex.x++) {
        for (hex.y = 0; hex.y <= board->map.height + 1; hex.y++) {
            uint8_t *owner = &board->owners[map_cell(&board->map, hex)];
            if (map_contains(&board->map, hex) && map_terrain(&board->map, hex)->is_village) {
                vec_push(&board->villages, hex);
                board->village_counts[*owner]++;
            } else {
                *owner = 0;
            }
        }
    }
    board->revision.villages++;
}

void board_set_map(struct board *board, struct map *map)
{
    for (size_t i = 0; i < board->units.count;) {
        struct unit *unit = board->units.items[i];
        if (map_contains(map, unit->hex))
            i++;
        else if (board_side(board, unit->side))
            board_place_on_recall(board, board_extract(board, unit));
        else
            unit_free(board_extract(board, unit));
    }
    board->owners = regrid(board->owners, &board->map, map);
    board_each_side (side, board)
        side->sight = regrid(side->sight, &board->map, map);
    map_free(&board->map);
    board->map = *map;
    *map = (struct map){ 0 };

    free(board->occupants);
    board->occupants = xcalloc(map_cells(&board->map), sizeof *board->occupants);
    board_each_unit (unit, board)
        board->occupants[map_cell(&board->map, unit->hex)] = unit;
    survey_villages(board);
    board->revision.map++;
    board->revision.sight++;
}

void board_set_terrain(struct board *board, struct hex hex, const struct terrain *terrain)
{
    if (!map_contains_with_border(&board->map, hex))
        return;
    const struct terrain **tile = &board->map.tiles[map_cell(&board->map, hex)];
    bool villages_change = (*tile)->is_village != terrain->is_village;
    board->revision.map += *tile != terrain;
    *tile = terrain;
    if (villages_change)
        survey_villages(board);
}

int board_village_owner(const struct board *board, struct hex hex)
{
    return map_contains(&board->map, hex) ? board->owners[map_cell(&board->map, hex)] : 0;
}

void board_set_village_owner(struct board *board, struct hex hex, int side)
{
    if (!map_contains(&board->map, hex) || !map_terrain(&board->map, hex)->is_village)
        return;
    uint8_t *owner = &board->owners[map_cell(&board->map, hex)];
    board->village_counts[*owner]--;
    *owner = board_side(board, side) ? (uint8_t)side : 0;
    board->village_counts[*owner]++;
    board->revision.villages++;
}

struct side *board_add_side(struct board *board)
{
    if (board->sides.count == MAX_SIDES)
        return NULL;
    struct side *side = xmalloc(sizeof *side);
    *side = (struct side){
        .number = (int)board->sides.count + 1,
        .gold = DEFAULT_GOLD,
        .start_gold = DEFAULT_GOLD,
        .village_gold = board->rules->village_income,
        .village_support = board->rules->village_support,
        .recall_cost = board->rules->recall_cost,
        .controller = CONTROLLER_AI,
        .recruit = atom(""),
        .save_id = atom(""),
        .details = wml_new("side"),
        .variables = wml_new("variables"),
        .ai = wml_new("ai"),
        .sight = xcalloc(map_cells(&board->map), 1),
    };
    vec_push(&board->sides, side);
    char own_team[12];
    snprintf(own_team, sizeof own_team, "%d", side->number);
    board_set_team(board, side, own_team);
    return side;
}

static void set_allied(struct side *side, int other, bool allied)
{
    uint64_t bit = UINT64_C(1) << (other % 64), *word = &side->allies[other / 64];
    *word = allied ? *word | bit : *word & ~bit;
}

void board_set_team(struct board *board, struct side *side, const char *team_name)
{
    side->team_name = atom(team_name);
    board_each_side (other, board) {
        bool allied = other == side || lists_overlap(side->team_name, other->team_name);
        set_allied(side, other->number, allied);
        set_allied(other, side->number, allied);
    }
    board->revision.sight++;
}

struct ledger board_ledger(const struct board *board, int side)
{
    const struct side *owner = board_side(board, side);
    if (!owner)
        return (struct ledger){ 0 };
    struct ledger ledger = { .villages = board->village_counts[side] };
    board_each_unit (unit, board) {
        if (unit->side == side) {
            ledger.units++;
            ledger.upkeep = int_saturate((int64_t)ledger.upkeep + unit_upkeep(unit));
        }
    }
    int64_t villages = ledger.villages;
    ledger.expenses = int_max(0, int_saturate(ledger.upkeep - villages * owner->village_support));
    ledger.income =
        int_saturate(villages * owner->village_gold + owner->income + board->rules->base_income);
    return ledger;
}
