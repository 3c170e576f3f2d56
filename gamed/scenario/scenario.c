/* The scenario's lifetime, and the answers that it gives to the rules. */
#include "gamed/scenario/actions/action.h"
#include "gamed/scenario/lua/lua.h"

static struct wml *host_substitute(void *game, const struct wml *cfg, bool deep)
{
    return substitute(game, cfg, deep);
}

static void host_bind_unit(void *game, const char *name, const struct unit *unit)
{
    binding_push(game, (struct binding){ name, unit });
}

static void host_unbind(void *game)
{
    binding_pop(game);
}

static uint32_t host_draw(void *game)
{
    return dice_next(game_dice(game));
}

static void host_read_array(void *game, const char *name, struct wml *out)
{
    variable_read_array(variables_for(game, name), name, out);
}

static bool host_lua_filter(void *game, const char *function, const struct unit *unit,
                            struct hex hex, int side)
{
    return scenario_lua_filter(((struct game *)game)->scenario->lua, function, unit, hex, side);
}

static bool host_lua_effect(void *game, struct unit *unit, const char *apply_to,
                            const struct wml *effect)
{
    return scenario_lua_effect(((struct game *)game)->scenario->lua, unit, apply_to, effect);
}

static void host_report(void *game, const struct error *err)
{
    game_report(game, err);
}

void scenario_open(struct game *game, const struct wml *start)
{
    struct scenario *scenario = game->scenario = xcalloc(1, sizeof *scenario);
    scenario->variables = wml_new("variables");
    wml_append(scenario->variables, wml_child(start, "variables"));
    scenario->memory = wml_new("memory");
    wml_append(scenario->memory, wml_child(start, "memory"));
    scenario->lua = scenario_lua_new(game, start);
    game->board->host = (struct board_host){ game,
                                             .substitute = host_substitute,
                                             .bind_unit = host_bind_unit,
                                             .unbind = host_unbind,
                                             .draw = host_draw,
                                             .read_array = host_read_array,
                                             .lua_filter = host_lua_filter,
                                             .lua_effect = host_lua_effect,
                                             .report = host_report };
    wml_each (handler, start, "event")
        event_add(game, handler);
}

void scenario_load_scripts(struct game *game, const struct wml *start)
{
    scenario_lua_load(game->scenario->lua, start);
}

void scenario_furnish(struct game *game, const struct wml *start)
{
    wml_append(board_edit_scenery(game->board), wml_child(start, "scenery"));
    if (wml_child(start, "tunnels"))
        game->board->tunnels = wml_atom(wml_child(start, "tunnels"));
    wml_each_child (tag, start) {
        if (list_contains("item,label,music,sound_source,time_area,objectives", wml_tag(tag)))
            action_run(game, tag);
        else if (wml_is(tag, "menu_item"))
            menu_item_set(game, tag);
        else if (wml_is(tag, "terrain_graphics"))
            wml_add_copy(board_edit_scenery(game->board), NULL, tag);
        game->scenario->flow = FLOW_ON;
    }
}

void scenario_write(struct game *game, struct wml *snapshot)
{
    struct scenario *scenario = game->scenario;
    scenario_lua_write(scenario->lua, snapshot);
    wml_add_copy(snapshot, NULL, scenario->variables);
    wml_add_copy(snapshot, NULL, scenario->memory);
    wml_add_copy(snapshot, NULL, game->board->scenery);
    wml_add_copy(snapshot, NULL, game->board->tunnels);
    time_areas_write(game->board, snapshot);
    events_write(game, snapshot);
}

void scenario_close(struct game *game)
{
    struct scenario *scenario = game->scenario;
    scenario_lua_free(scenario->lua);
    events_free(game);
    vec_free(&scenario->bindings);
    wml_free(scenario->variables);
    wml_free(scenario->memory);
    free(scenario);
}

struct wml *scenario_variables(struct game *game)
{
    return game->scenario->variables;
}

void scenario_run(struct game *game, const struct wml *actions)
{
    actions_run(game, actions);
    if (game->scenario->depth && game->scenario->flow != FLOW_ERROR)
        return;
    if (game->scenario->flow == FLOW_CONTINUE)
        board_report(game->board, actions, "[continue] stands outside any loop");
    game->scenario->flow = FLOW_ON;
}

bool scenario_custom_command(struct game *game, const struct wml *order, struct error *err)
{
    return scenario_lua_custom_command(game->scenario->lua, wml_get(order, "name"),
                                       wml_child(order, "data")) ||
           error_set(err, "no script answers to the custom command '%s'", wml_get(order, "name"));
}
