#include "proto/script/heap.h"

#include <string.h>

#ifdef HEXMARCH_SANITIZE /* which has to see every block */
enum { POOL_BYTES = 16 };
#else
enum { POOL_BYTES = 16 << 20 }; /* untouched pages cost nothing */
#endif
enum { GRAIN = 16, SIZE_CLASSES = 32 };

struct heap {
    size_t held, pool_used;
    char *pool;
    struct free_block {
        struct free_block *next;
    } * free_blocks[SIZE_CLASSES];
};

struct heap *heap_new(void)
{
    return xmemdup(&(struct heap){ .pool = xmalloc(POOL_BYTES) }, sizeof(struct heap));
}

void heap_free(struct heap *heap)
{
    free(heap->pool);
    free(heap);
}

static size_t class_of(size_t size)
{
    return (size - 1) / GRAIN;
}

static bool is_pooled(const struct heap *heap, const void *block)
{
    return (uintptr_t)block - (uintptr_t)heap->pool < POOL_BYTES;
}

static void *take(struct heap *heap, size_t size)
{
    size_t class = class_of(size), rounded = (class + 1) * GRAIN;
    struct free_block *block = class < SIZE_CLASSES ? heap->free_blocks[class] : NULL;
    if (block) {
        heap->free_blocks[class] = block->next;
        return block;
    }
    if (class >= SIZE_CLASSES || rounded > POOL_BYTES - heap->pool_used)
        return malloc(size);
    heap->pool_used += rounded;
    return heap->pool + heap->pool_used - rounded;
}

static void give_back(struct heap *heap, void *block, size_t size)
{
    if (!is_pooled(heap, block)) {
        free(block);
        return;
    }
    *(struct free_block *)block = (struct free_block){ heap->free_blocks[class_of(size)] };
    heap->free_blocks[class_of(size)] = block;
}

void *heap_resize(void *context, void *block, size_t old_size, size_t size)
{
    struct heap *heap = context;
    old_size = block ? old_size : 0; /* for a new block, Lua passes its type here */
    if (size > HEAP_LIMIT - (heap->held - old_size))
        return NULL;
    void *fresh = NULL;
    if (size && block && !is_pooled(heap, block)) {
        if (!(fresh = realloc(block, size)))
            return NULL;
    } else {
        if (size && !(fresh = take(heap, size)))
            return NULL;
        if (fresh && block)
            memcpy(fresh, block, size < old_size ? size : old_size);
        if (block)
            give_back(heap, block, old_size);
    }
    heap->held += size - old_size;
    return fresh;
}
