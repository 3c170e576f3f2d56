/* proto/base/strings.h: comparing strings, and reading the numbers and lists that WML is made of.
 */
#pragma once
#include "proto/base/arena.h"

#include <string.h>

/* Part of a string; not terminated. Print it with "%.*s" and SLICE_ARGS. */
struct slice {
    const char *start;
    size_t length;
};
#define SLICE_ARGS(slice) (int)(slice).length, (slice).start

static inline bool string_equal(const char *a, const char *b)
{
    return a[0] == b[0] && strcmp(a, b) == 0;
}

static inline bool char_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

static inline struct slice slice_of(const char *string)
{
    return (struct slice){ string, strlen(string) };
}

bool string_starts_with(const char *string, const char *prefix);
bool string_ends_with(const char *string, const char *suffix);
/* `*` stands for any text, `+` for at least one character and `?` for exactly one. */
bool string_matches_wildcard(const char *string, const char *pattern);
/* The position of `string` in `names`, or `fallback`. For reading enums. */
int string_index(const char *string, const char *const *names, size_t count, int fallback);

bool slice_equal(struct slice slice, const char *string);
struct slice slice_trim(struct slice slice);

/* These read the whole string, spaces around it aside, and leave `value` alone on failure. */
bool string_to_int(const char *string, int *value);
bool string_to_double(const char *string, double *value);
/* The number that the text starts with, as Wesnoth reads "3.9" and "50%"; else `fallback`. */
int slice_leading_int(struct slice slice, int fallback);

/* Takes the next item off a `separator`-separated list, trimmed, passing over empty ones. */
bool list_next(const char **rest, char separator, struct slice *item);
/* Visits the items of a comma-separated list as `struct slice item`. */
#define list_each(item, list)                                   \
    for (struct slice item = { (list), 0 }, item##_rest = item; \
         list_next(&item##_rest.start, ',', &(item));)
bool list_contains(const char *list, const char *item);
bool list_contains_slice(const char *list, struct slice item);
bool lists_overlap(const char *a, const char *b);
size_t list_count(const char *list);

struct string_list {
    const char **items;
    size_t count;
};
enum split_flags {
    SPLIT_KEEP_EMPTY = 1,
    SPLIT_KEEP_SPACES = 2,
    SPLIT_OUTSIDE_PARENTHESES = 4, /* a separator inside () or [] does not count */
};
struct string_list string_split(struct arena *arena, const char *string, char separator,
                                unsigned flags);

/* An inclusive range, written "3", "3-5" or "3-infinity". */
struct range {
    int low, high;
};
struct range range_parse(struct slice text);
/* Whether a list such as "1,3-5" holds the number. */
bool ranges_contain(const char *list, int number);
