#include "proto/base/digest.h"

#include <sodium.h>

struct digest digest_of(struct slice bytes)
{
    uint8_t hash[crypto_generichash_BYTES];
    struct digest digest;
    crypto_generichash(hash, sizeof hash, (const uint8_t *)bytes.start, bytes.length, NULL, 0);
    sodium_bin2hex(digest.text, sizeof digest.text, hash, sizeof hash);
    return digest;
}
