/* proto/rules/terrain.h: terrain codes, patterns over them, and what each terrain means. */
#pragma once
#include "proto/rules/types.h"

/* Each layer packs up to four characters, the first in the highest byte. */
struct terrain_code {
    uint32_t base, overlay;
};
#define NO_LAYER UINT32_MAX

struct terrain_spelling {
    char text[10];
};

/* Reads "Gg", "Gg^Vh" or "^Vh", with spaces around. False if a layer is too long or both empty. */
bool terrain_code_parse(struct slice text, struct terrain_code *code);
struct terrain_spelling terrain_code_spell(struct terrain_code code);

static inline bool terrain_code_equal(struct terrain_code a, struct terrain_code b)
{
    return a.base == b.base && a.overlay == b.overlay;
}

/* A compiled list such as "!,W*,*^V*". Patterns are atoms: they last, and repeat for equal text. */
struct terrain_pattern;
const struct terrain_pattern *terrain_pattern(const char *list) RETURNS_NONNULL;
bool terrain_pattern_matches(const struct terrain_pattern *pattern, struct terrain_code code);

/* One step of an alias list: take the better, or the worse, of this terrain and those before. */
struct terrain_alias {
    const struct terrain *terrain;
    bool worst;
};
struct terrain_aliases {
    const struct terrain_alias *items;
    size_t count; /* 0 for an archetype, which units look up by id */
};

struct terrain {
    struct terrain_code code;
    int index; /* small and dense, for caches */
    const char *id;
    /* The [terrain_type]s. A terrain that is defined whole has only `cfg`; for a combination,
     * `cfg` is the overlay's and `base` is the terrain beneath it. */
    const struct wml *cfg;
    const struct terrain *base;
    struct terrain_aliases movement, defense;
    bool is_village, is_castle, is_keep;
    int heals;
    int light, min_light, max_light;
    int unit_height;
    double submerge;
};

/* The terrain, combining a base and an overlay on first use; NULL if either is unknown. */
const struct terrain *terrain_find(struct ruleset *rules, struct terrain_code code);
const struct terrain *terrain_named(struct ruleset *rules, const char *code);

enum terrain_layer { LAYER_BOTH, LAYER_BASE, LAYER_OVERLAY };
/* What [terrain] makes of painting `paint` over `old`; NULL if that is no terrain. */
const struct terrain *terrain_paint(struct ruleset *rules, const struct terrain *old,
                                    struct terrain_code paint, enum terrain_layer layer,
                                    bool replace_if_failed);
