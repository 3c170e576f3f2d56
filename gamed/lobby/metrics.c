/* What an operator watches: Prometheus metrics and a health check. */
#include "gamed/lobby/lobby.h"
#include "proto/base/clock.h"
#include "proto/wire/http.h"

#include <stdatomic.h>

enum { STUCK_MILLISECONDS = 5000 };

/* nng's threads read these. */
static atomic_llong values[METRIC_COUNT], last_round;

void metrics_count(enum metric metric)
{
    values[metric]++;
}

void metrics_refresh(const struct lobby *lobby)
{
    values[METRIC_CONNECTIONS] = (long long)lobby->clients.count;
    values[METRIC_MATCHES] = (long long)lobby->matches.count;
    values[METRIC_ROOMS] = (long long)lobby->rooms.count;
    last_round = clock_milliseconds();
}

static int serve_metrics(const char *uri __attribute__((unused)), struct text *body)
{
    static const char *const names[METRIC_COUNT][2] = {
        { "connections", "Open connections" },
        { "matches", "Running match processes" },
        { "rooms", "Rooms that are waiting or under way" },
        { "requests_total", "Messages from clients" },
        { "refusals_total", "Those that gamed itself refused" },
        { "records_total", "Stretches of journal from matches" },
        { "match_failures_total", "Matches that failed to start or stopped" },
    };
    for (int i = 0; i < METRIC_COUNT; i++)
        text_printf(body, "# HELP hexmarch_%s %s.\n# TYPE hexmarch_%s %s\nhexmarch_%s %lld\n",
                    names[i][0], names[i][1], names[i][0],
                    i < METRIC_REQUESTS ? "gauge" : "counter", names[i][0], (long long)values[i]);
    return HTTP_OK;
}

static int serve_health(const char *uri __attribute__((unused)), struct text *body)
{
    bool turns = clock_milliseconds() < last_round + STUCK_MILLISECONDS;
    text_add(body, turns ? "ok\n" : "stuck\n");
    return turns ? HTTP_OK : HTTP_UNAVAILABLE;
}

bool metrics_open(const char *url, struct error *err)
{
    static const struct http_page pages[] = { { "/metrics", "text/plain; version=0.0.4",
                                                serve_metrics },
                                              { "/health", "text/plain", serve_health },
                                              { 0 } };
    return http_open(url, pages, err);
}
