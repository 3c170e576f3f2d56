/* Orders from Lua to the match, and what the match says back. */
#include "aid/aid.h"
#include "proto/base/clock.h"
#include "proto/base/log.h"
#include "proto/rules/ai_aspect.h"

void aid_catch_up(struct aid *aid, const struct wml *message)
{
    aid_forget_answers(aid);
    wml_each_child (change, wml_child(message, "update")) {
        if (!wml_is(change, "unseen")) {
            mirror_apply(&aid->mirror, change);
            continue;
        }
        wml_clear(aid->unseen);
        wml_append(aid->unseen, change);
    }
}

static int native_may_act(lua_State *L)
{
    lua_pushboolean(L, aid_of(L)->mirror.waiting);
    return 1;
}

bool aid_order(struct aid *aid, const struct wml *order, struct error *err)
{
    struct wml *answer = NULL;
    if (aid->mirror.waiting) {
        wml_add_copy(aid->command, NULL, order);
        link_send(aid->match, aid->command);
        aid->command = wml_new("command");
        answer = link_await(aid->match, WAIT_FOREVER);
    }
    if (answer)
        aid_catch_up(aid, answer);
    aid->mirror.waiting &= answer != NULL;
    bool obeyed = wml_is(answer, "done");
    if (err && !obeyed)
        error_format(err, "%s", wml_get_or(answer, "reason", "the turn is over"));
    wml_free(answer);
    return obeyed;
}

/* order(tag, cfg) returns true, or false and the reason. */
static int native_order(lua_State *L)
{
    struct error err;
    bool obeyed = aid_order(aid_of(L), script_check_wml(L, 2, luaL_checkstring(L, 1)), &err);
    lua_pushboolean(L, obeyed);
    lua_pushstring(L, obeyed ? NULL : err.text);
    return 2;
}

/* queue(tag, cfg): an order that goes along with the next, whose answer covers both. */
static int native_queue(lua_State *L)
{
    wml_add_copy(aid_of(L)->command, NULL, script_check_wml(L, 2, luaL_checkstring(L, 1)));
    return 0;
}

/* stop(unit, what): its outcome is certain, so the mirror need not wait for the match. */
static int native_stop(lua_State *L)
{
    struct wml *order = script_check_wml(L, 2, "stop_unit");
    struct unit *unit = script_check_unit(L, 1);
    hex_write(unit->hex, order);
    unit_stop(unit, order);
    wml_add_copy(aid_of(L)->command, NULL, order);
    return 0;
}

/* tell(tag, cfg): a message that gets no answer. False if the match is not listening. */
static int native_tell(lua_State *L)
{
    const struct wml *message = script_check_wml(L, 2, luaL_checkstring(L, 1));
    if (aid_of(L)->mirror.waiting)
        link_send(aid_of(L)->match, wml_copy(message));
    lua_pushboolean(L, aid_of(L)->mirror.waiting);
    return 1;
}

static const struct wml *own_config(lua_State *L)
{
    const struct side *side = board_side(aid_of(L)->mirror.board, aid_of(L)->mirror.viewer);
    return side ? side->ai : NULL;
}

/* config(tag, known): the side's parts of that kind and their hash; nothing if that is `known`. */
static int native_config(lua_State *L)
{
    const char *tag = luaL_checkstring(L, 1);
    uint64_t hash = 1, known = (uint64_t)luaL_optinteger(L, 2, 0);
    wml_each (part, own_config(L), tag)
        hash = hash * 31 + wml_hash(part);
    if (hash == known)
        return 0;
    struct wml *parts = script_new_wml(L, "parts");
    wml_each (part, own_config(L), tag)
        if (ai_part_is_active(script_of(L)->board, part))
            wml_add_copy(parts, NULL, part);
    script_push_wml(L, parts);
    lua_pushinteger(L, (lua_Integer)hash);
    return 2;
}

static int native_facet(lua_State *L)
{
    const struct wml *facet =
        ai_aspect_facet(script_of(L)->board, aid_of(L)->mirror.viewer, luaL_checkstring(L, 1));
    if (facet)
        script_push_wml(L, facet);
    return facet != NULL;
}

/* Microseconds, for the debug log; nil when that is off, so that play never depends on it. */
static int native_debug_clock(lua_State *L)
{
    lua_pushinteger(L, clock_microseconds());
    return log_enabled(LOG_DEBUG);
}

static int native_gold(lua_State *L)
{
    const struct side *side = board_side(script_of(L)->board, aid_of(L)->mirror.viewer);
    lua_pushinteger(L, side ? side->gold : 0);
    return 1;
}

static int native_map_revision(lua_State *L)
{
    lua_pushinteger(L, script_of(L)->board->revision.map);
    return 1;
}

const luaL_Reg order_natives[] = {
    { "may_act", native_may_act },
    { "order", native_order },
    { "gold", native_gold },
    { "queue", native_queue },
    { "stop", native_stop },
    { "tell", native_tell },
    { "config", native_config },
    { "facet", native_facet },
    { "debug_clock", native_debug_clock },
    { "map_revision", native_map_revision },
    { 0 },
};
