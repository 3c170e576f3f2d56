/* proto/wire/link.h: one nng pair0 conversation that carries WML, over ipc:// or tcp://.
 * nng's threads only wake the caller's loop; everything here is for one thread. */
#pragma once
#include "proto/base/options.h"
#include "proto/wml/tree.h"

#include <sys/types.h>

enum { PROTOCOL_VERSION = 1, LINK_MAX_MESSAGE = 64 << 20, WAIT_FOREVER = -1 };

struct link;
struct listener;

struct link *link_dial(const char *url, struct error *err);
/* Starts one of Hexmarch's programs with `--connect URL` and the arguments, and waits for it to
 * dial a socket that only this user can reach. Closing the link ends the program. */
struct link *link_spawn(const char *program, const struct word_vec *arguments, struct error *err);
/* The same in two steps, so that the program can get ready meanwhile. */
struct launch;
struct launch *launch_begin(const char *program, const struct word_vec *arguments,
                            struct error *err);
struct link *launch_finish(struct launch *launch, struct error *err);
void launch_cancel(struct launch *launch); /* takes NULL */
/* For that program: it is also ended if its parent dies. */
struct link *link_to_parent(const char *url, struct error *err);
/* For a link that is only ever used by link_send and link_await: these then block on nng itself,
 * which halves the threads that a round trip wakes. */
void link_make_direct(struct link *link);
/* Gives what is queued a moment to leave. Takes NULL. */
void link_close(struct link *link);
/* The same for a spawned program that has nothing to finish, and may be past listening. */
void link_kill(struct link *link);

/* Queues the tag and frees it. A peer that falls too far behind is cut off, never skipped. */
void link_send(struct link *link, struct wml *message);
/* Waits, for a second at most, until all that was sent has left. */
void link_flush(struct link *link);
/* The next message, which the caller frees; NULL if none has come. */
struct wml *link_receive(struct link *link);
/* The same, waiting. NULL if the link closed or the time ran out. */
struct wml *link_await(struct link *link, int milliseconds);
/* False once the peer is gone, or has broken the protocol, and all it sent has been received. */
bool link_is_open(const struct link *link);

struct listener *listener_open(const char *url, struct error *err);
struct link *listener_accept(struct listener *listener); /* NULL if nobody is waiting */
void listener_close(struct listener *listener);

/* Sleeps until any link or listener may have news, or a signal comes. */
void wire_wait(int milliseconds);
