/* aid/aid.h: one side's thinking, in Lua over the natives declared here. */
#pragma once
#include "proto/script/script.h"
#include "proto/wire/link.h"
#include "proto/wire/mirror.h"

struct aid {
    struct link *match;
    struct mirror mirror;
    struct script *script;
};

/* Applies the [update] inside a message from the match. */
void aid_catch_up(struct aid *aid, const struct wml *message);

/* orders.c */
int aid_order(lua_State *L);
int aid_may_act(lua_State *L);
/* analysis.c. Their tables are keyed by x * HEX_KEY_SPAN + y. */
enum { HEX_KEY_SPAN = 1024 };
int aid_attack_options(lua_State *L);
int aid_threats(lua_State *L);
int aid_travel_costs(lua_State *L);
int aid_destinations(lua_State *L);
int aid_matchup(lua_State *L);
