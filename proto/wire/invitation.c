#include "proto/wire/invitation.h"

#include "proto/base/text.h"

#include <arpa/inet.h>
#include <nng/nng.h>
#include <stdio.h>

#define TLS "tls+tcp://"
#define BEGIN "-----BEGIN CERTIFICATE-----"

bool address_is_loopback(const char *host)
{
    struct in_addr address;
    return list_contains("localhost,::1,::ffff:127.0.0.1", host) ||
           (inet_pton(AF_INET, host, &address) == 1 &&
            ntohl(address.s_addr) >> 24 == IN_LOOPBACKNET);
}

bool url_is_private(const char *url, struct error *err)
{
    nng_url *parts = NULL;
    if (string_starts_with(url, "ipc://") || string_starts_with(url, TLS))
        return true;
    bool is_tcp = string_starts_with(url, "tcp://") && !nng_url_parse(&parts, url),
         is_private = is_tcp && address_is_loopback(parts->u_hostname);
    if (parts)
        nng_url_free(parts);
    return is_private ||
           (is_tcp ? error_set(err, "%.100s is not on loopback, so it needs " TLS, url)
                   : error_set(err, "'%.100s' does not start with " TLS ", tcp:// or ipc://", url));
}

bool invitation_parse(const char *text, struct invitation *out, struct error *err)
{
    struct slice whole = slice_trim(slice_of(text));
    const char *end = whole.start + whole.length,
               *slash = string_starts_with(whole.start, TLS)
                            ? strchr(whole.start + strlen(TLS), '/')
                            : end;
    if (!slash || (slash < end && !slash[1]))
        return error_set(
            err, "the invitation is cut short: the server's certificate follows its address");
    if ((size_t)(slash - whole.start) >= sizeof out->url ||
        (size_t)(end - slash) > sizeof out->certificate - 100)
        return error_set(err, "the invitation is too long to be one");
    snprintf(out->url, sizeof out->url, "%.*s", (int)(slash - whole.start), whole.start);
    char *at = stpcpy(out->certificate, slash < end ? BEGIN "\n" : "");
    for (const char *c = slash + 1; c < end; c++)
        if (!char_is_space(*c))
            *at++ = (char)(*c == '-' ? '+' : *c == '_' ? '/' : *c);
    stpcpy(at, slash < end ? "\n-----END CERTIFICATE-----\n" : "");
    return url_is_private(out->url, err);
}

char *invitation_make(const char *host, int port, const char *identity)
{
    struct text text = { 0 };
    text_printf(&text, strchr(host, ':') ? TLS "[%s]:%d/" : TLS "%s:%d/", host, port);
    const char *body = strstr(identity, BEGIN);
    for (const char *c = body ? body + strlen(BEGIN) : ""; *c && *c != '-'; c++)
        if (!char_is_space(*c))
            text_add_char(&text, (char)(*c == '+' ? '-' : *c == '/' ? '_' : *c));
    return text_take(&text);
}
