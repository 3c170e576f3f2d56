/* Talking to addond. */
#include "addond/client/client.h"
#include "proto/base/files.h"

#include <stdio.h>
#include <unistd.h>

enum { PATIENCE_MILLISECONDS = 60000, MOST_INVITATION = 5000 };

static const char *memory_path(struct client *client)
{
    return arena_printf(client->arena, "%s/addon-server", client->folders.config);
}

const char *client_server(struct client *client)
{
    struct text last = { 0 };
    struct error ignored; /* none has been used yet */
    if (!client->server)
        client->server = file_read_text(memory_path(client), MOST_INVITATION, &last, &ignored)
                             ? arena_strdup(client->arena, text_string(&last))
                             : "tcp://127.0.0.1:15700";
    text_free(&last);
    return client->server;
}

struct wml *client_await(struct client *client)
{
    struct wml *answer = link_await(client->link, PATIENCE_MILLISECONDS);
    if (answer && !wml_is(answer, "refused"))
        return answer;
    error_format(client->err, "%s",
                 answer                       ? wml_get(answer, "reason")
                 : link_is_open(client->link) ? "the server does not answer"
                                              : link_failure(client->link));
    wml_free(answer);
    return NULL;
}

static bool connect_once(struct client *client)
{
    if (client->link)
        return true;
    if (!(client->link = link_dial(client_server(client), client->err)))
        return false;
    struct wml *hello = wml_new("hello");
    wml_set_int(hello, "protocol", PROTOCOL_VERSION);
    struct wml *welcome = client_ask(client, hello);
    bool is_welcome =
        welcome && (wml_has(welcome, "serves") ||
                    error_set(client->err, "that is a server of games, not of add-ons"));
    wml_free(welcome);
    return is_welcome && folder_create(client->folders.config, client->err) &&
           file_write(memory_path(client), client->server, strlen(client->server), client->err);
}

bool client_send(struct client *client, struct wml *request)
{
    bool is_connected = connect_once(client);
    if (is_connected)
        link_send(client->link, request);
    else
        wml_free(request);
    return is_connected;
}

struct wml *client_ask(struct client *client, struct wml *request)
{
    return client_send(client, request) ? client_await(client) : NULL;
}

struct wml *client_describe(struct client *client, const char *name)
{
    struct wml *request = wml_new("describe");
    wml_set(request, "name", name);
    return client_ask(client, request);
}

void show_progress(const char *what, size_t done, size_t total)
{
    bool is_terminal = isatty(STDERR_FILENO);
    size_t steps = is_terminal ? 100 : 10;
    if (done * steps / total != (done - 1) * steps / total)
        fprintf(stderr, "%s: %zu%%%s", what, done * 100 / total,
                is_terminal && done < total ? "\r" : "\n");
}
