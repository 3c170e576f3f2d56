/* Accepting links. */
#include "proto/wire/invitation.h"
#include "proto/wire/operation.h"

#include <nng/supplemental/tls/tls.h>

struct listener {
    nng_stream_listener *socket;
    struct operation accepting;
    bool is_ipc;
};

static int identify(nng_stream_listener *socket, const char *identity)
{
    nng_tls_config *config;
    int status = nng_stream_listener_get_ptr(socket, NNG_OPT_TLS_CONFIG, (void **)&config);
    status = status ? status : nng_tls_config_own_cert(config, identity, identity, NULL);
    return status ? status : nng_tls_config_auth_mode(config, NNG_TLS_AUTH_MODE_NONE);
}

int listener_port(const struct listener *listener)
{
    int port = 0;
    nng_stream_listener_get_int(listener->socket, NNG_OPT_TCP_BOUND_PORT, &port);
    return port;
}

struct listener *listener_open(const char *url, const char *identity, struct error *err)
{
    if (!url_is_private(url, err))
        return NULL;
    struct listener *listener = xcalloc(1, sizeof *listener);
    listener->is_ipc = string_starts_with(url, "ipc");
    operation_init(&listener->accepting);
    int status = nng_stream_listener_alloc(&listener->socket, url);
    if (status || (identity && (status = identify(listener->socket, identity))) ||
        (status = nng_stream_listener_listen(listener->socket))) {
        error_format(err, "cannot listen on %s: %s", url, nng_strerror(status));
        listener_close(listener);
        return NULL;
    }
    return listener;
}

struct link *listener_accept(struct listener *listener)
{
    struct operation *accepting = &listener->accepting;
    struct link *link = operation_has_finished(accepting) && !nng_aio_result(accepting->aio)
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
