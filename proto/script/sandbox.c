#include "proto/base/files.h"
#include "proto/base/install.h"
#include "proto/base/log.h"
#include "proto/script/heap.h"
#include "proto/script/script.h"

#include <dirent.h>
#include <fts.h>
#include <lualib.h>
#include <signal.h>
#include <sys/time.h>
#include <unistd.h>

enum {
    HOOK_INTERVAL = 10000,
    MAX_SECONDS = 60,
    MAX_SCRIPT_BYTES = 16 << 20,
    RESERVED_STACK = 8000,
    RESERVED_FOR_COROUTINE = 1000
};
static const int64_t MAX_INSTRUCTIONS = 1000000000;
static const char *const GUARD = "hexmarch.guard";

/* The hook cannot interrupt a C function, such as a pattern match that backtracks. A timer on the
 * processor ends the process instead, and only this game with it. */
static char last_place[LUA_IDSIZE];

static volatile sig_atomic_t seconds_left; /* of the outermost call; 0 outside one */

static void count_second(int signal_number)
{
    if (!seconds_left || --seconds_left)
        return;
    static const char message[] =
        "hexmarch: error: Lua ran for a minute without returning, in or after ";
    bool told = write(STDERR_FILENO, message, sizeof message - 1) > 0 &&
                write(STDERR_FILENO, last_place, strlen(last_place)) >= 0 &&
                write(STDERR_FILENO, "\n", 1) > 0;
    _exit(told ? EXIT_FAILURE : signal_number);
}

static void note_place(lua_State *L, lua_Debug *frame)
{
    if (lua_getinfo(L, "S", frame) && !table_get(&script_of(L)->sources, frame->source + 1))
        memcpy(last_place, frame->short_src, sizeof last_place);
}

/* Once the budget is spent, every instruction fails, so that no pcall can swallow the error. */
static void count_instructions(lua_State *L, lua_Debug *frame)
{
    note_place(L, frame);
    if ((script_of(L)->budget -= HOOK_INTERVAL) > 0)
        return;
    lua_sethook(L, count_instructions, LUA_MASKCOUNT, 1);
    luaL_error(L, "stopped after a thousand million instructions: is this an endless loop?");
}

static int add_traceback(lua_State *L)
{
    luaL_traceback(L, L, luaL_tolstring(L, 1, NULL), 1);
    return 1;
}

bool script_call(struct script *script, lua_CFunction function, void *context, struct error *err)
{
    lua_State *L = script->L;
    if (!lua_checkstack(L, 3))
        return error_set(err, "Lua's stack is full");
    if (!script->depth++) {
        script->budget = MAX_INSTRUCTIONS;
        lua_sethook(L, script->is_watched ? NULL : count_instructions, LUA_MASKCOUNT,
                    HOOK_INTERVAL);
        seconds_left = script->is_watched ? 0 : MAX_SECONDS;
    }
    int top = lua_gettop(L);
    lua_pushcfunction(L, add_traceback);
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, context);
    bool done = lua_pcall(L, 1, 0, top + 1) == LUA_OK || error_set(err, "%s", lua_tostring(L, -1));
    lua_settop(L, top);
    if (!--script->depth)
        seconds_left = 0;
    return done;
}

struct guard {
    void *resource;
    void (*release)(void *);
};

static int close_guard(lua_State *L)
{
    struct guard *guard = lua_touserdata(L, 1);
    if (guard->resource)
        guard->release(guard->resource);
    guard->resource = NULL;
    return 0;
}

void **script_guard(lua_State *L, void (*release)(void *))
{
    struct guard *guard = lua_newuserdatauv(L, sizeof *guard, 0);
    *guard = (struct guard){ NULL, release };
    luaL_setmetatable(L, GUARD);
    lua_toclose(L, -1);
    return &guard->resource;
}

static void release_arena(void *arena)
{
    arena_free(arena);
}

struct arena *script_arena(lua_State *L)
{
    void **slot = script_guard(L, release_arena);
    return *slot = arena_new();
}

