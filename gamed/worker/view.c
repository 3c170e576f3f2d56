#include "gamed/worker/view.h"

#include "gamed/scenario/scenario.h"

#include "proto/rules/vision.h"

/* Parts that are told again whenever their hash differs. The sides follow. */
enum {
    PART_MAP,
    PART_SIGHT,
    PART_WORLD,
    PART_SCENERY,
    PART_STATUS,
    PART_AI,
    PART_UNSEEN,
    PART_SIDES
};

struct unit_copy {
    struct unit unit;   /* `variables` is not its own */
    uint64_t variables; /* their hash, for an AI */
};
struct unit_copies VEC(struct unit_copy);

struct view {
    int viewer;
    bool is_ai, sees_all, is_fresh;
    struct wml *update;
    uint64_t side_prints[MAX_SIDES + 1];
    uint64_t hashes[PART_SIDES + MAX_SIDES];
    __typeof__(((struct board *)0)->revision) revision;
    int turn;
    struct unit_copies units; /* in the order of their ids */
    struct VEC(uint8_t) owners;
};

struct view *view_new(int viewer, enum view_kind kind)
{
    return xmemdup(&(struct view){ viewer, kind != VIEW_OF_PLAYER, kind == VIEW_OF_AI, true,
                                   wml_new("update") },
                   sizeof(struct view));
}

void view_free(struct view *view)
{
    if (!view)
        return;
    wml_free(view->update);
    vec_free(&view->units);
    vec_free(&view->owners);
    free(view);
}

void view_set_viewer(struct view *view, int viewer)
{
    view->is_fresh |= viewer != view->viewer;
    view->viewer = viewer;
}

void view_restart(struct view *view)
{
    view->is_fresh = true;
    vec_each (copy, &view->units)
        copy->unit.type = NULL;
}

static int eyes(const struct view *view)
{
    return view->sees_all ? ALL_SEEING : view->viewer;
}

/* Whether what is kept from that side is kept from the viewer. */
static bool is_bound_by(const struct view *view, const struct side *side)
{
    return eyes(view) == ONLOOKER ? side->controller == CONTROLLER_HUMAN
                                  : side->number == eyes(view);
}

#define each_binding_side(side, view, board) \
    board_each_side (side, board)            \
        if (is_bound_by(view, side))

static bool is_veiled(const struct view *view, const struct board *board, struct hex hex,
                      bool by_fog)
{
    each_binding_side (side, view, board)
        if ((by_fog ? vision_fogged : vision_shrouded)(board, side->number, hex))
            return true;
    return false;
}

static bool sees_at(const struct view *view, const struct board *board, const struct unit *unit,
                    struct hex hex)
{
    if (view->sees_all)
        return true;
    each_binding_side (side, view, board)
        if (unit->side != side->number && (vision_fogged(board, side->number, hex) ||
                                           (board_enemies(board, side->number, unit->side) &&
                                            vision_is_hiding(board, unit, hex))))
            return false;
    return true;
}

static bool is_foe(const struct view *view, const struct board *board, int other,
                   bool only_if_veiled)
{
    each_binding_side (side, view, board)
        if (board_enemies(board, side->number, other) &&
            (!only_if_veiled || side->fog || side->shroud))
            return true;
    return false;
}

static bool has_shroud(const struct view *view, const struct board *board)
{
    each_binding_side (side, view, board)
        if (side->shroud)
            return true;
    return false;
}

static bool tell_if_new(struct view *view, int part, struct wml *change)
{
    uint64_t hash = wml_hash(change);
    bool is_new = hash != view->hashes[part];
    view->hashes[part] = hash;
    if (is_new)
        wml_adopt(view->update, change);
    else
        wml_free(change);
    return is_new;
}

static void tell_map(struct view *view, const struct board *board)
{
    struct map seen = board->map;
    const struct terrain *unknown = terrain_named(board->rules, "_s");
    seen.tiles = xmemdup(seen.tiles, map_cells(&seen) * sizeof *seen.tiles);
    for (struct hex hex = { 0, 0 }; unknown && hex.x <= seen.width + 1; hex.x++)
        for (hex.y = 0; hex.y <= seen.height + 1; hex.y++)
            if (is_veiled(view, board, hex, false))
                seen.tiles[map_cell(&seen, hex)] = unknown;
    struct text data = { 0 };
    struct wml *change = wml_new("map");
    map_write(&seen, &data);
    wml_set(change, "data", text_string(&data));
    if (tell_if_new(view, PART_MAP, change))
        view->owners.count = 0;
    text_free(&data);
    free(seen.tiles);
}

