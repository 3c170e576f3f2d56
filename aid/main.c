/* aid: reads its content and scripts, gives up files, connects, gives up everything else, and only
 * then runs Lua. */
#include "aid/duel.h"
#include "aid/ground.h"
#include "proto/base/confine.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"

#include <unistd.h>

/* Units that scripts make for themselves are numbered far from the match's. */
enum { FIRST_PRIVATE_UNIT = 1 << 30 };

static int play_turn(lua_State *L)
{
    const struct wml *request = lua_touserdata(L, 1);
    script_push_hook(L, "play_turn");
    lua_pushinteger(L, strtoll(wml_get(request, "seed"), NULL, 10));
    lua_call(L, 1, 0);
    return 0;
}

static void clear_units(struct board *board)
{
    while (board->units.count)
        unit_free(board_extract(board, board->units.items[board->units.count - 1]));
    board_each_side (side, board)
        while (side->recalls.count)
            unit_free(board_extract(board, side->recalls.items[0]));
}

static bool play(struct aid *aid, struct error *err)
{
    static const luaL_Reg *const natives[] = {
        order_natives,          ask_natives,     place_natives,
        fight_natives,          matchup_natives, travel_natives,
        formula_action_natives, marshal_natives, NULL
    };
    bool well = confine_to_open_links(err) &&
                script_boot(aid->script, natives, "ai/hexmarch/main.lua", err);
    for (struct wml *request; well && (request = link_await(aid->match, WAIT_FOREVER));
         wml_free(request)) {
        if (wml_get_bool(request, "afresh", false))
            clear_units(aid->mirror.board);
        aid_catch_up(aid, request);
        if (!wml_is(request, "play"))
            continue;
        well = script_call(aid->script, play_turn, request, err);
        grounds_forget(aid);
        duels_forget(aid);
    }
    return well;
}

static bool prepare(struct aid *aid, const struct content *content, struct error *err)
{
    *aid = (struct aid){ .mirror = mirror_new(content_root(content)),
                         .unseen = wml_new("unseen"),
                         .command = wml_new("command"),
                         .bindings = wml_new("bindings"),
                         .duel_memory = arena_new() };
    aid->mirror.board->last_unit_id = FIRST_PRIVATE_UNIT;
    aid->script = script_new(aid->mirror.board, content, aid, "lua,ai");
    aid->script->is_watched = true;
    aid_lean_on_match(aid);
    return confine_files_and_memory(err);
}

int main(int argc, char **argv)
{
    const char *url = "", *defines = SKIRMISH_DEFINES, *addons = "";
    struct common_options common = { 0 };
    const struct option_spec specs[] = {
        { "--connect", "URL", "where the match listens", .text = &url },
        { "--defines", "A,B", "what the game's content is loaded with", .text = &defines },
        { "--addons", "A,B", "the add-ons that the game uses", .text = &addons },
        { 0 },
    };
    options_parse(argc, argv, "hexmarch-aid --connect URL (a match starts this program)", specs,
                  &common, NULL);
    struct folders folders;
    struct error err;
    struct aid aid;
    struct content *content = folders_resolve(&folders, &common, &err)
                                  ? content_load(&folders, defines, addons, &err)
                                  : NULL;
    if (!content || !prepare(&aid, content, &err) || !(aid.match = link_to_parent(url, &err))) {
        log_error("%s", err.text);
        _exit(1);
    }
    link_make_direct(aid.match);
    bool well = play(&aid, &err);
    if (!well)
        link_send(aid.match, message_refusal(err.text));
    link_close(aid.match);
    _exit(!well); /* exit handlers, such as a leak checker's, cannot run in the sandbox */
}
