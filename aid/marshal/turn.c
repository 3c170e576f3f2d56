/* Carries a plan out, attacks first. It is made anew, from what is left of it, whenever the dice
 * have fallen or an enemy has come into view. */
#include "aid/marshal/field.h"
#include "proto/rules/path.h"
#include "proto/wire/messages.h"

enum { WORK_PER_EFFORT = 10000, MOST_PLANS = 300 };

struct turn {
    struct marshal *marshal;
    struct intent_vec plan;
    bool is_stale, has_news;
};

static struct unit *unit_of(const struct turn *turn, struct unit_id id)
{
    return turn->marshal->aid->mirror.waiting ? board_unit(turn->marshal->board, id) : NULL;
}

/* Takes a [command] with one order, and frees it. */
static bool give(struct turn *turn, struct wml *command)
{
    size_t cells = map_cells(&turn->marshal->board->map);
    bool obeyed = aid_order(turn->marshal->aid, wml_child_at(command, 0), NULL);
    wml_free(command);
    turn->is_stale |= turn->has_news |= intel_observe(turn->marshal);
    if (cells != map_cells(&turn->marshal->board->map)) { /* an event has replaced the map */
        strategy_draw_up(turn->marshal);
        turn->is_stale = true;
    }
    return obeyed;
}

/* After a refusal, so that the unit is not asked again. */
static void stand_down(struct turn *turn, struct unit_id id)
{
    struct unit *unit = unit_of(turn, id);
    turn->is_stale = true;
    if (!unit)
        return;
    struct wml *command = wml_new("command"), *order = wml_add(command, "stop_unit");
    hex_write(unit->hex, order);
    wml_set_bool(order, "moves", true);
    wml_set_bool(order, "attacks", true);
    give(turn, command);
}

static bool recruit(struct turn *turn, struct unit_id id)
{
    bool has_recruited = false;
    for (struct wml *command; unit_of(turn, id) &&
                              (command = levy_choose(turn->marshal, unit_of(turn, id))) &&
                              give(turn, command);)
        has_recruited = true;
    return has_recruited;
}

static bool recruit_everywhere(struct turn *turn)
{
    bool has_recruited = false;
    vec_each (intent, &turn->plan)
        if (unit_of(turn, intent->unit) && unit_of(turn, intent->unit)->can_recruit)
            has_recruited |= recruit(turn, intent->unit);
    turn->is_stale |= has_recruited;
    return has_recruited;
}

/* Whoever stands there goes first. Returns whether the unit is there and the plan still holds. */
static bool go(struct turn *turn, const struct intent *intent)
{
    const struct board *board = turn->marshal->board;
    const struct unit *unit = unit_of(turn, intent->unit),
                      *holder = board_unit_at(board, intent->hex);
    if (!unit || holder == unit || turn->is_stale)
        return unit && !turn->is_stale;
    struct unit_id holder_id = holder ? holder->id : (struct unit_id){ 0 };
    vec_each (other, &turn->plan)
        if (other->unit.value == holder_id.value && !go(turn, other))
            return false;
    if ((unit = unit_of(turn, intent->unit)) && unit->can_recruit && recruit(turn, intent->unit))
        turn->is_stale = true;
    if (!(unit = unit_of(turn, intent->unit)) || turn->is_stale)
        return false;
    struct arena_mark mark = arena_save(turn->marshal->memory);
    struct reach reach =
        reach_find(turn->marshal->memory, board, &(struct path_query){ unit, unit->side });
    const struct reach_step *goal = reach_at(reach, intent->hex);
    struct route route =
        goal ? reach_route(turn->marshal->memory, reach, goal) : (struct route){ 0 };
    struct wml *command = message_move(route.items, route.count, "all");
    arena_rewind(turn->marshal->memory, mark);
    if (!give(turn, command))
        stand_down(turn, intent->unit);
    turn->is_stale |= !(unit = unit_of(turn, intent->unit)) || !hex_equal(unit->hex, intent->hex);
    return !turn->is_stale;
}

