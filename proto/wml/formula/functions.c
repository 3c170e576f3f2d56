/* The built-in functions on numbers, strings, lists and maps. */
#include "proto/base/log.h"
#include "proto/base/utf8.h"
#include "proto/wml/formula/syntax.h"

#include <math.h>

#define FUNCTION(name)                                                                      \
    static struct wfl_value call_##name(struct wfl_run *run __attribute__((unused)),        \
                                        const struct wfl_value *in __attribute__((unused)), \
                                        int count __attribute__((unused)))
#define OF_X(name, result)                    \
    FUNCTION(name)                            \
    {                                         \
        double x = wfl_to_double(run, in[0]); \
        return result;                        \
    }
#define DEGREE (M_PI / 180)

OF_X(abs, in[0].type == WFL_DECIMAL ? wfl_decimal(fabs(x)) : wfl_integer((int64_t)fabs(x)))
OF_X(floor, wfl_integer((int64_t)floor(x)))
OF_X(ceil, wfl_integer((int64_t)ceil(x)))
OF_X(round, wfl_integer(llround(x)))
OF_X(trunc, wfl_integer((int64_t)x))
OF_X(frac, wfl_decimal(x - trunc(x)))
OF_X(sgn, wfl_integer((x > 0) - (x < 0)))
OF_X(as_decimal, wfl_decimal(x))
OF_X(sqrt, wfl_decimal(sqrt(x)))
OF_X(cbrt, wfl_decimal(cbrt(x)))
OF_X(exp, wfl_decimal(exp(x)))
OF_X(sin, wfl_decimal(sin(x *DEGREE)))
OF_X(cos, wfl_decimal(cos(x *DEGREE)))
OF_X(tan, wfl_decimal(tan(x *DEGREE)))
OF_X(asin, wfl_decimal(asin(x) / DEGREE))
OF_X(acos, wfl_decimal(acos(x) / DEGREE))
OF_X(atan, wfl_decimal(atan2(x, count > 1 ? wfl_to_double(run, in[1]) : 1) / DEGREE))
OF_X(log, wfl_decimal(log(x) / (count > 1 ? log(wfl_to_double(run, in[1])) : 1)))
OF_X(hypot, wfl_decimal(hypot(x, wfl_to_double(run, in[1]))))
OF_X(root, wfl_decimal(copysign(pow(fabs(x), 1 / wfl_to_double(run, in[1])), x)))
OF_X(wave, wfl_integer((int64_t)(sin(2 * M_PI * fmod(x, 1000) / 1000) * 1000)))
OF_X(lerp, wfl_decimal(x + (wfl_to_double(run, in[1]) - x) * wfl_to_double(run, in[2])))

FUNCTION(pi)
{
    return wfl_decimal(M_PI);
}

FUNCTION(null)
{
    return wfl_null();
}

FUNCTION(clamp)
{
    return wfl_compare(in[0], in[1]) < 0 ? in[1] : wfl_compare(in[0], in[2]) > 0 ? in[2] : in[0];
}

static struct wfl_value extreme(const struct wfl_value *in, int count, int sign)
{
    struct wfl_value best = wfl_null();
    for (int i = 0; i < count; i++) {
        struct wfl_value value =
            in[i].type == WFL_LIST ? extreme(in[i].items, in[i].number, sign) : in[i];
        if (value.type && (!best.type || wfl_compare(value, best) * sign > 0))
            best = value;
    }
    return best;
}

FUNCTION(min)
{
    return extreme(in, count, -1);
}

FUNCTION(max)
{
    return extreme(in, count, 1);
}

FUNCTION(sum)
{
    struct wfl_value list = wfl_elements(run, in[0]), total = count > 1 ? in[1] : wfl_integer(0);
    for (int i = 0; i < list.number; i++)
        total = i || count > 1 ? wfl_operate(run, OP_ADD, total, list.items[i]) : list.items[0];
    return total;
}

FUNCTION(type)
{
    static const char *const names[] = {
        "null", "int", "decimal", "object", "list", "string", "map"
    };
    return wfl_string(names[in[0].type]);
}

FUNCTION(debug_print)
{
    log_info("formula: %s", wfl_to_string(run, in[count - 1]));
    return in[count - 1];
}

FUNCTION(size)
{
    return wfl_integer(in[0].type == WFL_OBJECT ? 1 : wfl_elements(run, in[0]).number);
}

