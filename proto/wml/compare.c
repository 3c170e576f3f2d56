/* Comparing trees, and keeping one lasting copy of each. */
#include "proto/base/atom.h"
#include "proto/base/table.h"
#include "proto/wml/node.h"

static bool same_value(struct wml_value a, struct wml_value b)
{
    return string_equal(a.text, b.text) &&
           (a.parts && b.parts ? string_equal(a.parts, b.parts) : a.parts == b.parts);
}

bool wml_equal(const struct wml *a, const struct wml *b)
{
    if (a == b)
        return true;
    if (wml_attr_count(a) != wml_attr_count(b) || wml_child_count(a) != wml_child_count(b))
        return false;
    for (size_t i = 0; i < wml_attr_count(a); i++) {
        struct wml_attr left = wml_attr_at(a, i), right = wml_attr_at(b, i);
        if (!string_equal(left.key, right.key) || !same_value(left.value, right.value))
            return false;
    }
    for (size_t i = 0; i < wml_child_count(a); i++) {
        const struct wml *left = wml_child_at(a, i), *right = wml_child_at(b, i);
        if (!wml_is(left, wml_tag(right)) || !wml_equal(left, right))
            return false;
    }
    return true;
}

static uint64_t tagged_hash(const struct wml *node, uint64_t seed)
{
    return hash_bytes(wml_tag(node), strlen(wml_tag(node)), seed ^ wml_hash(node));
}

uint64_t wml_hash(const struct wml *node)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < wml_attr_count(node); i++) {
        struct wml_attr attr = wml_attr_at(node, i);
        const char *last = attr.value.parts ? attr.value.parts : attr.value.text;
        hash = hash_bytes(attr.key, (size_t)(last - attr.key) + strlen(last), hash);
    }
    wml_each_child (child, node)
        hash = tagged_hash(child, hash * 31);
    return hash;
}

static const char *canonical_truth(const char *text)
{
    return string_equal(text, "true") ? "yes" : string_equal(text, "false") ? "no" : text;
}

static bool attrs_match(const struct wml *node, const struct wml *filter)
{
    static const char glob[] = "glob_on_";
    for (size_t i = 0; i < wml_attr_count(filter); i++) {
        struct wml_attr wanted = wml_attr_at(filter, i);
        bool is_glob = string_starts_with(wanted.key, glob);
        const char *text = wml_find(node, wanted.key + (is_glob ? strlen(glob) : 0)).text;
        if (!text ||
            !(is_glob ? string_matches_wildcard(text, wanted.value.text)
                      : string_equal(canonical_truth(text), canonical_truth(wanted.value.text))))
            return false;
    }
    return true;
}

static bool some_child_matches(const struct wml *node, const struct wml *filter)
{
    wml_each (child, node, wml_tag(filter))
        if (wml_matches(child, filter))
            return true;
    return false;
}

bool wml_matches(const struct wml *node, const struct wml *filter)
{
    bool matches = attrs_match(node, filter);
    wml_each_child (part, filter) {
        if (wml_is(part, "not"))
            matches = matches && !wml_matches(node, part);
        else if (wml_is(part, "and"))
            matches = matches && wml_matches(node, part);
        else if (wml_is(part, "or"))
            matches = matches || wml_matches(node, part);
        else
            matches = matches && some_child_matches(node, part);
    }
    return matches;
}

/* Atoms outlive content, so they cannot point at its positions. */
static void forget_positions(struct wml *node)
{
    node->frame = 0;
    wml_each_child (child, node)
        forget_positions(wml_edit(child));
}

const struct wml *wml_atom(const struct wml *node)
{
    static struct table atoms;
    for (uint64_t hash = tagged_hash(node, 0);; hash++) {
        struct table_entry *entry = table_ensure(&atoms, &hash, sizeof hash);
        if (!entry->value) {
            entry->value = wml_copy(node);
            forget_positions(entry->value);
            return entry->value;
        }
        if (wml_is(entry->value, wml_tag(node)) && wml_equal(entry->value, node))
            return entry->value;
    }
}

struct wml_value wml_value_atom(struct wml_value value)
{
    return (struct wml_value){ atom(value.text ? value.text : ""),
                               value.parts ? atom(value.parts) : NULL };
}