/* The first attack on the foe that is likeliest to fall, since that may open a way to others. */
static const struct intent *first_attack(const struct intent_vec *plan)
{
    const struct intent *first = NULL;
    vec_each (intent, plan)
        if (intent->target.value && (!first || intent->kills > first->kills))
            first = intent;
    vec_each (intent, plan)
        if (first && intent->target.value == first->target.value && intent->rank < first->rank)
            first = intent;
    return first;
}

static void attack(struct turn *turn, const struct intent *intent)
{
    const struct unit *target = go(turn, intent) ? unit_of(turn, intent->target) : NULL;
    turn->is_stale = true;
    if (!target)
        return;
    struct wml *command = message_attack(intent->hex, target->hex, intent->weapon);
    intel_forget(turn->marshal->intel, intent->target); /* if it is gone afterwards, it is dead */
    bool had_news = turn->has_news;
    if (!give(turn, command))
        stand_down(turn, intent->unit);
    turn->has_news = had_news;
}

/* Leaders go last: they recruit on the hexes that the others have left. */
static void march(struct turn *turn)
{
    for (int leaders = 0; leaders < 2; leaders++) {
        vec_each (intent, &turn->plan)
            if (unit_of(turn, intent->unit) && unit_of(turn, intent->unit)->can_recruit == leaders)
                go(turn, intent);
        if (turn->is_stale || recruit_everywhere(turn))
            return;
    }
}

static void think(struct turn *turn)
{
    struct marshal *marshal = turn->marshal;
    struct arena *arena = arena_new();
    if (turn->has_news)
        strategy_draw_up(marshal);
    struct field *field = field_lay_out(arena, marshal);
    plan_search(field, &turn->plan, marshal->work_left / (turn->plan.count ? 4 : 3));
    turn->is_stale = turn->has_news = false;
    arena_free(arena);
}

static void play(struct marshal *marshal)
{
    struct turn turn = { marshal, .is_stale = true, .has_news = true };
    intel_observe(marshal);
    for (int plans = 0; turn.is_stale && marshal->aid->mirror.waiting && plans < MOST_PLANS;
         plans++) {
        think(&turn);
        const struct intent *first = first_attack(&turn.plan);
        if (first)
            attack(&turn, first);
        else
            march(&turn);
    }
    vec_free(&turn.plan);
}

static float read_weight(lua_State *L, const char *name)
{
    lua_getfield(L, 1, name);
    lua_Number weight = lua_tonumber(L, -1);
    if (!lua_isnumber(L, -1) || !(weight >= 0 && weight <= 100000))
        luaL_error(L, "marshal's %s has to be a number from 0 to 100000", name);
    lua_pop(L, 1);
    return (float)weight;
}

/* marshal(weights, seed): plays what is left of the turn, but does not end it. */
static int native_marshal(lua_State *L)
{
    struct aid *aid = aid_of(L);
    struct marshal marshal = { aid, aid->mirror.board, aid->mirror.viewer };
    luaL_checktype(L, 1, LUA_TTABLE);
#define READ(name) marshal.weights.name = read_weight(L, #name);
    MARSHAL_WEIGHTS(READ)
#undef READ
    dice_seed(&marshal.dice, (uint32_t)luaL_checkinteger(L, 2), 0);
    marshal.intel = aid->intel = aid->intel ? aid->intel : xcalloc(1, sizeof *aid->intel);
    marshal.work_left = (int64_t)(marshal.weights.effort * WORK_PER_EFFORT);
    marshal.memory = arena_new();
    play(&marshal);
    arena_free(marshal.memory);
    arena_free(marshal.strategy);
    table_free(&marshal.blows);
    vec_free(&marshal.missions);
    return 0;
}

const luaL_Reg marshal_natives[] = { { "marshal", native_marshal }, { 0 } };
