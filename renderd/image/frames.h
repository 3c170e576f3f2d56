/* renderd/image/frames.h: WML's lists of things that follow each other in time, such as
 * "flag-[1~4].png:150" and "0~0.6:200,0.6~0:100". */
#pragma once
#include "proto/base/strings.h"

struct frame {
    const char *text;
    int duration; /* milliseconds, at least 1 */
};

struct frames {
    struct frame *items;
    size_t count;
    int duration;
};

/* Splits at commas and spells out [a,b], [1~3] and [a*2]. The brackets of one item run side by
 * side. */
struct string_list frames_expand(struct arena *arena, const char *list);
/* Those without a time of their own share `total`, or take `usual` if that is 0. */
struct frames frames_parse(struct arena *arena, const char *list, int total, int usual);
/* The one that shows `time` after the start, and how far it has got. The last stays. NULL for none.
 */
const struct frame *frames_at(struct frames frames, int time, int *elapsed);
/* For frames that are numbers, or ranges such as 0~1 that are run through. */
double frames_number(struct frames frames, int time, double fallback);
