/* Listeners and links are nng streams with pair0's framing, because nng 1.5's own pair sockets can
 * hang when a peer closes during traffic. */
#include "proto/wire/link.h"

#include "proto/base/clock.h"
#include "proto/base/log.h"
#include "proto/wire/process.h"
#include "proto/wml/compress.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

#include <endian.h>
#include <nng/nng.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 << 10,
    COMPRESS_FROM = 32 << 10,
    MAX_BACKLOG = 128 << 20,
    FLUSH_MILLISECONDS = 1000,
    STALLED_MILLISECONDS = 10000,
};
static const char greeting[8] = { 0, 'S', 'P', 0, 0, 0x10, 0, 0 };

struct operation {
    nng_aio *aio;
    atomic_bool finished;
    bool started;
};

struct link {
    nng_stream *stream;
    struct operation reading, writing;
    struct text inbox, outbox, leaving;
    size_t taken, written;
    bool is_ipc; /* where each length has a type byte before it */
    bool is_direct;
    bool greeted, broken, drained;
    pid_t child;
    char buffer[READ_SIZE];
};

struct listener {
    nng_stream_listener *socket;
    struct operation accepting;
    bool is_ipc;
};

static int bell = -1;

static void ring(void *context)
{
    atomic_store(&((struct operation *)context)->finished, true);
    eventfd_write(bell, 1);
}

void wire_wait(int milliseconds)
{
    eventfd_t rings;
    if (poll(&(struct pollfd){ bell, POLLIN }, 1, milliseconds) > 0)
        eventfd_read(bell, &rings);
}

static void operation_init(struct operation *operation)
{
    if (bell < 0)
        bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (nng_aio_alloc(&operation->aio, ring, operation))
        abort();
}

static bool has_finished(struct operation *operation)
{
    bool finished = atomic_exchange(&operation->finished, false);
    operation->started &= !finished;
    return finished;
}

static void transfer(struct link *link, struct operation *operation, void *bytes, size_t length)
{
    operation->started = true;
    nng_aio_set_iov(operation->aio, 1, &(nng_iov){ bytes, length });
    (operation == &link->reading ? nng_stream_recv : nng_stream_send)(link->stream, operation->aio);
}

/* A direct link's operation has no callback, and is over when this returns. */
static size_t transfer_now(struct link *link, struct operation *operation, void *bytes,
                           size_t length, int milliseconds)
{
    nng_aio_set_timeout(operation->aio, milliseconds);
    transfer(link, operation, bytes, length);
    nng_aio_wait(operation->aio);
    operation->started = false;
    return nng_aio_result(operation->aio) ? 0 : nng_aio_count(operation->aio);
}

static void write_directly(struct link *link)
{
    for (size_t sent = 0; sent < link->outbox.length && !link->broken;) {
        size_t count = transfer_now(link, &link->writing, link->outbox.data + sent,
                                    link->outbox.length - sent, STALLED_MILLISECONDS);
        link->broken |= !count;
        sent += count;
    }
    text_truncate(&link->outbox, 0);
}

static void read_directly(struct link *link, int milliseconds)
{
    size_t count =
        transfer_now(link, &link->reading, link->buffer, sizeof link->buffer, milliseconds);
    text_add_bytes(&link->inbox, link->buffer, count);
    link->drained |= !count && nng_aio_result(link->reading.aio) != NNG_ETIMEDOUT;
}

static void pump(struct link *link)
{
    if (link->is_direct) {
        write_directly(link);
        return;
    }
    if (has_finished(&link->reading)) {
        link->drained |= nng_aio_result(link->reading.aio) != 0;
        text_add_bytes(&link->inbox, link->buffer,
                       link->drained ? 0 : nng_aio_count(link->reading.aio));
    }
    if (has_finished(&link->writing))
        link->written = nng_aio_result(link->writing.aio)
                            ? link->leaving.length
                            : link->written + nng_aio_count(link->writing.aio);
    if (!link->reading.started && !link->drained && link->inbox.length - link->taken < MAX_BACKLOG)
        transfer(link, &link->reading, link->buffer, sizeof link->buffer);
    if (link->writing.started)
        return;
    if (link->written == link->leaving.length) {
        struct text spent = link->leaving;
        text_truncate(&spent, 0);
        link->leaving = link->outbox;
        link->outbox = spent;
        link->written = 0;
    }
    if (link->leaving.length)
        transfer(link, &link->writing, link->leaving.data + link->written,
                 link->leaving.length - link->written);
}

