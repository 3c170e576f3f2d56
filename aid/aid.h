/* aid/aid.h: one side's thinking, in Lua over the natives declared here. */
#pragma once
#include "proto/script/script.h"
#include "proto/wire/link.h"
#include "proto/wire/mirror.h"

struct aid {
    struct link *match;
    struct mirror mirror;
    struct script *script;
    struct wml *unseen;  /* the units under this side's fog */
    struct wml *command; /* orders that wait to go along with the next */
    struct wml *bindings;
    struct table answers; /* from the match, good until the next order */
    struct table grounds, duels, specimens;
    struct arena *duel_memory;
    struct intel *intel; /* what marshal remembers; NULL until it has played */
};

static inline struct aid *aid_of(lua_State *L)
{
    return script_of(L)->owner;
}

/* Applies the [update] inside a message from the match. */
void aid_catch_up(struct aid *aid, const struct wml *message);
/* Returns once the mirror shows the result. A refusal's reason goes to `err`, if given. */
bool aid_order(struct aid *aid, const struct wml *order, struct error *err);
/* Has the mirror's filters ask the match for variables and Lua functions. */
void aid_lean_on_match(struct aid *aid);
void aid_forget_answers(struct aid *aid);

extern const luaL_Reg order_natives[], ask_natives[], place_natives[], travel_natives[],
    fight_natives[], matchup_natives[], formula_action_natives[], marshal_natives[];
