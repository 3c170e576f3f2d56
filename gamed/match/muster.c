/* Bringing units into play: [unit], and the orders [recruit], [recall] and [disband]. */
#include "gamed/match/orders.h"
#include "gamed/match/statistics.h"
#include "gamed/match/undo.h"
#include "gamed/scenario/ai/config.h"
#include "gamed/scenario/scenario.h"
#include "proto/base/atom.h"
#include "proto/rules/recruit.h"
#include "proto/rules/vision.h"

void game_welcome(struct game *game, struct unit *unit)
{
    ai_config_adopt_from_unit(game, unit);
    const char *known = wml_get(game->settings, "unit_wml_ids");
    if (wml_child(unit->type->cfg, "event") &&
        !list_contains(known, unit->type->id)) { /* once for each type */
        wml_set(game->settings, "unit_wml_ids", atom_list_add(known, unit->type->id));
        wml_each (handler, unit->type->cfg, "event")
            event_add(game, handler);
    }
    wml_each (handler, unit->details, "event")
        if (*wml_get(handler, "id")) /* or it would be added again at each load */
            event_add(game, handler);
}

static struct unit *veteran_named(const struct board *board, int number, const char *id)
{
    const struct side *side = board_side(board, number);
    if (side)
        vec_each (veteran, &side->recalls)
            if (string_equal((*veteran)->wml_id, id))
                return *veteran;
    return NULL;
}

static struct hex find_place(const struct board *board, const struct unit *unit,
                             const struct wml *cfg)
{
    char *placements = xprintf("%s,map", wml_get(cfg, "placement"));
    struct hex hex = HEX_NOWHERE;
    list_each (written, placements) {
        const char *placement = atom_of_slice(written);
        if (string_equal(placement, "recall") || hex_is_somewhere(hex))
            break;
        const struct unit *leader = board_leader(board, unit->side);
        if (string_starts_with(placement, "leader"))
            hex = leader ? leader->hex : map_start(&board->map, unit->side);
        else
            hex = *wml_get(cfg, "location_id")
                      ? map_location(&board->map, wml_get(cfg, "location_id"))
                      : hex_read(cfg);
        bool passable = wml_get_bool(cfg, "passable", string_ends_with(placement, "_passable"));
        if (!map_contains(&board->map, hex))
            hex = HEX_NOWHERE;
        else if (!wml_get_bool(cfg, "overwrite", string_ends_with(placement, "_overwrite")))
            hex = board_vacant_hex(board, hex, VACANT_ANY, passable ? unit : NULL, ALL_SEEING);
    }
    free(placements);
    return hex;
}

static void show_arrival(struct game *game, const struct unit *unit)
{
    struct wml *cue = wml_new("mustered");
    wml_set_int(cue, "unit", unit->id.value);
    game_cue(game, cue);
}

struct unit_id game_spawn(struct game *game, int side, const struct wml *cfg, bool fire_events,
                          struct error *err)
{
    struct board *board = game->board;
    if (!board_side(board, side)) {
        wml_format_error(err, cfg, "there is no side %d for this unit", side);
        return (struct unit_id){ 0 };
    }
    struct unit *veteran = veteran_named(board, side, wml_get(cfg, "id")), *unit = veteran;
    if (!veteran) {
        struct wml *own = wml_copy(cfg);
        wml_set_int(own, "side", side);
        unit = unit_new(board, own, game_dice(game), err);
        wml_free(own);
    }
    if (!unit)
        return (struct unit_id){ 0 };
    game_welcome(game, unit);
    struct hex hex = find_place(board, unit, cfg);
    if (!hex_is_somewhere(hex)) {
        if (!veteran)
            board_place_on_recall(board, unit);
        return unit->id;
    }
    board_place(board, veteran ? board_extract(board, veteran) : unit, hex);
    struct unit_id id = unit->id;
    if (wml_get_bool(cfg, "animate", false))
        show_arrival(game, unit);
    if (game->phase != PHASE_INITIAL) /* a [side] lists its villages itself */
        game_capture_village(game, hex, side, fire_events);
    if (fire_events)
        event_fire(
            game, &(struct event){ "unit placed", NULL, event_party_at(board, hex), EVENT_NOBODY });
    return id;
}

/* Toward the nearest enemy, the stronger counting as nearer; else away from the leader. */
static enum direction natural_facing(const struct board *board, const struct unit *unit,
                                     const struct arrival *arrival)
{
    struct hex nearest = HEX_NOWHERE;
    int least = INT32_MAX;
    board_each_unit (other, board) {
        int distance = hex_distance(arrival->hex, other->hex) - other->level;
        if (distance < least && board_enemies(board, unit->side, other->side) &&
            vision_sees_unit(board, unit->side, other)) {
            least = distance;
            nearest = other->hex;
        }
    }
    enum direction facing =
        hex_is_somewhere(nearest) ? hex_direction_to(arrival->hex, nearest)
        : hex_is_somewhere(arrival->from)
            ? direction_rotate(hex_direction_to(arrival->hex, arrival->from), DIRECTION_COUNT / 2)
            : hex_direction_to(arrival->hex,
                               (struct hex){ board->map.width / 2 + 1, board->map.height / 2 + 1 });
    return facing == NO_DIRECTION ? SOUTH_EAST : facing;
}

