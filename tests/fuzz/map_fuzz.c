/* A map that is read can be written, read again as the same, and played on. */
#include "proto/rules/path.h"
#include "tests/fuzz/support/fuzz.h"

static void walk_from_start(struct board *board)
{
    struct arena *arena = arena_new();
    struct unit *unit = unit_new_of_type(board, unit_type_find(board->rules, "Levy"), 1, NULL);
    unit->hex = map_start(&board->map, 1);
    route_find(arena, board, &(struct path_query){ unit }, map_start(&board->map, 2), 1000);
    reach_find(arena, board, &(struct path_query){ unit, .full_moves = true });
    unit_free(unit);
    arena_free(arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct ruleset *rules;
    rules = rules ? rules : ruleset_new(content_root(fuzz_content()));
    struct error err;
    struct map map = { 0 }, again = { 0 };
    struct text written = { 0 };
    char *text = xstrndup((const char *)data, size);
    if (map_parse(&map, rules, text, &err)) {
        map_write(&map, &written);
        if (!map_parse(&again, rules, text_string(&written), &err) ||
            map_cells(&again) != map_cells(&map) ||
            memcmp(again.tiles, map.tiles, map_cells(&map) * sizeof *map.tiles) != 0)
            abort();
        struct board *board = board_new(rules);
        board_set_map(board, &map);
        board_add_side(board);
        walk_from_start(board);
        board_free(board);
    }
    map_free(&again);
    text_free(&written);
    free(text);
    return 0;
}