int script_push_hook(lua_State *L, const char *name)
{
    lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_NATIVES);
    int type = lua_getfield(L, -1, name);
    lua_remove(L, -2);
    return type;
}

/* Hexmarch's own script of that name, or else the content's file; nil if there is neither. */
static int native_read_file(lua_State *L)
{
    struct script *script = script_of(L);
    const char *name = luaL_checkstring(L, 1), *own = table_get(&script->sources, name);
    if (own) {
        lua_pushstring(L, own);
        return 1;
    }
    void **bytes = script_guard(L, free);
    char *path = content_find_file(script->content, name);
    struct text text = { 0 };
    struct error err;
    bool read = path && file_read(path, MAX_SCRIPT_BYTES, &text, &err);
    size_t length = text.length;
    free(path);
    *bytes = text_take(&text);
    if (read)
        lua_pushlstring(L, *bytes, length);
    return read;
}

static int is_listed(const struct dirent *entry)
{
    return entry->d_name[0] != '.';
}

/* The names in a folder, sorted and parted by slashes, or nothing if it is none. */
static int native_list_folder(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1);
    void **names = script_guard(L, free);
    char *path = content_find_file(script_of(L)->content, name);
    struct dirent **entries = NULL;
    struct text list = { 0 };
    int count = path ? scandir(path, &entries, is_listed, alphasort) : -1;
    for (int i = 0; i < count; i++) {
        text_add_item(&list, "/", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    free(path);
    lua_pushstring(L, *names = text_take(&list));
    return count >= 0;
}

static int native_have_file(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1);
    char *path = content_find_file(script_of(L)->content, name);
    bool found = table_get(&script_of(L)->sources, name) ||
                 (path && !(lua_toboolean(L, 2) && file_is_folder(path)));
    free(path);
    lua_pushboolean(L, found);
    return 1;
}

static int native_log(lua_State *L)
{
    static const char *const levels[] = { "error", "warning", "info", "debug", NULL };
    log_write(luaL_checkoption(L, 1, NULL, levels), "%s", luaL_checkstring(L, 2));
    return 0;
}

static int native_count_instructions(lua_State *L)
{
    if (!lua_gethook(L))
        lua_sethook(L, count_instructions, LUA_MASKCOUNT, HOOK_INTERVAL);
    return 0;
}

static int native_caller(lua_State *L)
{
    lua_Debug frame;
    for (int level = 1; lua_getstack(L, level, &frame) && lua_getinfo(L, "S", &frame); level++) {
        if (frame.source[0] == '@' && !table_get(&script_of(L)->sources, frame.source + 1)) {
            lua_pushstring(L, frame.source + 1);
            return 1;
        }
    }
    return 0;
}

/* Stands in for coroutine.create or wrap, its upvalue, to reserve a stack as script_new does. */
static int make_coroutine(lua_State *L)
{
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    if (!lua_isthread(L, 1))
        lua_getupvalue(L, 1, 1);
    lua_checkstack(lua_tothread(L, -1), RESERVED_FOR_COROUTINE);
    lua_settop(L, 1);
    return 1;
}

