/* renderd: the window, and the verbs that draw. */
#include "proto/base/log.h"
#include "proto/wml/parse.h"
#include "renderd/app.h"

/* The first side is the player's, and the AI has the rest. */
static void start_scenario(struct app *app, const char *scenario, const char *seed)
{
    struct wml *request = wml_new("create_game"), *setup = wml_add(request, "setup"),
               *side = wml_add(setup, "side");
    wml_set(setup, "scenario", scenario);
    wml_set(setup, "seed", seed);
    wml_set(setup, "controller", "ai");
    wml_set(side, "side", "1");
    wml_set(side, "controller", "human");
    app_send(app, request);
}

static bool start_from_file(struct app *app, const char *path, struct error *err)
{
    struct wml *replay = wml_parse_file(path, err);
    if (!replay)
        return false;
    wml_rename(replay, "import_game");
    app_send(app, replay);
    struct wml *answer = app->gamed ? link_await(app->gamed, WAIT_FOREVER) : NULL;
    if (!wml_is(answer, "imported")) {
        error_format(err, "%s: %s", path, wml_get_or(answer, "reason", "gamed does not answer"));
        wml_free(answer);
        return false;
    }
    wml_rename(answer, "resume_game");
    app_send(app, answer);
    return true;
}

int main(int argc, char **argv)
{
    struct app app = { 0 };
    struct word_vec words = { 0 };
    const char *scenario = NULL, *path = NULL, *seed = "";
    const struct option_spec specs[] = {
        { "--scenario", "ID", "play side 1 of that map against the AI", .text = &scenario },
        { "--seed", "TEXT", "with --scenario: fix the factions and the dice", .text = &seed },
        { "--load", "FILE", "go on from the end of an exported game", .text = &path },
        { 0 },
    };
    options_parse(argc, argv,
                  "hexmarch play [--scenario ID | --load FILE]\nhexmarch screenshot MAP "
                  "OUT.png\nhexmarch image PATH OUT.png",
                  specs, &app.options, &words);
    const char *verb = words.count ? words.items[0] : "";
    struct error err;
    bool done = app_load_content(&app, list_contains("screenshot,image", verb) ? "*" : "", &err);
    if (done && list_contains("screenshot,image", verb)) {
        done = (words.count == 3 ||
                error_set(&err, "%s takes what to draw and a PNG file to write", verb)) &&
               (*verb == 's' ? picture_of_map : picture_of_image)(&app, words.items[1],
                                                                  words.items[2], &err);
    } else if (done) {
        app.screen = string_equal(verb, "play") && !scenario && !path ? SCREEN_SETUP : SCREEN_TITLE;
        if (scenario)
            start_scenario(&app, scenario, seed);
        done = (!path || start_from_file(&app, path, &err)) && window_run(&app, &err);
    }
    if (!done)
        log_error("%s", err.text);
    app_close(&app);
    vec_free(&words);
    return !done;
}
