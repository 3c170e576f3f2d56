#include "proto/base/table.h"

static uint64_t mix(uint64_t hash, uint64_t word)
{
    __uint128_t product = (__uint128_t)(hash ^ word) * 0x9e3779b97f4a7c15U;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

uint64_t hash_bytes(const void *bytes, size_t length, uint64_t seed)
{
    const unsigned char *at = bytes;
    uint64_t hash = mix(seed + 0x2545f4914f6cdd1dU, length), word;
    for (; length >= sizeof word; at += sizeof word, length -= sizeof word) {
        memcpy(&word, at, sizeof word);
        hash = mix(hash, word);
    }
    for (word = 0; length; length--)
        word = word << 8 | at[length - 1];
    return mix(hash, word);
}

/* The slot that holds the key, or the empty one where it belongs. A slot is an index plus one. */
static uint32_t *probe(const struct table *table, const void *key, size_t length, uint64_t hash)
{
    for (size_t i = hash;; i++) {
        uint32_t *slot = &table->slots[i & (table->slot_count - 1)];
        if (!*slot)
            return slot;
        const struct table_entry *entry = &table->items[*slot - 1];
        if (entry->hash == hash && entry->length == length &&
            (!length || memcmp(entry->key, key, length) == 0))
            return slot;
    }
}

static void grow(struct table *table)
{
    table->slot_count = table->slot_count ? table->slot_count * 2 : 16;
    table->items = xrealloc(table->items, table->slot_count / 2 * sizeof *table->items);
    free(table->slots);
    table->slots = xcalloc(table->slot_count, sizeof *table->slots);
    for (size_t i = 0; i < table->count; i++) {
        const struct table_entry *entry = &table->items[i];
        *probe(table, entry->key, entry->length, entry->hash) = (uint32_t)i + 1;
    }
    if (!table->keys)
        table->keys = arena_new();
}

struct table_entry *table_find(const struct table *table, const void *key, size_t length)
{
    uint32_t slot = table->count ? *probe(table, key, length, hash_bytes(key, length, 0)) : 0;
    return slot ? &table->items[slot - 1] : NULL;
}

struct table_entry *table_ensure(struct table *table, const void *key, size_t length)
{
    if (table->count == table->slot_count / 2)
        grow(table);
    uint64_t hash = hash_bytes(key, length, 0);
    uint32_t *slot = probe(table, key, length, hash);
    if (!*slot) {
        char *copy = arena_alloc(table->keys, length + 1);
        if (length)
            memcpy(copy, key, length);
        table->items[table->count++] = (struct table_entry){ copy, length, hash, NULL };
        *slot = (uint32_t)table->count;
    }
    return &table->items[*slot - 1];
}

void *table_get(const struct table *table, const char *key)
{
    const struct table_entry *entry = table_find(table, key, strlen(key));
    return entry ? entry->value : NULL;
}

void table_put(struct table *table, const char *key, void *value)
{
    table_ensure(table, key, strlen(key))->value = value;
}

void table_free(struct table *table)
{
    free(table->items);
    free(table->slots);
    arena_free(table->keys);
    *table = (struct table){ 0 };
}
