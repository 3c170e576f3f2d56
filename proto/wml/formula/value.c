/* Formula values: making, converting, comparing and looking inside them. */
#include "proto/base/utf8.h"
#include "proto/wml/formula/syntax.h"

#include <math.h>
#include <stdio.h>

enum { MAX_WORK = 5000000 };

struct wfl_value wfl_fail(struct wfl_run *run, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!run->failed)
        vsnprintf(run->err->text, sizeof run->err->text, format, arguments);
    va_end(arguments);
    run->failed = true;
    return wfl_null();
}

bool wfl_spend(struct wfl_run *run, int64_t work)
{
    if ((run->work += work) > MAX_WORK)
        wfl_fail(run, "the formula takes more than %d steps", MAX_WORK);
    return !run->failed;
}

struct wfl_value wfl_decimal(double number)
{
    if (!isfinite(number) || fabs(number) > INT32_MAX / WFL_SCALE)
        return wfl_null();
    return (struct wfl_value){ WFL_DECIMAL, (int)lround(number * WFL_SCALE) };
}

struct wfl_value wfl_object(struct wfl_run *run, struct wfl_object object)
{
    return (struct wfl_value){ WFL_OBJECT,
                               .object = arena_memdup(run->arena, &object, sizeof object) };
}

struct wfl_value wfl_list(struct wfl_run *run, int64_t count, struct wfl_value **items)
{
    count = wfl_spend(run, count) ? count : 0;
    *items = arena_array(run->arena, struct wfl_value, count);
    return (struct wfl_value){ WFL_LIST, (int)count, .items = *items };
}

struct wfl_value wfl_list_of_words(struct wfl_run *run, const char *comma_separated)
{
    struct string_list words = string_split(run->arena, comma_separated, ',', 0);
    struct wfl_value *items, list = wfl_list(run, (int64_t)words.count, &items);
    for (int i = 0; i < list.number; i++)
        items[i] = wfl_string(words.items[i]);
    return list;
}

static int compare_keys(const void *left, const void *right)
{
    const struct wfl_value *a = *(const struct wfl_value *const *)left;
    const struct wfl_value *b = *(const struct wfl_value *const *)right;
    int order = wfl_compare(*a, *b);
    return order ? order : (a > b) - (a < b);
}

struct wfl_value wfl_map(struct wfl_run *run, const struct wfl_value *pairs, int count)
{
    struct wfl_value *items;
    count = wfl_list(run, (int64_t)count * 2, &items).number / 2;
    const struct wfl_value **order = arena_array(run->arena, const struct wfl_value *, count);
    for (int i = 0; i < count; i++)
        order[i] = &pairs[i * 2];
    qsort(order, (size_t)count, sizeof *order, compare_keys);
    int kept = 0;
    for (int i = 0; i < count; i++)
        if (i + 1 == count || wfl_compare(*order[i], *order[i + 1]))
            memcpy(&items[kept++ * 2], order[i], 2 * sizeof *items);
    return (struct wfl_value){ WFL_MAP, kept, .items = items };
}

static bool get_location(struct wfl_run *run, const struct wfl_object *object, const char *key,
                         struct wfl_value *out)
{
    (void)run;
    *out = wfl_integer(*key == 'x' ? object->x : object->y);
    return list_contains("x,y", key);
}

struct wfl_value wfl_location(struct wfl_run *run, int x, int y)
{
    return wfl_object(run, (struct wfl_object){ get_location, NULL, x, y });
}

static bool get_pair(struct wfl_run *run, const struct wfl_object *object, const char *key,
                     struct wfl_value *out)
{
    (void)run;
    *out = ((const struct wfl_value *)object->subject)[*key == 'v'];
    return list_contains("key,value", key);
}

struct wfl_value wfl_pair(struct wfl_run *run, struct wfl_value key, struct wfl_value value)
{
    struct wfl_value both[] = { key, value };
    return wfl_object(run,
                      (struct wfl_object){ get_pair, arena_memdup(run->arena, both, sizeof both) });
}

struct wfl_value wfl_attribute(const char *text)
{
    int integer;
    double decimal;
    if (list_contains("yes,true,no,false", text))
        return wfl_integer(*text == 'y' || *text == 't');
    if (string_to_int(text, &integer))
        return wfl_integer(integer);
    return string_to_double(text, &decimal) ? wfl_decimal(decimal) : wfl_string(text);
}

