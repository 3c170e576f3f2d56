/* gamed/scenario/lua/lua.h: the scenario's Lua, as the native scenario code calls it. The state is
 * made on first need, so a game without Lua pays nothing. No error escapes these functions: each is
 * reported with game_report. */
#pragma once
#include "gamed/scenario/scenario.h"

struct scenario_lua;

/* Runs nothing yet. */
struct scenario_lua *scenario_lua_new(struct game *game, const struct wml *start);
void scenario_lua_free(struct scenario_lua *lua);
/* Runs the [lua] tags of the add-ons and of `start`. The core's load Wesnoth's own engine scripts,
 * whose work Hexmarch does natively. */
void scenario_lua_load(struct scenario_lua *lua, const struct wml *start);
/* Writes the scenario's top-level [lua] tags, and has scripts put what they keep in its memory. */
void scenario_lua_write(struct scenario_lua *lua, struct wml *snapshot);

/* The action [micro_ai], whose definitions are in Lua. */
void scenario_lua_micro_ai(struct scenario_lua *lua, const struct wml *tag);
/* The action [lua]. */
void scenario_lua_run(struct scenario_lua *lua, const struct wml *tag);
/* If Lua has defined or replaced this action or conditional, runs that and returns true. `tag` is
 * as written, not yet substituted. */
bool scenario_lua_action(struct scenario_lua *lua, const struct wml *tag);
bool scenario_lua_conditional(struct scenario_lua *lua, const struct wml *tag, bool *result);
/* The conditional [lua]. */
bool scenario_lua_test(struct scenario_lua *lua, const struct wml *tag);

/* wesnoth.game_events.on_event and on_event.lua, before the WML handlers of each event. */
bool scenario_lua_awaits(const struct scenario_lua *lua);
void scenario_lua_on_event(struct scenario_lua *lua, const struct event *event);

/* See struct board_host and scenario_custom_command. */
bool scenario_lua_filter(struct scenario_lua *lua, const char *function, const struct unit *unit,
                         struct hex hex, int side);
bool scenario_lua_effect(struct scenario_lua *lua, struct unit *unit, const char *apply_to,
                         const struct wml *effect);
bool scenario_lua_custom_command(struct scenario_lua *lua, const char *name,
                                 const struct wml *data);
