/* gamed/mapgen/mapgen.h: scenarios whose [generator] makes their map, or all of them, in Lua. */
#pragma once
#include "proto/wml/content.h"

/* The finished scenario, which the caller frees; or NULL. The same seed gives the same one. */
struct wml *mapgen_run(const struct content *content, const struct wml *scenario, uint32_t seed,
                       struct error *err);
