/* The connections of Wesnoth's tools: four bytes of greeting, then gzipped WML with its length
 * before it. That protocol sends an add-on in one piece, so each connection has a process to hold
 * it. */
#include "addond/server/server.h"
#include "proto/wml/compress.h"
#include "proto/wml/parse.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    MOST_CONNECTIONS = 16,
    IDLE_SECONDS = 600,
    PIECE = 1 << 20,
    NO_TLS = UINT32_MAX,
    WELCOME = 42
};

static bool read_number(int peer, uint32_t *number)
{
    bool read = recv(peer, number, sizeof *number, MSG_WAITALL) == sizeof *number;
    *number = ntohl(*number);
    return read;
}

static bool send_framed(int peer, uint32_t number, struct slice bytes)
{
    return send(peer, &(uint32_t){ htonl(number) }, sizeof number,
                MSG_NOSIGNAL | (bytes.length ? MSG_MORE : 0)) == sizeof number &&
           send(peer, bytes.start, bytes.length, MSG_NOSIGNAL) == (ssize_t)bytes.length;
}

/* What cannot be read comes out as [malformed]; NULL if the peer is gone. */
static struct wml *read_request(int peer, struct limits limits)
{
    /* Escapes can double a file, though they add a sixtieth to one that is compressed already. */
    size_t most = ((size_t)limits.megabytes << 21) + PIECE;
    struct text packed = { 0 }, plain = { 0 };
    struct error err;
    uint32_t length = 0;
    ssize_t count = read_number(peer, &length);
    while (count > 0 && length <= most && packed.length < length)
        if ((count = recv(peer, text_reserve(&packed, PIECE),
                          length - packed.length < PIECE ? length - packed.length : PIECE, 0)) > 0)
            text_advance(&packed, (size_t)count);
    error_format(&err, "an add-on has %d MB at most", limits.megabytes);
    bool is_unpacked =
        count > 0 && length <= most && decompress_bytes(text_slice(&packed), most, &plain, &err);
    text_free(&packed);
    struct wml *document = is_unpacked ? wml_parse(text_slice(&plain), "the request", &err) : NULL;
    text_free(&plain);
    if (!document && count > 0)
        wml_set(wml_add(document = wml_new(""), "malformed"), "reason", err.text);
    return document;
}

static void converse(const struct server_settings *settings, int peer)
{
    struct error err;
    uint32_t wants_tls = 0;
    struct timeval patience = { .tv_sec = IDLE_SECONDS };
    setsockopt(peer, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(peer, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    bool goes_on = read_number(peer, &wants_tls) &&
                   send_framed(peer, wants_tls ? NO_TLS : WELCOME, slice_of(""));
    struct database *db = goes_on ? shelf_open(settings->database, settings->quota, &err) : NULL;
    for (struct wml *document;
         goes_on && db && (document = read_request(peer, settings->limits));) {
        struct text plain = { 0 }, packed = { 0 };
        wesnoth_answer(settings, db, wml_child_at(document, 0), &plain);
        compress_bytes(text_slice(&plain), COMPRESSION_GZIP, &packed);
        goes_on = send_framed(peer, (uint32_t)packed.length, text_slice(&packed)) &&
                  !wml_child(document, "malformed");
        text_free(&plain);
        text_free(&packed);
        wml_free(document);
    }
    db_close(db);
}

static _Noreturn void keep_door(const struct server_settings *settings, int door)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    for (int children = 0;;) {
        int peer = accept(door, NULL, NULL);
        while (waitpid(-1, NULL, WNOHANG) > 0)
            children--;
        pid_t child = peer >= 0 && children < MOST_CONNECTIONS ? fork() : -1;
        if (!child) {
            prctl(PR_SET_PDEATHSIG, SIGKILL);
            close(door);
            converse(settings, peer);
            _exit(0);
        }
        children += child > 0;
        if (peer >= 0)
            close(peer);
    }
}

bool wesnoth_door_start(const struct server_settings *settings, struct error *err)
{
    const char *address = settings->wesnoth_address, *colon = strrchr(address, ':');
    if (!colon)
        return error_set(err, "--wesnoth-listen takes HOST:PORT, not '%s'", address);
    char *host = xstrndup(address, (size_t)(colon - address));
    struct addrinfo *found;
    int status =
        getaddrinfo(host, colon + 1, &(struct addrinfo){ .ai_socktype = SOCK_STREAM }, &found);
    free(host);
    if (status)
        return error_set(err, "cannot listen on %s: %s", address, gai_strerror(status));
    int door = socket(found->ai_family, SOCK_STREAM, 0);
    pid_t keeper =
        door < 0 || setsockopt(door, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int)) ||
                bind(door, found->ai_addr, found->ai_addrlen) || listen(door, MOST_CONNECTIONS)
            ? -1
            : fork();
    if (keeper < 0)
        error_format(err, "cannot listen on %s: %s", address, strerror(errno));
    freeaddrinfo(found);
    if (!keeper)
        keep_door(settings, door);
    if (door >= 0)
        close(door);
    return keeper > 0;
}
