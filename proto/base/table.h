/* proto/base/table.h: a hash table from byte strings to pointers. A zeroed table is empty.
 * It copies its keys, borrows its values, and never shrinks. */
#pragma once
#include "proto/base/strings.h"

struct table_entry {
    const char *key; /* terminated, aligned for any type, and stable until table_free */
    size_t length;
    uint64_t hash;
    void *value;
};

/* `items` and `count` list the entries in the order of insertion, so vec_each works on a table. */
struct table {
    struct table_entry *items;
    size_t count;
    uint32_t *slots;
    size_t slot_count;
    struct arena *keys;
};

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed);

/* NULL if absent. Entry pointers last until the next insertion. */
struct table_entry *table_find(const struct table *table, const void *key, size_t length);
/* The entry for the key, added with a NULL value if it was absent. */
struct table_entry *table_ensure(struct table *table, const void *key,
                                 size_t length) RETURNS_NONNULL;

void *table_get(const struct table *table, const char *key);
void table_put(struct table *table, const char *key, void *value);
void table_free(struct table *table);
