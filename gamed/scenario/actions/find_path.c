/* [find_path]. */
#include "gamed/scenario/actions/action.h"
#include "proto/rules/path.h"

struct journey {
    struct route route;
    struct hex goal;
    int measures[3]; /* what nearest_by= names comes first */
};

static struct journey plan_journey(const struct action *action, const struct path_query *query,
                                   struct hex goal)
{
    enum { ANY_DISTANCE = 10000 };
    int most = wml_get_bool(action->cfg, "allow_multiple_turns", false) ? ANY_DISTANCE
                                                                        : query->unit->moves;
    struct route route = route_find(action->game->scratch, action->board, query, goal, most);
    int hexes = hex_distance(query->unit->hex, goal), steps = (int)route.count;
    const char *by = wml_get(action->cfg, "nearest_by");
    if (string_equal(by, "hexes"))
        return (struct journey){ route, goal, { hexes, route.cost, steps } };
    return string_equal(by, "steps")
               ? (struct journey){ route, goal, { steps, route.cost, hexes } }
               : (struct journey){ route, goal, { route.cost, steps, hexes } };
}

static bool is_shorter(const struct journey *a, const struct journey *b)
{
    size_t i = 0;
    while (i + 1 < COUNT_OF(a->measures) && a->measures[i] == b->measures[i])
        i++;
    return a->route.count && (!b->route.count || a->measures[i] < b->measures[i]);
}

static void write_journey(const struct action *action, const struct path_query *query,
                          const struct journey *journey, struct wml *path)
{
    const struct unit *unit = query->unit;
    struct route route = journey->route;
    const struct route_mark *marks =
        route_marks(action->game->scratch, action->board, query, route);
    wml_set_int(path, "hexes", hex_distance(unit->hex, journey->goal));
    wml_set_int(path, "from_x", unit->hex.x);
    wml_set_int(path, "from_y", unit->hex.y);
    wml_set_int(path, "to_x", journey->goal.x);
    wml_set_int(path, "to_y", journey->goal.y);
    wml_set_int(path, "movement_cost", route.cost);
    wml_set_int(path, "required_turns", route.count > 1 ? marks[route.count - 1].turn : 0);
    for (size_t i = 0; i < route.count; i++) {
        struct wml *step = action_add_location(action->board, route.items[i], path);
        wml_rename(step, "step");
        wml_set_int(step, "movement_cost",
                    unit->moves + (int64_t)(marks[i].turn - 1) * unit->max_moves -
                        marks[i].moves_left);
        wml_set_int(step, "required_turns", i ? marks[i].turn : 0);
    }
}

ACTION(find_path)
{
    const struct unit *unit = action_first_unit(action, wml_child(action->cfg, "traveler"));
    if (!unit || !wml_child(action->cfg, "destination"))
        return action_fail(
            action, "[find_path] needs a [traveler] that matches a unit, and a [destination]");
    struct path_query query = { unit,
                                wml_get_bool(action->cfg, "check_visibility", false) ? unit->side
                                                                                     : ALL_SEEING,
                                !wml_get_bool(action->cfg, "check_zoc", true),
                                !wml_get_bool(action->cfg, "check_teleport", true) };
    struct hex_vec goals = { 0 };
    binding_push(action->game, (struct binding){ "this_unit", unit });
    hexes_find(action->board, wml_child(action->cfg, "destination"), false, &goals);
    binding_pop(action->game);
    struct journey best = { 0 };
    vec_each (goal, &goals) {
        struct journey journey = plan_journey(action, &query, *goal);
        best = is_shorter(&journey, &best) ? journey : best;
    }
    vec_free(&goals);
    struct wml *list = wml_new("paths"), *path = wml_add(list, "path");
    wml_set_int(path, "hexes", 0);
    if (best.route.count)
        write_journey(action, &query, &best, path);
    return action_store(action, "path", list);
}

const struct action_row path_actions[] = { ROW(find_path), { 0 } };
