/* proto/base/vec.h: growing arrays on the heap. A zeroed vector is empty; vec_free ends it.
 * The macros evaluate `vec` more than once, and growth moves the items. */
#pragma once
#include "proto/base/memory.h"

#include <string.h>

/* struct hex_vec VEC(struct hex);   or, unnamed:   struct VEC(int) numbers = { 0 }; */
#define VEC(type)               \
    {                           \
        type *items;            \
        size_t count, capacity; \
    }

void *vec_grown(void *items, size_t *capacity, size_t needed, size_t item_size) RETURNS_NONNULL;

#define vec_reserve(vec, needed) \
    ((vec)->items = vec_grown((vec)->items, &(vec)->capacity, needed, sizeof *(vec)->items))

#define vec_push(vec, ...)                                    \
    do {                                                      \
        __typeof__(*(vec)->items) vec_item_ = __VA_ARGS__;    \
        if (!(vec)->items || (vec)->count == (vec)->capacity) \
            vec_reserve(vec, (vec)->count + 1);               \
        (vec)->items[(vec)->count++] = vec_item_;             \
    } while (0)

#define vec_insert(vec, index, ...)                                 \
    do {                                                            \
        __typeof__(*(vec)->items) vec_item_ = __VA_ARGS__;          \
        size_t vec_at_ = (index);                                   \
        vec_reserve(vec, (vec)->count + 1);                         \
        memmove((vec)->items + vec_at_ + 1, (vec)->items + vec_at_, \
                ((vec)->count++ - vec_at_) * sizeof vec_item_);     \
        (vec)->items[vec_at_] = vec_item_;                          \
    } while (0)

/* Keeps the order of the rest. */
#define vec_remove(vec, index)                                      \
    do {                                                            \
        size_t vec_at_ = (index);                                   \
        memmove((vec)->items + vec_at_, (vec)->items + vec_at_ + 1, \
                (--(vec)->count - vec_at_) * sizeof *(vec)->items); \
    } while (0)

#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

/* `item` points at each element in turn. Works on any struct with `items` and `count`. */
#define vec_each(item, vec)                              \
    for (__typeof__(*(vec)->items) *item = (vec)->items; \
         (item) && (item) < (vec)->items + (vec)->count; (item)++)
