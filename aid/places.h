/* aid/places.h: hexes as the AI's Lua has them. */
#pragma once
#include "aid/aid.h"

/* Tables of hexes are keyed by this number. */
static inline lua_Integer hex_key(struct hex hex)
{
    return hex.x * 1024 + hex.y;
}

/* The hexes that matched a location filter. NULL is the empty set. */
struct hex_set;
const struct hex_set *hex_set_at(lua_State *L, int index);
bool hex_set_has(const struct hex_set *set, struct hex hex);

/* Pushes { x, y, key, exposure, healing, keep, owner } with room for more fields. */
void place_push(lua_State *L, const struct unit *unit, struct hex hex, int more_fields);
