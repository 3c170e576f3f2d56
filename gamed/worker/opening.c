/* Making the game that an [open] asks for: new, resumed, or played back. */
#include "gamed/match/play.h"
#include "gamed/match/setup.h"
#include "gamed/worker/host.h"
#include "proto/wire/messages.h"

/* A campaign may call the macros that come with the terrain's graphics. */
static const char *lean_defines(const char *defines)
{
    return string_equal(defines, SKIRMISH_DEFINES) ? SKIRMISH_DEFINES WITHOUT_GRAPHICS : defines;
}

static bool load_content(struct host *host, const char *defines, const char *addons,
                         struct error *err)
{
    content_free(host->content);
    return (host->content = content_load(&host->folders, lean_defines(defines), addons, err));
}

/* Turns a pending start into a whole one. */
static bool compose(struct host *host, struct wml *start, struct error *err)
{
    struct wml *setup = wml_ensure(start, "setup");
    const char *addons = wml_get(setup, "addons");
    const char *defines = load_content(host, SKIRMISH_DEFINES, addons, err)
                              ? setup_defines(host->content, setup, err)
                              : NULL;
    struct wml *composed = defines && (string_equal(defines, SKIRMISH_DEFINES) ||
                                       load_content(host, defines, addons, err))
                               ? setup_compose(host->content, setup, err)
                               : NULL;
    if (!composed)
        return false;
    wml_set(composed, "defines", defines);
    wml_rename(composed, "start");
    wml_remove(host->request, start);
    wml_adopt(host->request, composed);
    return true;
}

static bool open_replay(struct host *host, const struct wml *start, struct error *err)
{
    struct error flaw;
    if (!(host->playback =
              playback_new(host->content, start, wml_child(host->request, "journal"), &flaw)))
        return error_set(err, "%s", flaw.text);
    if (!(host->game = playback_go_to(host->playback, 0, host_hooks(host), err)))
        return false;
    host_admit(host);
    if (*flaw.text) {
        error_prepend(&flaw,
                      "the replay ends early, since it does not play back with this content");
        game_report(host->game, &flaw);
    }
    return true;
}

bool host_open(struct host *host, struct error *err)
{
    const struct wml *request = host->request, *start = wml_child(request, "start");
    bool is_pending = wml_get_bool(start, "pending", false),
         is_replay = wml_get_bool(request, "replay", false);
    if (is_replay && !wml_child_count(wml_child(request, "journal")))
        return error_set(err, "nothing has been played in that game yet");
    if (!(is_pending ? compose(host, wml_edit(start), err)
                     : load_content(host, wml_get_or(start, "defines", SKIRMISH_DEFINES),
                                    wml_get(start, "addons"), err)))
        return false;
    start = wml_child(request, "start");
    if (wml_get_bool(request, "preview", false)) {
        struct wml *preview = wml_new("preview");
        wml_copy_attrs(preview, start, "id,map_data");
        audience_tell(&host->audience, host->audience.peers.items, preview);
        return true;
    }
    if (is_replay)
        return open_replay(host, start, err);
    const char *const words[] = { "--addons", wml_get(start, "addons"), "--defines",
                                  lean_defines(wml_get_or(start, "defines", SKIRMISH_DEFINES)) };
    for (size_t i = 0; i < COUNT_OF(words); i++)
        vec_push(&host->aid_arguments, words[i]);
    if (!(host->game = game_new(host->content, start, host_hooks(host), err)))
        return false;
    if (is_pending) {
        struct wml *started = wml_new("started");
        wml_add_copy(started, NULL, start);
        audience_tell(&host->audience, NULL, started);
    }
    host_wake_robots(host);
    const struct wml *journal = wml_child(request, "journal");
    if (wml_child_count(journal) && !game_replay(host->game, journal, &(size_t){ 0 }, 0, err))
        return error_wrap(err, "the stored game does not play back with this content");
    struct wml *order = wml_new("take_side");
    wml_set(order, "side", wml_get(request, "take_side"));
    bool is_seated = !wml_has(request, "take_side") || host->game->phase != PHASE_PLAY ||
                     game_do_command(host->game, order, err);
    wml_free(order);
    if (is_seated)
        host_go_live(host);
    return is_seated;
}
