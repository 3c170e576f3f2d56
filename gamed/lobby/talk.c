/* The lobby's live lists, and chat. */
#include "gamed/lobby/lobby.h"
#include "proto/base/utf8.h"

enum { MOST_SAID = 1000, SAYING_COST = 10 };

bool text_is_sayable(const char *text, size_t most, const char *what, struct error *err)
{
    bool is_plain = utf8_valid_length(slice_of(text)) == strlen(text);
    for (const char *c = text; *c; c++)
        is_plain &= (unsigned char)*c >= ' ';
    return (is_plain && slice_trim(slice_of(text)).length && strlen(text) <= most) ||
           error_set(err, "%s is one line of UTF-8, of 1 to %zu bytes", what, most);
}

void lobby_announce(struct lobby *lobby, struct wml *news)
{
    vec_each (client, &lobby->clients)
        if ((*client)->follows_lobby)
            link_send((*client)->link, wml_copy(news));
    wml_free(news);
}

struct wml *person_describe(const struct lobby *lobby, const struct person *person, bool is_online)
{
    struct wml *description = wml_new("person");
    wml_set(description, "name", person->name);
    wml_set_bool(description, "online", is_online);
    wml_set_bool(description, "guest", person->is_guest);
    wml_set_bool(description, "operator", person->is_operator);
    if (lobby->policy.keeps_ratings && !person->is_guest)
        wml_set_int(description, "rating", person->rating);
    return description;
}

HANDLER(enter_lobby)
{
    struct wml *lists = wml_new("lobby");
    client_leave(lobby, client);
    client->allowance -= SAYING_COST;
    client->follows_lobby = true;
    wml_set(lists, "invitation", lobby->invitation ? lobby->invitation : "");
    vec_each (room, &lobby->rooms)
        if (!(*room)->is_finished)
            wml_adopt(lists, room_describe(*room, "room"));
    vec_each (other, &lobby->clients)
        if ((*other)->person.id)
            wml_adopt(lists, person_describe(lobby, &(*other)->person, true));
    return client_answer_if(true, client, lists);
}

/* Observers are a team of their own. */
static bool are_teammates(const struct room *room, const struct client *a, const struct client *b)
{
    const struct wml *first = seat_of(room, a->person.name),
                     *second = seat_of(room, b->person.name);
    return first == second ||
           (first && second &&
            lists_overlap(wml_get(first, "team_name"), wml_get(second, "team_name")));
}

HANDLER(say)
{
    const char *scope = wml_has(request, "to")                 ? "whisper"
                        : !client->room                        ? "lobby"
                        : wml_get_bool(request, "team", false) ? "team"
                                                               : "game";
    const struct client *hearer = people_find(lobby, wml_get(request, "to"));
    if (client->person.is_muted)
        return error_set(err, "an operator has muted you");
    if (!text_is_sayable(wml_get(request, "text"), MOST_SAID, "what is said", err))
        return false;
    if (*scope == 'w' && !hearer)
        return error_set(err, "nobody here is called '%.40s'", wml_get(request, "to"));
    struct wml *said = wml_new("said");
    wml_set(said, "from", client->person.name);
    wml_set(said, "scope", scope);
    wml_set(said, "text", wml_get(request, "text"));
    if (hearer)
        wml_set(said, "to", hearer->person.name);
    client->allowance -= SAYING_COST;
    vec_each (each, &lobby->clients) {
        const struct client *other = *each;
        if (other == client ||
            (*scope == 'w'   ? other == hearer
             : *scope == 'l' ? other->follows_lobby
                             : other->room == client->room &&
                                   (*scope == 'g' || are_teammates(client->room, client, other))))
            link_send(other->link, wml_copy(said));
    }
    wml_free(said);
    return true;
}
