/* The server's events, in logfmt. */
#include "gamed/lobby/lobby.h"

#include <stdio.h>
#include <time.h>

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
