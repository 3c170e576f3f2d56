/* gamed/scenario/lua/natives.h: the functions by which a scenario's Lua changes the game. */
#pragma once
#include "proto/script/script.h"

extern const luaL_Reg scenario_natives[];