static struct wfl_value children_of(struct wfl_run *run, const struct wml *node, const char *tag)
{
    struct wfl_value *items, list = wfl_list(run, (int64_t)wml_count(node, tag), &items);
    size_t index = 0;
    for (int i = 0; i < list.number; i++) {
        const struct wml *child = wml_next(node, tag, &index);
        items[i] = wfl_tree(run, child);
        if (!tag)
            items[i] = wfl_pair(run, wfl_string(wml_tag(child)), items[i]);
    }
    return list;
}

static struct wfl_value tree_as_map(struct wfl_run *run, const struct wml *node, bool attributes)
{
    size_t count = attributes ? wml_attr_count(node) : wml_child_count(node);
    struct wfl_value *pairs;
    count = (size_t)wfl_list(run, (int64_t)count * 2, &pairs).number / 2;
    for (size_t i = 0; i < count; i++) {
        const char *key = attributes ? wml_attr_at(node, i).key : wml_tag(wml_child_at(node, i));
        pairs[i * 2] = wfl_string(key);
        pairs[i * 2 + 1] =
            attributes ? wfl_attribute(wml_get(node, key)) : children_of(run, node, key);
    }
    return wfl_map(run, pairs, (int)count);
}

static bool get_tree(struct wfl_run *run, const struct wfl_object *object, const char *key,
                     struct wfl_value *out)
{
    const struct wml *node = object->subject;
    if (wml_has(node, key))
        *out = wfl_attribute(wml_get(node, key));
    else if (wml_child(node, key))
        *out = children_of(run, node, key);
    else if (string_equal(key, "__all_children"))
        *out = children_of(run, node, NULL);
    else if (list_contains("__children,__attributes", key))
        *out = tree_as_map(run, node, key[2] == 'a');
    else
        return false;
    return true;
}

struct wfl_value wfl_tree(struct wfl_run *run, const struct wml *node)
{
    return wfl_object(run, (struct wfl_object){ get_tree, node });
}

bool wfl_truth(struct wfl_value value)
{
    return value.type == WFL_STRING ? *value.string : value.type == WFL_OBJECT || value.number;
}

double wfl_to_double(struct wfl_run *run, struct wfl_value value)
{
    if (value.type > WFL_DECIMAL)
        wfl_fail(run, "expected a number, found '%s'", wfl_to_string(run, value));
    return value.type == WFL_DECIMAL ? (double)value.number / WFL_SCALE : value.number;
}

int wfl_to_int(struct wfl_run *run, struct wfl_value value)
{
    return (int)wfl_to_double(run, value);
}

static void print(struct wfl_run *run, struct wfl_value value, struct text *out)
{
    if (value.type == WFL_DECIMAL) {
        text_printf(out, "%.3f", (double)value.number / WFL_SCALE);
        while (out->data[out->length - 1] == '0' && out->data[out->length - 2] != '.')
            text_truncate(out, out->length - 1);
    } else if (value.type == WFL_STRING) {
        text_add(out, wfl_spend(run, (int64_t)strlen(value.string) / 8) ? value.string : "");
    } else if (value.type == WFL_OBJECT) {
        text_add(out, "(object)");
    } else if (value.type <= WFL_INTEGER) {
        text_add_int(out, value.number);
    } else {
        int width = value.type == WFL_MAP ? 2 : 1;
        for (int i = 0; i < value.number * width && wfl_spend(run, 1); i++) {
            text_add(out, i % width ? "->" : !i ? "" : width == 2 ? "," : ", ");
            print(run, value.items[i], out);
        }
    }
}

const char *wfl_to_string(struct wfl_run *run, struct wfl_value value)
{
    if (value.type == WFL_STRING)
        return value.string;
    struct text text = { 0 };
    print(run, value, &text);
    const char *string = arena_strdup(run->arena, text_string(&text));
    text_free(&text);
    return string;
}

