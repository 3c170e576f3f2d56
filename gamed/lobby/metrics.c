/* What an operator watches: Prometheus metrics, a health check, and the log. */
#include "gamed/lobby/lobby.h"
#include "proto/base/clock.h"

#include <nng/nng.h>
#include <nng/supplemental/http/http.h>
#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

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

static void respond(nng_aio *aio, uint16_t status, const char *body)
{
    nng_http_res *response;
    int failure = nng_http_res_alloc(&response);
    if (!failure) {
        nng_http_res_set_status(response, status);
        nng_http_res_set_header(response, "Content-Type", "text/plain; version=0.0.4");
        nng_http_res_copy_data(response, body, strlen(body));
        nng_aio_set_output(aio, 0, response);
    }
    nng_aio_finish(aio, failure);
}

static void serve_metrics(nng_aio *aio)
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
    struct text body = { 0 };
    for (int i = 0; i < METRIC_COUNT; i++)
        text_printf(&body, "# HELP hexmarch_%s %s.\n# TYPE hexmarch_%s %s\nhexmarch_%s %lld\n",
                    names[i][0], names[i][1], names[i][0],
                    i < METRIC_REQUESTS ? "gauge" : "counter", names[i][0], (long long)values[i]);
    respond(aio, NNG_HTTP_STATUS_OK, body.data);
    text_free(&body);
}

static void serve_health(nng_aio *aio)
{
    bool turns = clock_milliseconds() < last_round + STUCK_MILLISECONDS;
    respond(aio, turns ? NNG_HTTP_STATUS_OK : NNG_HTTP_STATUS_SERVICE_UNAVAILABLE,
            turns ? "ok\n" : "stuck\n");
}

static int add_page(nng_http_server *server, const char *path, void (*serve)(nng_aio *))
{
    nng_http_handler *handler;
    int status = nng_http_handler_alloc(&handler, path, serve);
    return status ? status : nng_http_server_add_handler(server, handler);
}

bool metrics_open(const char *url, struct error *err)
{
    static nng_http_server *server; /* it lasts as long as the process */
    nng_url *parts = NULL;
    int status = nng_url_parse(&parts, url);
    status = status ? status : nng_http_server_hold(&server, parts);
    status = status ? status : add_page(server, "/metrics", serve_metrics);
    status = status ? status : add_page(server, "/health", serve_health);
    status = status ? status : nng_http_server_start(server);
    if (parts)
        nng_url_free(parts);
    return !status || error_set(err, "cannot serve metrics at %s: %s", url, nng_strerror(status));
}

static void add_pair(struct text *line, const char *key, const char *value)
{
    text_printf(line, " %s=\"", key);
    for (const unsigned char *c = (const unsigned char *)value; *c; c++)
        text_printf(line,
                    *c < ' ' || *c == 127     ? "\\u%04x"
                    : *c == '"' || *c == '\\' ? "\\%c"
                                              : "%c",
                    *c);
    text_add_char(line, '"');
}

void log_event(const struct lobby *lobby, const struct client *client, const char *event, ...)
{
    if (!lobby->policy.logs_events)
        return;
    char stamp[32];
    struct text line = { 0 };
    strftime(stamp, sizeof stamp, "%FT%TZ", gmtime(&(time_t){ time(NULL) }));
    text_printf(&line, "time=%s event=%s", stamp, event);
    if (client) {
        add_pair(&line, "address", client->address.text);
        add_pair(&line, "name", client->person.name);
    }
    va_list pairs;
    va_start(pairs, event);
    for (const char *key; (key = va_arg(pairs, const char *));)
        add_pair(&line, key, va_arg(pairs, const char *));
    va_end(pairs);
    fprintf(stderr, "%s\n", line.data);
    text_free(&line);
}
