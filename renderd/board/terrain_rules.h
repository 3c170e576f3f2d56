/* renderd/board/terrain_rules.h: [terrain_graphics] rules, turned and ready to match. Their
 * coordinates count from 0, so here the odd columns sit lower. */
#pragma once
#include "proto/base/table.h"
#include "proto/rules/terrain.h"
#include "renderd/image/frames.h"
#include "renderd/widgets/paint.h"

/* An [image], or one of its [variant]s. */
struct rule_variant {
    const struct wml *cfg;
    struct frames *variations; /* those that exist */
    size_t count;
};

struct rule_image {
    const struct wml *cfg;
    struct point base;
    bool spans_hexes;
    struct rule_variant
        *variants; /* the image itself comes last; set once the rule has been checked */
    size_t variant_count;
};

struct rule_tile {
    struct hex offset;
    const struct terrain_pattern *type;  /* NULL for any */
    struct VEC(int) needed, barred, set; /* flags */
    struct VEC(struct rule_image) images;
    bool is_undrawn;
};

struct terrain_rule {
    const struct wml *cfg;
    struct string_list directions; /* what @R0 to @R5 stand for, before turning */
    int turn;
    struct VEC(struct rule_tile) tiles;
};

struct rule_context {
    struct arena *arena;
    struct table flags; /* a flag's number is its place here */
    struct table patterns;
};

static inline struct hex offset_sum(struct hex a, struct hex b)
{
    return (struct hex){ a.x + b.x, a.y + b.y + (a.x & b.x & 1) };
}

/* In these rules, a code without an overlay stands for that base under any overlay. */
const struct terrain_pattern *rule_pattern(struct rule_context *context, const char *types);
int rule_flag(struct rule_context *context, struct slice name);
/* The rule, turned by that many sixths. */
struct terrain_rule terrain_rule_read(struct rule_context *context, const struct wml *cfg,
                                      int turn);
void terrain_rule_free(struct terrain_rule *rule);
/* The text with its @R tokens, and @V if a variation is given, replaced. */
const char *terrain_rule_expand(struct arena *arena, const struct terrain_rule *rule,
                                const char *text, const char *variation);
