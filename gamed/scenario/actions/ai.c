/* The actions that configure AIs. */
#include "gamed/scenario/actions/action.h"
#include "gamed/scenario/ai/config.h"
#include "gamed/scenario/lua/lua.h"

ACTION(modify_ai)
{
    struct side_vec sides = action_sides(action);
    bool done = true;
    vec_each (side, &sides)
        done = done && ai_config_modify(*side, action->cfg, action->err);
    vec_free(&sides);
    return done;
}

ACTION(micro_ai)
{
    scenario_lua_micro_ai(action->game->scenario->lua, action->cfg);
    return true;
}

ACTION(add_ai_behavior)
{
    const struct wml *cfg = action->cfg;
    const struct unit *unit = action_first_unit(action, wml_child(action->raw, "filter"));
    struct side *side = board_side(action->board, wml_get_int(cfg, "side", unit ? unit->side : 0));
    if (!unit || !side)
        return action_fail(action, "[add_ai_behavior]: no unit matches [filter]");
    if (!*wml_get(cfg, "evaluation") || !*wml_get(cfg, "execution"))
        return action_fail(action, "[add_ai_behavior] needs evaluation= and execution=");
    struct wml *change = wml_new_like(cfg), *behaviour = wml_add(change, "candidate_action");
    wml_set(change, "action", "add");
    wml_setf(change, "path", "stage[%s].candidate_action", wml_get_or(cfg, "loop_id", "main_loop"));
    wml_copy_attrs(behaviour, cfg, "evaluation,execution");
    wml_set(behaviour, "engine", "lua");
    wml_set(
        behaviour, "id",
        wml_get_or(cfg, "bca_id", arena_printf(action->game->scratch, "bca-%u", unit->id.value)));
    if (wml_get_bool(cfg, "sticky", false))
        wml_set_int(behaviour, "bound_unit", unit->id.value);
    bool done = ai_config_modify(side, change, action->err);
    wml_free(change);
    return done;
}

const struct action_row ai_actions[] = {
    ROW(modify_ai, ALL_LEVELS),
    ROW(micro_ai),
    ROW(add_ai_behavior),
    { 0 },
};
