/* proto/wml/node.h: the layout of a tree, for this folder alone. Links are addresses on the heap
 * and offsets from the node in a packed tree, so the same code reads both. */
#pragma once
#include "proto/wml/source.h"

struct wml_slot {
    uintptr_t at;    /* key, text and any parts, each terminated, one after the other */
    uint32_t prefix; /* the first bytes of the key, big-endian, so most comparisons end here */
    uint32_t key_length : 31;
    uint32_t translatable : 1;
};

struct wml {
    uintptr_t tag, slots, children, frame; /* `frame` is 0 for a node from no file */
    uint32_t attr_count, child_count;
    uint32_t line;
    uint16_t column;
    bool packed;
};

static inline void *node_follow(const struct wml *node, uintptr_t link)
{
    return (void *)(link + (node->packed ? (uintptr_t)node : 0));
}

static inline struct wml_slot *node_slots(const struct wml *node)
{
    return node_follow(node, node->slots);
}

static inline uintptr_t *node_children(const struct wml *node)
{
    return node_follow(node, node->children);
}

/* Where the key is, or where it belongs. */
size_t node_search(const struct wml *node, struct slice key, bool *found);
uint32_t node_key_prefix(struct slice key);
struct wml *node_new(struct slice tag) RETURNS_NONNULL;
void node_set(struct wml *node, struct slice key, struct slice text, const char *parts);
void node_set_position(struct wml *node, struct wml_position position);
