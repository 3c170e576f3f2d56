/* Guests, accounts, and what operators can do to them. */
#include "gamed/lobby/lobby.h"
#include "proto/base/digest.h"
#include "proto/wire/invitation.h"
#include "proto/wire/messages.h"

#include <pthread.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdio.h>
#include <strings.h>

enum {
    SHORTEST_PASSWORD = 8,
    LONGEST_PASSWORD = 200,
    MOST_HASHINGS = 4,
    LOGIN_COST = 40,
    SECRET_BYTES = 32
};

/* Argon2id takes long on purpose, so it has a thread of its own. */
struct hashing {
    pthread_t thread;
    struct wml *person;
    char password[LONGEST_PASSWORD + 1],
        hash[crypto_pwhash_STRBYTES]; /* the latter is made if empty */
    bool succeeded;
    atomic_bool is_done;
};

struct client *people_find(const struct lobby *lobby, const char *name)
{
    vec_each (client, &lobby->clients)
        if ((*client)->person.id && !strcasecmp((*client)->person.name, name))
            return *client;
    return NULL;
}

static bool is_operator_name(const struct lobby *lobby, const char *name)
{
    vec_each (known, &lobby->policy.operators)
        if (!strcasecmp(*known, name))
            return true;
    return false;
}

/* A token is kept until a password replaces it, so that a lost answer locks nobody out. */
static bool welcome(struct lobby *lobby, struct client *client, struct wml *person,
                    const char *token, struct error *err)
{
    uint8_t secret[SECRET_BYTES];
    struct digest fresh;
    randombytes_buf(secret, sizeof secret);
    token = token ? token : sodium_bin2hex(fresh.text, sizeof fresh.text, secret, sizeof secret);
    wml_set(person, "token", digest_of(slice_of(token)).text);
    int64_t id = store_keep_person(lobby->store, person, err);
    if (!id)
        return false;
    const char *name = wml_get(person, "name");
    if (people_find(lobby, name))
        client_dismiss(lobby, people_find(lobby, name), "you have logged in from somewhere else");
    bool is_guest = !*wml_get(person, "password");
    client->person =
        (struct person){ id,
                         "",
                         is_guest,
                         wml_get_int(person, "muted", 0),
                         client_is_local(client) || (!is_guest && is_operator_name(lobby, name)),
                         wml_get_int(person, "rating", 1500) };
    snprintf(client->person.name, sizeof client->person.name, "%s", name);
    log_event(lobby, client, "login", NULL);
    lobby_announce(lobby, person_describe(lobby, &client->person, true));
    struct wml *answer = person_describe(lobby, &client->person, true);
    wml_rename(answer, "logged_in");
    wml_set(answer, "token", token);
    return client_answer_if(true, client, answer);
}

static void *hash_password(void *context)
{
    struct hashing *hashing = context;
    size_t length = strlen(hashing->password);
    hashing->succeeded =
        !(*hashing->hash ? crypto_pwhash_str_verify(hashing->hash, hashing->password, length)
                         : crypto_pwhash_str_alg(hashing->hash, hashing->password, length,
                                                 crypto_pwhash_OPSLIMIT_INTERACTIVE,
                                                 crypto_pwhash_MEMLIMIT_INTERACTIVE,
                                                 crypto_pwhash_ALG_ARGON2ID13));
    sodium_memzero(hashing->password, sizeof hashing->password);
    atomic_store(&hashing->is_done, true);
    wire_wake();
    return NULL;
}

static bool begin_hashing(struct lobby *lobby, struct client *client, const struct wml *person,
                          const char *password, struct error *err)
{
    if (strlen(password) < SHORTEST_PASSWORD || strlen(password) > LONGEST_PASSWORD)
        return error_set(err, "a password has %d to %d characters", SHORTEST_PASSWORD,
                         LONGEST_PASSWORD);
    if (lobby->hashings >= MOST_HASHINGS)
        return error_set(err, "many are logging in just now; try again in a moment");
    struct hashing *hashing = xcalloc(1, sizeof *hashing);
    snprintf(hashing->password, sizeof hashing->password, "%s", password);
    snprintf(hashing->hash, sizeof hashing->hash, "%s", wml_get(person, "password"));
    if (pthread_create(&hashing->thread, NULL, hash_password, hashing)) {
        free(hashing);
        return error_set(err, "the server cannot start a thread");
    }
    hashing->person = wml_copy(person);
    client->hashing = hashing;
    lobby->hashings++;
    return true;
}

