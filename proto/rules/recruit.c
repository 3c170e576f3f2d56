#include "proto/rules/recruit.h"

#include "proto/base/atom.h"
#include "proto/rules/filter.h"
#include "proto/rules/vision.h"

/* The castle hexes joined to the leader's keep, nearest first; none if it is not on a keep. */
static struct hex_vec castle_of(const struct board *board, const struct unit *leader)
{
    const struct map *map = &board->map;
    struct hex_vec castle = { 0 };
    if (!map_contains(map, leader->hex) || !map_terrain(map, leader->hex)->is_keep)
        return castle;
    bool *seen = xcalloc(map_cells(map), sizeof *seen);
    seen[map_cell(map, leader->hex)] = true;
    vec_push(&castle, leader->hex);
    for (size_t i = 0; i < castle.count; i++) {
        for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
            struct hex next = hex_neighbour(castle.items[i], direction);
            if (!map_contains(map, next) || seen[map_cell(map, next)] ||
                !map_terrain(map, next)->is_castle)
                continue;
            seen[map_cell(map, next)] = true;
            vec_push(&castle, next);
        }
    }
    free(seen);
    return castle;
}

bool recruit_reaches(const struct board *board, const struct unit *leader, struct hex hex)
{
    struct hex_vec castle = castle_of(board, leader);
    bool reaches = false;
    vec_each (part, &castle)
        reaches |= hex_equal(*part, hex);
    vec_free(&castle);
    return reaches;
}

void recruit_hexes(const struct board *board, const struct unit *leader, struct hex_vec *out)
{
    struct hex_vec castle = castle_of(board, leader);
    vec_each (hex, &castle)
        if (!board_unit_at(board, *hex))
            vec_push(out, *hex);
    vec_free(&castle);
}

const char *recruit_types(const struct board *board, const struct unit *leader)
{
    const struct side *side = board_side(board, leader->side);
    return atom_list_add(side ? side->recruit : "", leader->extra_recruit);
}

int recall_cost(const struct board *board, const struct unit *veteran)
{
    const struct side *side = board_side(board, veteran->side);
    return veteran->recall_cost >= 0 || !side ? veteran->recall_cost : side->recall_cost;
}

/* Ordered by how near a leader came, so that the refusal names the last obstacle. */
enum obstacle { NO_LEADER, NOT_ABLE, NO_KEEP, NO_ROOM, ELSEWHERE, NO_OBSTACLE };

static enum obstacle try_leader(const struct board *board, const struct unit *leader,
                                const struct muster *muster, struct hex *hex)
{
    if (muster->type
            ? !list_contains(recruit_types(board, leader), muster->type->id)
            : !unit_matches(board, muster->veteran, wml_child(leader->details, "filter_recall")))
        return NOT_ABLE;
    if (!map_terrain(&board->map, leader->hex)->is_keep)
        return NO_KEEP;
    *hex = muster->hex;
    if (!board_unit_at(board, *hex) && recruit_reaches(board, leader, *hex))
        return NO_OBSTACLE;
    *hex = board_vacant_hex(board, leader->hex, VACANT_CASTLE, NULL, ALL_SEEING);
    return hex_is_somewhere(*hex) ? ELSEWHERE : NO_ROOM;
}

bool muster_place(const struct board *board, struct muster *muster, struct error *err)
{
    enum obstacle best = NO_LEADER;
    struct muster placed = *muster;
    board_each_unit (leader, board) {
        if (leader->side != muster->side || !leader->can_recruit)
            continue;
        struct hex hex = HEX_NOWHERE;
        enum obstacle obstacle = try_leader(board, leader, muster, &hex);
        if (obstacle > best || (obstacle == best && hex_equal(leader->hex, muster->from))) {
            best = obstacle;
            placed.hex = hex;
            placed.from = leader->hex;
        }
    }
    static const char *const reasons[] = { "you have no leader",
                                           "none of your leaders can call on that unit",
                                           "your leader must stand on a keep",
                                           "there is no empty castle hex" };
    if (best < ELSEWHERE)
        return error_set(err, "%s", reasons[best]);
    *muster = placed;
    return true;
}
