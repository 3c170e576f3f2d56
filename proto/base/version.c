#include "proto/base/version.h"

#include <ctype.h>

static bool at_number(struct slice text)
{
    return text.length && (isdigit((unsigned char)text.start[0]) || text.start[0] == '.');
}

static int take_number(struct slice *text)
{
    int64_t number = 0;
    for (; at_number(*text) && text->start[0] != '.'; text->start++, text->length--)
        number = int_saturate(number * 10 + (text->start[0] - '0'));
    if (text->length && text->start[0] == '.')
        *text = (struct slice){ text->start + 1, text->length - 1 };
    return (int)number;
}

int version_compare(struct slice a, struct slice b)
{
    while (at_number(a) || at_number(b)) {
        int left = take_number(&a), right = take_number(&b);
        if (left != right)
            return left < right ? -1 : 1;
    }
    size_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.start, b.start, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

bool version_relation(struct slice a, struct slice relation, struct slice b, bool *holds)
{
    int order = version_compare(a, b);
    *holds = list_contains_slice(order < 0   ? "<,<=,!="
                                 : order > 0 ? ">,>=,!="
                                             : "==,<=,>=",
                                 relation);
    return list_contains_slice("==,!=,<,<=,>,>=", relation);
}
