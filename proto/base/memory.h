/* proto/base/memory.h: heap allocation. Running out is fatal, so cap sizes from outside first. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#define PRINTF_LIKE(format_index, first) __attribute__((format(printf, format_index, first)))
#define RETURNS_NONNULL __attribute__((returns_nonnull))
#define COUNT_OF(array) (sizeof(array) / sizeof *(array))

void *xmalloc(size_t size) RETURNS_NONNULL;
void *xcalloc(size_t count, size_t size) RETURNS_NONNULL;
void *xrealloc(void *memory, size_t size) RETURNS_NONNULL;
void *xmemdup(const void *bytes, size_t size) RETURNS_NONNULL;
char *xstrdup(const char *text) RETURNS_NONNULL;
char *xstrndup(const char *text, size_t length) RETURNS_NONNULL;
char *xprintf(const char *format, ...) PRINTF_LIKE(1, 2) RETURNS_NONNULL;

static inline int int_min(int a, int b)
{
    return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
    return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
    return int_max(low, int_min(value, high));
}

/* Content may ask for any number; arithmetic on it is done wide and brought back with this. */
static inline int int_saturate(int64_t value)
{
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : (int)value;
}
