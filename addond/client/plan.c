/* Choosing versions that suit each other. It tries the highest first, and goes back where that
 * fails. */
#include "addond/client/client.h"

enum { MOST_TRIES = 10000 };

struct planner {
    struct client *client;
    const struct wml *installed, *wishes;
    struct wml *known; /* what the server has said of each name */
    struct VEC(
        const struct wml *) chosen; /* a [release] or an installed [addon] for each name so far */
    int tries;
    bool has_failed,
        is_explained; /* the first for good; the first conflict is the one to tell of */
};

static const struct wml *chosen_for(const struct planner *planner, const char *name)
{
    vec_each (release, &planner->chosen)
        if (string_equal(wml_get(*release, "name"), name))
            return *release;
    return NULL;
}

static const char *describe_need(struct planner *planner, const struct wml *needer,
                                 const struct wml *need)
{
    struct arena *arena = planner->client->arena;
    const char *least = wml_get(need, "least"), *below = wml_get(need, "below");
    return arena_printf(
        arena, "%s%s%s%s%s%s",
        needer == planner->wishes ? "you asked for "
                                  : arena_printf(arena, "%s %s needs ", wml_get(needer, "name"),
                                                 wml_get(needer, "version")),
        wml_get(need, "name"), *least ? " from " : "", least, *below ? " below " : "", below);
}

static bool objects(struct planner *planner, const struct wml *needer, const struct wml *release,
                    struct text *reasons)
{
    const struct wml *need = wml_child_with(needer, "dependency", "name", wml_get(release, "name"));
    if (!need || wml_get_bool(release, "is_own", false) ||
        (dependency_allows(need, wml_get(release, "version")) &&
         string_equal(wml_get_or(need, "exactly", wml_get(release, "version")),
                      wml_get(release, "version"))))
        return false;
    text_printf(reasons, "; not %s %s, since %s%s%s", wml_get(release, "name"),
                wml_get(release, "version"), describe_need(planner, needer, need),
                wml_has(need, "exactly") ? " " : "", wml_get(need, "exactly"));
    return true;
}

/* With all that is chosen, and with what is installed and is to stay as it is. */
static bool suits(struct planner *planner, const struct wml *release, struct text *reasons)
{
    if (objects(planner, planner->wishes, release, reasons))
        return false;
    vec_each (other, &planner->chosen)
        if (objects(planner, *other, release, reasons) ||
            objects(planner, release, *other, reasons))
            return false;
    wml_each (other, planner->installed, "addon") {
        const char *name = wml_get(other, "name");
        const struct wml *need = wml_child_with(release, "dependency", "name", name);
        if (!chosen_for(planner, name) &&
            !wml_child_with(planner->wishes, "dependency", "name", name) &&
            !string_equal(name, wml_get(release, "name")) &&
            (objects(planner, other, release, reasons) ||
             (wml_get_bool(need, "optional", false) && objects(planner, release, other, reasons))))
            return false;
    }
    return true;
}

static const struct wml *offered(struct planner *planner, const char *name)
{
    const struct wml *addon = wml_child_with(planner->known, "addon", "asked", name);
    if (addon)
        return addon;
    struct error before = *planner->client->err;
    struct wml *answer = client_describe(planner->client, name);
    planner->has_failed =
        !answer && !(planner->client->link && link_is_open(planner->client->link));
    if (!planner->has_failed)
        *planner->client->err = before;
    answer = answer && string_equal(wml_get(answer, "name"), name)
                 ? answer
                 : (wml_free(answer), wml_new("addon"));
    wml_rename(answer, "addon");
    wml_set(answer, "asked", name);
    return wml_adopt(planner->known, answer);
}

static bool settle(struct planner *planner);

static bool try_release(struct planner *planner, const struct wml *release, const char *name,
                        struct text *reasons)
{
    if (!release || planner->has_failed || !string_equal(wml_get(release, "name"), name) ||
        !suits(planner, release, reasons))
        return false;
    if ((planner->has_failed = ++planner->tries > MOST_TRIES))
        return error_set(planner->client->err, "no set of versions was found in %d tries",
                         MOST_TRIES);
    vec_push(&planner->chosen, release);
    if (settle(planner))
        return true;
    planner->chosen.count--;
    return false;
}

/* A dependency that is installed stays as it is if it can. */
static bool satisfy(struct planner *planner, const struct wml *needer, const struct wml *need)
{
    const char *name = wml_get(need, "name");
    const struct wml *present = wml_child_with(planner->installed, "addon", "name", name);
    struct text reasons = { 0 };
    bool found = needer != planner->wishes && try_release(planner, present, name, &reasons);
    wml_each (release,
              found || wml_get_bool(present, "is_own", false) ? NULL : offered(planner, name),
              "release")
        found = found || try_release(planner, release, name, &reasons);
    if (!found && wml_get_bool(need, "may_stay", false))
        found = try_release(planner, present, name, &reasons);
    if (!found && !planner->has_failed && !planner->is_explained)
        planner->is_explained =
            !error_set(planner->client->err, "%s, %s%s", describe_need(planner, needer, need),
                       reasons.length ? "and no version fits" : "which the server does not have",
                       text_string(&reasons));
    text_free(&reasons);
    return found;
}

static bool settle(struct planner *planner)
{
    for (size_t i = 0; i <= planner->chosen.count; i++) {
        const struct wml *needer = i ? planner->chosen.items[i - 1] : planner->wishes;
        wml_each (need, needer, "dependency")
            if (!wml_get_bool(need, "optional", false) &&
                !chosen_for(planner, wml_get(need, "name")))
                return satisfy(planner, needer, need);
    }
    return true;
}

bool plan_make(struct client *client, const struct wml *installed, const struct wml *wishes,
               struct wml *plan)
{
    struct planner planner = { client, installed, wishes, wml_new("known") };
    bool settled = settle(&planner);
    for (size_t i = settled ? planner.chosen.count : 0; i-- > 0;) {
        const struct wml *release = planner.chosen.items[i];
        const char *name = wml_get(release, "name");
        if (wml_is(release, "release") &&
            !string_equal(wml_get(release, "version"),
                          wml_get(wml_child_with(installed, "addon", "name", name), "version")))
            wml_add_copy(wml_add_copy(plan, NULL, release), NULL, offered(&planner, name));
    }
    vec_free(&planner.chosen);
    wml_free(planner.known);
    return settled;
}
