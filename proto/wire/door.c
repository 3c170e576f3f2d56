#include "proto/wire/door.h"

#include "proto/base/files.h"
#include "proto/wire/invitation.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <mbedtls/pk.h>
#include <mbedtls/x509_crt.h>
#include <net/if.h>
#include <nng/nng.h>
#include <signal.h>
#include <sodium.h>

enum { MOST_PEM = 16 << 10 };

static int fill_randomly(void *unused, unsigned char *bytes, size_t length)
{
    (void)unused;
    randombytes_buf(bytes, length);
    return 0;
}

/* The certificate, signed by its own key, and then that key. */
static bool make_identity(struct text *pem, struct error *err)
{
    mbedtls_pk_context key;
    mbedtls_x509write_cert certificate;
    mbedtls_mpi serial;
    unsigned char first[2048], second[2048];
    mbedtls_pk_init(&key);
    mbedtls_x509write_crt_init(&certificate);
    mbedtls_mpi_init(&serial);
    mbedtls_x509write_crt_set_md_alg(&certificate, MBEDTLS_MD_SHA256);
    mbedtls_x509write_crt_set_subject_key(&certificate, &key);
    mbedtls_x509write_crt_set_issuer_key(&certificate, &key);
    bool failed =
        mbedtls_pk_setup(&key, mbedtls_pk_info_from_type(MBEDTLS_PK_ECKEY)) ||
        mbedtls_ecp_gen_key(MBEDTLS_ECP_DP_SECP256R1, mbedtls_pk_ec(key), fill_randomly, NULL) ||
        mbedtls_mpi_lset(&serial, 1) || mbedtls_x509write_crt_set_serial(&certificate, &serial) ||
        mbedtls_x509write_crt_set_subject_name(&certificate, "CN=" CERTIFICATE_NAME) ||
        mbedtls_x509write_crt_set_issuer_name(&certificate, "CN=" CERTIFICATE_NAME) ||
        mbedtls_x509write_crt_set_validity(&certificate, "20200101000000", "99991231235959") ||
        mbedtls_x509write_crt_pem(&certificate, first, sizeof first, fill_randomly, NULL) ||
        mbedtls_pk_write_key_pem(&key, second, sizeof second);
    if (!failed)
        text_printf(pem, "%s%s", first, second);
    mbedtls_mpi_free(&serial);
    mbedtls_x509write_crt_free(&certificate);
    mbedtls_pk_free(&key);
    return !failed || error_set(err, "mbed TLS cannot make a certificate");
}

static bool read_identity(const char *folder, struct text *pem, struct error *err)
{
    char *path = xprintf("%s/server.pem", folder);
    bool read = file_exists(path)
                    ? file_read_text(path, MOST_PEM, pem, err)
                    : make_identity(pem, err) &&
                          file_write_secret(folder, "server.pem", text_slice(pem), err);
    free(path);
    return read;
}

static struct peer_address own_address(void)
{
    struct peer_address address = { "127.0.0.1" };
    struct ifaddrs *all = NULL;
    const struct ifaddrs *one = getifaddrs(&all) ? NULL : all;
    while (one && !(one->ifa_addr && one->ifa_addr->sa_family == AF_INET &&
                    (one->ifa_flags & (IFF_UP | IFF_LOOPBACK)) == IFF_UP))
        one = one->ifa_next;
    if (one)
        inet_ntop(AF_INET, &((const struct sockaddr_in *)one->ifa_addr)->sin_addr, address.text,
                  sizeof address.text);
    freeifaddrs(all);
    return address;
}

static char *invite_to(const char *url, const char *host_name, int port, const char *identity)
{
    nng_url *parts;
    if (!port || nng_url_parse(&parts, url))
        return NULL;
    struct peer_address own = own_address();
    const char *host = !*parts->u_hostname || list_contains("0.0.0.0,::,*", parts->u_hostname)
                           ? own.text
                           : parts->u_hostname;
    char *invitation =
        identity ? invitation_make(host_name ? host_name : host, port, identity)
                 : xprintf(strchr(host, ':') ? "tcp://[%s]:%d" : "tcp://%s:%d", host, port);
    nng_url_free(parts);
    return invitation;
}

struct listener *door_open(const char *url, const char *folder, const char *host_name,
                           char **invitation, struct error *err)
{
    struct text identity = { 0 };
    struct listener *listener =
        !string_starts_with(url, "tls") || read_identity(folder, &identity, err)
            ? listener_open(url, identity.data, err)
            : NULL;
    char *own = listener ? invite_to(url, host_name, listener_port(listener), identity.data) : NULL;
    if (own) {
        free(*invitation);
        *invitation = own;
    }
    text_free(&identity);
    return listener;
}

static volatile sig_atomic_t has_signal;

static void note_signal(int number)
{
    has_signal = number;
}

void doors_close_on_signal(void)
{
    signal(SIGTERM, note_signal);
    signal(SIGINT, note_signal);
}

bool doors_are_closing(void)
{
    return has_signal;
}
