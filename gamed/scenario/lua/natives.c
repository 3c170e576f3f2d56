#include "gamed/scenario/lua/natives.h"

#include "gamed/scenario/actions/action.h"
#include "proto/base/atom.h"
#include "proto/rules/names.h"
#include "proto/wml/tstring.h"

static struct game *game_of(lua_State *L)
{
    return script_of(L)->owner;
}

static int native_action_names(lua_State *L)
{
    lua_newtable(L);
    for (size_t i = 0; action_at(i); i++) {
        lua_pushstring(L, action_at(i)->tag);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
    return 1;
}

static int native_run_action(lua_State *L)
{
    const struct action_row *row = action_find(luaL_checkstring(L, 1));
    luaL_argcheck(L, row, 1, "there is no such action");
    struct error err;
    if (!action_run_built_in(game_of(L), row, script_check_wml(L, 2, row->tag), &err))
        return luaL_error(L, "%s", err.text);
    return 0;
}

static int native_conditions_hold(lua_State *L)
{
    lua_pushboolean(L, conditions_hold(game_of(L), script_check_wml(L, 1, "condition")));
    return 1;
}

static int native_substitute(lua_State *L)
{
    bool deep = lua_toboolean(L, 2);
    struct wml *cfg = script_check_wml(L, 1, "");
    script_push_wml(L, wml_adopt(cfg, substitute(game_of(L), cfg, deep)));
    return 1;
}

static int native_interpolate(lua_State *L)
{
    struct wml_value text = script_check_text(L, 1);
    const struct wml *values = script_check_wml(L, 2, "");
    struct tstring_builder *out = script_new_text(L);
    if (text.parts)
        substitute_value(game_of(L), values, text, out);
    else
        substitute_text(game_of(L), values, text.text, &out->text);
    script_push_text(L, tstring_value(out));
    return 1;
}

/* The variables of a unit, of a side, or for nil of the scenario. */
static struct wml *variables_at(lua_State *L, int index, const char *path)
{
    if (lua_isnil(L, index))
        return variables_for(game_of(L), path);
    if (!lua_isinteger(L, index))
        return script_check_unit(L, index)->variables;
    const struct side *side = board_side(game_of(L)->board, int_saturate(lua_tointeger(L, index)));
    luaL_argcheck(L, side, index, "there is no such side");
    return side->variables;
}

static int native_get_variable(lua_State *L)
{
    const char *path = luaL_checkstring(L, 2);
    const struct wml *root = variables_at(L, 1, path),
                     *element = *path ? variable_element(root, path) : root;
    if (element && !variable_get(root, path).text)
        script_push_wml(L, element);
    else
        script_push_value(L, variable_get(root, path));
    return 1;
}

static int native_set_variable(lua_State *L)
{
    lua_settop(L, 3);
    const char *path = luaL_checkstring(L, 2);
    bool done, is_table = lua_istable(L, 3);
    struct wml *given = is_table ? script_check_wml(L, 3, "value") : NULL,
               *holder = script_new_wml(L, "holder");
    if (is_table) {
        wml_add_copy(holder, NULL, given);
        const char *first = string_ends_with(path, "]") ? path : lua_pushfstring(L, "%s[0]", path);
        done = variable_write_array(variables_at(L, 1, path), first, ARRAY_REPLACE, holder);
    } else {
        script_set_attr(L, 3, holder, "value");
        struct wml *root = variables_at(L, 1, path);
        done = lua_isnil(L, 3) ? variable_clear(root, path)
                               : variable_set(root, path, wml_find(holder, "value"));
    }
    return done ? 0 : luaL_error(L, "'%s' is not the name of a variable", path);
}

static int native_fire_event(lua_State *L)
{
    struct game *game = game_of(L);
    struct event event = { luaL_optstring(L, 1, NULL), luaL_optstring(L, 2, NULL), EVENT_NOBODY,
                           EVENT_NOBODY };
    if (!lua_isnil(L, 3))
        event.first = event_party_at(game->board, script_check_hex(L, &(int){ 3 }));
    if (!lua_isnil(L, 4))
        event.second = event_party_at(game->board, script_check_hex(L, &(int){ 4 }));
    event.data = script_check_wml(L, 5, "data");
    lua_pushboolean(L, event_fire(game, &event).blocks_undo);
    return 1;
}

static int native_event_context(lua_State *L)
{
    const struct event *event = game_of(L)->scenario->event;
    struct wml *context = script_new_wml(L, "");
    if (event) {
        wml_set(context, "name", event->name);
        wml_set(context, "id", event->id);
        wml_copy_attrs(context, event->data, NULL);
        wml_each_child (weapon, event->data)
            wml_add_copy(context, wml_is(weapon, "first") ? "weapon" : "second_weapon", weapon);
    }
    for (int i = 0; event && i < 2; i++) {
        struct hex hex = i ? event->second.filter_hex : event->first.filter_hex;
        if (!hex_is_somewhere(hex))
            continue;
        wml_set_int(context, i ? "x2" : "x1", hex.x);
        wml_set_int(context, i ? "y2" : "y1", hex.y);
    }
    script_push_wml(L, context);
    return 1;
}

static int native_settings(lua_State *L)
{
    struct game *game = game_of(L);
    static const char *const phases[] = {
        "initial", "preload", "prestart", "start", "play", "over"
    };
    script_push_wml(L, game->settings);
    lua_pushstring(L, game_is_deciding(game)         ? "local_choice"
                      : game_is_synced(game)         ? "synced"
                      : game->phase <= PHASE_PRELOAD ? "preload"
                                                     : "unsynced");
    lua_pushstring(L, phases[game->phase]);
    if (game->ending)
        script_push_wml(L, game->ending);
    return 3 + !!game->ending;
}

static int native_draw(lua_State *L)
{
    lua_pushinteger(L, dice_next(game_dice(game_of(L))));
    return 1;
}

struct choice {
    lua_State *L;
    bool failed;
};

static int evaluate_choice(lua_State *L)
{
    struct wml *answer = lua_touserdata(L, 2);
    lua_settop(L, 1);
    lua_call(L, 0, 1);
    wml_append(answer, script_check_wml(L, 1, ""));
    return 0;
}

static void compute_choice(void *context, struct wml *answer)
{
    struct choice *choice = context;
    lua_pushcfunction(choice->L, evaluate_choice);
    lua_pushvalue(choice->L, 1);
    lua_pushlightuserdata(choice->L, answer);
    choice->failed = lua_pcall(choice->L, 2, 0, 0) != LUA_OK;
}

static int native_decide(lua_State *L)
{
    int side = int_saturate(luaL_checkinteger(L, 2));
    struct wml *holder = script_new_wml(L, "");
    struct choice choice = { L };
    const struct wml *answer =
        wml_adopt(holder, game_decide(game_of(L), side, "input", compute_choice, &choice));
    if (choice.failed)
        return lua_error(L);
    script_push_wml(L, answer);
    return 1;
}

static void run_unsynced(void *context)
{
    struct choice *choice = context;
    choice->failed = lua_pcall(choice->L, 0, 0, 0) != LUA_OK;
}

static int native_unsynced(lua_State *L)
{
    struct choice choice = { L };
    lua_settop(L, 1);
    game_unsynced(game_of(L), run_unsynced, &choice);
    return choice.failed ? lua_error(L) : 0;
}

static int native_ask(lua_State *L)
{
    struct game *game = game_of(L);
    struct wml *question = script_check_wml(L, 2, luaL_checkstring(L, 1));
    script_push_wml(L, wml_adopt(question, game_ask(game, game_deciding_side(game), question)));
    return 1;
}

static int native_show(lua_State *L)
{
    struct game *game = game_of(L);
    lua_settop(L, 2);
    const struct wml *shown = script_check_wml(L, 2, luaL_checkstring(L, 1));
    struct wml *cue = wml_new("show");
    if (game_is_deciding(game))
        wml_set_int(cue, "sides", game_deciding_side(game));
    wml_add_copy(cue, NULL, shown);
    game_cue(game, cue);
    return 0;
}

/* Unlike [endlevel], this overrules an earlier ending. */
static int native_set_ending(lua_State *L)
{
    const struct wml *ending = script_check_wml(L, 1, "endlevel");
    wml_free(game_of(L)->ending);
    game_of(L)->ending = NULL;
    game_end_level(game_of(L), ending);
    return 0;
}

static int native_set_settings(lua_State *L)
{
    wml_copy_attrs(game_of(L)->settings, script_check_wml(L, 1, ""), NULL);
    return 0;
}

static int native_advance_unit(lua_State *L)
{
    game_advance_unit(game_of(L), script_check_unit(L, 1)->id,
                      lua_isnoneornil(L, 3) || lua_toboolean(L, 3), lua_toboolean(L, 2));
    return 0;
}

static int native_add_side(lua_State *L)
{
    const struct side *side = board_add_side(game_of(L)->board);
    lua_pushinteger(L, side ? side->number : 0);
    return side != NULL;
}

static int native_built_in_condition(lua_State *L)
{
    lua_pushboolean(
        L, condition_holds(game_of(L), script_check_wml(L, 2, luaL_checkstring(L, 1)), false));
    return 1;
}

static int native_scenery(lua_State *L)
{
    script_push_wml(L, game_of(L)->board->scenery);
    return 1;
}

/* What scripts keep in saved games: with an argument it is set, without one it is read. */
static int native_lua_memory(lua_State *L)
{
    struct wml *memory = wml_ensure(game_of(L)->scenario->memory, "lua");
    if (!lua_gettop(L)) {
        script_push_wml(L, memory);
        return 1;
    }
    const struct wml *given = script_check_wml(L, 1, "lua");
    wml_clear(memory);
    wml_append(memory, given);
    return 0;
}

static int native_name_hex(lua_State *L)
{
    struct board *board = game_of(L)->board;
    map_set_location(&board->map, atom(luaL_checkstring(L, 1)),
                     lua_isnoneornil(L, 2) ? HEX_NOWHERE : script_check_hex(L, &(int){ 2 }));
    board->revision.map++;
    return 0;
}

/* From a grammar, or with a chain size and a length from a list of names. */
static int native_make_name(lua_State *L)
{
    enum { LONGEST = 100 };
    const char *definition = luaL_checkstring(L, 1);
    int chain = int_clamp(int_saturate(luaL_optinteger(L, 2, 0)), 0, LONGEST),
        length = int_clamp(int_saturate(luaL_optinteger(L, 3, 0)), 0, LONGEST);
    void **result = script_guard(L, free);
    struct text name = { 0 };
    if (chain)
        name_from_samples(definition, chain, length, game_dice(game_of(L)), &name);
    else
        name_from_grammar(definition, game_dice(game_of(L)), &name);
    lua_pushstring(L, *result = text_take(&name));
    return 1;
}

static int native_report(lua_State *L)
{
    struct error err;
    error_format(&err, "%s", luaL_checkstring(L, 1));
    game_report(game_of(L), &err);
    return 0;
}

static int native_ai_config(lua_State *L)
{
    const struct side *side = board_side(game_of(L)->board, int_saturate(luaL_checkinteger(L, 1)));
    luaL_argcheck(L, side, 1, "there is no such side");
    script_push_wml(L, side->ai);
    return 1;
}

const luaL_Reg scenario_natives[] = {
    { "report", native_report },
    { "unsynced", native_unsynced },
    { "ask", native_ask },
    { "set_ending", native_set_ending },
    { "show", native_show },
    { "set_settings", native_set_settings },
    { "ai_config", native_ai_config },
    { "built_in_condition", native_built_in_condition },
    { "scenery", native_scenery },
    { "lua_memory", native_lua_memory },
    { "name_hex", native_name_hex },
    { "make_name", native_make_name },
    { "action_names", native_action_names },
    { "run_action", native_run_action },

    { "conditions_hold", native_conditions_hold },
    { "substitute", native_substitute },
    { "interpolate", native_interpolate },
    { "get_variable", native_get_variable },
    { "set_variable", native_set_variable },
    { "fire_event", native_fire_event },
    { "event_context", native_event_context },
    { "settings", native_settings },
    { "draw", native_draw },
    { "decide", native_decide },
    { "advance_unit", native_advance_unit },
    { "add_side", native_add_side },
    { 0 },
};
