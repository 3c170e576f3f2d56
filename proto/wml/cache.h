/* proto/wml/cache.h: a loaded tree as one immutable file, which processes map and share. */
#pragma once
#include "proto/base/table.h"
#include "proto/wml/tree.h"

struct cache_mapping {
    void *start;
    size_t length;
};

/* Appends the file's bytes. `stamps` maps each path that went into the tree to a file_stamp. */
void cache_pack(const struct wml *root, const struct table *stamps, struct text *out);
/* The tree in those bytes, which are aligned as by malloc; NULL if they are damaged or stale. */
const struct wml *cache_unpack(struct slice bytes);

/* Failing to write is no error: the next load is just slower. */
void cache_store(const char *path, const struct wml *root, const struct table *stamps);
/* NULL, without a word, unless the file is whole and fresh. */
const struct wml *cache_map(const char *path, struct cache_mapping *mapping);
void cache_unmap(struct cache_mapping *mapping);
