#include "proto/wire/mirror.h"

#include "proto/base/log.h"
#include "proto/rules/vision.h"

struct mirror mirror_new(const struct wml *content_root)
{
    return (struct mirror){ board_new(ruleset_new(content_root)) };
}

void mirror_free(struct mirror *mirror)
{
    struct ruleset *rules = mirror->board ? mirror->board->rules : NULL;
    vec_each (unit, &mirror->displaced)
        unit_free(*unit);
    vec_free(&mirror->displaced);
    board_free(mirror->board);
    ruleset_free(rules);
    *mirror = (struct mirror){ 0 };
}

static void take_map(struct mirror *mirror, const struct wml *change)
{
    struct map map = { 0 };
    struct error err;
    if (map_parse(&map, mirror->board->rules, wml_get(change, "data"), &err))
        board_set_map(mirror->board, &map);
    else
        log_error("%s", err.text);
}

static void take_side(struct mirror *mirror, const struct wml *change)
{
    int number = wml_get_int(change, "side", 0);
    while ((int)mirror->board->sides.count < number && board_add_side(mirror->board))
        continue;
    if (board_side(mirror->board, number))
        side_read(mirror->board, board_side(mirror->board, number), change);
}

static void take_sight(struct mirror *mirror, const struct wml *change)
{
    struct board *board = mirror->board;
    board_each_side (side, board)
        memset(side->sight, 0, map_cells(&board->map));
    board->revision.sight++;
    vision_read(board, wml_get_int(change, "side", 0), SIGHT_EXPLORED, wml_get(change, "explored"));
    vision_read(board, wml_get_int(change, "side", 0), SIGHT_IN_VIEW, wml_get(change, "in_view"));
}

static void take_village(struct mirror *mirror, const struct wml *change)
{
    board_set_village_owner(mirror->board, hex_read(change), wml_get_int(change, "side", 0));
}

static struct unit *extract(struct mirror *mirror, const struct wml *change)
{
    struct unit_id id = { (uint32_t)wml_get_int(change, "underlying_id", 0) };
    for (size_t i = 0; i < mirror->displaced.count; i++) {
        struct unit *unit = mirror->displaced.items[i];
        if (unit->id.value == id.value) {
            vec_remove(&mirror->displaced, i);
            return unit;
        }
    }
    struct unit *unit = board_find_unit(mirror->board, id);
    return unit ? board_extract(mirror->board, unit) : NULL;
}

static void put(struct mirror *mirror, struct unit *unit, const struct wml *change)
{
    struct unit *occupant = board_unit_at(mirror->board, hex_read(change));
    if (occupant)
        vec_push(&mirror->displaced, board_extract(mirror->board, occupant));
    if (map_contains(&mirror->board->map, hex_read(change)))
        board_place(mirror->board, unit, hex_read(change));
    else if (board_side(mirror->board, unit->side))
        board_place_on_recall(mirror->board, unit);
    else
        unit_free(unit);
}

static void take_gone(struct mirror *mirror, const struct wml *change)
{
    unit_free(extract(mirror, change));
}

static void take_unit(struct mirror *mirror, const struct wml *change)
{
    struct error err;
    take_gone(mirror, change);
    struct unit *unit = unit_new(mirror->board, change, NULL, &err);
    if (unit)
        put(mirror, unit, change);
    else
        log_error("%s", err.text);
}

static void take_unit_state(struct mirror *mirror, const struct wml *change)
{
    struct unit *unit = extract(mirror, change);
    if (!unit)
        return;
    unit_read_state(unit, change);
    put(mirror, unit, change);
}

static void take_world(struct mirror *mirror, const struct wml *change)
{
    struct board *board = mirror->board;
    board->turn = wml_get_int(change, "turn", 1);
    board->experience_modifier = wml_get_int(change, "experience_modifier", 100);
    board->reduced_luck = wml_get_bool(change, "reduced_luck", false);
    board->liminal_bonus = wml_get_int(change, "liminal_bonus", 0);
    board->tunnels = wml_atom(wml_child(change, "tunnels"));
    schedule_read(&board->schedule, change);
    time_area_remove(board, "");
    wml_each (area, change, "time_area") {
        struct hex_vec hexes = { 0 };
        hex_read_path(area, &hexes);
        time_area_add(board, area, hexes.items, hexes.count);
        vec_free(&hexes);
    }
    board->revision.schedule++;
}

static void take_scenery(struct mirror *mirror, const struct wml *change)
{
    wml_clear(board_edit_scenery(mirror->board));
    wml_append(mirror->board->scenery, change);
}

static void take_status(struct mirror *mirror, const struct wml *change)
{
    mirror->board->turn_limit = wml_get_int(change, "turn_limit", -1);
    mirror->board->current_side = wml_get_int(change, "current_side", 0);
    mirror->viewer = wml_get_int(change, "viewer", ALL_SEEING);
    mirror->waiting = wml_get_bool(change, "waiting", false);
    mirror->can_undo = wml_get_bool(change, "can_undo", false);
    mirror->wants_select = wml_get_bool(change, "wants_select", false);
}

static void take_ai(struct mirror *mirror, const struct wml *change)
{
    const struct side *side = board_side(mirror->board, wml_get_int(change, "side", 0));
    if (!side)
        return;
    wml_clear(side->ai);
    wml_append(side->ai, change);
}

static const struct {
    const char *tag;
    void (*take)(struct mirror *mirror, const struct wml *change);
} changes[] = {
    { "unit_state", take_unit_state },
    { "status", take_status },
    { "unit", take_unit },
    { "gone", take_gone },
    { "side", take_side },
    { "village", take_village },
    { "sight", take_sight },
    { "world", take_world },
    { "map", take_map },
    { "scenery", take_scenery },
    { "ai", take_ai },
};

static size_t kind_of(const struct wml *change)
{
    size_t kind = 0;
    while (kind < COUNT_OF(changes) && !wml_is(change, changes[kind].tag))
        kind++;
    return kind;
}

bool mirror_is_change(const struct wml *item)
{
    return kind_of(item) < COUNT_OF(changes);
}

bool mirror_apply(struct mirror *mirror, const struct wml *change)
{
    size_t kind = kind_of(change);
    if (kind < COUNT_OF(changes))
        changes[kind].take(mirror, change);
    return kind < COUNT_OF(changes);
}
