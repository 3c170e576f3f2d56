/* [modify_ai]: paths such as stage[main_loop].candidate_action[combat]. */
#include "gamed/scenario/ai/config.h"

#include <ctype.h>

/* `selector` is an id, a position from 0, "*" or empty. */
struct step {
    const char *tag, *selector;
};

static struct step take_step(struct arena *arena, const char **path)
{
    size_t length = strcspn(*path, "[.");
    struct step step = { arena_strndup(arena, *path, length), "" };
    *path += length;
    if (**path == '[') {
        length = strcspn(++*path, "]");
        step.selector = arena_strndup(arena, *path, length);
        *path += length + ((*path)[length] == ']');
    }
    *path += **path == '.';
    if (string_equal(step.selector, "default_facet"))
        step = (struct step){ "default", "0" };
    return step;
}

static bool is_position(const char *selector)
{
    return *selector && !selector[strspn(selector, "0123456789")];
}

/* An aspect that content has not mentioned yet is there all the same. */
static struct wml *follow(struct wml *parent, struct step step)
{
    const struct wml *found =
        is_position(step.selector) ? wml_nth(parent, step.tag, strtoul(step.selector, NULL, 10))
        : *step.selector           ? wml_child_with(parent, step.tag, "id", step.selector)
                                   : NULL;
    if (found || !wml_is(parent, "ai") || !string_equal(step.tag, "aspect"))
        return wml_edit(found);
    struct wml *aspect = wml_add(parent, "aspect");
    wml_set(aspect, "id", step.selector);
    return aspect;
}

static size_t index_of(const struct wml *parent, const struct wml *child)
{
    size_t index = 0;
    while (index < wml_child_count(parent) && wml_child_at(parent, index) != child)
        index++;
    return index;
}

static void put(struct wml *parent, struct step step, const struct wml *given, bool replaces)
{
    struct wml *part = wml_copy(given);
    const struct wml *place = follow(parent, step);
    wml_rename(part, step.tag);
    if (replaces && place && (!wml_has(part, "id") || wml_is(part, "aspect")))
        wml_copy_attrs(part, place, "id");
    const char *id = wml_get(part, "id");
    /* Of the parts that share an id, only facets displace each other. */
    const struct wml *old = replaces ? place
                            : *id && wml_is(part, "facet")
                                ? wml_child_with(parent, "facet", "id", id)
                                : NULL;
    wml_adopt_at(parent, index_of(parent, place), part);
    if (old)
        wml_remove(parent, old);
}

static bool apply(struct wml *parent, struct step step, const struct wml *change, struct error *err)
{
    const char *action = wml_get(change, "action");
    if (list_contains("recruit,limit", step.tag))
        parent = wml_ensure(parent, "value");
    if (list_contains("delete,try_delete", action)) {
        if (string_equal(step.selector, "*"))
            wml_remove_all(parent, step.tag);
        else if (follow(parent, step))
            wml_remove(parent, follow(parent, step));
        return true;
    }
    if (!list_contains("add,change", action))
        return wml_error(err, change, "[modify_ai]: action= is add, change or delete, not '%s'",
                         action);
    const char *tag = string_equal(step.tag, "default") ? "facet" : step.tag;
    if (!wml_child(change, tag))
        return wml_error(err, change, "[modify_ai]: path=%s needs a [%s] beside it",
                         wml_get(change, "path"), tag);
    put(parent, step, wml_child(change, tag),
        string_equal(action, "change") || string_equal(step.tag, "aspect"));
    return true;
}

bool ai_config_modify(struct side *side, const struct wml *change, struct error *err)
{
    const char *path = wml_get(change, "path");
    if (!isalpha((unsigned char)*path))
        return wml_error(err, change, "[modify_ai] needs a path= such as aspect[caution].facet[]");
    struct arena *arena = arena_new();
    struct wml *parent = side->ai;
    struct step step = take_step(arena, &path);
    for (; parent && *path; step = take_step(arena, &path))
        parent = follow(parent, step);
    /* A path that leads nowhere is no mistake: content changes sides whatever AI they have. */
    bool done = !parent || apply(parent, step, change, err);
    wml_set_int(side->ai, "edits", (int64_t)wml_get_int(side->ai, "edits", 0) + 1);
    arena_free(arena);
    return done;
}
