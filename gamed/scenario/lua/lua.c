/* Calls from the engine into the scenario's Lua, by way of the hooks in data/lua/scenario.lua. */
#include "gamed/scenario/lua/lua.h"

#include "gamed/scenario/lua/natives.h"
#include "gamed/scenario/state.h"

struct scenario_lua {
    struct game *game;
    struct script *script; /* NULL until some Lua runs */
    struct wml *tags;
};

/* A hook is called as hook(name, cfg, unit or x or side, y), and answers handled, result. */
struct hook_call {
    const char *hook, *name;
    const struct wml *cfg, *where;
    struct unit *unit;
    struct hex numbers;
    struct unit_proxy *lent;
    bool handled, result;
};

static int run_hook(lua_State *L)
{
    struct hook_call *call = lua_touserdata(L, 1);
    script_push_hook(L, call->hook);
    lua_pushstring(L, call->name);
    script_push_wml(L, call->cfg);
    if (call->unit && board_find_unit(script_of(L)->board, call->unit->id) == call->unit) {
        script_push_unit(L, call->unit->id);
    } else if (call->unit) {
        call->lent = script_push_unit(L, (struct unit_id){ 0 });
        *call->lent = (struct unit_proxy){ .unit = call->unit, .is_lent = true };
        lua_pushvalue(L, -1);
        lua_rawsetp(L, LUA_REGISTRYINDEX, call); /* alive until it has been taken back */
    } else {
        lua_pushinteger(L, call->numbers.x);
    }
    lua_pushinteger(L, call->numbers.y);
    lua_call(L, 4, 2);
    call->handled = lua_toboolean(L, -2);
    call->result = lua_toboolean(L, -1);
    return 0;
}

static struct dice *dice_of(void *game)
{
    return game_dice(game);
}

static void welcome(void *game, struct unit *unit)
{
    game_welcome(game, unit);
}

static struct hook_call call_hook(struct scenario_lua *lua, struct hook_call call)
{
    struct error cause, err;
    bool ready = true;
    if (!lua->script) {
        lua->script =
            script_new(lua->game->board, lua->game->content, lua->game, "lua,ai/micro_ais");
        lua->script->dice = dice_of;
        lua->script->welcome = welcome;
        ready = script_boot(lua->script, (const luaL_Reg *[]){ scenario_natives, NULL },
                            "lua/scenario.lua", &cause);
    }
    if (!ready || !script_call(lua->script, run_hook, &call, &cause)) {
        wml_format_error(&err, call.where ? call.where : call.cfg, "in Lua: %s", cause.text);
        game_report(lua->game, &err);
        call.handled = true;
        if (list_contains("run,action,micro_ai", call.hook) && lua->game->scenario->depth)
            lua->game->scenario->flow = FLOW_ERROR;
    }
    if (call.lent) {
        call.lent->unit = NULL;
        lua_pushnil(lua->script->L);
        lua_rawsetp(lua->script->L, LUA_REGISTRYINDEX, &call);
    }
    return call;
}

struct lookup {
    const char *table, *name;
    bool found;
};

static int look_up(lua_State *L)
{
    struct lookup *lookup = lua_touserdata(L, 1);
    script_push_hook(L, "defines");
    lua_pushstring(L, lookup->table);
    lua_pushstring(L, lookup->name);
    lua_call(L, 2, 1);
    lookup->found = lua_toboolean(L, -1);
    return 0;
}

/* Asked first, so that a tag is turned into a table only if Lua wants it. */
static bool defines(const struct scenario_lua *lua, const char *table, const char *name)
{
    struct lookup lookup = { table, name };
    struct error ignored;
    return lua->script && script_call(lua->script, look_up, &lookup, &ignored) && lookup.found;
}

struct scenario_lua *scenario_lua_new(struct game *game, const struct wml *start)
{
    struct scenario_lua lua = { game, .tags = wml_new("tags") };
    wml_copy_children(lua.tags, start, "lua");
    return xmemdup(&lua, sizeof lua);
}

void scenario_lua_free(struct scenario_lua *lua)
{
    script_free(lua->script);
    wml_free(lua->tags);
    free(lua);
}

void scenario_lua_load(struct scenario_lua *lua, const struct wml *start)
{
    wml_each (tag, content_root(lua->game->content), "lua")
        if (!strstr(wml_get(tag, "code"), "lua/wml-tags.lua"))
            call_hook(lua, (struct hook_call){ "run_at_load", wml_get(tag, "code"), tag });
    wml_each (tag, start, "lua")
        call_hook(lua, (struct hook_call){ "run_at_load", wml_get(tag, "code"), tag });
    if (lua->script)
        call_hook(lua, (struct hook_call){ "load" });
}

void scenario_lua_write(struct scenario_lua *lua, struct wml *snapshot)
{
    if (lua->script)
        call_hook(lua, (struct hook_call){ "save" });
    wml_copy_children(snapshot, lua->tags, NULL);
}

bool scenario_lua_test(struct scenario_lua *lua, const struct wml *tag)
{
    return call_hook(lua, (struct hook_call){ "run", wml_get(tag, "code"), tag }).result;
}

void scenario_lua_run(struct scenario_lua *lua, const struct wml *tag)
{
    scenario_lua_test(lua, tag);
}

void scenario_lua_micro_ai(struct scenario_lua *lua, const struct wml *tag)
{
    call_hook(lua, (struct hook_call){ "micro_ai", wml_tag(tag), tag });
}

bool scenario_lua_action(struct scenario_lua *lua, const struct wml *tag)
{
    return defines(lua, "wml_actions", wml_tag(tag)) &&
           call_hook(lua, (struct hook_call){ "action", wml_tag(tag), tag }).handled;
}

bool scenario_lua_conditional(struct scenario_lua *lua, const struct wml *tag, bool *result)
{
    if (!defines(lua, "wml_conditionals", wml_tag(tag)))
        return false;
    *result = call_hook(lua, (struct hook_call){ "conditional", wml_tag(tag), tag }).result;
    return true;
}

bool scenario_lua_awaits(const struct scenario_lua *lua)
{
    return defines(lua, "game_events", "on_event");
}

void scenario_lua_on_event(struct scenario_lua *lua, const struct event *event)
{
    if (scenario_lua_awaits(lua))
        call_hook(lua, (struct hook_call){ "event", event->name });
}

bool scenario_lua_filter(struct scenario_lua *lua, const char *function, const struct unit *unit,
                         struct hex hex, int side)
{
    return call_hook(lua, (struct hook_call){ "filter", function, .unit = (struct unit *)unit,
                                              .numbers = side ? (struct hex){ side, -1 } : hex })
        .result;
}

bool scenario_lua_effect(struct scenario_lua *lua, struct unit *unit, const char *apply_to,
                         const struct wml *effect)
{
    return defines(lua, "effects", apply_to) &&
           call_hook(lua, (struct hook_call){ "effect", apply_to, effect, .unit = unit }).handled;
}

bool scenario_lua_custom_command(struct scenario_lua *lua, const char *name, const struct wml *data)
{
    return call_hook(lua, (struct hook_call){ "custom_command", name, data }).handled;
}
