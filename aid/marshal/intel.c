/* What marshal remembers of things that have gone back under the fog. */
#include "aid/marshal/marshal.h"
#include "proto/rules/vision.h"

enum { TURNS_REMEMBERED = 4 };

void intel_forget(struct intel *intel, struct unit_id id)
{
    for (size_t i = intel->enemies.count; i-- > 0;) {
        if (intel->enemies.items[i].unit->id.value != id.value)
            continue;
        unit_free(intel->enemies.items[i].unit);
        vec_remove(&intel->enemies, i);
    }
}

static void note_hexes(struct marshal *marshal)
{
    const struct board *board = marshal->board;
    __typeof__(marshal->intel->seen_on) *seen_on = &marshal->intel->seen_on;
    if (seen_on->count != map_cells(&board->map))
        seen_on->count = 0;
    while (seen_on->count < map_cells(&board->map))
        vec_push(seen_on, 0);
    map_each_hex (hex, &board->map)
        if (!vision_fogged(board, marshal->side, hex))
            seen_on->items[map_cell(&board->map, hex)] = board->turn;
}

/* One that has left a hex in plain view is taken to be just inside the nearest fog. */
static bool follow_into_fog(const struct marshal *marshal, struct unit *unit)
{
    const struct board *board = marshal->board;
    struct hex nearest = HEX_NOWHERE, from = unit->hex;
    int radius = int_clamp(unit->max_moves, 0, 12), least = radius + 1;
    for (struct hex hex = { from.x - radius, 0 }; hex.x <= from.x + radius; hex.x++)
        for (hex.y = from.y - radius; hex.y <= from.y + radius; hex.y++)
            if (hex_distance(hex, from) < least && map_contains(&board->map, hex) &&
                vision_fogged(board, marshal->side, hex) &&
                unit_cost(unit, COST_MOVEMENT, map_terrain(&board->map, hex)) <= unit->max_moves)
                least = hex_distance(nearest = hex, from);
    unit->hex = nearest;
    return hex_is_somewhere(nearest);
}

bool intel_observe(struct marshal *marshal)
{
    struct intel *intel = marshal->intel;
    const struct board *board = marshal->board;
    size_t still_in_view = 0, in_view = 0;
    note_hexes(marshal);
    for (size_t i = intel->enemies.count; i-- > 0;) {
        struct sighting *known = &intel->enemies.items[i];
        bool is_here = board_unit(board, known->unit->id);
        still_in_view += is_here && known->is_in_view;
        known->is_in_view = false;
        if (is_here || board->turn - known->turn > TURNS_REMEMBERED ||
            !board_enemies(board, marshal->side, known->unit->side) ||
            !follow_into_fog(marshal, known->unit))
            intel_forget(intel, known->unit->id);
    }
    board_each_unit (unit, board) {
        if (!board_enemies(board, marshal->side, unit->side) || unit_is_petrified(unit))
            continue;
        vec_push(&intel->enemies, (struct sighting){ unit_copy(unit), board->turn, true });
        intel->has_met[unit->side] = true;
        in_view++;
    }
    return in_view > still_in_view;
}

float intel_presence(const struct marshal *marshal, const struct sighting *sighting)
{
    int age = marshal->board->turn - sighting->turn;
    return sighting->is_in_view || age <= 0 ? 1 : marshal->weights.ghost / (float)age;
}

int intel_village_owner(const struct marshal *marshal, struct hex hex)
{
    const struct board *board = marshal->board;
    int owner = board_village_owner(board, hex), least = INT32_MAX, nearest = 0;
    if (owner || marshal->intel->seen_on.items[map_cell(&board->map, hex)] >= board->turn - 1)
        return owner;
    board_each_side (side, board) {
        struct hex start = map_start(&board->map, side->number);
        if (hex_is_somewhere(start) && hex_distance(start, hex) < least) {
            least = hex_distance(start, hex);
            nearest = side->number;
        }
    }
    enum { HEXES_A_TURN = 3 };
    return board_enemies(board, marshal->side, nearest) && least < board->turn * HEXES_A_TURN
               ? nearest
               : 0;
}
