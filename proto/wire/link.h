/* proto/wire/link.h: one nng pair0 conversation that carries WML, over ipc://, tcp:// or
 * tls+tcp://.
 * nng's threads only wake the caller's loop; everything here is for one thread. */
#pragma once
#include "proto/base/options.h"
#include "proto/wml/tree.h"

#include <sys/types.h>

enum { PROTOCOL_VERSION = 1, LINK_MAX_MESSAGE = 64 << 20, WAIT_FOREVER = -1 };

struct link;
struct listener;

/* A tls+tcp:// URL ends in the server's certificate: see invitation.h. */
struct link *link_dial(const char *url, struct error *err);
/* The same without waiting. What is sent meanwhile is queued, and a failure closes the link. */
struct link *link_begin_dial(const char *url, struct error *err);
/* One that never connects, and keeps what it is sent: for testing a handler. */
struct link *link_to_nowhere(void);
/* Starts one of Hexmarch's programs with `--connect URL` and the arguments, and waits for it to
 * dial a socket that only this user can reach. Closing the link ends the program. */
struct link *link_spawn(const char *program, const struct word_vec *arguments, struct error *err);
/* The same in two steps, so that the program can get ready meanwhile. */
struct launch;
struct launch *launch_begin(const char *program, const struct word_vec *arguments,
                            struct error *err);
struct link *launch_finish(struct launch *launch, struct error *err);
/* Gives the link once the program has dialled. If it ended first, `*failed` is set. Either frees
 * the launch. */
struct link *launch_poll(struct launch *launch, bool *failed);
void launch_cancel(struct launch *launch); /* takes NULL */
/* For that program: it is also ended if its parent dies. */
struct link *link_to_parent(const char *url, struct error *err);
/* For a link that is only ever used by link_send and link_await: these then block on nng itself,
 * which halves the threads that a round trip wakes. */
void link_make_direct(struct link *link);
/* Gives what is queued a moment to leave. Takes NULL. */
void link_close(struct link *link);
/* Closes it at once, and kills its program. Takes NULL. */
void link_abort(struct link *link);
/* For a peer that is not trusted. A longer message comes out as [malformed] fatal=yes. */
void link_restrict(struct link *link, size_t most_message, size_t most_backlog);

/* Nothing that it sends from now on is compressed. */
void link_keep_plain(struct link *link);
/* Queues the tag and frees it. A peer that falls too far behind is cut off, never skipped. */
void link_send(struct link *link, struct wml *message);
/* Waits, for a second at most, until all that was sent has left. */
void link_flush(struct link *link);
/* The next message, which the caller frees; NULL if none has come. */
struct wml *link_receive(struct link *link);
/* The same, waiting. NULL if the link closed or the time ran out. */
struct wml *link_await(struct link *link, int milliseconds);
/* For a link that is no longer read: moves on what is queued. */
void link_keep_sending(struct link *link);
/* Why a link is no longer open, as far as is known. */
const char *link_failure(const struct link *link);
struct peer_address {
    char text[48]; /* "" over ipc */
};
struct peer_address link_address(const struct link *link);
/* False once the peer is gone, or has broken the protocol, and all it sent has been received. */
bool link_is_open(const struct link *link);

/* `identity` is a certificate and its key in PEM, for tls+tcp://; otherwise NULL. */
struct listener *listener_open(const char *url, const char *identity, struct error *err);
int listener_port(const struct listener *listener);
struct link *listener_accept(struct listener *listener); /* NULL if nobody is waiting */
void listener_close(struct listener *listener);

/* Sleeps until any link or listener may have news, or a signal comes. */
void wire_wait(int milliseconds);
/* Ends that sleep. Any thread may call it. */
void wire_wake(void);
