#include "proto/base/strings.h"

#include <limits.h>
#include <math.h>

bool string_starts_with(const char *string, const char *prefix)
{
    return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool string_ends_with(const char *string, const char *suffix)
{
    size_t length = strlen(string), suffix_length = strlen(suffix);
    return length >= suffix_length && string_equal(string + length - suffix_length, suffix);
}

bool string_matches_wildcard(const char *string, const char *pattern)
{
    const char *retry_string = NULL, *retry_pattern = NULL;
    while (*string) {
        if (*pattern == '*' || *pattern == '+') {
            string += *pattern++ == '+';
            retry_string = string;
            retry_pattern = pattern;
        } else if (*pattern == '?' || *pattern == *string) {
            string++;
            pattern++;
        } else if (retry_string) {
            string = ++retry_string;
            pattern = retry_pattern;
        } else {
            return false;
        }
    }
    return pattern[strspn(pattern, "*")] == '\0';
}

int string_index(const char *string, const char *const *names, size_t count, int fallback)
{
    for (size_t i = 0; i < count; i++)
        if (names[i] && string_equal(string, names[i]))
            return (int)i;
    return fallback;
}

bool slice_equal(struct slice slice, const char *string)
{
    return strncmp(string, slice.start, slice.length) == 0 && string[slice.length] == '\0';
}

struct slice slice_trim(struct slice slice)
{
    for (; slice.length && char_is_space(slice.start[0]); slice.length--)
        slice.start++;
    while (slice.length && char_is_space(slice.start[slice.length - 1]))
        slice.length--;
    return slice;
}

static bool only_spaces(const char *string)
{
    return slice_trim(slice_of(string)).length == 0;
}

bool string_to_int(const char *string, int *value)
{
    char *end;
    long long number = strtoll(string, &end, 10);
    if (end == string || !only_spaces(end) || number < INT_MIN || number > INT_MAX)
        return false;
    *value = (int)number;
    return true;
}

bool string_to_double(const char *string, double *value)
{
    char *end;
    double number = strtod(string, &end);
    if (end == string || !only_spaces(end) || !isfinite(number) || strpbrk(string, "xX"))
        return false;
    *value = number;
    return true;
}

int slice_leading_int(struct slice slice, int fallback)
{
    slice = slice_trim(slice);
    const char *at = slice.start, *end = at + slice.length;
    bool negative = at < end && *at == '-';
    at += at < end && (*at == '-' || *at == '+');
    const char *digits = at;
    int64_t number = 0;
    for (; at < end && *at >= '0' && *at <= '9'; at++)
        if (number <= INT_MAX)
            number = number * 10 + (*at - '0');
    return at == digits ? fallback : int_saturate(negative ? -number : number);
}

bool list_next(const char **rest, char separator, struct slice *item)
{
    while (**rest) {
        const char *end = strchrnul(*rest, separator);
        *item = slice_trim((struct slice){ *rest, (size_t)(end - *rest) });
        *rest = *end ? end + 1 : end;
        if (item->length)
            return true;
    }
    return false;
}

bool list_contains_slice(const char *list, struct slice item)
{
    list_each (entry, list)
        if (entry.length == item.length && memcmp(entry.start, item.start, item.length) == 0)
            return true;
    return false;
}

bool list_contains(const char *list, const char *item)
{
    return list_contains_slice(list, slice_of(item));
}

bool lists_overlap(const char *a, const char *b)
{
    list_each (item, a)
        if (list_contains_slice(b, item))
            return true;
    return false;
}

size_t list_count(const char *list)
{
    size_t count = 0;
    list_each (item, list)
        count++;
    return count;
}

static const char *item_end(const char *at, char separator, unsigned flags)
{
    for (int depth = 0; *at && (*at != separator || depth > 0); at++)
        if (flags & SPLIT_OUTSIDE_PARENTHESES)
            depth += (*at == '(' || *at == '[') - (*at == ')' || *at == ']');
    return at;
}

struct string_list string_split(struct arena *arena, const char *string, char separator,
                                unsigned flags)
{
    size_t most = 1;
    for (const char *at = string; *at; at++)
        most += *at == separator;
    struct string_list list = { arena_array(arena, const char *, most), 0 };
    for (const char *at = *string ? string : NULL; at;) {
        const char *end = item_end(at, separator, flags);
        struct slice item = { at, (size_t)(end - at) };
        if (!(flags & SPLIT_KEEP_SPACES))
            item = slice_trim(item);
        if (item.length || flags & SPLIT_KEEP_EMPTY)
            list.items[list.count++] = arena_strndup(arena, item.start, item.length);
        at = *end ? end + 1 : NULL;
    }
    return list;
}

struct range range_parse(struct slice text)
{
    text = slice_trim(text);
    int low = slice_leading_int(text, 0);
    const char *dash = text.length ? memchr(text.start + 1, '-', text.length - 1) : NULL;
    if (!dash)
        return (struct range){ low, low };
    struct slice top = { dash + 1, text.length - (size_t)(dash + 1 - text.start) };
    int high = slice_equal(slice_trim(top), "infinity") ? INT_MAX : slice_leading_int(top, low);
    return (struct range){ low, int_max(low, high) };
}

bool ranges_contain(const char *list, int number)
{
    list_each (item, list) {
        struct range range = range_parse(item);
        if (number >= range.low && number <= range.high)
            return true;
    }
    return false;
}
