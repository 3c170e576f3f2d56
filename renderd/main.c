/* renderd: the window, and the verbs that draw. */
#include "proto/base/log.h"
#include "proto/wire/messages.h"
#include "renderd/online/online.h"

struct wishes {
    const char *scenario, *campaign, *difficulty, *seed, *path, *size, *name, *ai;
    const char *invitation, *listen_url; /* NULL unless given */
};

/* In a skirmish the first side is the player's, and the AI has the rest. */
static void start_game(struct app *app, const struct wishes *wishes)
{
    struct wml *request = wml_new("create_game"), *setup = wml_add(request, "setup");
    wml_set(setup, "scenario", wishes->scenario);
    wml_set(setup, "seed", wishes->seed);
    wml_set(setup, "campaign", wishes->campaign);
    wml_set(setup, "difficulty", wishes->difficulty);
    const struct wml *root = content_root(app->content);
    wml_set(setup, "addons",
            content_addon_of(*wishes->campaign
                                 ? wml_child_with(root, "campaign", "id", wishes->campaign)
                                 : wml_child_with(root, "multiplayer", "id", wishes->scenario)));
    if (!*wishes->campaign) {
        struct wml *side = wml_add(setup, "side");
        wml_set(setup, "controller", "ai");
        if (*wishes->ai)
            wml_set(setup, "ai_algorithm", wishes->ai);
        wml_set(side, "side", "1");
        wml_set(side, "controller", "human");
    }
    app_open_game(app, request);
}

static void go_online(struct app *app, const struct wishes *wishes)
{
    struct online *online = online_of(app);
    if (*wishes->name)
        field_set(&online->name, wishes->name);
    if (wishes->invitation)
        field_set(&online->invitation, wishes->invitation);
    app_show(app, SCREEN_ONLINE);
    online_sign_in(app, wishes->listen_url);
}

static bool open_window(struct app *app, const char *verb, const struct wishes *wishes,
                        struct error *err)
{
    struct point size = { 0 };
    const char *by = strchr(wishes->size, 'x');
    if (*wishes->size && (!by || (size.x = slice_leading_int(slice_of(wishes->size), 0)) < 800 ||
                          !string_to_int(by + 1, &size.y) || size.y < 600))
        return error_set(err, "--size is WIDTHxHEIGHT, from 800x600 up, not '%s'", wishes->size);
    if (!preferences_load(&app->preferences, &app->folders, err))
        app_notify(app, "%s. The usual preferences are used, and the file is left as it is.",
                   err->text);
    language_choose(app->preferences.language);
    app->audio.preferences = &app->preferences;
    if (wishes->invitation || wishes->listen_url)
        go_online(app, wishes);
    else if (*wishes->scenario || *wishes->campaign)
        start_game(app, wishes);
    else if (*wishes->path && !app_open_file(app, wishes->path, err))
        return false;
    else if (!*wishes->path)
        app_show(app, string_equal(verb, "play") ? SCREEN_SETUP : SCREEN_TITLE);
    return window_run(app, size, err);
}

int main(int argc, char **argv)
{
    struct app app = { 0 };
    struct word_vec words = { 0 };
    struct wishes wishes = { "", "", "", "", "", "", "", "" };
    const struct option_spec specs[] = {
        { "--scenario", "ID", "play side 1 of that map against the AI; or begin a campaign there",
          .text = &wishes.scenario },
        { "--campaign", "ID", "begin that campaign", .text = &wishes.campaign },
        { "--difficulty", "DEFINE", "with --campaign: such as EASY or HARD",
          .text = &wishes.difficulty },
        { "--ai", "NAME", "with --scenario: default, marshal, marshal_medium or marshal_easy",
          .text = &wishes.ai },
        { "--seed", "TEXT", "fix the factions and the dice", .text = &wishes.seed },
        { "--load", "FILE", "go on from a saved game, ours or Wesnoth's", .text = &wishes.path },
        { "--join", "INVITATION", "go to that server's lobby", .text = &wishes.invitation },
        { "--host", "URL", "be a server at tls+tcp://HOST:PORT, and go to its lobby",
          .text = &wishes.listen_url },
        { "--name", "NAME", "yours, for --join and --host", .text = &wishes.name },
        { "--size", "WxH", "the window's size in pixels", .text = &wishes.size },
        { 0 },
    };
    options_parse(
        argc, argv,
        "hexmarch play [--scenario ID | --campaign ID | --load FILE | --join INVITATION]\nhexmarch "
        "screenshot MAP OUT.png\nhexmarch image PATH OUT.png",
        specs, &app.options, &words);
    const char *verb = words.count ? words.items[0] : "";
    struct error err;
    bool done = app_use_content(&app, SKIRMISH_DEFINES, "*", &err);
    if (done && list_contains("screenshot,image", verb))
        done = (words.count == 3 ||
                error_set(&err, "%s takes what to draw and a PNG file to write", verb)) &&
               (*verb == 's' ? picture_of_map : picture_of_image)(&app, words.items[1],
                                                                  words.items[2], &err);
    else if (done)
        done = open_window(&app, verb, &wishes, &err);
    if (!done)
        log_error("%s", err.text);
    app_close(&app);
    vec_free(&words);
    return !done;
}
