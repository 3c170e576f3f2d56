/* The actions that put part of the game into variables. */
#include "gamed/scenario/actions/action.h"
#include "proto/base/atom.h"
#include "proto/rules/path.h"
#include "proto/rules/vision.h"

#include <math.h>

ACTION(store_unit)
{
    if (!wml_child(action->cfg, "filter"))
        return action_fail(action, "[store_unit] needs a [filter]");
    struct id_vec ids =
        action_units(action, wml_child(action->cfg, "filter"), UNITS_ON_MAP | UNITS_ON_RECALL);
    struct wml *units = wml_new("units");
    vec_each (id, &ids) {
        struct unit *unit = board_find_unit(action->board, *id);
        struct wml *stored = wml_add(units, "unit");
        wml_set(stored, "x", "recall");
        wml_set(stored, "y", "recall");
        unit_write(unit, stored);
        if (wml_get_bool(action->cfg, "kill", false))
            unit_free(board_extract(action->board, unit));
    }
    vec_free(&ids);
    return action_store(action, "unit", units);
}

ACTION(store_locations)
{
    bool only_villages = wml_is(action->raw, "store_villages");
    struct hex_vec hexes = { 0 };
    struct wml *list = wml_new("locations");
    hexes_find(action->board, action->raw, !only_villages, &hexes);
    vec_each (hex, &hexes)
        if (!only_villages || map_terrain(&action->board->map, *hex)->is_village)
            action_add_location(action->board, *hex, list);
    vec_free(&hexes);
    return action_store(action, "location", list);
}

static void add_reachable(const struct action *action, const struct unit *unit,
                          struct hex_vec *hexes)
{
    const char *range = wml_get(action->cfg, "range");
    if (string_equal(range, "vision")) {
        vision_range(action->board, unit, unit->hex, hexes);
        return;
    }
    struct path_query query = { unit, wml_get_int(action->cfg, "viewing_side", ALL_SEEING),
                                .full_moves = string_equal(wml_get(action->cfg, "moves"), "max") };
    struct reach reach = reach_find(action->game->scratch, action->board, &query);
    vec_each (step, &reach) {
        vec_push(hexes, step->hex);
        const struct unit *occupant = board_unit_at(action->board, step->hex);
        for (enum direction way = NORTH;
             string_equal(range, "attack") && (!occupant || occupant == unit) && way < NO_DIRECTION;
             way++)
            vec_push(hexes, hex_neighbour(step->hex, way));
    }
}

ACTION(store_reachable_locations)
{
    struct id_vec ids = action_units(action, wml_child(action->cfg, "filter"), UNITS_ON_MAP);
    struct hex_vec hexes = { 0 };
    vec_each (id, &ids)
        add_reachable(action, board_unit(action->board, *id), &hexes);
    if (hexes.count)
        qsort(hexes.items, hexes.count, sizeof *hexes.items, hex_compare);
    struct wml *list = wml_new("locations");
    vec_each (hex, &hexes)
        if ((hex == hexes.items || !hex_equal(*hex, hex[-1])) &&
            hex_matches(action->board, *hex, wml_child(action->cfg, "filter_location")))
            action_add_location(action->board, *hex, list);
    vec_free(&hexes);
    vec_free(&ids);
    return action_store(action, "location", list);
}

ACTION(store_side)
{
    struct side_vec sides = action_sides(action);
    struct wml *list = wml_new("sides");
    vec_each (side, &sides) {
        struct hex start = map_start(&action->board->map, (*side)->number);
        if (wml_is(action->raw, "store_starting_location")) {
            if (hex_is_somewhere(start))
                action_add_location(action->board, start, list);
            continue;
        }
        struct wml *stored = wml_add(list, "side");
        struct ledger ledger = board_ledger(action->board, (*side)->number);
        side_write(*side, stored);
        wml_set_int(stored, "income", ledger.income);
        wml_set_int(stored, "base_income",
                    (int64_t)(*side)->income + action->game->rules->base_income);
        wml_set_int(stored, "net_income", (int64_t)ledger.income - ledger.expenses);
        wml_set_int(stored, "expenses", ledger.expenses);
        wml_set_int(stored, "total_upkeep", ledger.upkeep);
        wml_set_int(stored, "num_units", ledger.units);
        wml_set_int(stored, "num_villages", ledger.villages);
    }
    vec_free(&sides);
    return action_store(action, wml_is(action->raw, "store_side") ? "side" : "location", list);
}

ACTION(store_gold)
{
    struct side_vec sides = action_sides(action);
    bool stored =
        !sides.count || action_set_number(action, wml_get_or(action->cfg, "variable", "gold"),
                                          sides.items[0]->gold);
    vec_free(&sides);
    return stored;
}

ACTION(store_turns)
{
    return action_set_number(action, wml_get_or(action->cfg, "variable", "turns"),
                             action->board->turn_limit);
}

ACTION(store_map_dimensions)
{
    struct wml *list = wml_new("sizes"), *size = wml_add(list, "size");
    wml_set_int(size, "width", action->board->map.width);
    wml_set_int(size, "height", action->board->map.height);
    wml_set_int(size, "border_size", 1);
    return action_store(action, "map_size", list);
}