static int open_libraries(lua_State *L)
{
    static const luaL_Reg libraries[] = {
        { LUA_GNAME, luaopen_base },        { LUA_TABLIBNAME, luaopen_table },
        { LUA_STRLIBNAME, luaopen_string }, { LUA_MATHLIBNAME, luaopen_math },
        { LUA_UTF8LIBNAME, luaopen_utf8 },  { LUA_COLIBNAME, luaopen_coroutine }
    };
    static const luaL_Reg own[] = { { "read_file", native_read_file },
                                    { "list_folder", native_list_folder },
                                    { "have_file", native_have_file },
                                    { "log", native_log },
                                    { "caller", native_caller },
                                    { "count_instructions", native_count_instructions },
                                    { 0 } };
    for (size_t i = 0; i < COUNT_OF(libraries); i++)
        luaL_requiref(L, libraries[i].name, libraries[i].func, true);
    static const char *const makers[] = { "create", "wrap" };
    for (size_t i = 0; i < COUNT_OF(makers); i++) { /* the last library is still on top */
        lua_getfield(L, -1, makers[i]);
        lua_pushcclosure(L, make_coroutine, 1);
        lua_setfield(L, -2, makers[i]);
    }
    luaL_newmetatable(L, GUARD);
    lua_pushcfunction(L, close_guard);
    lua_setfield(L, -2, "__close");
    lua_pushcfunction(L, close_guard);
    lua_setfield(L, -2, "__gc");
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SCRIPT_NATIVES);
    luaL_setfuncs(L, own, 0);
    luaL_setfuncs(L, script_wml_natives, 0);
    luaL_setfuncs(L, script_unit_natives, 0);
    luaL_setfuncs(L, script_placing_natives, 0);
    luaL_setfuncs(L, script_board_natives, 0);
    luaL_setfuncs(L, script_path_natives, 0);
    luaL_setfuncs(L, script_combat_natives, 0);
    luaL_setfuncs(L, script_formula_natives, 0);
    script_open_tstrings(L);
    script_open_units(L);
    return 0;
}

static void read_sources(struct script *script, struct slice folder)
{
    char *root = xprintf("%s/data/%.*s", install_data_root(), SLICE_ARGS(folder));
    FTS *walk = fts_open((char *[]){ root, NULL }, FTS_LOGICAL, NULL);
    for (const FTSENT *entry; walk && (entry = fts_read(walk));) {
        struct text text = { 0 };
        struct error err;
        if (entry->fts_info == FTS_F && string_ends_with(entry->fts_path, ".lua") &&
            file_read(entry->fts_path, MAX_SCRIPT_BYTES, &text, &err))
            table_put(&script->sources, entry->fts_path + strlen(root) - folder.length,
                      text_take(&text));
        text_free(&text);
    }
    if (walk)
        fts_close(walk);
    free(root);
}

struct script *script_new(struct board *board, const struct content *content, void *owner,
                          const char *folders)
{
    struct script *script = xmalloc(sizeof *script);
    *script = (struct script){ .board = board, .content = content, .owner = owner };
    signal(SIGVTALRM, count_second);
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){ { .tv_sec = 1 }, { .tv_sec = 1 } }, NULL);
    script->L = lua_newstate(heap_resize, script->heap = heap_new());
    *(struct script **)lua_getextraspace(script->L) = script;
    /* Debian 12's Lua corrupts a stack that moves during a __concat call, and every translatable
     * string makes those. A stack with this much reserved neither shrinks nor, in practice, grows.
     */
    lua_checkstack(script->L, RESERVED_STACK);
    list_each (folder, folders)
        read_sources(script, folder);
    return script;
}

void script_free(struct script *script)
{
    if (!script)
        return;
    lua_close(script->L);
    heap_free(script->heap);
    vec_each (entry, &script->sources)
        free(entry->value);
    table_free(&script->sources);
    free(script);
}

struct boot {
    const luaL_Reg *const *natives;
    const char *path;
};

static int boot(lua_State *L)
{
    const struct boot *request = lua_touserdata(L, 1);
    open_libraries(L);
    const char *source = table_get(&script_of(L)->sources, request->path);
    if (!source)
        return luaL_error(L, "%s is missing from %s/data", request->path, install_data_root());
    if (luaL_loadbufferx(L, source, strlen(source), lua_pushfstring(L, "@%s", request->path),
                         "t") != LUA_OK)
        return lua_error(L);
    lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_NATIVES);
    for (const luaL_Reg *const *family = request->natives; *family; family++)
        luaL_setfuncs(L, *family, 0);
    lua_call(L, 1, 0);
    return 0;
}

bool script_boot(struct script *script, const luaL_Reg *const *natives, const char *path,
                 struct error *err)
{
    return script_call(script, boot, &(struct boot){ natives, path }, err);
}