static struct link *link_new(nng_stream *stream, bool is_ipc)
{
    struct link *link = xcalloc(1, sizeof *link);
    link->stream = stream;
    link->is_ipc = is_ipc;
    if (!is_ipc)
        nng_stream_set_bool(stream, NNG_OPT_TCP_NODELAY, true);
    operation_init(&link->reading);
    operation_init(&link->writing);
    text_add_bytes(&link->outbox, greeting, sizeof greeting);
    pump(link);
    return link;
}

struct link *link_dial(const char *url, struct error *err)
{
    enum { DIAL_MILLISECONDS = 10000 };
    nng_stream_dialer *dialer = NULL;
    nng_aio *aio = NULL;
    struct link *link = NULL;
    int status = nng_stream_dialer_alloc(&dialer, url);
    if (!status && !(status = nng_aio_alloc(&aio, NULL, NULL))) {
        nng_aio_set_timeout(aio, DIAL_MILLISECONDS);
        nng_stream_dialer_dial(dialer, aio);
        nng_aio_wait(aio);
        if (!(status = nng_aio_result(aio)))
            link = link_new(nng_aio_get_output(aio, 0), string_starts_with(url, "ipc"));
        nng_aio_free(aio);
    }
    nng_stream_dialer_free(dialer);
    if (!link)
        error_format(err, "cannot reach %s: %s", url, nng_strerror(status));
    return link;
}

void link_make_direct(struct link *link)
{
    for (pump(link); link->writing.started; pump(link))
        wire_wait(10);
    nng_aio_cancel(link->reading.aio);
    nng_aio_wait(link->reading.aio);
    if (link->reading.started && !nng_aio_result(link->reading.aio))
        text_add_bytes(&link->inbox, link->buffer, nng_aio_count(link->reading.aio));
    struct operation *operations[] = { &link->reading, &link->writing };
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        nng_aio_free(operations[i]->aio);
        if (nng_aio_alloc(&operations[i]->aio, NULL, NULL))
            abort();
    }
    link->is_direct = true;
    eventfd_write(bell, 1); /* the waiting above may have swallowed another link's news */
}

void link_adopt_child(struct link *link, pid_t child)
{
    link->child = child;
}

void link_flush(struct link *link)
{
    int64_t deadline = clock_milliseconds() + FLUSH_MILLISECONDS;
    for (pump(link); link->writing.started && !link->drained && !link->broken &&
                     clock_milliseconds() < deadline;
         pump(link))
        wire_wait(10);
    eventfd_write(bell, 1); /* the waiting above may have swallowed another link's news */
}

void link_close(struct link *link)
{
    if (!link)
        return;
    link_flush(link);
    nng_stream_close(link->stream);
    nng_aio_stop(link->reading.aio);
    nng_aio_stop(link->writing.aio);
    nng_aio_free(link->reading.aio);
    nng_aio_free(link->writing.aio);
    nng_stream_free(link->stream);
    if (link->child)
        process_end(link->child);
    text_free(&link->inbox);
    text_free(&link->outbox);
    text_free(&link->leaving);
    free(link);
}

void link_kill(struct link *link)
{
    if (link && link->child)
        kill(link->child, SIGKILL);
    link_close(link);
}

void link_send(struct link *link, struct wml *message)
{
    struct text plain = { 0 }, packed = { 0 };
    wml_write_tag(message, WML_COMPACT, &plain);
    wml_free(message);
    if (plain.length >= COMPRESS_FROM && !link->is_ipc)
        compress_bytes(text_slice(&plain), COMPRESSION_ZLIB, &packed);
    const struct text *body = packed.length ? &packed : &plain;
    link->broken |= link->outbox.length > MAX_BACKLOG;
    if (!link->broken) {
        text_add_bytes(&link->outbox, "\1", link->is_ipc);
        text_add_bytes(&link->outbox, &(uint64_t){ htobe64(body->length) }, sizeof(uint64_t));
        text_add_bytes(&link->outbox, body->data, body->length);
        pump(link);
    }
    text_free(&plain);
    text_free(&packed);
}

