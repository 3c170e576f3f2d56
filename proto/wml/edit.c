/* Editing trees on the heap. */
#include "proto/base/table.h"
#include "proto/wml/node.h"

#include <assert.h>
#include <stdio.h>

enum { FIRST_CAPACITY = 4 };

/* An array's capacity is not stored: it is the power of two at or above its count. */
static size_t capacity_for(size_t count)
{
    return count <= FIRST_CAPACITY ? FIRST_CAPACITY
                                   : (size_t)2 << (63 - __builtin_clzll(count - 1));
}

static void *open_gap(uintptr_t *array, uint32_t *count, size_t index, size_t size)
{
    if (!*array || *count == capacity_for(*count))
        *array = (uintptr_t)xrealloc((void *)*array, capacity_for(*count + 1) * size);
    char *gap = (char *)*array + index * size;
    if (index < *count)
        memmove(gap + size, gap, (*count - index) * size);
    ++*count;
    return gap;
}

static void close_gap(uintptr_t array, uint32_t *count, size_t index, size_t size)
{
    char *gap = (char *)array + index * size;
    memmove(gap, gap + size, (--*count - index) * size);
}

static char *put(char *to, struct slice text)
{
    if (text.length)
        memcpy(to, text.start, text.length);
    to[text.length] = '\0';
    return to + text.length + 1;
}

struct wml *node_new(struct slice tag)
{
    struct wml *node = xmalloc(sizeof *node + tag.length + 1);
    *node = (struct wml){ .tag = (uintptr_t)(node + 1) };
    put((char *)(node + 1), tag);
    return node;
}

void node_set_position(struct wml *node, struct wml_position position)
{
    node->frame = (uintptr_t)position.frame;
    node->line = (uint32_t)position.line;
    node->column = (uint16_t)int_min(position.column, UINT16_MAX);
}

struct wml *wml_new(const char *tag)
{
    return node_new(slice_of(tag));
}

struct wml *wml_new_like(const struct wml *node)
{
    struct wml *like = wml_new(wml_tag(node));
    node_set_position(like, wml_position_of(node));
    return like;
}

struct wml *wml_copy(const struct wml *node)
{
    struct wml *copy = wml_new_like(node);
    wml_append(copy, node);
    return copy;
}

static void free_tag(struct wml *node)
{
    if (node->tag != (uintptr_t)(node + 1))
        free((void *)node->tag);
}

void wml_clear(struct wml *node)
{
    assert(!node->packed);
    for (size_t i = 0; i < node->attr_count; i++)
        free((void *)node_slots(node)[i].at);
    for (size_t i = 0; i < node->child_count; i++)
        wml_free((struct wml *)node_children(node)[i]);
    free((void *)node->slots);
    free((void *)node->children);
    node->slots = node->children = node->attr_count = node->child_count = 0;
}

void wml_free(struct wml *node)
{
    if (!node)
        return;
    wml_clear(node);
    free_tag(node);
    free(node);
}

void wml_rename(struct wml *node, const char *tag)
{
    char *copy = xstrdup(tag);
    free_tag(node);
    node->tag = (uintptr_t)copy;
}

static struct wml_slot make_slot(struct slice key, struct slice text, const char *parts)
{
    size_t parts_size = parts ? strlen(parts) + 1 : 0;
    char *bytes = xmalloc(key.length + text.length + 2 + parts_size);
    char *rest = put(put(bytes, key), text);
    if (parts)
        memcpy(rest, parts, parts_size);
    return (struct wml_slot){ (uintptr_t)bytes, node_key_prefix(key), key.length, parts != NULL };
}

void node_set(struct wml *node, struct slice key, struct slice text, const char *parts)
{
    assert(!node->packed);
    bool found;
    size_t index = node_search(node, key, &found);
    struct wml_slot slot = make_slot(key, text, parts);
    if (found)
        free((void *)node_slots(node)[index].at);
    else
        open_gap(&node->slots, &node->attr_count, index, sizeof slot);
    node_slots(node)[index] = slot;
}

void wml_set_slice(struct wml *node, const char *key, struct slice text)
{
    node_set(node, slice_of(key), text, NULL);
}

void wml_set(struct wml *node, const char *key, const char *text)
{
    wml_set_slice(node, key, slice_of(text));
}

void wml_set_value(struct wml *node, const char *key, struct wml_value value)
{
    node_set(node, slice_of(key), slice_of(value.text ? value.text : ""), value.parts);
}

void wml_set_int(struct wml *node, const char *key, int64_t number)
{
    char digits[21], *end = digits + sizeof digits, *start = end;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--start = '-';
    wml_set_slice(node, key, (struct slice){ start, (size_t)(end - start) });
}

void wml_set_double(struct wml *node, const char *key, double number)
{
    if (number > -1e15 && number < 1e15 && number == (double)(int64_t)number) {
        wml_set_int(node, key, (int64_t)number);
        return;
    }
    char digits[32];
    snprintf(digits, sizeof digits, "%.17g", number);
    for (int precision = 15; precision < 17; precision++) { /* the shortest that reads back */
        char shorter[sizeof digits];
        snprintf(shorter, sizeof shorter, "%.*g", precision, number);
        if (strtod(shorter, NULL) == number) {
            memcpy(digits, shorter, sizeof digits);
            break;
        }
    }
    wml_set(node, key, digits);
}

