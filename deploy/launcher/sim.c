#include "deploy/launcher/sim.h"

#include "deploy/launcher/results.h"
#include "proto/base/atom.h"
#include "proto/base/clock.h"
#include "proto/base/log.h"
#include "proto/wire/messages.h"
#include "proto/wml/write.h"

#include <stdio.h>
#include <unistd.h>

enum { DEFAULT_TURNS = 200, MAX_JOBS = 64 };

struct job {
    struct link *gamed;
    int game; /* which of the series; -1 when idle */
    int stored_id;
};

struct series {
    struct wml *setup;
    const char *scenarios, *replay_path;
    int seed, games, started, finished, printed;
    bool swaps, shows_progress;
    int64_t began;
    struct VEC(struct wml *) endings; /* each is printed once all before it are */
    struct results results;
};

static struct wml *side_in(struct wml *setup, const char *number)
{
    struct wml *side = wml_edit(wml_child_with(setup, "side", "side", number));
    side = side ? side : wml_add(setup, "side");
    wml_set(side, "side", number);
    return side;
}

static bool add_wishes(struct wml *setup, const struct word_vec *wishes, const char *key,
                       struct error *err)
{
    vec_each (wish, wishes) {
        const char *colon = strchr(*wish, ':');
        if (!colon || slice_leading_int(slice_of(*wish), 0) < 1)
            return error_set(err, "expected a side's number, a colon and a name, found '%s'",
                             *wish);
        wml_set(side_in(setup, atom_of_slice((struct slice){ *wish, (size_t)(colon - *wish) })),
                key, colon + 1);
    }
    return true;
}

/* A game follows from its seed alone, so any range of seeds can be played anywhere. */
static struct wml *setup_of(const struct series *series, int game)
{
    struct wml *setup = wml_copy(series->setup);
    int64_t seed = (int64_t)series->seed + game, deal = series->swaps ? seed / 2 : seed;
    size_t place = (size_t)deal % (size_t)int_max(1, (int)list_count(series->scenarios));
    list_each (id, series->scenarios)
        if (!place--)
            wml_set_slice(setup, "scenario", id);
    wml_set_int(setup, "seed", series->swaps ? 2 * deal : seed);
    for (int i = 0; series->swaps && seed % 2 && i < 2; i++) {
        struct wml *side = side_in(setup, i ? "2" : "1");
        wml_unset(side, "ai_algorithm");
        wml_copy_attrs(side, wml_child_with(series->setup, "side", "side", i ? "1" : "2"),
                       "ai_algorithm");
    }
    return setup;
}

static void start_next(struct series *series, struct job *job)
{
    job->game = series->started < series->games ? series->started++ : -1;
    if (job->game < 0)
        return;
    struct wml *request = wml_new("create_game");
    wml_adopt(request, setup_of(series, job->game));
    vec_push(&series->endings, NULL);
    link_send(job->gamed, request);
}

static void show_progress(const struct series *series)
{
    enum { WIDTH = 30 };
    static const char bar[] = "##############################";
    int64_t left = (clock_milliseconds() - series->began) * (series->games - series->finished) /
                   series->finished / 1000;
    if (series->shows_progress && series->finished < series->games)
        fprintf(stderr, "[%-*.*s] %d of %d games, %d:%02d left", WIDTH,
                (int)((int64_t)WIDTH * series->finished / series->games), bar, series->finished,
                series->games, (int)(left / 60), (int)(left % 60));
}

static void finish(struct series *series, int game, const struct wml *over)
{
    struct wml *ending = series->endings.items[game] = wml_copy(over),
               *setup = setup_of(series, game);
    wml_set_int(ending, "seed", (int64_t)series->seed + game);
    wml_each (side, ending, "standing")
        wml_set(wml_edit(side), "ai",
                wml_get_or(side_in(setup, wml_get(side, "side")), "ai_algorithm", "default"));
    wml_free(setup);
    series->finished++;
    if (series->shows_progress)
        fputs("\r\033[K", stderr);
    for (struct wml **next;
         series->printed < series->started && *(next = &series->endings.items[series->printed]);
         series->printed++) {
        results_add(&series->results, *next);
        wml_free(*next);
        *next = NULL;
    }
    show_progress(series);
}

static bool take(struct series *series, struct job *job, const struct wml *message,
                 struct error *err)
{
    const struct wml *over = wml_child(message, "game_over");
    if (wml_has(message, "reason"))
        return error_set(err, "%s", wml_get(message, "reason"));
    if (wml_is(message, "joined"))
        job->stored_id = wml_get_int(message, "game", 0);
    if (over)
        finish(series, job->game, over);
    if (over && series->replay_path && job->game == series->games - 1) {
        struct wml *request = wml_new("export_game");
        wml_set_int(request, "game", job->stored_id);
        link_send(job->gamed, request);
    } else if (over || wml_is(message, "exported")) {
        start_next(series, job);
    }
    return !wml_is(message, "exported") || wml_write_file(message, series->replay_path, err);
}