static bool take_frame(struct link *link, struct slice *frame)
{
    struct slice rest = { text_string(&link->inbox) + link->taken,
                          link->inbox.length - link->taken };
    if (!link->greeted && rest.length >= sizeof greeting) {
        link->greeted = true;
        link->broken |= memcmp(rest.start, greeting, sizeof greeting) != 0;
        link->taken += sizeof greeting;
        return take_frame(link, frame);
    }
    uint64_t length;
    size_t header = link->is_ipc + sizeof length;
    if (link->broken || rest.length < header)
        return false;
    memcpy(&length, rest.start + link->is_ipc, sizeof length);
    length = be64toh(length);
    link->broken |= length > LINK_MAX_MESSAGE;
    if (link->broken || rest.length < header + length)
        return false;
    *frame = (struct slice){ rest.start + header, length };
    link->taken += header + length;
    return true;
}

/* What cannot be read comes out as [malformed], so that the receiver can say why. */
static struct wml *decode(struct slice frame)
{
    struct text plain = { 0 };
    struct error err;
    struct wml *document = decompress_bytes(frame, LINK_MAX_MESSAGE, &plain, &err)
                               ? wml_parse(text_slice(&plain), "the message", &err)
                               : NULL;
    text_free(&plain);
    struct wml *message =
        wml_child_count(document) == 1 ? wml_detach(document, 0) : wml_new("malformed");
    if (wml_is(message, "malformed"))
        wml_set(message, "reason", document ? "a message is exactly one tag" : err.text);
    wml_free(document);
    return message;
}

struct wml *link_receive(struct link *link)
{
    struct slice frame;
    pump(link);
    if (take_frame(link, &frame))
        return decode(frame);
    if (link->taken) {
        memmove(link->inbox.data, link->inbox.data + link->taken, link->inbox.length - link->taken);
        text_truncate(&link->inbox, link->inbox.length - link->taken);
        link->taken = 0;
    }
    link->broken |= link->drained;
    return NULL;
}

bool link_is_open(const struct link *link)
{
    return !link->broken;
}

struct wml *link_await(struct link *link, int milliseconds)
{
    int64_t deadline = clock_milliseconds() + milliseconds;
    for (;;) {
        struct wml *message = link_receive(link);
        int left = milliseconds == WAIT_FOREVER
                       ? WAIT_FOREVER
                       : int_max(0, (int)(deadline - clock_milliseconds()));
        if (message || link->broken || !left)
            return message;
        if (link->is_direct)
            read_directly(link, left);
        else
            wire_wait(left);
    }
}

struct listener *listener_open(const char *url, struct error *err)
{
    struct listener *listener = xcalloc(1, sizeof *listener);
    listener->is_ipc = string_starts_with(url, "ipc");
    operation_init(&listener->accepting);
    int status = nng_stream_listener_alloc(&listener->socket, url);
    if (status || (status = nng_stream_listener_listen(listener->socket))) {
        error_format(err, "cannot listen on %s: %s", url, nng_strerror(status));
        listener_close(listener);
        return NULL;
    }
    return listener;
}

struct link *listener_accept(struct listener *listener)
{
    struct operation *accepting = &listener->accepting;
    struct link *link = has_finished(accepting) && !nng_aio_result(accepting->aio)
                            ? link_new(nng_aio_get_output(accepting->aio, 0), listener->is_ipc)
                            : NULL;
    if (!accepting->started) {
        accepting->started = true;
        nng_stream_listener_accept(listener->socket, accepting->aio);
    }
    return link;
}

void listener_close(struct listener *listener)
{
    if (listener->socket)
        nng_stream_listener_close(listener->socket);
    nng_aio_stop(listener->accepting.aio);
    nng_aio_free(listener->accepting.aio);
    nng_stream_listener_free(listener->socket);
    free(listener);
}
