/* proto/base/spelling.h: "did you mean": the known name nearest to one that is unknown. */
#pragma once
#include "proto/base/memory.h"

enum { SPELLING_MAX_LENGTH = 100 };

struct spelling {
    const char *written;
    int distance;
    char hint[SPELLING_MAX_LENGTH + 24];
};

struct spelling spelling_of(const char *written);
void spelling_consider(struct spelling *spelling, const char *known);

/* "; did you mean 'x'?", or "" if nothing was near. */
static inline const char *spelling_hint(const struct spelling *spelling)
{
    return spelling->hint;
}
