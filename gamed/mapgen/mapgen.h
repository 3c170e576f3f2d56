/* gamed/mapgen/mapgen.h: scenarios whose [generator] makes their map, or all of them. */
#pragma once
#include "proto/wml/content.h"

struct mapgen_request {
    const struct wml *scenario;
    const struct wml *changes;   /* keys that override the generator's; may be NULL */
    const struct wml *variables; /* of the campaign so far; may be NULL */
    uint32_t seed;
};

/* The finished scenario, which the caller frees; or NULL. The same seed gives the same one. */
struct wml *mapgen_run(const struct content *content, const struct mapgen_request *request,
                       struct error *err);
