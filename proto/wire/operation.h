/* proto/wire/operation.h: for links and listeners: an nng operation whose end wakes wire_wait. */
#pragma once
#include "proto/wire/link.h"

#include <nng/nng.h>
#include <stdatomic.h>

struct operation {
    nng_aio *aio;
    atomic_bool finished;
    bool started;
};

void operation_init(struct operation *operation);
/* True once for each end. */
bool operation_has_finished(struct operation *operation);

/* Takes over the stream, which may be NULL until it is dialled. */
struct link *link_new(nng_stream *stream, bool is_ipc);
