/* Listeners and links are nng streams with pair0's framing, because nng 1.5's own pair sockets can
 * hang when a peer closes during traffic. */
#include "proto/wire/link.h"

#include "proto/base/clock.h"
#include "proto/base/log.h"
#include "proto/wire/invitation.h"
#include "proto/wire/operation.h"
#include "proto/wire/process.h"
#include "proto/wml/compress.h"
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

#include <arpa/inet.h>
#include <endian.h>
#include <nng/nng.h>
#include <nng/supplemental/tls/tls.h>
#include <signal.h>
#include <unistd.h>

enum {
    READ_SIZE = 64 << 10,
    DIAL_MILLISECONDS = 10000,
    COMPRESS_FROM = 32 << 10,
    MAX_BACKLOG = 128 << 20,
    FLUSH_MILLISECONDS = 1000,
    STALLED_MILLISECONDS = 10000,
};
static const char greeting[8] = { 0, 'S', 'P', 0, 0, 0x10, 0, 0 };

struct link {
    nng_stream *stream; /* NULL while `dialer` is at work, with the reading operation */
    nng_stream_dialer *dialer;
    struct operation reading, writing;
    size_t most_message, most_backlog;
    int failure; /* nng's */
    struct text inbox, outbox, leaving;
    size_t taken, written;
    bool is_ipc; /* where each length has a type byte before it */
    bool is_direct, is_plain;
    bool greeted, broken, drained, is_overrun;
    pid_t child;
    char buffer[READ_SIZE];
};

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

static void take_stream(struct link *link, nng_stream *stream)
{
    link->stream = stream;
    if (link->is_ipc)
        return;
    nng_stream_set_bool(stream, NNG_OPT_TCP_NODELAY, true);
    nng_stream_set_bool(stream, NNG_OPT_TCP_KEEPALIVE, true);
}

static bool has_connected(struct link *link)
{
    if (!link->stream && operation_has_finished(&link->reading)) {
        link->broken = (link->failure = nng_aio_result(link->reading.aio));
        nng_aio_set_timeout(link->reading.aio, NNG_DURATION_DEFAULT);
        if (!link->broken)
            take_stream(link, nng_aio_get_output(link->reading.aio, 0));
    }
    return link->stream;
}

