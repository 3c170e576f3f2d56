/* proto/wire/door.h: a server's listener, with the certificate that its invitation pins. */
#pragma once
#include "proto/wire/link.h"

/* For TLS it reads server.pem in `folder`, which it makes at first. Off ipc it replaces
 * `*invitation`, which names this machine by `host_name` or, if that is NULL, by its address. */
struct listener *door_open(const char *url, const char *folder, const char *host_name,
                           char **invitation, struct error *err);
/* From now on SIGTERM and SIGINT only make doors_are_closing true, so that a server ends in order.
 */
void doors_close_on_signal(void);
bool doors_are_closing(void);