static void tell_sight(struct view *view, const struct board *board)
{
    struct wml *change = wml_new("sight");
    wml_set_int(change, "side", view->viewer);
    for (int by_fog = 0; by_fog < 2; by_fog++) {
        struct text bits = { 0 };
        for (struct hex hex = { 0, 0 }; hex.x <= board->map.width + 1; hex.x++) {
            text_add_char(&bits, '|');
            for (hex.y = 0; hex.y <= board->map.height + 1; hex.y++)
                text_add_char(
                    &bits,
                    (by_fog ? vision_fogged : vision_shrouded)(board, eyes(view), hex) ? '0' : '1');
        }
        wml_set(change, by_fog ? "in_view" : "explored", text_string(&bits));
        text_free(&bits);
    }
    tell_if_new(view, PART_SIGHT, change);
}

static void tell_sides(struct view *view, const struct board *board)
{
    board_each_side (side, board) {
        uint64_t print = hash_bytes(side, offsetof(struct side, details), wml_hash(side->details));
        if (view->sees_all &&
            print == view->side_prints[side->number]) /* it is told all, unedited */
            continue;
        view->side_prints[side->number] = print;
        struct wml *change = wml_new("side");
        side_write(side, change);
        if (is_foe(view, board, side->number, true)) {
            wml_set_int(change, "gold", 0);
            wml_unset(change, "objectives");
        }
        if (view->sees_all) {
            wml_set_bool(change, "fog", false);
            wml_set_bool(change, "shroud", false);
        }
        tell_if_new(view, PART_SIDES + side->number - 1, change);
    }
}

static void tell_world(struct view *view, const struct board *board)
{
    struct wml *change = wml_new("world");
    wml_set_int(change, "turn", board->turn);
    wml_set_int(change, "experience_modifier", board->experience_modifier);
    wml_set_bool(change, "reduced_luck", board->reduced_luck);
    wml_set_int(change, "liminal_bonus", board->liminal_bonus);
    wml_add_copy(change, "tunnels", board->tunnels);
    schedule_write(&board->schedule, change);
    time_areas_write(board, change);
    tell_if_new(view, PART_WORLD, change);
}

static void tell_scenery(struct view *view, const struct board *board)
{
    const struct side *own = board_side(board, view->viewer);
    struct wml *change = wml_new("scenery");
    wml_each_child (piece, board->scenery) {
        const char *teams = wml_get(piece, "team_name");
        if (!view->viewer || !*teams || (own && lists_overlap(teams, own->team_name)))
            wml_add_copy(change, NULL, piece);
    }
    tell_if_new(view, PART_SCENERY, change);
}

/* A village under fog keeps the flag that it had when last seen. */
static void tell_villages(struct view *view, const struct board *board)
{
    bool tells_all = view->owners.count != board->villages.count;
    while (view->owners.count < board->villages.count)
        vec_push(&view->owners, 0);
    view->owners.count = board->villages.count;
    for (size_t i = 0; i < board->villages.count; i++) {
        struct hex hex = board->villages.items[i];
        int owner = board_village_owner(board, hex), told = view->owners.items[i];
        if (is_veiled(view, board, hex, true) &&
            (view->viewer == ONLOOKER || board_enemies(board, view->viewer, owner)))
            owner = told == view->viewer ? 0 : told;
        if (owner == told && !(tells_all && owner))
            continue;
        struct wml *change = wml_add(view->update, "village");
        hex_write(hex, change);
        wml_set_int(change, "side", view->owners.items[i] = (uint8_t)owner);
    }
}

static int compare_ids(const void *left, const void *right)
{
    uint32_t a = ((const struct unit *)left)->id.value, b = ((const struct unit *)right)->id.value;
    return (a > b) - (a < b);
}

static const struct unit_copy *copy_among(const struct unit_copies *copies, struct unit_id id)
{
    return copies->count ? bsearch(&(struct unit){ .id = id }, copies->items, copies->count,
                                   sizeof *copies->items, compare_ids)
                         : NULL;
}

static void add_copy(const struct view *view, const struct board *board, struct unit_copies *copies,
                     const struct unit *unit)
{
    vec_reserve(copies, copies->count + 1);
    struct unit_copy *copy = &copies->items[copies->count++];
    memcpy(&copy->unit, unit, sizeof *unit); /* padding too: units compare as bytes */
    if (is_foe(view, board, unit->side, false))
        copy->unit.destination = HEX_NOWHERE;
    copy->variables = view->is_ai && !wml_is_empty(unit->variables) ? wml_hash(unit->variables) : 0;
}

static void tell_units(struct view *view, const struct board *board)
{
    struct unit_copies seen = { 0 };
    vec_reserve(&seen, board->units.count + 1);
    board_each_unit (unit, board)
        if (sees_at(view, board, unit, unit->hex))
            add_copy(view, board, &seen, unit);
    const struct side *own = board_side(board, view->viewer);
    for (size_t i = 0; own && i < own->recalls.count; i++)
        add_copy(view, board, &seen, own->recalls.items[i]);
    if (seen.count && own && own->recalls.count)
        qsort(seen.items, seen.count, sizeof *seen.items, compare_ids);
    vec_each (told, &view->units)
        if (!copy_among(&seen, told->unit.id))
            wml_set_int(wml_add(view->update, "gone"), "underlying_id", told->unit.id.value);
    vec_each (copy, &seen) {
        const struct unit *unit = &copy->unit;
        const struct unit_copy *told = copy_among(&view->units, unit->id);
        if (!told || told->variables != copy->variables ||
            !unit_same_but_state(&told->unit, unit)) {
            struct wml *change = wml_add(view->update, "unit");
            unit_write_briefly(unit, change);
            wml_remove_all(change, view->is_ai ? "event" : "variables");
        } else if (!unit_same_state(&told->unit, unit)) {
            unit_write_state(unit, wml_add(view->update, "unit_state"));
        }
    }
    vec_free(&view->units);
    view->units = seen;
}

