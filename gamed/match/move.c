/* The order [move]: a unit walks its path hex by hex, until something stops it. */
#include "gamed/match/journal.h"
#include "gamed/match/orders.h"
#include "gamed/match/undo.h"
#include "gamed/scenario/scenario.h"
#include "proto/rules/path.h"
#include "proto/rules/vision.h"

enum { MAX_PATH = 10000 };

static bool is_step(struct hex from, struct hex to, const struct tunnel_vec *tunnels)
{
    vec_each (tunnel, tunnels)
        if (hex_equal(tunnel->from, from) && hex_equal(tunnel->to, to))
            return true;
    return hex_adjacent(from, to);
}

/* By what the side can see, so that a refusal gives nothing away. */
static bool check_path(const struct board *board, const struct unit *unit,
                       const struct hex_vec *path, struct error *err)
{
    struct path_query query = { unit, unit->side };
    struct tunnel_vec tunnels = { 0 };
    tunnels_find(board, &query, false, &tunnels);
    int left = unit_is_petrified(unit) ? 0 : unit->moves;
    const char *fault = NULL;
    struct hex hex = unit->hex;
    for (size_t i = 1; i < path->count && !fault; i++) {
        hex = path->items[i];
        const struct unit *other = vision_unit_at(board, unit->side, hex);
        if (!is_step(path->items[i - 1], hex, &tunnels))
            fault = "is not next to the hex before it";
        else if (other && (board_enemies(board, unit->side, other->side) || i + 1 == path->count))
            fault = "is occupied";
        else if ((left -= unit_cost(unit, COST_MOVEMENT, map_terrain(&board->map, hex))) < 0)
            fault = "is out of reach";
        else if (hex_stops(board, &query, hex))
            left = 0;
    }
    vec_free(&tunnels);
    return !fault || error_set(err, "%d,%d %s", hex.x, hex.y, fault);
}

bool move_check(struct game *game, struct order *order, struct error *err)
{
    const struct board *board = game->board;
    struct hex_vec path = { 0 };
    bool valid = hex_read_path(order->cfg, &path) && path.count >= 2 && path.count <= MAX_PATH;
    vec_each (hex, &path)
        valid &= map_contains(&board->map, *hex);
    const struct unit *unit = valid ? board_unit_at(board, path.items[0]) : NULL;
    if (!valid)
        error_format(err, "a move needs x= and y= with two or more hexes of the map");
    else if (!unit || (!order->trusted && unit->side != order->side))
        valid = error_set(err, "you have no unit at %d,%d", path.items[0].x, path.items[0].y);
    else if (!order->trusted)
        valid = check_path(board, unit, &path, err);
    vec_free(&path);
    return valid;
}

struct walk {
    struct game *game;
    struct unit_id id;
    struct hex_vec path;
    size_t at, shown;    /* how far it has come, and how much of that was cued */
    struct hex standing; /* it passes through friends without standing there */
    bool minds_enemies, minds_friends, has_sighted, cancelled, halted;
    const char *stopped;
};

static struct unit *walker(const struct walk *walk)
{
    struct unit *unit = board_unit(walk->game->board, walk->id);
    return unit && hex_equal(unit->hex, walk->standing) ? unit : NULL;
}

static void show_progress(struct walk *walk)
{
    size_t end = walk->at;
    while (end > walk->shown && !hex_equal(walk->path.items[end], walk->standing))
        end--;
    if (end == walk->shown || !walk->game->host.cue)
        return;
    struct wml *cue = wml_new("moved");
    wml_set_int(cue, "unit", walk->id.value);
    hex_write_path(walk->path.items + walk->shown, end - walk->shown + 1, cue);
    if (walk->stopped)
        wml_set(cue, "stopped", walk->stopped);
    walk->shown = end;
    game_cue(walk->game, cue);
}

static void fire_hex_event(struct walk *walk, const char *name, struct hex hex, struct hex other)
{
    if (!event_is_awaited(walk->game, name))
        return;
    show_progress(walk);
    struct event event = { name, NULL, { hex, walk->id, hex }, { other, { 0 }, other } };
    walk->cancelled |= event_fire(walk->game, &event).cancelled;
}

static void pump_sightings(struct walk *walk)
{
    if (walk->has_sighted && event_is_awaited(walk->game, "sighted"))
        show_progress(walk);
    walk->cancelled |= event_pump(walk->game).cancelled;
}

/* Stopping on a village that is not the side's own would take it, and so end the unit's turn. */
static bool can_pause(const struct walk *walk, const struct unit *unit)
{
    const struct board *board = walk->game->board;
    return hex_equal(walk->path.items[walk->at], walk->standing) &&
           (!map_terrain(&board->map, unit->hex)->is_village ||
            board_village_owner(board, unit->hex) == unit->side);
}

static void uncover(struct walk *walk, struct unit *hidden, const char *how)
{
    hidden->status |= STATUS_UNCOVERED;
    walk->stopped = how;
    game_forbid_undo(walk->game);
}

static void spring_ambush(struct walk *walk, const struct unit *unit, struct hex hex)
{
    const struct board *board = walk->game->board;
    for (enum direction direction = NORTH; direction < NO_DIRECTION; direction++) {
        struct unit *other = board_unit_at(board, hex_neighbour(hex, direction));
        if (other && board_enemies(board, unit->side, other->side) &&
            vision_is_hiding(board, other, other->hex))
            uncover(walk, other, "ambush");
    }
}