void game_muster(struct game *game, struct unit *unit, const struct arrival *arrival)
{
    struct board *board = game->board;
    struct side *side = board_side(board, unit->side);
    unit->moves = arrival->full_moves ? unit->max_moves : 0;
    unit->attacks_left = arrival->full_moves ? unit->max_attacks : 0;
    unit->hitpoints = unit->max_hitpoints;
    unit->facing =
        arrival->facing != NO_DIRECTION ? arrival->facing : natural_facing(board, unit, arrival);
    board_place(board, unit, arrival->hex);
    game_welcome(game, unit);
    struct event event = { "unit placed", NULL, event_party_at(board, arrival->hex),
                           event_party_at(board, arrival->from) };
    struct unit_id id = unit->id;
    if (arrival->fire_events) {
        event_fire(game, &event);
        event.name = arrival->is_recall ? "prerecall" : "prerecruit";
        event_fire(game, &event);
    }
    if (!(unit = board_unit(board, id)))
        return;
    side->gold = int_saturate((int64_t)side->gold - arrival->cost);
    if (arrival->show)
        show_arrival(game, unit);
    game_capture_village(game, unit->hex, unit->side, true);
    if ((unit = board_unit(board, id)))
        game_unit_looks(game, unit, unit->hex);
    event.name = arrival->is_recall ? "recall" : "recruit";
    if (unit && arrival->fire_events)
        event_fire(game, &event);
    if ((unit = board_unit(board, id)))
        game_unit_appears(game, unit, NULL);
    event_pump(game);
}

static bool check_muster(struct game *game, struct order *order, struct muster muster, int cost,
                         struct error *err)
{
    int gold = board_side(game->board, order->side)->gold;
    if (!order->trusted && cost > gold && cost > 0)
        return error_set(err, "that costs %d gold, and you have %d", cost, gold);
    muster.side = order->side;
    muster.hex = hex_read(order->cfg);
    muster.from = hex_read(wml_child(order->cfg, "from"));
    if (order->trusted && map_contains(&game->board->map, muster.hex) &&
        !board_unit_at(game->board, muster.hex))
        return true;
    if (!muster_place(game->board, &muster, err))
        return false;
    hex_write(muster.hex, order->cfg);
    hex_write(muster.from, wml_ensure(order->cfg, "from"));
    return true;
}

static void run_muster(struct game *game, const struct order *order, struct unit *unit, int cost)
{
    struct unit_id id = unit->id;
    statistics_count(game, order->side, wml_is(order->cfg, "recall") ? "recalls" : "recruits", unit,
                     1);
    game_muster(game, unit,
                &(struct arrival){ hex_read(order->cfg), hex_read(wml_child(order->cfg, "from")),
                                   NO_DIRECTION, cost, wml_is(order->cfg, "recall"), .show = true,
                                   .fire_events = true });
    undo_commit(game, id);
}

bool recruit_check(struct game *game, struct order *order, struct error *err)
{
    const struct unit_type *type = unit_type_find(game->rules, wml_get(order->cfg, "type"));
    if (!type)
        return error_set(err, "there is no unit type '%s'", wml_get(order->cfg, "type"));
    return check_muster(game, order, (struct muster){ .type = type }, type->cost, err);
}

void recruit_run(struct game *game, const struct order *order)
{
    const struct unit_type *type = unit_type_find(game->rules, wml_get(order->cfg, "type"));
    undo_prepare(game, NULL);
    run_muster(game, order, unit_new_of_type(game->board, type, order->side, game_dice(game)),
               type->cost);
}

bool disband_check(struct game *game, struct order *order, struct error *err)
{
    return veteran_named(game->board, order->side, wml_get(order->cfg, "value")) ||
           error_set(err, "'%s' is not on your recall list", wml_get(order->cfg, "value"));
}

void disband_run(struct game *game, const struct order *order)
{
    struct unit *veteran = veteran_named(game->board, order->side, wml_get(order->cfg, "value"));
    undo_prepare(game, veteran);
    undo_commit(game, veteran->id);
    unit_free(board_extract(game->board, veteran));
}

bool recall_check(struct game *game, struct order *order, struct error *err)
{
    const struct unit *veteran =
        veteran_named(game->board, order->side, wml_get(order->cfg, "value"));
    if (!veteran)
        return disband_check(game, order, err);
    return check_muster(game, order, (struct muster){ .veteran = veteran },
                        recall_cost(game->board, veteran), err);
}

void recall_run(struct game *game, const struct order *order)
{
    struct unit *veteran = veteran_named(game->board, order->side, wml_get(order->cfg, "value"));
    undo_prepare(game, veteran);
    run_muster(game, order, board_extract(game->board, veteran), recall_cost(game->board, veteran));
}
