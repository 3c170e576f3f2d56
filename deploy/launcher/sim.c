#include "deploy/launcher/sim.h"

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
    const char *replay_path;
    int seed, games, started, printed;
    struct VEC(char *) lines; /* each is printed once all before it are */
};

static bool add_wishes(struct wml *setup, const struct word_vec *wishes, const char *key,
                       struct error *err)
{
    vec_each (wish, wishes) {
        const char *colon = strchr(*wish, ':');
        if (!colon || slice_leading_int(slice_of(*wish), 0) < 1)
            return error_set(err, "expected a side's number, a colon and a name, found '%s'",
                             *wish);
        if (string_equal(key, "ai_algorithm") &&
            !list_contains("default,ai_default_rca,idle,idle_ai", colon + 1))
            return error_set(err, "there is no AI '%s': choose default or idle", colon + 1);
        char *number = xstrndup(*wish, (size_t)(colon - *wish));
        struct wml *side = wml_edit(wml_child_with(setup, "side", "side", number));
        side = side ? side : wml_add(setup, "side");
        wml_set(side, "side", number);
        wml_set(side, key, colon + 1);
        free(number);
    }
    return true;
}

static void start_next(struct series *series, struct job *job)
{
    job->game = series->started < series->games ? series->started++ : -1;
    if (job->game < 0)
        return;
    struct wml *request = wml_new("create_game");
    wml_set_int(wml_add_copy(request, NULL, series->setup), "seed",
                (int64_t)series->seed + job->game);
    vec_push(&series->lines, NULL);
    link_send(job->gamed, request);
}

static void print_ready(struct series *series)
{
    for (; series->printed < series->started && series->lines.items[series->printed];
         series->printed++)
        puts(series->lines.items[series->printed]);
    fflush(stdout);
}

static bool take(struct series *series, struct job *job, const struct wml *message,
                 struct error *err)
{
    const struct wml *over = wml_child(message, "game_over");
    if (wml_has(message, "reason"))
        return error_set(err, "%s", wml_get(message, "reason"));
    if (wml_is(message, "joined"))
        job->stored_id = wml_get_int(message, "game", 0);
    if (over) {
        series->lines.items[job->game] =
            xprintf("%lld\t%d\t%d", (long long)series->seed + job->game,
                    wml_get_int(over, "winners", 0), wml_get_int(over, "turns", 0));
        print_ready(series);
    }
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

int sim_main(int argc, char **argv)
{
    const char *scenario = "", *era = "", *addons = "";
    struct series series = { .seed = 1, .games = 1 };
    int turns = DEFAULT_TURNS, jobs = (int)sysconf(_SC_NPROCESSORS_ONLN);
    struct word_vec factions = { 0 }, algorithms = { 0 };
    struct common_options common = { 0 };
    const struct option_spec specs[] = {
        { "--scenario", "ID", "the map (default: the first for two players)", .text = &scenario },
        { "--addons", "A,B", "installed add-ons to load, for their maps or eras", .text = &addons },
        { "--era", "ID", "the era (default: the first)", .text = &era },
        { "--side", "N:FACTION", "a side's faction (default: random)", .repeated = &factions },
        { "--ai", "N:NAME", "a side's AI: default or idle", .repeated = &algorithms },
        { "--turns", "N", "the turn limit (default 200)", .number = &turns, .least = 1 },
        { "--seed", "N", "the first game's seed (default 1)", .number = &series.seed },
        { "--games", "N", "how many games, with rising seeds", .number = &series.games,
          .least = 1 },
        { "--jobs", "N", "how many at once (default: one per processor)", .number = &jobs,
          .least = 1 },
        { "--replay", "FILE", "write the last game's replay there", .text = &series.replay_path },
        { 0 },
    };
    options_parse(argc, argv,
                  "hexmarch sim [OPTIONS]\nPrints for each game its seed, the winning side or 0, "
                  "and the turns played.",
                  specs, &common, NULL);
    struct wml *setup = series.setup = wml_new("setup");
    wml_set(setup, "scenario", scenario);
    wml_set(setup, "era", era);
    wml_set(setup, "addons", addons);
    wml_set(setup, "controller", "ai");
    wml_set_int(setup, "turns", turns);
    wml_set_bool(setup, "quiet", true);
    struct error err;
    bool done =
        add_wishes(setup, &factions, "faction", &err) &&
        add_wishes(setup, &algorithms, "ai_algorithm", &err) &&
        run_series(&series, int_clamp(jobs, 1, int_min(series.games, MAX_JOBS)), &common, &err);
    if (!done)
        log_error("%s", err.text);
    vec_each (line, &series.lines)
        free(*line);
    vec_free(&series.lines);
    vec_free(&factions);
    vec_free(&algorithms);
    wml_free(setup);
    return !done;
}