static int order_of(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static int compare_objects(const struct wfl_object *a, const struct wfl_object *b)
{
    if (a->get != b->get)
        return order_of((int64_t)(uintptr_t)a->get, (int64_t)(uintptr_t)b->get);
    if (a->get == get_pair)
        return wfl_compare((struct wfl_value){ WFL_LIST, 2, .items = a->subject },
                           (struct wfl_value){ WFL_LIST, 2, .items = b->subject });
    if (a->get == get_tree)
        return order_of((int64_t)wml_hash(a->subject), (int64_t)wml_hash(b->subject));
    return a->x != b->x ? order_of(a->x, b->x) : order_of(a->y, b->y);
}

int wfl_compare(struct wfl_value a, struct wfl_value b)
{
    if (a.type && b.type && a.type <= WFL_DECIMAL && b.type <= WFL_DECIMAL)
        return order_of((int64_t)a.number * (a.type == WFL_INTEGER ? WFL_SCALE : 1),
                        (int64_t)b.number * (b.type == WFL_INTEGER ? WFL_SCALE : 1));
    if (a.type != b.type || a.type == WFL_NULL)
        return order_of(a.type, b.type);
    if (a.type == WFL_STRING)
        return strcmp(a.string, b.string);
    if (a.type == WFL_OBJECT)
        return compare_objects(a.object, b.object);
    int shared = int_min(a.number, b.number) * (a.type == WFL_MAP ? 2 : 1);
    for (int i = 0; i < shared && a.items != b.items; i++) {
        int order = wfl_compare(a.items[i], b.items[i]);
        if (order)
            return order;
    }
    return order_of(a.number, b.number);
}

struct wfl_value wfl_elements(struct wfl_run *run, struct wfl_value container)
{
    if (container.type == WFL_LIST)
        return container;
    if (container.type != WFL_MAP && container.type != WFL_NULL)
        wfl_fail(run, "expected a list or a map, found '%s'", wfl_to_string(run, container));
    struct wfl_value *items, list = wfl_list(run, container.number, &items);
    for (int i = 0; i < list.number; i++)
        items[i] = wfl_pair(run, container.items[i * 2], container.items[i * 2 + 1]);
    return list;
}

struct wfl_value wfl_index(struct wfl_run *run, struct wfl_value container, struct wfl_value key)
{
    if (container.type == WFL_MAP) {
        for (int i = 0; i < container.number && wfl_spend(run, 1); i++)
            if (!wfl_compare(container.items[i * 2], key))
                return container.items[i * 2 + 1];
        return wfl_null();
    }
    if (container.type != WFL_LIST)
        return wfl_null();
    if (key.type == WFL_LIST) {
        struct wfl_value *items, slice = wfl_list(run, key.number, &items);
        for (int i = 0; i < slice.number; i++)
            items[i] = wfl_index(run, container, key.items[i]);
        return slice;
    }
    int index = wfl_to_int(run, key);
    if (index >= container.number || index < -container.number)
        return wfl_fail(run, "index %d is outside a list of %d", index, container.number);
    return container.items[index < 0 ? index + container.number : index];
}

static struct wfl_value pieces_of(struct wfl_run *run, const char *string, const char *unit)
{
    if (*unit != 'c') {
        struct string_list parts = string_split(run->arena, string, *unit == 'w' ? ' ' : ',',
                                                *unit == 'w' ? 0 : SPLIT_OUTSIDE_PARENTHESES);
        struct wfl_value *items, list = wfl_list(run, (int64_t)parts.count, &items);
        for (int i = 0; i < list.number; i++)
            items[i] = wfl_string(parts.items[i]);
        return list;
    }
    struct slice rest = slice_of(string);
    struct wfl_value *items, list = wfl_list(run, (int64_t)utf8_count(rest), &items);
    for (int i = 0; i < list.number; i++) {
        size_t length = utf8_prefix_length(rest, 1);
        items[i] = wfl_string(arena_strndup(run->arena, rest.start, length));
        rest = (struct slice){ rest.start + length, rest.length - length };
    }
    return list;
}

bool wfl_member(struct wfl_run *run, struct wfl_value value, const char *key, struct wfl_value *out)
{
    if (value.type == WFL_OBJECT)
        return value.object->get(run, value.object, key, out);
    if (value.type < WFL_LIST)
        return false;
    int size = value.type == WFL_STRING ? (int)strlen(value.string) : value.number;
    if (list_contains("size,empty", key))
        *out = wfl_integer(*key == 's' ? size : !size);
    else if (value.type == WFL_LIST && list_contains("first,last", key))
        *out = size ? value.items[*key == 'f' ? 0 : size - 1] : wfl_null();
    else if (value.type == WFL_STRING && list_contains("char,chars,word,words,item,items", key))
        *out = pieces_of(run, value.string, key);
    else if (value.type == WFL_MAP)
        return (*out = wfl_index(run, value, wfl_string(key))).type != WFL_NULL;
    else
        return false;
    return true;
}