void people_attend(struct lobby *lobby, struct client *client, bool abandons)
{
    struct hashing *hashing = client->hashing;
    struct error err = { "that is not the password" };
    if (!hashing || (!abandons && !atomic_load(&hashing->is_done)))
        return;
    pthread_join(hashing->thread, NULL);
    wml_set(hashing->person, "password", hashing->hash);
    if (!abandons && !client->closes_at &&
        !(hashing->succeeded && welcome(lobby, client, hashing->person, NULL, &err))) {
        log_event(lobby, client, "login_failed", "as", wml_get(hashing->person, "name"), NULL);
        link_send(client->link, message_refusal(err.text));
    }
    wml_free(hashing->person);
    free(hashing);
    client->hashing = NULL;
    lobby->hashings--;
}

/* A guest's name is free again once that guest is gone, and holds no seat. */
static bool is_in_use(const struct lobby *lobby, const struct wml *person)
{
    const char *name = wml_get(person, "name");
    vec_each (room, &lobby->rooms)
        if (seat_of(*room, name) || string_equal(wml_get((*room)->cfg, "host"), name))
            return true;
    return people_find(lobby, name);
}

static bool log_in(struct lobby *lobby, struct client *client, const struct wml *request,
                   struct wml *found, struct error *err)
{
    const char *name = wml_get(request, "name"), *password = wml_get(request, "password"),
               *token = wml_get(request, "token");
    struct wml *person = wml_edit(wml_child(found, "person"));
    bool registers = wml_get_bool(request, "register", false),
         has_account = *wml_get(person, "password"),
         has_token =
             person && string_equal(digest_of(slice_of(token)).text, wml_get(person, "token"));
    if (wml_child(found, "ban"))
        return error_set(err, "you are banned from this server");
    if (has_account && registers)
        return error_set(err, "the name %s has an account already", name);
    if (has_token && !registers)
        return welcome(lobby, client, person, token, err);
    if (has_account)
        return *password ? begin_hashing(lobby, client, person, password, err)
                         : error_set(err, "the name %s needs its password", name);
    if (person && !has_token && is_in_use(lobby, person))
        return error_set(err, "a guest is using the name %s", name);
    if (is_operator_name(lobby, name) &&
        !(registers && (client_is_local(client) || address_is_loopback(client->address.text))))
        return error_set(err,
                         "an operator's name has to be registered from the server's own machine");
    if (*password && !registers)
        return error_set(err, "the name %s has no account", name);
    if (!has_token) {
        wml_unset(person = person ? person : wml_add(found, "person"), "id");
        wml_set(person, "name", name);
    }
    return registers ? begin_hashing(lobby, client, person, password, err)
                     : welcome(lobby, client, person, NULL, err);
}

HANDLER(login)
{
    const char *name = wml_get(request, "name");
    size_t length =
        strspn(name, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-");
    if (client->person.id)
        return error_set(err, "you are logged in already");
    if (!length || length > MAX_NAME || name[length]) /* so that none can pass for another */
        return error_set(err, "a name is 1 to %d of the letters A to Z, digits, _ and -", MAX_NAME);
    client->allowance -= LOGIN_COST;
    struct wml *found = wml_new("found");
    bool done = store_find_person(lobby->store, name, client->address.text, found, err) &&
                log_in(lobby, client, request, found, err);
    wml_free(found);
    return done;
}

HANDLER(moderate)
{
    const char *action = wml_get(request, "action"), *name = wml_get(request, "name");
    struct client *subject = people_find(lobby, name);
    const char *address =
        subject && !address_is_loopback(subject->address.text) ? subject->address.text : "";
    if (!client->person.is_operator && !client_is_local(client))
        return error_set(err, "only an operator can do that");
    if (!list_contains("kick,mute,unmute,ban,unban", action))
        return error_set(err, "action= is kick, mute, unmute, ban or unban");
    if (subject == client || (!subject && *action == 'k'))
        return error_set(err, "nobody else here is called '%.40s'", name);
    if (strstr(action, "mute")
            ? !store_mute(lobby->store, name, *action == 'm', err)
            : strstr(action, "ban") &&
                  !store_ban(lobby->store, name, *action == 'b' ? address : NULL, err))
        return false;
    log_event(lobby, client, "moderated", "action", action, "subject", name, NULL);
    if (subject && strstr(action, "mute"))
        subject->person.is_muted = *action == 'm';
    if (subject && list_contains("kick,ban", action))
        client_dismiss(lobby, subject,
                       *action == 'k' ? "an operator has sent you away"
                                      : "you are banned from this server");
    return client_answer_if(true, client, wml_new("done"));
}
