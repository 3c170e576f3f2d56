/* proto/script/heap.h: Lua's memory, capped. Its many small objects come from lists of free blocks,
 * since malloc takes a lock for each once nng has started its threads. */
#pragma once
#include "proto/base/memory.h"

enum { HEAP_LIMIT = 256 << 20 };

struct heap;
struct heap *heap_new(void) RETURNS_NONNULL;
void heap_free(struct heap *heap);
/* A lua_Alloc, whose context is the heap. */
void *heap_resize(void *context, void *block, size_t old_size, size_t size);
