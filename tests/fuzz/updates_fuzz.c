/* What a server tells a client: the input's tags are changes to a mirror, on which reach, sight and
 * odds are then worked out, as the window does. */
#include "proto/rules/odds.h"
#include "proto/rules/path.h"
#include "proto/rules/vision.h"
#include "proto/wire/mirror.h"
#include "tests/fuzz/support/fuzz.h"

static void consider(const struct mirror *mirror)
{
    const struct board *board = mirror->board;
    struct arena *arena = arena_new();
    board_each_unit (unit, board) {
        const struct unit *first = board->units.items[0];
        reach_find(arena, board, &(struct path_query){ unit, mirror->viewer });
        vision_sees_unit(board, mirror->viewer, unit);
        struct fight fight =
            fight_plan(board, unit, hex_neighbour(first->hex, SOUTH), 0, first, BEST_WEAPON);
        odds_of(arena, board->rules, &fight, NULL);
    }
    board_each_side (side, board)
        board_ledger(board, side->number);
    time_at(board, HEX_NOWHERE, 0);
    arena_free(arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct wml *changes = fuzz_document(data, size);
    if (!changes)
        return 0;
    struct mirror mirror = mirror_new(content_root(fuzz_content()));
    wml_each_child (change, changes)
        mirror_apply(&mirror, change);
    consider(&mirror);
    mirror_free(&mirror);
    wml_free(changes);
    return 0;
}
