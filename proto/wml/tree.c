/* Reading trees. */
#include "proto/wml/node.h"

uint32_t node_key_prefix(struct slice key)
{
    uint32_t prefix = 0;
    for (size_t i = 0; i < sizeof prefix; i++)
        prefix = prefix << 8 | (i < key.length ? (unsigned char)key.start[i] : 0);
    return prefix;
}

static int compare_rest(const struct wml *node, const struct wml_slot *slot, struct slice key)
{
    size_t length = slot->key_length, shared = length < key.length ? length : key.length;
    int order = memcmp(node_follow(node, slot->at), key.start, shared);
    return order ? order : (length > key.length) - (length < key.length);
}

size_t node_search(const struct wml *node, struct slice key, bool *found)
{
    const struct wml_slot *slots = node_slots(node);
    uint32_t prefix = node_key_prefix(key);
    size_t low = 0, high = node->attr_count;
    *found = false;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const struct wml_slot *slot = &slots[middle];
        int order = slot->prefix == prefix  ? compare_rest(node, slot, key)
                    : slot->prefix < prefix ? -1
                                            : 1;
        if (!order) {
            *found = true;
            return middle;
        }
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const char *wml_tag(const struct wml *node)
{
    return node ? node_follow(node, node->tag) : "";
}

bool wml_is(const struct wml *node, const char *tag)
{
    return string_equal(wml_tag(node), tag);
}

bool wml_is_empty(const struct wml *node)
{
    return !node || !(node->attr_count || node->child_count);
}

size_t wml_attr_count(const struct wml *node)
{
    return node ? node->attr_count : 0;
}

struct wml_attr wml_attr_at(const struct wml *node, size_t index)
{
    const struct wml_slot *slot = &node_slots(node)[index];
    const char *key = node_follow(node, slot->at), *text = key + slot->key_length + 1;
    return (struct wml_attr){ key, { text, slot->translatable ? text + strlen(text) + 1 : NULL } };
}

struct wml_value wml_find(const struct wml *node, const char *key)
{
    bool found = false;
    size_t index = node && node->attr_count ? node_search(node, slice_of(key), &found) : 0;
    return found ? wml_attr_at(node, index).value : (struct wml_value){ 0 };
}

bool wml_has(const struct wml *node, const char *key)
{
    return wml_find(node, key).text;
}

struct wml_value wml_get_value(const struct wml *node, const char *key)
{
    struct wml_value value = wml_find(node, key);
    return value.text ? value : (struct wml_value){ "" };
}

const char *wml_get(const struct wml *node, const char *key)
{
    const char *text = wml_find(node, key).text;
    return text ? text : "";
}

const char *wml_get_or(const struct wml *node, const char *key, const char *fallback)
{
    const char *text = wml_get(node, key);
    return *text ? text : fallback;
}

int wml_get_int(const struct wml *node, const char *key, int fallback)
{
    const char *text = wml_get(node, key);
    return *text ? slice_leading_int(slice_of(text), fallback) : fallback;
}

double wml_get_double(const struct wml *node, const char *key, double fallback)
{
    const char *text = wml_get(node, key);
    char *end;
    double value = strtod(text, &end);
    return end != text && __builtin_isfinite(value) ? value : fallback;
}

bool wml_get_bool(const struct wml *node, const char *key, bool fallback)
{
    const char *text = wml_get(node, key);
    if (string_equal(text, "yes") || string_equal(text, "true"))
        return true;
    return fallback && !string_equal(text, "no") && !string_equal(text, "false");
}

size_t wml_child_count(const struct wml *node)
{
    return node ? node->child_count : 0;
}

const struct wml *wml_child_at(const struct wml *node, size_t index)
{
    return index < wml_child_count(node) ? node_follow(node, node_children(node)[index]) : NULL;
}

const struct wml *wml_next(const struct wml *node, const char *tag, size_t *index)
{
    while (*index < wml_child_count(node)) {
        const struct wml *child = node_follow(node, node_children(node)[(*index)++]);
        if (!tag || string_equal(node_follow(child, child->tag), tag))
            return child;
    }
    return NULL;
}

size_t wml_count(const struct wml *node, const char *tag)
{
    size_t count = 0;
    for (size_t index = 0; wml_next(node, tag, &index);)
        count++;
    return count;
}

const struct wml *wml_child(const struct wml *node, const char *tag)
{
    return wml_next(node, tag, &(size_t){ 0 });
}

const struct wml *wml_nth(const struct wml *node, const char *tag, size_t index)
{
    wml_each (child, node, tag)
        if (!index--)
            return child;
    return NULL;
}

const struct wml *wml_child_with(const struct wml *node, const char *tag, const char *key,
                                 const char *value)
{
    wml_each (child, node, tag)
        if (string_equal(wml_get(child, key), value))
            return child;
    return NULL;
}
