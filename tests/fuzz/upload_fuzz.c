/* addond's two protocols: each of the input's tags is a request to both. A request's child is
 * signed and its plain= is packed, since no fuzzer would come upon a signature or a hash. */
#include "addond/server/server.h"
#include "proto/wml/compress.h"
#include "tests/fuzz/support/fuzz.h"

static void seal(struct wml *request)
{
    static struct signer signer;
    uint8_t key[crypto_sign_PUBLICKEYBYTES], seed[crypto_sign_SEEDBYTES] = { 0 };
    crypto_sign_seed_keypair(key, signer.secret, seed);
    sodium_bin2hex(signer.key.text, sizeof signer.key.text, key, sizeof key);
    if (list_contains("offer,order", wml_tag(request)) && wml_child_count(request))
        signer_sign(&signer, wml_child_at(request, 0), request);
    if (!wml_has(request, "plain"))
        return;
    struct text packed = { 0 };
    compress_bytes(slice_of(wml_get(request, "plain")), COMPRESSION_ZLIB, &packed);
    chunk_write(text_slice(&packed), request);
    wml_set(request, "hash", chunk_hash(slice_of(wml_get(request, "plain"))).text);
    text_free(&packed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    struct wml *requests = fuzz_document(data, size);
    if (!requests || sodium_init() < 0) {
        wml_free(requests);
        return 0;
    }
    const struct server_settings settings = { .folder = FUZZ_SCRATCH, .limits = { 1, 20 } };
    struct server server = { &settings, shelf_open(":memory:", 0, &err) };
    struct visitor visitor = { .greeted = true };
    wml_each_child (request, requests) {
        struct text answer = { 0 };
        seal(wml_edit(request));
        wml_free(visitor_answer(&server, &visitor, request));
        wesnoth_answer(&settings, server.db, request, &answer);
        text_free(&answer);
    }
    visitor_drop_upload(&visitor);
    db_close(server.db);
    wml_free(requests);
    return 0;
}
