/* Where units are: on the map or on a recall list. */
#include "proto/rules/board.h"
#include "proto/rules/vision.h"

#include <assert.h>

/* How far Wesnoth looks for an empty hex, and how far it looks across impassable ground. */
enum { VACANCY_RANGE = 50, VACANCY_RANGE_THROUGH_WALLS = 10 };

/* The index of the first unit on the map whose id is not below `id`. */
static size_t rank_of(const struct board *board, struct unit_id id)
{
    size_t low = 0, high = board->units.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (board->units.items[middle]->id.value < id.value)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

struct unit *board_unit(const struct board *board, struct unit_id id)
{
    size_t rank = rank_of(board, id);
    struct unit *unit = rank < board->units.count ? board->units.items[rank] : NULL;
    return unit && unit->id.value == id.value ? unit : NULL;
}

struct unit *board_find_unit(const struct board *board, struct unit_id id)
{
    struct unit *found = board_unit(board, id);
    if (found)
        return found;
    board_each_side (side, board)
        vec_each (unit, &side->recalls)
            if ((*unit)->id.value == id.value)
                return *unit;
    return NULL;
}

struct unit *board_unit_named(const struct board *board, const char *wml_id)
{
    board_each_unit (unit, board)
        if (string_equal(unit->wml_id, wml_id))
            return unit;
    return NULL;
}

struct unit *board_leader(const struct board *board, int side)
{
    board_each_unit (unit, board)
        if (unit->side == side && unit->can_recruit)
            return unit;
    return NULL;
}

void board_place(struct board *board, struct unit *unit, struct hex hex)
{
    assert(map_contains(&board->map, hex));
    struct unit *occupant = board_unit_at(board, hex);
    if (occupant)
        unit_free(board_extract(board, occupant));
    while (!unit->id.value || board_unit(board, unit->id))
        unit->id.value = ++board->last_unit_id;
    unit->hex = hex;
    vec_insert(&board->units, rank_of(board, unit->id), unit);
    board->occupants[map_cell(&board->map, hex)] = unit;
    board->revision.placement++;
}

void board_place_on_recall(struct board *board, struct unit *unit)
{
    struct side *side = board_side(board, unit->side);
    assert(side);
    for (size_t i = side->recalls.count; i-- > 0;) {
        struct unit *other = side->recalls.items[i];
        if (other->id.value == unit->id.value || string_equal(other->wml_id, unit->wml_id)) {
            vec_remove(&side->recalls, i);
            unit_free(other);
        }
    }
    unit->hex = HEX_NOWHERE;
    vec_push(&side->recalls, unit);
    board->revision.placement++;
}

struct unit *board_extract(struct board *board, struct unit *unit)
{
    board->revision.placement++;
    if (board_unit_at(board, unit->hex) == unit) {
        board->occupants[map_cell(&board->map, unit->hex)] = NULL;
        vec_remove(&board->units, rank_of(board, unit->id));
        return unit;
    }
    board_each_side (side, board) /* a script may have changed `unit->side` */
        for (size_t i = side->recalls.count; i-- > 0;)
            if (side->recalls.items[i] == unit)
                vec_remove(&side->recalls, i);
    return unit;
}

void board_move(struct board *board, struct unit *unit, struct hex to)
{
    assert(map_contains(&board->map, to));
    board->occupants[map_cell(&board->map, unit->hex)] = NULL;
    assert(!board_unit_at(board, to));
    board->occupants[map_cell(&board->map, to)] = unit;
    unit->hex = to;
    board->revision.placement++;
}

static void add_unseen_neighbours(const struct map *map, struct hex hex, bool *seen,
                                  struct hex_vec *queue)
{
    for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
        struct hex next = hex_neighbour(hex, direction);
        if (map_contains(map, next) && !seen[map_cell(map, next)]) {
            seen[map_cell(map, next)] = true;
            vec_push(queue, next);
        }
    }
}

struct hex board_vacant_hex(const struct board *board, struct hex near, enum vacancy kind,
                            const struct unit *passable_for, int unshrouded_for)
{
    const struct map *map = &board->map;
    if (!map_contains(map, near))
        return HEX_NOWHERE;
    bool *seen = xcalloc(map_cells(map), sizeof *seen);
    struct hex_vec queue = { 0 };
    struct hex found = HEX_NOWHERE;
    seen[map_cell(map, near)] = true;
    vec_push(&queue, near);
    size_t at = 0;
    for (int distance = 0; distance < VACANCY_RANGE && !hex_is_somewhere(found); distance++) {
        size_t ring_end = queue.count;
        qsort(queue.items + at, ring_end - at, sizeof *queue.items, hex_compare);
        for (; at < ring_end && !hex_is_somewhere(found); at++) {
            struct hex hex = queue.items[at];
            const struct terrain *terrain = map_terrain(map, hex);
            bool wall =
                passable_for && unit_cost(passable_for, COST_MOVEMENT, terrain) >= UNREACHABLE;
            if ((kind == VACANT_CASTLE && !terrain->is_castle) ||
                vision_shrouded(board, unshrouded_for, hex) ||
                (wall && distance > VACANCY_RANGE_THROUGH_WALLS))
                continue;
            if (!wall && !board_unit_at(board, hex))
                found = hex;
            add_unseen_neighbours(map, hex, seen, &queue);
        }
    }
    vec_free(&queue);
    free(seen);
    return found;
}
