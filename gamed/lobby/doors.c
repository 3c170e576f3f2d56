/* Where gamed listens. */
#include "gamed/lobby/lobby.h"
#include "proto/wire/door.h"

bool doors_open(struct lobby *lobby, const char *url, struct error *err)
{
    struct listener *listener =
        door_open(url, lobby->folders.userdata, lobby->policy.host_name, &lobby->invitation, err);
    if (listener) {
        vec_push(&lobby->listeners, listener);
        log_event(lobby, NULL, "listening", "url", url, NULL);
    }
    return listener;
}

HANDLER(open_to_others)
{
    if (!lobby->invitation &&
        !doors_open(lobby, wml_get_or(request, "url", "tls+tcp://0.0.0.0:15600"), err))
        return false;
    struct wml *answer = wml_new("invitation");
    wml_set(answer, "text", lobby->invitation ? lobby->invitation : "");
    return client_answer_if(true, client, answer);
}
