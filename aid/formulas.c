/* Candidate actions that are written as formulas: what they can see, and the orders that they give.
 */
#include "aid/aid.h"
#include "proto/rules/board_formula.h"
#include "proto/rules/path.h"
#include "proto/rules/vision.h"

enum { MAX_FUNCTIONS = 64 };

static struct wfl_value record(struct wfl_run *run, const char *key, struct wfl_value value,
                               const char *other_key, struct wfl_value other)
{
    return wfl_map(run,
                   (struct wfl_value[]){ wfl_string(key), value, wfl_string(other_key), other }, 2);
}

struct value_vec VEC(struct wfl_value);

static struct wfl_value list_of(struct wfl_run *run, struct value_vec *values)
{
    struct wfl_value *items, list = wfl_list(run, (int64_t)values->count, &items);
    for (int i = 0; i < list.number; i++)
        items[i] = values->items[i];
    vec_free(values);
    return list;
}

static void add_moves(struct wfl_run *run, const struct unit *unit, struct value_vec *moves)
{
    struct reach reach =
        reach_find(run->arena, run->world, &(struct path_query){ unit, unit->side });
    vec_each (step, &reach)
        if (step == reach.items || !board_unit_at(run->world, step->hex))
            vec_push(moves, record(run, "src", wfl_location(run, unit->hex.x, unit->hex.y), "dst",
                                   wfl_location(run, step->hex.x, step->hex.y)));
}

static bool get_position(struct wfl_run *run,
                         const struct wfl_object *object __attribute__((unused)), const char *key,
                         struct wfl_value *out)
{
    const struct board *board = run->world;
    const struct unit *leader = board_leader(board, board->current_side);
    int own = board->current_side;
    struct value_vec values = { 0 };
    if (string_equal(key, "turn")) {
        *out = wfl_integer(board->turn);
    } else if (string_equal(key, "my_side")) {
        *out = wfl_side(run, own);
    } else if (string_equal(key, "my_leader")) {
        *out = leader ? wfl_unit(run, leader, leader->hex) : wfl_null();
    } else if (list_contains("units,my_units,enemy_units", key)) {
        board_each_unit (unit, board)
            if (vision_sees_unit(board, own, unit) &&
                (*key == 'u' ||
                 (*key == 'm' ? unit->side == own : board_enemies(board, own, unit->side))))
                vec_push(&values, wfl_unit(run, unit, unit->hex));
        *out = list_of(run, &values);
    } else if (list_contains("villages,my_villages", key)) {
        vec_each (village, &board->villages)
            if (*key == 'v' || board_village_owner(board, *village) == own)
                vec_push(&values, wfl_location(run, village->x, village->y));
        *out = list_of(run, &values);
    } else if (list_contains("enemies,allies", key)) {
        board_each_side (side, board) /* these count from 0 */
            if (board_enemies(board, own, side->number) == (*key == 'e'))
                vec_push(&values, wfl_integer(side->number - 1));
        *out = list_of(run, &values);
    } else if (string_equal(key, "my_moves")) {
        board_each_unit (unit, board)
            if (unit->side == own)
                add_moves(run, unit, &values);
        *out = wfl_map(run, (struct wfl_value[]){ wfl_string("moves"), list_of(run, &values) }, 1);
    } else {
        return false;
    }
    return true;
}

static struct wfl_value order(struct wfl_run *run, const char *verb,
                              const struct wfl_value *arguments, int count)
{
    struct value_vec values = { 0 };
    for (int i = 0; i < count; i++)
        vec_push(&values, arguments[i]);
    return record(run, "order", wfl_string(verb), "with", list_of(run, &values));
}

#define ORDER(verb)                                                                              \
    static struct wfl_value order_##verb(struct wfl_run *run, const struct wfl_value *arguments, \
                                         int count)                                              \
    {                                                                                            \
        return order(run, #verb, arguments, count);                                              \
    }

ORDER(move)
ORDER(move_partial)
ORDER(attack)
ORDER(recruit)

static void add_orders(struct wfl_run *run)
{
    struct wfl_function *all = arena_array(run->arena, struct wfl_function, MAX_FUNCTIONS),
                        *end = all;
    *end++ = (struct wfl_function){ "move", 2, 2, order_move };
    *end++ = (struct wfl_function){ "move_partial", 2, 2, order_move_partial };
    *end++ = (struct wfl_function){ "attack", 3, 4, order_attack };
    *end++ = (struct wfl_function){ "recruit", 1, 2, order_recruit };
    for (const struct wfl_function *known = run->functions; known->name; known++)
        *end++ = *known;
    run->functions = all;
}

/* eval_ai_formula(source, me, target): either unit may be nil. `input` is a list of the first. */
static int native_eval_ai_formula(lua_State *L)
{
    lua_settop(L, 3);
    const char *source = luaL_checkstring(L, 1);
    const struct unit *me = lua_isnil(L, 2) ? NULL : script_check_unit(L, 2),
                      *target = lua_isnil(L, 3) ? NULL : script_check_unit(L, 3);
    struct error err;
    struct wfl_run run = script_begin_formula(L, &err);
    add_orders(&run);
    struct value_vec input = { 0 };
    struct wfl_value own = me ? wfl_unit(&run, me, me->hex) : wfl_null();
    vec_push(&input, own);
    struct wfl_value names[] = {
        wfl_string("me"),     own,
        wfl_string("input"),  list_of(&run, &input),
        wfl_string("target"), target ? wfl_unit(&run, target, target->hex) : wfl_null()
    };
    return script_finish_formula(L, &run, source, wfl_map(&run, names, 3),
                                 wfl_object(&run, (struct wfl_object){ get_position }));
}

const luaL_Reg formula_action_natives[] = { { "eval_ai_formula", native_eval_ai_formula }, { 0 } };
