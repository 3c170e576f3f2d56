/* WML as Lua tables: attributes by name, and children as a list of { tag, contents }. */
#include "proto/base/version.h"
#include "proto/script/script.h"
#include "proto/wml/parse.h"
#include "proto/wml/tstring.h"
#include "proto/wml/write.h"

static const char *const TSTRING = "translatable string";

struct wml_value script_check_text(lua_State *L, int index)
{
    const char *text = luaL_testudata(L, index, TSTRING);
    return text ? (struct wml_value){ text, text + strlen(text) + 1 }
                : (struct wml_value){ luaL_checkstring(L, index) };
}

void script_push_text(lua_State *L, struct wml_value value)
{
    if (!value.text || !value.parts) {
        lua_pushstring(L, value.text);
        return;
    }
    char *bytes = lua_newuserdatauv(L, strlen(value.text) + strlen(value.parts) + 2, 0);
    stpcpy(stpcpy(bytes, value.text) + 1, value.parts);
    luaL_setmetatable(L, TSTRING);
}

static void release_builder(void *builder)
{
    tstring_builder_free(builder);
    free(builder);
}

struct tstring_builder *script_new_text(lua_State *L)
{
    void **slot = script_guard(L, release_builder);
    return *slot = xcalloc(1, sizeof(struct tstring_builder));
}

static int tstring_concat(lua_State *L)
{
    struct tstring_builder *builder = script_new_text(L);
    tstring_add_value(builder, script_check_text(L, 1));
    tstring_add_value(builder, script_check_text(L, 2));
    script_push_text(L, tstring_value(builder));
    return 1;
}

static int tstring_text(lua_State *L)
{
    lua_pushstring(L, script_check_text(L, 1).text);
    return 1;
}

static int tstring_length(lua_State *L)
{
    lua_pushinteger(L, (lua_Integer)strlen(script_check_text(L, 1).text));
    return 1;
}

static int tstring_equal(lua_State *L)
{
    const char *a = luaL_testudata(L, 1, TSTRING), *b = luaL_testudata(L, 2, TSTRING);
    lua_pushboolean(L, a && b && string_equal(a + strlen(a) + 1, b + strlen(b) + 1));
    return 1;
}

static int tstring_less(lua_State *L)
{
    lua_pushboolean(L, strcmp(script_check_text(L, 1).text, script_check_text(L, 2).text) < 0);
    return 1;
}

void script_open_tstrings(lua_State *L)
{
    static const luaL_Reg methods[] = {
        { "__concat", tstring_concat }, { "__tostring", tstring_text }, { "__len", tstring_length },
        { "__eq", tstring_equal },      { "__lt", tstring_less },       { 0 }
    };
    luaL_newmetatable(L, TSTRING);
    luaL_setfuncs(L, methods, 0);
    lua_newtable(L); /* which strings.lua fills */
    lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_NATIVES);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, "tstring_methods");
    lua_pop(L, 1);
    lua_setfield(L, -2, "__index");
    lua_pushstring(L, TSTRING);
    lua_setfield(L, -2, "__metatable");
}

/* Whether the text is a number as WML writes one, so that "007" and "1e5" stay text. */
static bool is_plain_number(const char *text)
{
    const char *digits = text + (*text == '-'), *rest = digits + strspn(digits, "0123456789");
    if (rest == digits || (*digits == '0' && rest > digits + 1) || rest - digits > 18)
        return false;
    return !*rest || (*rest == '.' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789")]);
}

void script_push_value(lua_State *L, struct wml_value value)
{
    static const char *const truths[] = { "no", "yes", "false", "true" };
    int truth =
        value.text && !value.parts ? string_index(value.text, truths, COUNT_OF(truths), -1) : -1;
    if (truth >= 0)
        lua_pushboolean(L, truth & 1);
    else if (!value.text || value.parts || !is_plain_number(value.text) ||
             !lua_stringtonumber(L, value.text))
        script_push_text(L, value);
}

void script_push_wml(lua_State *L, const struct wml *node)
{
    luaL_checkstack(L, 4, "WML nests too deep");
    lua_createtable(L, (int)wml_child_count(node), (int)wml_attr_count(node));
    for (size_t i = 0; i < wml_attr_count(node); i++) {
        script_push_value(L, wml_attr_at(node, i).value);
        lua_setfield(L, -2, wml_attr_at(node, i).key);
    }
    for (size_t i = 0; i < wml_child_count(node); i++) {
        lua_createtable(L, 2, 0);
        lua_pushstring(L, wml_tag(wml_child_at(node, i)));
        lua_rawseti(L, -2, 1);
        script_push_wml(L, wml_child_at(node, i));
        lua_rawseti(L, -2, 2);
        lua_rawseti(L, -2, (lua_Integer)i + 1);
    }
}

static const char *check_name(lua_State *L, int index, const char *what)
{
    const char *name = lua_type(L, index) == LUA_TSTRING ? lua_tostring(L, index) : "";
    if (!*name ||
        name[strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_")] ||
        string_equal(name, "_"))
        luaL_error(L, "'%s' is not a valid %s in WML", name, what);
    return name;
}

void script_set_attr(lua_State *L, int index, struct wml *node, const char *key)
{
    index = lua_absindex(L, index);
    if (lua_isnoneornil(L, index)) {
        wml_unset(node, key);
    } else if (lua_isboolean(L, index)) {
        wml_set_bool(node, key, lua_toboolean(L, index));
    } else if (lua_isinteger(L, index)) {
        wml_set_int(node, key, lua_tointeger(L, index));
    } else if (lua_type(L, index) == LUA_TNUMBER) {
        wml_set_double(node, key, lua_tonumber(L, index));
    } else if (lua_istable(L, index)) {
        script_push_hook(L, "join_list");
        lua_pushvalue(L, index);
        lua_call(L, 1, 1);
        wml_set(node, key, luaL_checkstring(L, -1));
        lua_pop(L, 1);
    } else {
        wml_set_value(node, key, script_check_text(L, index));
    }
}

/* Reads the value on top of the stack, and pops it. */
static void read_table(lua_State *L, struct wml *node, int depth, int *tags_left)
{
    enum { MAX_DEPTH = 200 };
    luaL_checkstack(L, 5, NULL);
    if (luaL_callmeta(L, -1, "__written"))
        lua_remove(L, -2);
    if (!lua_istable(L, -1) || depth == MAX_DEPTH || --*tags_left < 0)
        luaL_error(L,
                   lua_istable(L, -1) ? "this WML table is too large or holds itself"
                                      : "expected a WML table, found %s",
                   luaL_typename(L, -1));
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, -1); i++) {
        if (lua_rawgeti(L, -1, i) != LUA_TTABLE)
            luaL_error(L, "a child in a WML table must be { tag, contents }");
        lua_rawgeti(L, -1, 1);
        struct wml *child = wml_add(node, check_name(L, -1, "tag"));
        lua_rawgeti(L, -2, 2);
        read_table(L, child, depth + 1, tags_left);
        lua_pop(L, 2);
    }
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1))
        if (!lua_isinteger(L, -2))
            script_set_attr(L, -1, node, check_name(L, -2, "key"));
    lua_pop(L, 1);
}