static bool take_step(struct walk *walk)
{
    struct board *board = walk->game->board;
    struct hex from = walk->path.items[walk->at], to = walk->path.items[walk->at + 1];
    struct unit *unit = walker(walk);
    if (!unit || walk->halted || walk->cancelled ||
        unit_cost(unit, COST_MOVEMENT, map_terrain(&board->map, to)) > unit->moves)
        return false;
    if (walk->has_sighted && can_pause(walk, unit)) {
        walk->stopped = "sighted";
        return false;
    }
    fire_hex_event(walk, "exit hex", from, to);
    if (!(unit = walker(walk)) || walk->cancelled)
        return false;
    struct unit *occupant = board_unit_at(board, to);
    if (occupant && board_enemies(board, unit->side, occupant->side)) {
        uncover(walk, occupant, "blocked");
        return false;
    }
    spring_ambush(walk, unit, to);
    walk->halted = walk->stopped || hex_stops(board, &(struct path_query){ unit, unit->side }, to);
    unit->moves =
        int_max(0, unit->moves - unit_cost(unit, COST_MOVEMENT, map_terrain(&board->map, to)));
    unit->facing = hex_equal(from, to) ? unit->facing : hex_direction_to(from, to);
    walk->at++;
    if (!occupant)
        board_move(board, unit, walk->standing = to);
    struct sightings seen = game_unit_looks(walk->game, unit, to);
    walk->has_sighted |=
        (seen.enemies && walk->minds_enemies) || (seen.friends && walk->minds_friends);
    fire_hex_event(walk, "enter hex", to, from);
    if ((unit = walker(walk)) && can_pause(walk, unit))
        pump_sightings(walk);
    return true;
}

static void arrive(struct walk *walk, const bool *saw_before)
{
    struct game *game = walk->game;
    show_progress(walk);
    event_pump(game);
    struct unit *unit = walker(walk);
    if (unit && walk->at) {
        game_unit_appears(game, unit, saw_before);
        event_pump(game);
    }
    if ((unit = walker(walk)) && walk->halted &&
        (walk->stopped || hex_equal(walk->standing, walk->path.items[walk->at])))
        unit->moves = 0;
    if (unit && walk->at && map_terrain(&game->board->map, unit->hex)->is_village &&
        board_village_owner(game->board, unit->hex) != unit->side) {
        unit->moves = 0;
        game_capture_village(game, unit->hex, unit->side, true);
    }
    if (walk->at)
        event_fire(game, &(struct event){ "moveto",
                                          NULL,
                                          event_party_at(game->board, walk->standing),
                                          { walk->path.items[0], { 0 }, walk->path.items[0] } });
}

void move_run(struct game *game, const struct order *order)
{
    const char *skipped = wml_get(order->cfg, "skip_sighted");
    struct walk walk = { game, .minds_enemies = !string_equal(skipped, "all"),
                         .minds_friends = !list_contains("all,only_ally", skipped) };
    hex_read_path(order->cfg, &walk.path);
    struct unit *unit = board_unit_at(game->board, walk.path.items[0]);
    walk.id = unit->id;
    walk.standing = unit->hex;
    unit->destination = hex_read(wml_child(order->cfg, "goto"));
    bool saw_before[MAX_SIDES + 1];
    board_each_side (side, game->board)
        saw_before[side->number] = vision_sees_unit(game->board, side->number, unit);
    undo_prepare(game, unit);
    while (walk.at + 1 < walk.path.count && take_step(&walk))
        continue;
    arrive(&walk, saw_before);
    if ((unit = walker(&walk)) && wml_get_bool(order->cfg, "stop", false))
        unit->moves = 0;
    if (unit && hex_equal(unit->hex, unit->destination) &&
        board_side(game->board, unit->side)->controller == CONTROLLER_HUMAN)
        unit->destination = HEX_NOWHERE;
    undo_commit(game, walk.id);

    struct wml *result = wml_new("result");
    wml_set_int(result, "final_hex_x", walk.standing.x);
    wml_set_int(result, "final_hex_y", walk.standing.y);
    journal_check(game, result);
    vec_free(&walk.path);
}

void game_capture_village(struct game *game, struct hex hex, int side, bool fire_events)
{
    struct board *board = game->board;
    int owner = board_village_owner(board, hex);
    if (owner == side || !map_terrain(&board->map, hex)->is_village)
        return;
    /* A side without a leader takes villages from enemies, but cannot hold them. */
    const struct side *taker = board_side(board, side);
    bool holds =
        taker && (board_leader(board, side) || taker->defeat_condition != DEFEAT_NO_LEADER);
    if (taker && !holds && !board_enemies(board, side, owner))
        return;
    undo_note_village(game, hex);
    board_set_village_owner(board, hex, holds ? side : 0);
    if (!holds || !fire_events)
        return;
    struct wml *data = wml_new("data");
    wml_set_int(data, "owner_side", owner);
    event_fire(game,
               &(struct event){ "capture", NULL, event_party_at(board, hex), EVENT_NOBODY, data });
    wml_free(data);
}
