#include "proto/base/arena.h"

#include <stdalign.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { FIRST_BLOCK_SIZE = 4096, LARGEST_BLOCK_SIZE = 1 << 20 };

struct arena_block {
    struct arena_block *previous;
    size_t size, used;
    alignas(max_align_t) char bytes[];
};

struct arena {
    struct arena_block *top;
    struct arena_block *spare; /* kept over a rewind, so that a hot loop does not call malloc */
};

struct arena *arena_new(void)
{
    return xcalloc(1, sizeof(struct arena));
}

void arena_free(struct arena *arena)
{
    if (!arena)
        return;
    arena_rewind(arena, (struct arena_mark){ 0 });
    free(arena->spare);
    free(arena);
}

static struct arena_block *push_block(struct arena *arena, size_t needed)
{
    struct arena_block *block = arena->spare;
    if (block && block->size >= needed) {
        arena->spare = NULL;
    } else {
        size_t size = arena->top ? arena->top->size * 2 : FIRST_BLOCK_SIZE;
        size = size > LARGEST_BLOCK_SIZE ? LARGEST_BLOCK_SIZE : size;
        size = size < needed ? needed : size;
        block = xmalloc(sizeof *block + size);
        block->size = size;
    }
    block->used = 0;
    block->previous = arena->top;
    return arena->top = block;
}

static void *take(struct arena *arena, size_t size, size_t alignment)
{
    struct arena_block *block = arena->top;
    size_t start = block ? (block->used + alignment - 1) & ~(alignment - 1) : 0;
    if (!block || start > block->size || size > block->size - start) {
        block = push_block(arena, size);
        start = 0;
    }
    block->used = start + size;
    return block->bytes + start;
}

void *arena_alloc(struct arena *arena, size_t size)
{
    return memset(take(arena, size, alignof(max_align_t)), 0, size);
}

void *arena_memdup(struct arena *arena, const void *bytes, size_t size)
{
    void *copy = take(arena, size, alignof(max_align_t));
    return size ? memcpy(copy, bytes, size) : copy;
}

char *arena_strndup(struct arena *arena, const char *text, size_t length)
{
    char *copy = take(arena, length + 1, 1);
    memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return arena_strndup(arena, text, strlen(text));
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)int_max(0, vsnprintf(NULL, 0, format, arguments)) + 1;
    va_end(arguments);
    char *text = take(arena, size, 1);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

struct arena_mark arena_save(const struct arena *arena)
{
    return (struct arena_mark){ arena->top, arena->top ? arena->top->used : 0 };
}

void arena_rewind(struct arena *arena, struct arena_mark mark)
{
    while (arena->top && arena->top != mark.block) {
        struct arena_block *block = arena->top;
        arena->top = block->previous;
        if (arena->spare && arena->spare->size >= block->size) {
            free(block);
        } else {
            free(arena->spare);
            arena->spare = block;
        }
    }
    if (arena->top)
        arena->top->used = mark.used;
}