static struct wfl_value end_of(struct wfl_run *run, const struct wfl_value *in, int count,
                               bool last)
{
    struct wfl_value list = wfl_elements(run, in[0]);
    if (count == 1)
        return list.number ? list.items[last ? list.number - 1 : 0] : wfl_null();
    int wanted = wfl_to_int(run, in[1]);
    int kept = int_clamp(wanted < 0 ? list.number + wanted : wanted, 0, list.number);
    return (struct wfl_value){ WFL_LIST, kept,
                               .items = list.items + (last ? list.number - kept : 0) };
}

FUNCTION(head)
{
    return end_of(run, in, count, false);
}

FUNCTION(tail)
{
    return end_of(run, in, count, true);
}

static struct wfl_value column(struct wfl_run *run, struct wfl_value map, int which)
{
    if (map.type != WFL_MAP)
        return wfl_fail(run, "expected a map, found '%s'", wfl_to_string(run, map));
    struct wfl_value *items, list = wfl_list(run, map.number, &items);
    for (int i = 0; i < list.number; i++)
        items[i] = map.items[i * 2 + which];
    return list;
}

FUNCTION(keys)
{
    return column(run, in[0], 0);
}

FUNCTION(values)
{
    return column(run, in[0], 1);
}

FUNCTION(tolist)
{
    return wfl_elements(run, in[0]);
}

FUNCTION(pair)
{
    return wfl_pair(run, in[0], in[1]);
}

/* From keys and values, from pairs, or else from items and how often each occurs. */
FUNCTION(tomap)
{
    struct wfl_value keys = wfl_elements(run, in[0]), values = wfl_elements(run, in[count - 1]),
                     *pairs;
    if (keys.number != values.number)
        return wfl_null();
    int size = wfl_list(run, (int64_t)keys.number * 2, &pairs).number / 2;
    for (int i = 0; i < size; i++) {
        struct wfl_value *pair = &pairs[i * 2], item = keys.items[i];
        if (count == 1 && item.type == WFL_OBJECT && wfl_member(run, item, "key", &pair[0]) &&
            wfl_member(run, item, "value", &pair[1]))
            continue;
        pair[0] = item;
        pair[1] = count == 2 ? values.items[i] : wfl_integer(0);
        for (int j = 0; count == 1 && j <= i && wfl_spend(run, 1); j++)
            pair[1].number += !wfl_compare(keys.items[j], item);
    }
    return wfl_map(run, pairs, size);
}

FUNCTION(index_of)
{
    struct wfl_value list = wfl_elements(run, in[1]);
    for (int i = 0; i < list.number && wfl_spend(run, 1); i++)
        if (!wfl_compare(list.items[i], in[0]))
            return wfl_integer(i);
    return wfl_integer(-1);
}

FUNCTION(zip)
{
    struct wfl_value lists =
        count == 1 ? wfl_elements(run, in[0]) : (struct wfl_value){ WFL_LIST, count, .items = in };
    int longest = 0;
    for (int i = 0; i < lists.number; i++)
        longest = int_max(longest, wfl_elements(run, lists.items[i]).number);
    struct wfl_value *rows, zipped = wfl_list(run, longest, &rows);
    for (int row = 0; row < zipped.number; row++) {
        struct wfl_value *cells;
        rows[row] = wfl_list(run, lists.number, &cells);
        for (int i = 0; i < rows[row].number; i++)
            if (lists.items[i].type == WFL_LIST && row < lists.items[i].number)
                cells[i] = lists.items[i].items[row];
    }
    return zipped;
}

FUNCTION(concatenate)
{
    struct wfl_value text = wfl_string("");
    for (int i = 0; i < count; i++)
        text = wfl_operate(run, OP_JOIN, text, wfl_string(wfl_to_string(run, in[i])));
    return text;
}

FUNCTION(reverse)
{
    struct wfl_value list = in[0], *items;
    if (list.type == WFL_STRING)
        wfl_member(run, in[0], "chars", &list);
    list = wfl_elements(run, list);
    struct wfl_value reversed = wfl_list(run, list.number, &items);
    for (int i = 0; i < reversed.number; i++)
        items[i] = list.items[list.number - 1 - i];
    return in[0].type == WFL_STRING ? call_concatenate(run, items, reversed.number) : reversed;
}

