#include "proto/base/atom.h"

#include "proto/base/table.h"
#include "proto/base/text.h"

static struct table atoms;

const void *atom_of_bytes(const void *bytes, size_t length)
{
    return table_ensure(&atoms, bytes, length)->key;
}

const char *atom_of_slice(struct slice slice)
{
    return atom_of_bytes(slice.start, slice.length);
}

const char *atom(const char *string)
{
    return atom_of_slice(slice_of(string));
}

static void add_missing(struct text *list, const char *items, const char *except)
{
    list_each (item, items)
        if (!list_contains_slice(text_string(list), item) && !list_contains_slice(except, item))
            text_printf(list, "%s%.*s", list->length ? "," : "", SLICE_ARGS(item));
}

static const char *combine(const char *list, const char *added, const char *removed)
{
    struct text result = { 0 };
    add_missing(&result, list, removed);
    add_missing(&result, added, removed);
    const char *combined = atom(text_string(&result));
    text_free(&result);
    return combined;
}

const char *atom_list_add(const char *list, const char *items)
{
    return combine(list, items, "");
}

const char *atom_list_remove(const char *list, const char *items)
{
    return combine(list, "", items);
}
