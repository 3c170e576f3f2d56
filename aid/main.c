/* aid: reads its content and scripts, connects, gives up everything else, and only then runs Lua.
 */
#include "aid/aid.h"
#include "proto/base/confine.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"

#include <unistd.h>

static const luaL_Reg natives[] = {
    { "order", aid_order },
    { "may_act", aid_may_act },
    { "attack_options", aid_attack_options },
    { "threats", aid_threats },
    { "travel_costs", aid_travel_costs },
    { "destinations", aid_destinations },
    { "matchup", aid_matchup },
    { 0 },
};

static int play_turn(lua_State *L)
{
    const struct wml *request = lua_touserdata(L, 1);
    script_push_hook(L, "play_turn");
    lua_pushstring(L, wml_get(request, "algorithm"));
    lua_pushinteger(L, strtoll(wml_get(request, "seed"), NULL, 10));
    lua_call(L, 2, 0);
    return 0;
}

static bool play(struct aid *aid, struct error *err)
{
    bool well = confine_to_open_links(err) &&
                script_boot(aid->script, natives, "ai/hexmarch/main.lua", err);
    for (struct wml *request; well && (request = link_await(aid->match, WAIT_FOREVER));
         wml_free(request)) {
        aid_catch_up(aid, request);
        well = script_call(aid->script, play_turn, request, err);
    }
    return well;
}

int main(int argc, char **argv)
{
    const char *url = "", *addons = "";
    bool for_tests = false;
    struct common_options common = { 0 };
    const struct option_spec specs[] = {
        { "--connect", "URL", "where the match listens", .text = &url },
        { "--addons", "A,B", "the add-ons that the game uses", .text = &addons },
        { "--tests", NULL, "load the content of test scenarios", .flag = &for_tests },
        { 0 },
    };
    options_parse(argc, argv, "hexmarch-aid --connect URL (a match starts this program)", specs,
                  &common, NULL);
    struct folders folders;
    struct error err;
    struct aid aid = { 0 };
    struct content *content =
        !folders_resolve(&folders, &common, &err) ? NULL
        : for_tests ? content_load(&folders, "TEST" WITHOUT_GRAPHICS, "*", &err)
                    : content_load(&folders, SKIRMISH_DEFINES WITHOUT_GRAPHICS, addons, &err);
    if (!content || !(aid.match = link_to_parent(url, &err))) {
        log_error("%s", err.text);
        _exit(1);
    }
    aid.mirror = mirror_new(content_root(content));
    aid.script = script_new(aid.mirror.board, content, &aid, "lua,ai");
    bool well = play(&aid, &err);
    if (!well)
        link_send(aid.match, message_refusal(err.text));
    link_close(aid.match);
    _exit(!well); /* exit handlers, such as a leak checker's, cannot run in the sandbox */
}
