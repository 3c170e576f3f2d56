/* hexmarch mapgen: prints the map that a scenario's generator makes. */
#include "gamed/match/setup.h"
#include "gamed/worker/verbs.h"
#include "proto/base/log.h"
#include "proto/rules/catalog.h"
#include "proto/wire/messages.h"

#include <stdio.h>

static bool add_settings(struct wml *generator, const struct word_vec *settings, struct error *err)
{
    vec_each (setting, settings) {
        struct slice key = { *setting, strcspn(*setting, "=") };
        if (!key.start[key.length] || !list_contains_slice(GENERATOR_SETTINGS, key))
            return error_set(
                err, "--set takes KEY=VALUE with a key among " GENERATOR_SETTINGS ", not '%s'",
                *setting);
        char *name = xstrndup(key.start, key.length);
        const char *value = key.start + key.length + 1;
        wml_set(generator, name, value);
        free(name);
        if (!string_to_int(value, &(int){ 0 }) &&
            !list_contains("link_castles=yes,link_castles=no", *setting))
            return error_set(err, "in --set %s, the value is no whole number", *setting);
    }
    return true;
}

static bool print_map(const struct content *content, struct wml *setup, struct error *err)
{
    const struct wml *scenario =
        wml_child_with(content_root(content), "multiplayer", "id", wml_get(setup, "scenario"));
    if (scenario && !catalog_is_generated(scenario))
        return error_set(err, "'%s' has a fixed map", wml_get(setup, "scenario"));
    wml_each (other, content_root(content), "multiplayer")
        if (!*wml_get(setup, "scenario") && catalog_is_generated(other) &&
            catalog_is_offered(other))
            wml_set(setup, "scenario", wml_get(other, "id"));
    struct wml *start = setup_compose(content, setup, err);
    bool is_made = start;
    fputs(wml_get(start, "map_data"), stdout);
    wml_free(start);
    return is_made;
}

int mapgen_main(int argc, char **argv)
{
    const char *scenario = "", *seed = "1";
    struct word_vec settings = { 0 };
    struct common_options common = { 0 };
    const struct option_spec specs[] = {
        { "--scenario", "ID", "a random map (default: the first)", .text = &scenario },
        { "--seed", "TEXT", "the same seed gives the same map (default 1)", .text = &seed },
        { "--set", "KEY=VALUE", "one of " GENERATOR_SETTINGS, .repeated = &settings },
        { 0 },
    };
    options_parse(argc, argv,
                  "hexmarch mapgen [OPTIONS]\nPrints a map, which `hexmarch screenshot` can draw.",
                  specs, &common, NULL);
    struct wml *setup = wml_new("setup");
    wml_set(setup, "scenario", scenario);
    wml_set(setup, "seed", seed);
    struct folders folders;
    struct error err;
    struct content *content =
        add_settings(wml_add(setup, "generator"), &settings, &err) &&
                worker_confine(&folders, &common, &err)
            ? content_load(&folders, SKIRMISH_DEFINES WITHOUT_GRAPHICS, "*", &err)
            : NULL;
    bool done = content && print_map(content, setup, &err);
    if (!done)
        log_error("%s", err.text);
    content_free(content);
    wml_free(setup);
    vec_free(&settings);
    return !done;
}
