/* Questions to the match, about what only it has: variables, the scenario's Lua, and files. */
#include "aid/aid.h"

enum { MAX_KEPT_ANSWERS = 20000 };

void aid_forget_answers(struct aid *aid)
{
    vec_each (entry, &aid->answers)
        wml_free(entry->value);
    table_free(&aid->answers);
}

/* Frees the question. The answer lasts until the next one; it is NULL out of turn. */
static const struct wml *ask(struct aid *aid, struct wml *question)
{
    struct wml *message = wml_new("ask");
    wml_adopt(message, question);
    if (aid->answers.count >= MAX_KEPT_ANSWERS)
        aid_forget_answers(aid);
    struct table_entry *entry =
        table_ensure(&aid->answers, &(uint64_t){ wml_hash(message) }, sizeof(uint64_t));
    if (entry->value || !aid->mirror.waiting) {
        wml_free(message);
        return entry->value;
    }
    link_send(aid->match, message);
    return entry->value = link_await(aid->match, WAIT_FOREVER);
}

static struct wml *host_substitute(void *context, const struct wml *cfg, bool deep)
{
    struct aid *aid = context;
    struct wml *question = wml_new("substitute");
    wml_set_bool(question, "deep", deep);
    wml_add_copy(wml_add(question, "text"), *wml_tag(cfg) ? NULL : "cfg", cfg);
    wml_copy_children(question, aid->bindings, NULL);
    const struct wml *resolved = wml_child_at(ask(aid, question), 0);
    return wml_copy(resolved ? resolved : cfg);
}

static void host_bind_unit(void *context, const char *name, const struct unit *unit)
{
    struct wml *binding = wml_add(((struct aid *)context)->bindings, "bind");
    wml_set(binding, "name", name);
    wml_set_int(binding, "unit", unit->id.value);
}

static void host_unbind(void *context)
{
    struct wml *bindings = ((struct aid *)context)->bindings;
    wml_free(wml_detach(bindings, wml_child_count(bindings) - 1));
}

static void host_read_array(void *aid, const char *name, struct wml *out)
{
    struct wml *question = wml_new("array");
    wml_set(question, "name", name);
    wml_copy_children(out, ask(aid, question), NULL);
}

static bool host_lua_filter(void *aid, const char *function, const struct unit *unit,
                            struct hex hex, int side)
{
    struct wml *question = wml_new("filter");
    wml_set(question, "function", function);
    wml_set_int(question, "unit", unit ? unit->id.value : 0);
    wml_set_int(question, "side", side);
    hex_write(hex, question);
    return wml_get_bool(ask(aid, question), "holds", false);
}

void aid_lean_on_match(struct aid *aid)
{
    aid->mirror.board->host = (struct board_host){ aid,
                                                   .substitute = host_substitute,
                                                   .bind_unit = host_bind_unit,
                                                   .unbind = host_unbind,
                                                   .read_array = host_read_array,
                                                   .lua_filter = host_lua_filter };
}

static int native_ask(lua_State *L)
{
    const struct wml *question = script_check_wml(L, 2, luaL_checkstring(L, 1));
    script_push_wml(L, ask(aid_of(L), wml_copy(question)));
    return 1;
}

static int native_substitute(lua_State *L)
{
    bool deep = lua_toboolean(L, 2);
    struct wml *cfg = script_check_wml(L, 1, "");
    script_push_wml(L, wml_adopt(cfg, host_substitute(aid_of(L), cfg, deep)));
    return 1;
}

static const struct wml *ask_for_file(lua_State *L, const char *name)
{
    struct wml *question = wml_new("file");
    wml_set(question, "name", name);
    return ask(aid_of(L), question);
}

/* These two stand in for the natives that would open files. */
static int native_read_file(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1), *own = table_get(&script_of(L)->sources, name);
    lua_pushstring(L, own ? own : wml_find(ask_for_file(L, name), "text").text);
    return 1;
}

static int native_have_file(lua_State *L)
{
    const char *name = luaL_checkstring(L, 1);
    lua_pushboolean(L, table_get(&script_of(L)->sources, name) ||
                           (lua_toboolean(L, 2)
                                ? wml_has(ask_for_file(L, name), "text")
                                : wml_get_bool(ask_for_file(L, name), "exists", false)));
    return 1;
}

const luaL_Reg ask_natives[] = {
    { "ask", native_ask },
    { "substitute", native_substitute },
    { "read_file", native_read_file },
    { "have_file", native_have_file },
    { 0 },
};
