#include "gamed/scenario/variables.h"

#include "gamed/scenario/state.h"
#include "proto/base/atom.h"

#include <stdio.h>

enum { MAX_NAME = 255, MAX_PATH_DEPTH = 100, NO_INDEX = INT32_MIN };

static void write_binding(struct game *game, struct binding *binding)
{
    struct wml *variables = game->scenario->variables;
    binding->covered = wml_new("covered");
    wml_copy_children(binding->covered, variables, binding->name);
    wml_remove_all(variables, binding->name);
    const struct unit *unit =
        binding->unit ? binding->unit : board_unit_at(game->board, binding->hex);
    if (binding->value)
        wml_add_copy(variables, binding->name, binding->value);
    else if (unit)
        unit_write(unit, wml_add(variables, binding->name));
}

struct wml *variables_for(struct game *game, const char *path)
{
    struct scenario *scenario = game->scenario;
    struct slice name = { path, strcspn(path, ".[") };
    for (size_t i = scenario->bindings.count; i-- > 0;) {
        struct binding *binding = &scenario->bindings.items[i];
        if (!slice_equal(name, binding->name))
            continue;
        if (!binding->covered)
            write_binding(game, binding);
        break;
    }
    return scenario->variables;
}

void binding_push(struct game *game, struct binding binding)
{
    vec_push(&game->scenario->bindings, binding);
}

void binding_pop(struct game *game)
{
    struct scenario *scenario = game->scenario;
    struct binding binding = scenario->bindings.items[--scenario->bindings.count];
    if (!binding.covered)
        return;
    wml_remove_all(scenario->variables, binding.name);
    wml_copy_children(scenario->variables, binding.covered, NULL);
    wml_free(binding.covered);
}

/* The last step of a path. */
struct place {
    const struct wml *parent; /* NULL if it does not exist */
    char name[MAX_NAME + 1];
    int index;
    bool is_length;
};

static const struct wml *element_at(const struct place *place, bool create)
{
    int index = place->index == NO_INDEX ? 0 : place->index;
    const struct wml *element = wml_nth(place->parent, place->name, (size_t)index);
    if (!element && create)
        for (int count = (int)wml_count(place->parent, place->name); count <= index; count++)
            element = wml_add(wml_edit(place->parent), place->name);
    return element;
}

static bool read_step(const char **path, struct place *place)
{
    size_t length =
        strspn(*path, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
    if (!length || length > MAX_NAME)
        return false;
    memcpy(place->name, *path, length);
    place->name[length] = '\0';
    place->index = NO_INDEX;
    *path += length;
    if (**path != '[')
        return true;
    char *end;
    long index = strtol(*path + 1, &end, 10);
    if (index < 0)
        index += (long)wml_count(place->parent, place->name);
    place->index = (int)index;
    *path = end + (*end == ']');
    return *end == ']' && index >= 0 && index <= MAX_ARRAY_LENGTH;
}

static bool locate(const struct wml *root, const char *path, bool create, struct place *place)
{
    place->parent = root;
    for (int depth = 0; depth < MAX_PATH_DEPTH && read_step(&path, place); depth++) {
        place->is_length = place->index == NO_INDEX && string_equal(path, ".length");
        if (!*path || place->is_length)
            return !(create && place->is_length);
        if (*path++ != '.')
            break;
        place->parent = element_at(place, create);
    }
    return false;
}

struct wml_value variable_get(const struct wml *root, const char *path)
{
    struct place place;
    if (!locate(root, path, false, &place) || place.index != NO_INDEX)
        return (struct wml_value){ 0 };
    if (!place.is_length)
        return wml_find(place.parent, place.name);
    char digits[24];
    snprintf(digits, sizeof digits, "%zu", wml_count(place.parent, place.name));
    return (struct wml_value){ atom(digits) };
}

const struct wml *variable_element(const struct wml *root, const char *path)
{
    struct place place;
    return locate(root, path, false, &place) && !place.is_length ? element_at(&place, false) : NULL;
}

void variable_read_array(const struct wml *root, const char *path, struct wml *out)
{
    struct place place;
    if (!locate(root, path, false, &place))
        return;
    if (place.index == NO_INDEX)
        wml_copy_children(out, place.parent, place.name);
    else if (element_at(&place, false))
        wml_add_copy(out, NULL, element_at(&place, false));
}

bool variable_set(struct wml *root, const char *path, struct wml_value value)
{
    struct place place;
    if (!locate(root, path, true, &place) || place.index != NO_INDEX)
        return false;
    wml_set_value(wml_edit(place.parent), place.name, value);
    return true;
}

static size_t position_of(const struct wml *parent, const struct wml *child)
{
    size_t position = 0;
    while (position < wml_child_count(parent) && wml_child_at(parent, position) != child)
        position++;
    return position;
}

bool variable_write_array(struct wml *root, const char *path, enum array_mode mode,
                          const struct wml *elements)
{
    struct place place;
    if (!locate(root, path, true, &place))
        return false;
    struct wml *parent = wml_edit(place.parent);
    if (mode == ARRAY_MERGE) {
        struct wml *all = wml_new("merged");
        wml_each_child (element, elements) {
            if (place.index == NO_INDEX)
                wml_add_copy(all, place.name, element);
            else
                wml_append(all, element);
        }
        wml_merge(place.index == NO_INDEX ? parent : wml_edit(element_at(&place, true)), all);
        wml_free(all);
        return true;
    }
    size_t at = wml_child_count(parent);
    if (mode == ARRAY_REPLACE && place.index == NO_INDEX) {
        wml_remove_all(parent, place.name);
        at = wml_child_count(parent);
    } else if (mode != ARRAY_APPEND) {
        bool exists = element_at(&place, false);
        at = position_of(parent, element_at(&place, true));
        if (mode == ARRAY_REPLACE || !exists)
            wml_free(wml_detach(parent, at));
    }
    wml_each_child (element, elements)
        wml_rename(wml_adopt_at(parent, at++, wml_copy(element)), place.name);
    return true;
}

bool variable_clear(struct wml *root, const char *path)
{
    struct place place;
    if (!locate(root, path, false, &place))
        return false;
    if (place.parent && place.index != NO_INDEX) {
        wml_remove(wml_edit(place.parent), element_at(&place, false));
    } else if (place.parent) {
        wml_remove_all(wml_edit(place.parent), place.name);
        wml_unset(wml_edit(place.parent), place.name);
    }
    return true;
}