static void pump(struct link *link)
{
    if (!has_connected(link))
        return;
    if (link->is_direct) {
        write_directly(link);
        return;
    }
    if (operation_has_finished(&link->reading)) {
        link->drained |= (link->failure = nng_aio_result(link->reading.aio)) != 0;
        text_add_bytes(&link->inbox, link->buffer,
                       link->drained ? 0 : nng_aio_count(link->reading.aio));
    }
    if (operation_has_finished(&link->writing))
        link->written = nng_aio_result(link->writing.aio)
                            ? link->leaving.length
                            : link->written + nng_aio_count(link->writing.aio);
    if (!link->reading.started && !link->drained &&
        link->inbox.length - link->taken < 2 * link->most_message)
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

struct link *link_new(nng_stream *stream, bool is_ipc)
{
    struct link *link = xcalloc(1, sizeof *link);
    link->is_ipc = is_ipc;
    link_restrict(link, LINK_MAX_MESSAGE, MAX_BACKLOG);
    if (stream)
        take_stream(link, stream);
    operation_init(&link->reading);
    operation_init(&link->writing);
    text_add_bytes(&link->outbox, greeting, sizeof greeting);
    pump(link);
    return link;
}

struct link *link_to_nowhere(void)
{
    return link_new(NULL, false);
}

void link_restrict(struct link *link, size_t most_message, size_t most_backlog)
{
    link->most_message = most_message;
    link->most_backlog = most_backlog;
}

static int pin(nng_stream_dialer *dialer, const char *certificate)
{
    nng_tls_config *config;
    int status = nng_stream_dialer_get_ptr(dialer, NNG_OPT_TLS_CONFIG, (void **)&config);
    status = status ? status : nng_tls_config_ca_chain(config, certificate, NULL);
    status = status ? status : nng_tls_config_server_name(config, CERTIFICATE_NAME);
    return status ? status : nng_tls_config_auth_mode(config, NNG_TLS_AUTH_MODE_REQUIRED);
}

struct link *link_begin_dial(const char *url, struct error *err)
{
    struct invitation invitation;
    if (!invitation_parse(url, &invitation, err))
        return NULL;
    struct link *link = link_new(NULL, string_starts_with(invitation.url, "ipc"));
    int status = nng_stream_dialer_alloc(&link->dialer, invitation.url);
    if (status ||
        (*invitation.certificate && (status = pin(link->dialer, invitation.certificate)))) {
        error_format(err, "cannot reach %s: %s", invitation.url,
                     link->dialer ? "the invitation is damaged or cut short"
                                  : nng_strerror(status));
        link_abort(link);
        return NULL;
    }
    link->reading.started = true;
    nng_aio_set_timeout(link->reading.aio, DIAL_MILLISECONDS);
    nng_stream_dialer_dial(link->dialer, link->reading.aio);
    return link;
}

struct link *link_dial(const char *url, struct error *err)
{
    struct link *link = link_begin_dial(url, err);
    if (!link)
        return NULL;
    nng_aio_wait(link->reading.aio);
    pump(link);
    if (link->stream)
        return link;
    error_format(err, "cannot reach %.100s: %s", url, link_failure(link));
    link_abort(link);
    return NULL;
}

const char *link_failure(const struct link *link)
{
    return link->failure == NNG_EPEERAUTH || link->failure == NNG_ECRYPTO
               ? "the server's certificate is not the one in the invitation"
           : link->failure ? nng_strerror(link->failure)
                           : "the connection was closed";
}

struct peer_address link_address(const struct link *link)
{
    struct peer_address address = { "" };
    nng_sockaddr peer;
    if (link->is_ipc)
        return address;
    if (nng_stream_get_addr(link->stream, NNG_OPT_REMADDR, &peer))
        return (struct peer_address){ "unknown" };
    if (peer.s_family == NNG_AF_INET)
        inet_ntop(AF_INET, &peer.s_in.sa_addr, address.text, sizeof address.text);
    else
        inet_ntop(AF_INET6, peer.s_in6.sa_addr, address.text, sizeof address.text);
    return address;
}

void link_keep_sending(struct link *link)
{
    pump(link);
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
    wire_wake(); /* the waiting above may have swallowed another link's news */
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
    wire_wake(); /* the waiting above may have swallowed another link's news */
}

static void release(struct link *link)
{
    if (link->stream)
        nng_stream_close(link->stream);
    if (link->dialer)
        nng_stream_dialer_close(link->dialer);
    nng_aio_stop(link->reading.aio);
    nng_aio_stop(link->writing.aio);
    has_connected(link);
    nng_aio_free(link->reading.aio);
    nng_aio_free(link->writing.aio);
    if (link->stream)
        nng_stream_free(link->stream);
    if (link->dialer)
        nng_stream_dialer_free(link->dialer);
    if (link->child)
        process_end(link->child);
    text_free(&link->inbox);
    text_free(&link->outbox);
    text_free(&link->leaving);
    free(link);
}

void link_close(struct link *link)
{
    if (!link)
        return;
    link_flush(link);
    release(link);
}

void link_abort(struct link *link)
{
    if (link && link->child)
        kill(link->child, SIGKILL);
    if (link)
        release(link);
}

void link_keep_plain(struct link *link)
{
    link->is_plain = true;
}

void link_send(struct link *link, struct wml *message)
{
    struct text plain = { 0 }, packed = { 0 };
    wml_write_tag(message, WML_COMPACT, &plain);
    wml_free(message);
    if (plain.length >= COMPRESS_FROM && !link->is_ipc && !link->is_plain)
        compress_bytes(text_slice(&plain), COMPRESSION_ZLIB, &packed);
    const struct text *body = packed.length ? &packed : &plain;
    link->broken |= link->outbox.length > link->most_backlog;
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
    if (link->broken || link->is_overrun || rest.length < header)
        return false;
    memcpy(&length, rest.start + link->is_ipc, sizeof length);
    length = be64toh(length);
    link->is_overrun = length > link->most_message;
    if (link->is_overrun || rest.length < header + length)
        return false;
    *frame = (struct slice){ rest.start + header, length };
    link->taken += header + length;
    return true;
}

/* What cannot be read comes out as [malformed], so that the receiver can say why. */
static struct wml *decode(struct slice frame, size_t most)
{
    struct text plain = { 0 };
    struct error err;
    struct wml *document = decompress_bytes(frame, most, &plain, &err)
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
    bool was_overrun = link->is_overrun;
    pump(link);
    if (take_frame(link, &frame))
        return decode(frame, link->most_message);
    if (link->is_overrun && !was_overrun) {
        struct wml *message = wml_new("malformed");
        wml_setf(message, "reason", "a message may be %zu bytes long at most", link->most_message);
        wml_set_bool(message, "fatal", true);
        return message;
    }
    link->broken |= was_overrun;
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
