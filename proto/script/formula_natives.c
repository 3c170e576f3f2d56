/* wesnoth.eval_formula. */
#include "proto/rules/board_formula.h"
#include "proto/script/script.h"

static void push_formula_value(lua_State *L, struct wfl_run *run, struct wfl_value value)
{
    struct wfl_value x, y;
    luaL_checkstack(L, 4, NULL);
    if (value.type == WFL_INTEGER) {
        lua_pushinteger(L, value.number);
    } else if (value.type == WFL_DECIMAL) {
        lua_pushnumber(L, wfl_to_double(run, value));
    } else if (value.type == WFL_LIST || value.type == WFL_MAP) {
        lua_newtable(L);
        for (int i = 0; i < value.number; i++) {
            push_formula_value(L, run,
                               value.type == WFL_MAP ? value.items[i * 2] : wfl_integer(i + 1));
            push_formula_value(L, run, value.items[value.type == WFL_MAP ? i * 2 + 1 : i]);
            lua_rawset(L, -3);
        }
    } else if (value.type == WFL_OBJECT && wfl_member(run, value, "x", &x) &&
               wfl_member(run, value, "y", &y)) {
        script_push_hex(L, (struct hex){ x.number, y.number });
    } else {
        lua_pushstring(L, value.type == WFL_STRING ? value.string : NULL);
    }
}

static void release_formula(void *formula)
{
    formula_free(formula);
}

struct wfl_run script_begin_formula(lua_State *L, struct error *err)
{
    struct arena *arena = script_arena(L);
    struct wfl_run run = board_formula_begin(script_of(L)->board, err);
    arena_free(run.arena);
    run.arena = arena;
    return run;
}

int script_finish_formula(lua_State *L, struct wfl_run *run, const char *source,
                          struct wfl_value self, struct wfl_value fallback)
{
    void **formula = script_guard(L, release_formula);
    run->failed |= !(*formula = formula_new(source, run->err));
    struct wfl_value value =
        run->failed ? wfl_null() : formula_evaluate(*formula, run, self, fallback);
    if (run->failed)
        return luaL_error(L, "in a formula: %s", run->err->text);
    push_formula_value(L, run, value);
    return 1;
}

/* The context is a unit or a WML table. */
static int native_eval_formula(lua_State *L)
{
    lua_settop(L, 2);
    const char *source = luaL_checkstring(L, 1);
    const struct unit *unit = lua_isuserdata(L, 2) ? script_check_unit(L, 2) : NULL;
    const struct wml *context = unit ? NULL : script_check_wml(L, 2, "");
    struct error err;
    struct wfl_run run = script_begin_formula(L, &err);
    return script_finish_formula(L, &run, source,
                                 unit ? wfl_unit(&run, unit, unit->hex) : wfl_tree(&run, context),
                                 wfl_null());
}

const luaL_Reg script_formula_natives[] = {
    { "eval_formula", native_eval_formula },
    { 0 },
};
