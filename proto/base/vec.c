#include "proto/base/vec.h"

void *vec_grown(void *items, size_t *capacity, size_t needed, size_t item_size)
{
    if (items && needed <= *capacity)
        return items;
    size_t doubled = *capacity ? *capacity * 2 : 4;
    *capacity = doubled > needed ? doubled : needed;
    return xrealloc(items, *capacity * item_size);
}
