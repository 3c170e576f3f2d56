/* proto/wire/invitation.h: one string that says where a server is and who it must prove to be:
 * tls+tcp://HOST:PORT/CERTIFICATE, the last in URL-safe base64. A plain URL is one too. */
#pragma once
#include "proto/base/error.h"

/* Certificates are pinned, so all can bear one name, whatever the host is called. */
#define CERTIFICATE_NAME "hexmarch"

struct invitation {
    char url[300];
    char certificate[4096]; /* PEM, or "" */
};

/* Spaces and line breaks, which chat programs add, are passed over. */
bool invitation_parse(const char *text, struct invitation *out, struct error *err);
/* `identity` is PEM that starts with the certificate. The caller frees the result. */
char *invitation_make(const char *host, int port, const char *identity);
/* Refuses plain tcp:// to anywhere but this machine. */
bool url_is_private(const char *url, struct error *err);
bool address_is_loopback(const char *host);
