/* renderd/help/topics.h: what the help has pages on: the content's [help], and its own data. */
#pragma once
#include "proto/base/text.h"
#include "proto/rules/board.h"

struct topic {
    const char *id, *title;
    enum { TOPIC_TEXT, TOPIC_UNIT, TOPIC_TERRAIN, TOPIC_KEYS } kind;
    const char *text; /* in the help's own markup */
    const struct wml *cfg;
    int depth;
    bool has_children, is_unfolded;
};

struct topic_vec VEC(struct topic);

/* In the order of the tree, in the player's language. Strings live in `arena`. */
void topics_gather(struct arena *arena, struct ruleset *rules, struct topic_vec *out);

/* One piece of a page: Pango markup, and then perhaps a picture. */
struct passage {
    const char *markup, *image;
};

struct page {
    struct VEC(struct passage) passages;
    struct VEC(const char *) links; /* topics' ids */
};

struct page page_parse(struct arena *arena, const char *text);
