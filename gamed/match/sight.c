/* Lifting fog and shroud, and the `sighted` events that follow. */
#include "gamed/match/play.h"
#include "gamed/scenario/scenario.h"
#include "proto/rules/vision.h"

static void raise_sighted(struct game *game, const struct unit *seen, const struct unit *seer)
{
    if (game->phase > PHASE_PRESTART)
        event_raise(game, &(struct event){ "sighted", NULL, event_party_at(game->board, seen->hex),
                                           event_party_at(game->board, seer->hex) });
}

/* `known` marks the hexes whose units were in view already; it may be NULL. */
static struct sightings look(struct game *game, const struct unit *unit, struct hex hex,
                             const bool *known)
{
    struct board *board = game->board;
    struct sightings sightings = { 0 };
    struct hex_vec revealed = { 0 };
    if (vision_clear(board, unit->side, unit, hex, &revealed) && !known)
        game_forbid_undo(game);
    vec_each (place, &revealed) {
        const struct unit *other = vision_unit_at(board, unit->side, *place);
        if (!other || other->id.value == unit->id.value ||
            (known && known[map_cell(&board->map, *place)]))
            continue;
        raise_sighted(game, other, unit);
        if (!unit_is_petrified(other))
            ++*(board_enemies(board, unit->side, other->side) ? &sightings.enemies
                                                              : &sightings.friends);
    }
    vec_free(&revealed);
    return sightings;
}

struct sightings game_unit_looks(struct game *game, const struct unit *unit, struct hex hex)
{
    return look(game, unit, hex, NULL);
}

void game_update_sight(struct game *game, int side, bool refog)
{
    struct board *board = game->board;
    const struct side *viewer = board_side(board, side);
    if (!viewer || !(viewer->fog || viewer->shroud))
        return;
    bool *known = xcalloc(map_cells(&board->map), sizeof *known);
    board_each_unit (unit, board)
        known[map_cell(&board->map, unit->hex)] = !vision_fogged(board, side, unit->hex);
    if (refog)
        vision_refog(board, side);
    board_each_unit (unit, board)
        if (unit->side == side)
            look(game, unit, unit->hex, known);
    free(known);
}

void game_unit_appears(struct game *game, const struct unit *unit, const bool *saw_before)
{
    struct board *board = game->board;
    if (!event_is_awaited(game, "sighted"))
        return;
    board_each_side (side, board) {
        if (side->number == unit->side || (saw_before && saw_before[side->number]) ||
            !vision_sees_unit(board, side->number, unit))
            continue;
        const struct unit *seer = NULL; /* the nearest, counting how far each can see */
        int best = INT32_MAX;
        board_each_unit (other, board) {
            int excess = hex_distance(other->hex, unit->hex) - unit_vision(other);
            if (other->side == side->number && excess < best) {
                best = excess;
                seer = other;
            }
        }
        if (seer)
            raise_sighted(game, unit, seer);
    }
}
