#include "gamed/worker/advice.h"

#include "proto/base/atom.h"
#include "proto/rules/odds.h"
#include "proto/rules/path.h"
#include "proto/rules/recruit.h"
#include "proto/rules/vision.h"

/* Without the units that the side cannot see, whose abilities would otherwise show in the odds. */
static struct board as_seen(struct arena *arena, const struct board *board, int side)
{
    struct board seen = *board;
    seen.occupants = arena_array(arena, struct unit *, map_cells(&board->map));
    seen.units = (struct unit_vec){ arena_array(arena, struct unit *, board->units.count + 1) };
    board_each_unit (unit, board)
        if (vision_sees_unit(board, side, unit))
            seen.occupants[map_cell(&board->map, unit->hex)] =
                seen.units.items[seen.units.count++] = unit;
    return seen;
}

static void add_moves(struct arena *arena, const struct board *board, const struct unit *unit,
                      struct wml *out)
{
    struct reach reach = reach_find(arena, board, &(struct path_query){ unit, unit->side });
    vec_each (step, &reach) {
        struct route route = reach_route(arena, reach, step);
        bool is_open = !board_unit_at(board, step->hex);
        vec_each (hex, &route)
            is_open &= !vision_shrouded(board, unit->side, *hex);
        if (is_open)
            hex_write_path(route.items, route.count, wml_add(out, "move"));
    }
}

static void add_attacks(const struct board *board, const struct unit *unit, struct wml *out)
{
    for (enum direction direction = NORTH; unit->attacks_left > 0 && direction < NO_DIRECTION;
         direction++) {
        const struct unit *target = board_unit_at(board, hex_neighbour(unit->hex, direction));
        if (!target || !board_enemies(board, unit->side, target->side) || unit_is_petrified(target))
            continue;
        for (int weapon = 0; (size_t)weapon < unit->attacks.count; weapon++) {
            if (fight_plan(board, unit, unit->hex, weapon, target, BEST_WEAPON).attacker.disabled)
                continue;
            struct wml *attack = wml_add(out, "attack");
            wml_set_int(attack, "weapon", weapon);
            hex_write(unit->hex, wml_add(attack, "source"));
            hex_write(target->hex, wml_add(attack, "destination"));
        }
    }
}

static void add_muster(const struct board *board, struct muster muster, struct wml *out)
{
    struct error err;
    int cost = muster.type ? muster.type->cost : recall_cost(board, muster.veteran);
    if (cost > board_side(board, muster.side)->gold || !muster_place(board, &muster, &err))
        return;
    struct wml *order = wml_add(out, muster.type ? "recruit" : "recall");
    wml_set(order, muster.type ? "type" : "value",
            muster.type ? muster.type->id : muster.veteran->wml_id);
    hex_write(muster.hex, order);
    hex_write(muster.from, wml_add(order, "from"));
}

static void add_musters(const struct board *board, const struct unit *leader, struct wml *out)
{
    struct hex_vec places = { 0 };
    recruit_hexes(board, leader, &places);
    vec_each (place, &places) {
        list_each (id, recruit_types(board, leader)) {
            const struct unit_type *type = unit_type_find(board->rules, atom_of_slice(id));
            if (type)
                add_muster(board, (struct muster){ leader->side, type, NULL, *place, leader->hex },
                           out);
        }
        vec_each (veteran, &board_side(board, leader->side)->recalls)
            add_muster(board, (struct muster){ leader->side, NULL, *veteran, *place, leader->hex },
                       out);
    }
    vec_free(&places);
}

void advice_legal(const struct game *game, int side, const struct wml *question, struct wml *out)
{
    struct arena *arena = arena_new();
    struct board seen = as_seen(arena, game->board, side);
    bool wants_all = !wml_has(question, "x");
    board_each_unit (unit, &seen) {
        if (unit->side != side || unit_is_petrified(unit) ||
            !(wants_all || hex_equal(unit->hex, hex_read(question))))
            continue;
        add_attacks(&seen, unit, out);
        if (unit->can_recruit)
            add_musters(&seen, unit, out);
        add_moves(arena, &seen, unit, out);
    }
    if (wants_all && wml_get_bool(game->settings, "can_end_turn", true))
        wml_add(out, "end_turn");
    arena_free(arena);
}

static void describe(const struct fighter *fighter, const struct fate *fate, struct wml *out)
{
    struct text chances = { 0 };
    for (int hitpoints = 0; hitpoints < fate->count; hitpoints++)
        text_printf(&chances, "%s%.6g", hitpoints ? "," : "", fate->hitpoints[hitpoints]);
    wml_set(out, "hitpoints", text_string(&chances));
    text_free(&chances);
    wml_set_int(out, "weapon", fighter->weapon);
    wml_set_int(out, "chance_to_hit", fighter->chance_to_hit);
    wml_set_int(out, "damage", fighter->is_slowed ? fighter->slowed_damage : fighter->damage);
    wml_set_int(out, "strikes", fighter->strikes);
    wml_set_double(out, "dies", fate->hitpoints[0]);
    wml_set_double(out, "expected_hitpoints", fate->expected_hitpoints);
    wml_set_double(out, "poisoned", fate->poisoned);
    wml_set_double(out, "slowed", fate->slowed);
}

bool advice_odds(const struct game *game, int side, const struct wml *question, struct wml *out,
                 struct error *err)
{
    struct arena *arena = arena_new();
    struct board seen = as_seen(arena, game->board, side);
    const struct unit *attacker = board_unit_at(&seen, hex_read(wml_child(question, "source"))),
                      *defender =
                          board_unit_at(&seen, hex_read(wml_child(question, "destination")));
    struct hex from =
        hex_read(wml_child(question, wml_child(question, "from") ? "from" : "source"));
    bool is_sound = (attacker && defender && attacker != defender) ||
                    error_set(err, "you see no two units at [source] and [destination]");
    if (is_sound && !(map_contains(&seen.map, from) && !vision_shrouded(&seen, side, from) &&
                      hex_adjacent(from, defender->hex)))
        is_sound = error_set(
            err,
            "the attack has to come from a known hex next to [destination]: name one in [from]");
    for (int weapon = 0; is_sound && (size_t)weapon < attacker->attacks.count; weapon++) {
        struct fight fight = fight_plan(&seen, attacker, from, weapon, defender, BEST_WEAPON);
        if (fight.attacker.disabled)
            continue;
        struct odds odds = odds_of(arena, seen.rules, &fight, NULL);
        struct wml *entry = wml_add(out, "fight");
        describe(&fight.attacker, &odds.attacker, wml_add(entry, "attacker"));
        describe(&fight.defender, &odds.defender, wml_add(entry, "defender"));
    }
    arena_free(arena);
    return is_sound;
}