static void release_tree(void *tree)
{
    wml_free(tree);
}

struct wml *script_new_wml(lua_State *L, const char *tag)
{
    void **slot = script_guard(L, release_tree);
    return *slot = wml_new(tag);
}

struct wml *script_check_wml(lua_State *L, int index, const char *tag)
{
    enum { MAX_TAGS = 2000000 };
    bool given = !lua_isnoneornil(L, index);
    index = lua_absindex(L, index);
    struct wml *node = script_new_wml(L, tag);
    if (given) {
        lua_pushvalue(L, index);
        read_table(L, node, 0, &(int){ MAX_TAGS });
    }
    return node;
}

static int native_translatable(lua_State *L)
{
    struct slice domain = slice_of(luaL_checkstring(L, 1)), id = slice_of(luaL_checkstring(L, 2));
    struct tstring_builder *builder = script_new_text(L);
    tstring_add_translated(builder, domain, id);
    script_push_text(L, tstring_value(builder));
    return 1;
}

static int native_wml_clone(lua_State *L)
{
    script_push_wml(L, script_check_wml(L, 1, ""));
    return 1;
}

static int native_wml_compare(lua_State *L)
{
    lua_settop(L, 3);
    const struct wml *node = script_check_wml(L, 1, ""), *other = script_check_wml(L, 2, "");
    lua_pushboolean(L, (lua_toboolean(L, 3) ? wml_matches : wml_equal)(node, other));
    return 1;
}

static int native_wml_merge(lua_State *L)
{
    lua_settop(L, 3);
    struct wml *node = script_check_wml(L, 1, "");
    const struct wml *changes = script_check_wml(L, 2, "");
    const char *mode = luaL_optstring(L, 3, "merge");
    wml_each_child (child, string_equal(mode, "replace") ? changes : NULL)
        wml_remove_all(node, wml_tag(child));
    (string_equal(mode, "merge") ? wml_merge : wml_append)(node, changes);
    script_push_wml(L, node);
    return 1;
}

static int native_wml_text(lua_State *L)
{
    const struct wml *node = script_check_wml(L, 1, "");
    struct text *text = &script_new_text(L)->text;
    wml_write(node, WML_INDENTED, text);
    lua_pushstring(L, text_string(text));
    return 1;
}

static int native_wml_parse(lua_State *L)
{
    struct slice text = slice_of(luaL_checkstring(L, 1));
    struct error err;
    void **tree = script_guard(L, release_tree);
    if (!(*tree = wml_parse(text, "the text", &err)))
        return luaL_error(L, "%s", err.text);
    script_push_wml(L, *tree);
    return 1;
}

static int native_wml_load(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1), *defines = luaL_checkstring(L, 2);
    void **tree = script_guard(L, release_tree);
    struct error err;
    if (!(*tree = content_load_file(script_of(L)->content, name, defines, &err)))
        return luaL_error(L, "%s", err.text);
    script_push_wml(L, *tree);
    return 1;
}

static int native_compare_versions(lua_State *L)
{
    lua_pushinteger(
        L, version_compare(slice_of(luaL_checkstring(L, 1)), slice_of(luaL_checkstring(L, 2))));
    return 1;
}

const luaL_Reg script_wml_natives[] = {
    { "wml_load", native_wml_load },
    { "translatable", native_translatable },
    { "wml_clone", native_wml_clone },
    { "wml_compare", native_wml_compare },
    { "wml_merge", native_wml_merge },
    { "wml_text", native_wml_text },
    { "wml_parse", native_wml_parse },
    { "compare_versions", native_compare_versions },
    { 0 },
};
