#include "proto/wire/operation.h"

#include <poll.h>
#include <sys/eventfd.h>

static int bell = -1;

static void ring(void *context)
{
    atomic_store(&((struct operation *)context)->finished, true);
    eventfd_write(bell, 1);
}

void wire_wake(void)
{
    eventfd_write(bell, 1);
}

void wire_wait(int milliseconds)
{
    eventfd_t rings;
    if (poll(&(struct pollfd){ bell, POLLIN }, 1, milliseconds) > 0)
        eventfd_read(bell, &rings);
}

void operation_init(struct operation *operation)
{
    if (bell < 0)
        bell = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (nng_aio_alloc(&operation->aio, ring, operation))
        abort();
}

bool operation_has_finished(struct operation *operation)
{
    bool finished = atomic_exchange(&operation->finished, false);
    operation->started &= !finished;
    return finished;
}
