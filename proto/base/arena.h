/* proto/base/arena.h: memory that shares one lifetime and is dropped whole. */
#pragma once
#include "proto/base/memory.h"

struct arena;
struct arena_mark {
    struct arena_block *block;
    size_t used;
};

struct arena *arena_new(void) RETURNS_NONNULL;
void arena_free(struct arena *arena);

/* Zeroed, and aligned for any type. */
void *arena_alloc(struct arena *arena, size_t size) RETURNS_NONNULL;
#define arena_array(arena, type, count) ((type *)arena_alloc(arena, sizeof(type) * (size_t)(count)))
void *arena_memdup(struct arena *arena, const void *bytes, size_t size) RETURNS_NONNULL;
char *arena_strdup(struct arena *arena, const char *text) RETURNS_NONNULL;
char *arena_strndup(struct arena *arena, const char *text, size_t length) RETURNS_NONNULL;
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2, 3) RETURNS_NONNULL;

/* Rewinding drops all that was allocated since the mark. Marks nest like a stack. */
struct arena_mark arena_save(const struct arena *arena);
void arena_rewind(struct arena *arena, struct arena_mark mark);