ACTION(store_time_of_day)
{
    struct time_of_day time =
        time_at(action->board, hex_read(action->cfg), wml_get_int(action->cfg, "turn", 0));
    struct wml *list = wml_new("times");
    wml_set_int(wml_add_copy(list, "time", time.cfg), "lawful_bonus", time.lawful_bonus);
    return action_store(action, "time_of_day", list);
}

ACTION(store_unit_type)
{
    struct wml *list = wml_new("types");
    list_each (id, wml_get(action->cfg, "type")) {
        const struct unit_type *type = unit_type_find(action->game->rules, atom_of_slice(id));
        if (type)
            wml_add_copy(list, NULL, type->cfg);
        else
            board_report(action->board, action->raw, "there is no unit type '%.*s'",
                         SLICE_ARGS(id));
    }
    return action_store(action, "unit_type", list);
}

ACTION(store_unit_defense_on)
{
    const struct unit *unit = action_first_unit(action, action->raw);
    if (!unit)
        return action_fail(action, "[%s] matches no unit", wml_tag(action->raw));
    struct hex hex = { wml_get_int(action->cfg, "loc_x", unit->hex.x),
                       wml_get_int(action->cfg, "loc_y", unit->hex.y) };
    const struct terrain *terrain =
        terrain_named(action->game->rules, wml_get(action->cfg, "terrain"));
    int chance =
        unit_chance_to_be_hit(unit, terrain ? terrain : map_terrain(&action->board->map, hex));
    return action_set_number(action, wml_get_or(action->cfg, "variable", "terrain_defense"),
                             wml_is(action->raw, "store_unit_defense") ? chance : 100 - chance);
}

ACTION(store_relative_direction)
{
    struct hex ends[2];
    for (int i = 0; i < 2; i++) {
        struct hex_vec hexes = { 0 };
        hexes_find(action->board, wml_child(action->cfg, i ? "destination" : "source"), true,
                   &hexes);
        ends[i] = hexes.count ? hexes.items[0] : HEX_NOWHERE;
        vec_free(&hexes);
    }
    return action_set(action, wml_get(action->cfg, "variable"),
                      (struct wml_value){ direction_name(hex_direction_to(ends[0], ends[1])) });
}

ACTION(store_items)
{
    struct wml *list = wml_new("items");
    wml_each (item, action->board->scenery, "item")
        if (hex_matches(action->board, hex_read(item), action->raw))
            wml_add_copy(list, NULL, item);
    return action_store(action, "items", list);
}

ACTION(unit_worth)
{
    const struct unit *unit = action_first_unit(action, action->raw);
    if (!unit)
        return action_fail(action, "[unit_worth] matches no unit");
    double health = (double)unit->hitpoints / unit->max_hitpoints,
           progress = (double)unit->experience / unit->max_experience;
    int next_cost = unit->type->cost;
    list_each (id, unit->advances_to) {
        const struct unit_type *type = unit_type_find(action->game->rules, atom_of_slice(id));
        next_cost = int_max(next_cost, type ? type->cost : 0);
    }
    return action_set_number(action, "cost", unit->type->cost) &&
           action_set_number(action, "next_cost", next_cost) &&
           action_set_number(action, "health", floor(health * 100)) &&
           action_set_number(action, "experience", floor(progress * 100)) &&
           action_set_number(action, "recall_cost", unit->recall_cost) &&
           action_set_number(action, "unit_worth",
                             floor(fmax(unit->type->cost * health, next_cost * progress)));
}

ACTION(store_unit_type_ids)
{
    struct text ids = { 0 };
    vec_each (entry, &action->game->rules->unit_type_cfgs)
        text_add_item(&ids, ",", entry->key);
    bool stored = action_set(action, wml_get_or(action->cfg, "variable", "unit_type_ids"),
                             (struct wml_value){ text_string(&ids) });
    text_free(&ids);
    return stored;
}

ACTION(store_rotate_map_location)
{
    struct hex centre = hex_read(wml_child(action->cfg, "source")),
               hex = hex_read(wml_child(action->cfg, "destination"));
    if (!map_contains(&action->board->map, centre) || !map_contains(&action->board->map, hex))
        return action_fail(
            action, "[store_rotate_map_location] needs a [source] and a [destination] on the map");
    struct wml *list = wml_new("locations");
    hex_write(hex_rotate(hex, centre, wml_get_int(action->cfg, "angle", 1)),
              wml_add(list, "location"));
    return action_store(action, "location", list);
}

const struct action_row store_actions[] = {
    ROW(store_unit_type_ids),
    ROW(store_rotate_map_location, ALL_LEVELS),
    ROW(store_unit),
    ROW(store_locations),
    { "store_villages", run_store_locations },
    ROW(store_reachable_locations),
    ROW(store_side),
    { "store_starting_location", run_store_side },
    ROW(store_gold),
    ROW(store_turns),
    ROW(store_map_dimensions),
    ROW(store_time_of_day),
    ROW(store_unit_type),
    ROW(store_unit_defense_on),
    { "store_unit_defense", run_store_unit_defense_on },
    ROW(store_relative_direction),
    ROW(store_items),
    ROW(unit_worth),
    { 0 },
};