static void tell_ai(struct view *view, const struct board *board)
{
    const struct wml *config = board_side(board, view->viewer)->ai;
    uint64_t hash = wml_hash(config);
    if (hash != view->hashes[PART_AI])
        wml_set_int(wml_add_copy(view->update, NULL, config), "side", view->viewer);
    view->hashes[PART_AI] = hash;
    struct wml *unseen = wml_new("unseen");
    board_each_unit (unit, board)
        if (view->sees_all && unit->side != view->viewer &&
            vision_fogged(board, view->viewer, unit->hex))
            wml_set_int(wml_add(unseen, "unit"), "underlying_id", unit->id.value);
    tell_if_new(view, PART_UNSEEN, unseen);
}

static void tell_changes(struct view *view, const struct game *game, bool waiting)
{
    const struct board *board = game->board;
    const struct side *own = board_side(board, eyes(view));
    bool sight_changed = view->is_fresh || view->revision.sight != board->revision.sight;
    if (view->is_fresh || view->revision.map != board->revision.map ||
        (sight_changed && has_shroud(view, board)))
        tell_map(view, board);
    tell_sides(view, board);
    if (own && sight_changed)
        tell_sight(view, board);
    if (view->is_fresh || view->turn != board->turn ||
        view->revision.schedule != board->revision.schedule)
        tell_world(view, board);
    if (!view->is_ai && (view->is_fresh || view->revision.scenery != board->revision.scenery))
        tell_scenery(view, board);
    tell_villages(view, board);
    tell_units(view, board);
    if (view->is_ai)
        tell_ai(view, board);
    struct wml *status = wml_new("status");
    wml_set_int(status, "turn_limit", board->turn_limit);
    wml_set_int(status, "current_side", board->current_side);
    wml_set_int(status, "viewer", int_max(ALL_SEEING, view->viewer));
    wml_set_bool(status, "waiting", waiting);
    wml_set_bool(status, "can_undo", waiting && game_can_undo(game));
    if (waiting && !view->is_ai && event_is_handled(game, "select"))
        wml_set_bool(status, "wants_select", true);
    tell_if_new(view, PART_STATUS, status);
    view->revision = board->revision;
    view->turn = board->turn;
    view->is_fresh = false;
}

static bool knows(const struct view *view, const struct wml *cue, const char *key)
{
    return !wml_has(cue, key) ||
           copy_among(&view->units, (struct unit_id){ (uint32_t)wml_get_int(cue, key, 0) });
}

static void keep_visible_steps(const struct view *view, const struct board *board, struct wml *cue)
{
    const struct unit *unit =
        board_unit(board, (struct unit_id){ (uint32_t)wml_get_int(cue, "unit", 0) });
    struct hex_vec path = { 0 };
    size_t kept = 0;
    hex_read_path(cue, &path);
    vec_each (hex, &path)
        if (unit && sees_at(view, board, unit, *hex))
            path.items[kept++] = *hex;
    hex_write_path(path.items, kept, cue);
    vec_free(&path);
}

void view_add_cue(struct view *view, const struct game *game, const struct wml *cue)
{
    bool is_for_viewer = !view->viewer || !*wml_get(cue, "sides") ||
                         ranges_contain(wml_get(cue, "sides"), view->viewer);
    if (game->phase < PHASE_START) { /* the board is not ready to be seen */
        if (is_for_viewer && list_contains("show,error", wml_tag(cue)))
            wml_add_copy(view->update, NULL, cue);
        return;
    }
    if (view->is_fresh || wml_is(cue, "show") || !knows(view, cue, "unit") ||
        !knows(view, cue, "striker"))
        tell_changes(view, game, false);
    if (is_for_viewer && knows(view, cue, "unit") && knows(view, cue, "striker") &&
        knows(view, cue, "target")) {
        struct wml *told = wml_add_copy(view->update, NULL, cue);
        if (wml_is(cue, "moved"))
            keep_visible_steps(view, game->board, told);
        if (!knows(view, cue, "healer"))
            wml_unset(told, "healer");
    }
    tell_changes(view, game, false);
}

struct wml *view_take_update(struct view *view, const struct game *game, bool waiting)
{
    if (game->phase >= PHASE_START)
        tell_changes(view, game, waiting);
    struct wml *update = view->update;
    view->update = wml_new("update");
    return update;
}