FUNCTION(length)
{
    return wfl_integer((int64_t)utf8_count(slice_of(wfl_to_string(run, in[0]))));
}

FUNCTION(find_string)
{
    const char *text = wfl_to_string(run, in[0]), *found = strstr(text, wfl_to_string(run, in[1]));
    return wfl_integer(found ? (int64_t)utf8_count((struct slice){ text, (size_t)(found - text) })
                             : -1);
}

FUNCTION(contains_string)
{
    return wfl_integer(call_find_string(run, in, count).number >= 0);
}

/* A negative offset counts from the end; a negative size reaches backwards from the offset. */
static struct slice stretch(struct wfl_run *run, const char *string, int64_t offset, int64_t size)
{
    struct slice text = slice_of(string);
    wfl_spend(run, (int64_t)text.length / 8);
    offset += offset < 0 ? (int64_t)utf8_count(text) : 0;
    offset += size < 0 ? size + 1 : 0;
    offset = offset < 0 ? 0 : offset;
    size_t from = utf8_prefix_length(text, (size_t)offset);
    return (struct slice){ string + from,
                           utf8_prefix_length(text, (size_t)(offset + llabs(size))) - from };
}

FUNCTION(substring)
{
    struct slice part = stretch(run, wfl_to_string(run, in[0]), wfl_to_int(run, in[1]),
                                count > 2 ? wfl_to_int(run, in[2]) : INT32_MAX);
    return wfl_string(arena_strndup(run->arena, part.start, part.length));
}

static struct wfl_value spliced(struct wfl_run *run, const struct wfl_value *in, int count,
                                int size)
{
    const char *text = wfl_to_string(run, in[0]);
    struct slice part = stretch(run, text, wfl_to_int(run, in[1]), size);
    return wfl_string(arena_printf(run->arena, "%.*s%s%s", (int)(part.start - text), text,
                                   wfl_to_string(run, in[count - 1]), part.start + part.length));
}

FUNCTION(replace)
{
    return spliced(run, in, count, count > 3 ? wfl_to_int(run, in[2]) : INT32_MAX);
}

FUNCTION(insert)
{
    return spliced(run, in, count, 0);
}

FUNCTION(loc)
{
    return wfl_location(run, wfl_to_int(run, in[0]), wfl_to_int(run, in[1]));
}

#define ROW(name, least, most)          \
    {                                   \
#name, least, most, call_##name \
    }
const struct wfl_function wfl_functions[] = {
    ROW(abs, 1, 1),
    ROW(floor, 1, 1),
    ROW(ceil, 1, 1),
    ROW(round, 1, 1),
    ROW(trunc, 1, 1),
    ROW(frac, 1, 1),
    ROW(sgn, 1, 1),
    ROW(as_decimal, 1, 1),
    ROW(sqrt, 1, 1),
    ROW(cbrt, 1, 1),
    ROW(exp, 1, 1),
    ROW(sin, 1, 1),
    ROW(cos, 1, 1),
    ROW(tan, 1, 1),
    ROW(asin, 1, 1),
    ROW(acos, 1, 1),
    ROW(atan, 1, 2),
    ROW(log, 1, 2),
    ROW(hypot, 2, 2),
    ROW(root, 2, 2),
    ROW(wave, 1, 1),
    ROW(lerp, 3, 3),
    ROW(pi, 0, 0),
    ROW(null, 0, -1),
    ROW(clamp, 3, 3),
    ROW(min, 1, -1),
    ROW(max, 1, -1),
    ROW(sum, 1, 2),
    ROW(type, 1, 1),
    ROW(debug_print, 1, 2),
    ROW(size, 1, 1),
    ROW(head, 1, 2),
    ROW(tail, 1, 2),
    ROW(keys, 1, 1),
    ROW(values, 1, 1),
    ROW(tolist, 1, 1),
    ROW(pair, 2, 2),
    ROW(tomap, 1, 2),
    ROW(index_of, 2, 2),
    ROW(zip, 1, -1),
    ROW(concatenate, 1, -1),
    ROW(reverse, 1, 1),
    ROW(length, 1, 1),
    ROW(find_string, 2, 2),
    ROW(contains_string, 2, 2),
    ROW(substring, 2, 3),
    ROW(replace, 3, 4),
    ROW(insert, 3, 3),
    ROW(loc, 2, 2),
    { 0 },
};
