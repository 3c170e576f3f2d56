/* Orders from Lua to the match. */
#include "aid/aid.h"
#include "proto/wire/messages.h"

static struct aid *aid_of(lua_State *L)
{
    return script_of(L)->owner;
}

void aid_catch_up(struct aid *aid, const struct wml *message)
{
    wml_each_child (change, wml_child(message, "update"))
        mirror_apply(&aid->mirror, change);
}

int aid_may_act(lua_State *L)
{
    lua_pushboolean(L, aid_of(L)->mirror.waiting);
    return 1;
}

/* order(tag, cfg) returns true once the mirror shows the result, or false and the reason. */
int aid_order(lua_State *L)
{
    struct aid *aid = aid_of(L);
    const struct wml *order = script_check_wml(L, 2, luaL_checkstring(L, 1));
    struct wml *holder = script_new_wml(L, "holder"), *answer = NULL;
    if (aid->mirror.waiting) {
        struct wml *command = wml_new("command");
        wml_add_copy(command, NULL, order);
        link_send(aid->match, command);
        answer = link_await(aid->match, WAIT_FOREVER);
    }
    if (answer)
        aid_catch_up(aid, wml_adopt(holder, answer));
    aid->mirror.waiting &= answer != NULL;
    lua_pushboolean(L, wml_is(answer, "done"));
    lua_pushstring(L, answer ? wml_get_or(answer, "reason", NULL) : "the turn is over");
    return 2;
}