void wml_set_bool(struct wml *node, const char *key, bool truth)
{
    wml_set(node, key, truth ? "yes" : "no");
}

void wml_setf(struct wml *node, const char *key, const char *format, ...)
{
    struct text text = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    wml_set(node, key, text_string(&text));
    text_free(&text);
}

void wml_unset(struct wml *node, const char *key)
{
    bool found;
    size_t index = node_search(node, slice_of(key), &found);
    if (!found)
        return;
    free((void *)node_slots(node)[index].at);
    close_gap(node->slots, &node->attr_count, index, sizeof(struct wml_slot));
}

void wml_copy_attrs(struct wml *node, const struct wml *source, const char *keys)
{
    if (!source || source == node)
        return;
    if (keys) {
        list_each (key, keys) {
            bool found;
            size_t index = node_search(source, key, &found);
            if (found) {
                struct wml_value value = wml_attr_at(source, index).value;
                node_set(node, key, slice_of(value.text), value.parts);
            }
        }
        return;
    }
    bool was_empty = !node->attr_count;
    for (size_t i = 0; i < source->attr_count; i++) {
        struct wml_attr attr = wml_attr_at(source, i);
        struct slice key = { attr.key, node_slots(source)[i].key_length };
        if (was_empty)
            *(struct wml_slot *)open_gap(&node->slots, &node->attr_count, i,
                                         sizeof(struct wml_slot)) =
                make_slot(key, slice_of(attr.value.text), attr.value.parts);
        else
            node_set(node, key, slice_of(attr.value.text), attr.value.parts);
    }
}

struct wml *wml_adopt_at(struct wml *node, size_t index, struct wml *child)
{
    assert(!node->packed && index <= node->child_count);
    *(uintptr_t *)open_gap(&node->children, &node->child_count, index, sizeof(uintptr_t)) =
        (uintptr_t)child;
    return child;
}

struct wml *wml_adopt(struct wml *node, struct wml *child)
{
    return wml_adopt_at(node, node->child_count, child);
}

struct wml *wml_add(struct wml *node, const char *tag)
{
    return wml_adopt(node, wml_new(tag));
}

struct wml *wml_add_copy(struct wml *node, const char *tag, const struct wml *source)
{
    struct wml *copy = wml_new(tag ? tag : wml_tag(source));
    node_set_position(copy, wml_position_of(source));
    wml_append(copy, source);
    return wml_adopt(node, copy);
}

struct wml *wml_edit(const struct wml *child)
{
    assert(!child || !child->packed);
    return (struct wml *)child;
}

struct wml *wml_ensure(struct wml *node, const char *tag)
{
    struct wml *child = wml_edit(wml_child(node, tag));
    return child ? child : wml_add(node, tag);
}

void wml_copy_children(struct wml *node, const struct wml *source, const char *tag)
{
    for (size_t i = 0, count = wml_child_count(source); i < count; i++)
        if (!tag || wml_is(wml_child_at(source, i), tag))
            wml_add_copy(node, NULL, wml_child_at(source, i));
}

struct wml *wml_detach(struct wml *node, size_t index)
{
    assert(!node->packed && index < node->child_count);
    struct wml *child = (struct wml *)node_children(node)[index];
    close_gap(node->children, &node->child_count, index, sizeof(uintptr_t));
    return child;
}

void wml_remove(struct wml *node, const struct wml *child)
{
    for (size_t i = node->child_count; child && i-- > 0;) {
        if (wml_child_at(node, i) == child) {
            wml_free(wml_detach(node, i));
            return;
        }
    }
}

void wml_remove_all(struct wml *node, const char *tag)
{
    uintptr_t *children = node_children(node);
    uint32_t kept = 0;
    for (size_t i = 0; i < node->child_count; i++) {
        struct wml *child = (struct wml *)children[i];
        if (!tag || wml_is(child, tag))
            wml_free(child);
        else
            children[kept++] = children[i];
    }
    node->child_count = kept;
}

void wml_append(struct wml *node, const struct wml *source)
{
    wml_copy_attrs(node, source, NULL);
    wml_copy_children(node, source, NULL);
}

void wml_merge(struct wml *node, const struct wml *source)
{
    wml_copy_attrs(node, source, NULL);
    struct table next_index = { 0 }; /* per tag, where its next counterpart is looked for */
    size_t own = node->child_count;
    struct VEC(const struct wml *) removed = { 0 };
    wml_each_child (change, source) {
        const char *tag = wml_tag(change);
        struct table_entry *entry = table_ensure(&next_index, tag, strlen(tag));
        size_t index = (uintptr_t)entry->value;
        const struct wml *counterpart = index < own ? wml_next(node, tag, &index) : NULL;
        entry->value = (void *)(uintptr_t)index;
        if (!counterpart || index > own)
            wml_add_copy(node, NULL, change);
        else if (wml_get_bool(change, "__remove", false))
            vec_push(&removed, counterpart);
        else
            wml_merge(wml_edit(counterpart), change);
    }
    vec_each (child, &removed)
        wml_remove(node, *child);
    vec_free(&removed);
    table_free(&next_index);
}