static bool run_jobs(struct series *series, struct job *jobs, int count, struct error *err)
{
    for (bool working = true; working;) {
        working = false;
        for (struct job *job = jobs; job < jobs + count; job++) {
            for (struct wml *message; job->game >= 0 && (message = link_receive(job->gamed));) {
                bool taken = take(series, job, message, err);
                wml_free(message);
                if (!taken)
                    return false;
            }
            if (!link_is_open(job->gamed))
                return error_set(err, "gamed has ended");
            working |= job->game >= 0;
        }
        wire_wait(working ? 100 : 0);
    }
    return true;
}

static bool run_series(struct series *series, int job_count, const struct common_options *common,
                       struct error *err)
{
    struct job jobs[MAX_JOBS] = { 0 };
    int count = 0;
    for (; count < job_count && (jobs[count].gamed = gamed_start_private(common, ":memory:", err));
         count++)
        start_next(series, &jobs[count]);
    bool done = count == job_count && run_jobs(series, jobs, count, err);
    while (count--)
        link_close(jobs[count].gamed);
    return done;
}

static bool choose_format(struct results *results, const char *name, struct error *err)
{
    static const char *const names[] = { "lines", "csv", "json", "summary" };
    int index = string_index(name, names, COUNT_OF(names), -1);
    results->format = int_max(0, index);
    return index >= 0 || error_set(err, "--format is lines, csv, json or summary, not '%s'", name);
}

int sim_main(int argc, char **argv)
{
    const char *era = "", *addons = "", *fog = "", *format = "lines";
    struct series series = { .scenarios = "",
                             .seed = 1,
                             .games = 1,
                             .shows_progress = isatty(STDERR_FILENO),
                             .began = clock_milliseconds() };
    int turns = DEFAULT_TURNS, jobs = (int)sysconf(_SC_NPROCESSORS_ONLN);
    struct word_vec factions = { 0 }, algorithms = { 0 }, files = { 0 };
    struct common_options common = { 0 };
    const struct option_spec specs[] = {
        { "--scenario", "ID,...", "the maps, taken in turn (default: the first for two players)",
          .text = &series.scenarios },
        { "--addons", "A,B", "installed add-ons to load, for their maps or eras", .text = &addons },
        { "--era", "ID", "the era (default: the first)", .text = &era },
        { "--side", "N:FACTION", "a side's faction (default: random)", .repeated = &factions },
        { "--ai", "N:NAME",
          "a side's AI: default, marshal, marshal_medium, marshal_easy, idle or an add-on's",
          .repeated = &algorithms },
        { "--swap", NULL, "an odd seed repeats the game before it, with AIs 1 and 2 changing seats",
          .flag = &series.swaps },
        { "--fog", "yes|no", "for every side (default: as the map has it)", .text = &fog },
        { "--turns", "N", "the turn limit (default 200)", .number = &turns, .least = 1 },
        { "--seed", "N", "the first game's seed (default 1)", .number = &series.seed },
        { "--games", "N", "how many games, with rising seeds", .number = &series.games,
          .least = 1 },
        { "--jobs", "N", "how many at once (default: one per processor)", .number = &jobs,
          .least = 1 },
        { "--format", "NAME", "lines (the default), csv, json, or a summary of win rates",
          .text = &format },
        { "--summarize", "FILE", "play nothing, but sum up what --format csv wrote",
          .repeated = &files },
        { "--replay", "FILE", "write the last game's replay there", .text = &series.replay_path },
        { 0 },
    };
    options_parse(argc, argv,
                  "hexmarch sim [OPTIONS]\nPrints for each game its seed, the winning side or 0, "
                  "and the turns played.",
                  specs, &common, NULL);
    struct wml *setup = series.setup = wml_new("setup");
    wml_set(setup, "era", era);
    wml_set(setup, "addons", addons);
    wml_set(setup, "controller", "ai");
    wml_set_int(setup, "turns", turns);
    wml_set_bool(setup, "quiet", true);
    if (*fog)
        wml_set(setup, "fog", fog);
    struct error err;
    bool done =
        choose_format(&series.results, format, &err) &&
        (!*fog || list_contains("yes,no", fog) ||
         error_set(&err, "--fog is yes or no, not '%s'", fog)) &&
        add_wishes(setup, &factions, "faction", &err) &&
        add_wishes(setup, &algorithms, "ai_algorithm", &err) &&
        (files.count ||
         run_series(&series, int_clamp(jobs, 1, int_min(series.games, MAX_JOBS)), &common, &err));
    vec_each (path, &files)
        done = done && results_read(&series.results, *path, &err);
    if (!done)
        log_error("%s", err.text);
    results_finish(&series.results);
    vec_each (ending, &series.endings)
        wml_free(*ending);
    vec_free(&series.endings);
    vec_free(&factions);
    vec_free(&algorithms);
    vec_free(&files);
    wml_free(setup);
    return !done;
}
