/* proto/script/script.h: a confined Lua state that can read a board. It has no files, no clock and
 * no order that varies between runs, and its memory and instructions are capped. */
#pragma once
#include "proto/rules/board.h"
#include "proto/wml/content.h"
#include "proto/wml/formula/formula.h"

#include <lauxlib.h>
#include <lua.h>

#define SCRIPT_NATIVES "hexmarch.native" /* in the registry */

struct script {
    lua_State *L;
    struct board *board;
    const struct content *content;
    void *owner; /* the game, or the AI */
    /* For units that scripts make, and put into play. Both are NULL on a mirror. */
    struct dice *(*dice)(void *owner);
    void (*welcome)(void *owner, struct unit *unit);
    /* Another process keeps the time. Counting instructions, which halves Lua's speed, then waits
     * for a call of native.count_instructions. */
    bool is_watched;
    struct heap *heap;
    const void *unit_metatable;
    int64_t budget; /* what is left of the outermost call's instructions */
    int depth;
    struct table sources; /* Hexmarch's own scripts, read before any confinement */
};

/* Reads the scripts under the comma-separated folders of Hexmarch's data, such as "lua,ai". */
struct script *script_new(struct board *board, const struct content *content, void *owner,
                          const char *folders);
void script_free(struct script *script);
/* Runs one of Hexmarch's scripts with the table of native functions, to which those of the
 * NULL-terminated `natives` are added.
 */
bool script_boot(struct script *script, const luaL_Reg *const *natives, const char *path,
                 struct error *err);

/* Calls `function` in protected mode with `context` as its only argument, a light userdata. */
bool script_call(struct script *script, lua_CFunction function, void *context, struct error *err);

/* ---- For bindings. Any of these may raise. ---- */

static inline struct script *script_of(lua_State *L)
{
    return *(struct script **)lua_getextraspace(L);
}

/* Pushes `native[name]`, by which Hexmarch's scripts hand functions back to the engine. */
int script_push_hook(lua_State *L, const char *name);
/* Pushes a slot that frees what is put in it when the binding returns or raises. */
void **script_guard(lua_State *L, void (*release)(void *));
struct arena *script_arena(lua_State *L);
struct wml *script_new_wml(lua_State *L, const char *tag);

void script_push_value(lua_State *L, struct wml_value value); /* a number, a boolean or text */
struct wml_value script_check_text(lua_State *L, int index);
struct tstring_builder *script_new_text(lua_State *L);       /* freed when the native returns */
void script_push_text(lua_State *L, struct wml_value value); /* a string, translatable or not */
void script_push_wml(lua_State *L, const struct wml *node);
/* Reads a WML table, a vconfig (as written) or nil into a guarded tree, which it pushes. */
struct wml *script_check_wml(lua_State *L, int index, const char *tag);
void script_set_attr(lua_State *L, int index, struct wml *node, const char *key);

/* Takes x and y, or a table or unit that has them, from *index on, and moves *index past them. */
struct hex script_check_hex(lua_State *L, int *index);
int script_check_coordinate(lua_State *L, int index); /* brought near the largest map */
void script_push_hex(lua_State *L, struct hex hex);
void script_push_hexes(lua_State *L, const struct hex *hexes, size_t count);
/* These set a field of the table on top of the stack. */
void script_set_number(lua_State *L, const char *key, lua_Integer number);
void script_set_fraction(lua_State *L, const char *key, double number);
void script_set_flag(lua_State *L, const char *key, bool flag);

/* A run on the script's board, whose memory is guarded; and its evaluation, whose result is pushed.
 */
struct wfl_run script_begin_formula(lua_State *L, struct error *err);
int script_finish_formula(lua_State *L, struct wfl_run *run, const char *source,
                          struct wfl_value self, struct wfl_value fallback);

/* A unit that is in play is held by id. A private one belongs to Lua. A lent one is good until
 * its proxy's `unit` is cleared. */
struct unit_proxy {
    struct unit_id id;
    struct unit *unit;
    bool is_lent;
};
struct unit_proxy *script_push_unit(lua_State *L, struct unit_id id);
struct unit_proxy *script_check_proxy(lua_State *L, int index);
struct unit *script_check_unit(lua_State *L, int index);

extern const luaL_Reg script_wml_natives[], script_unit_natives[], script_placing_natives[],
    script_board_natives[], script_path_natives[], script_combat_natives[],
    script_formula_natives[];
void script_open_tstrings(lua_State *L);
void script_open_units(lua_State *L);
