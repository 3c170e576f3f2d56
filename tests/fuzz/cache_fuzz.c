/* A packed tree reads back the same, and after any damage it is refused. */
#include "proto/wml/cache.h"
#include "proto/wml/parse.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error err;
    struct text packed = { 0 };
    text_add_bytes(&packed, bytes, length);
    wml_hash(cache_unpack(text_slice(&packed)));
    struct wml *tree = wml_parse(text_slice(&packed), "input", &err);
    if (tree) {
        text_truncate(&packed, 0);
        cache_pack(tree, &(struct table){ 0 }, &packed);
        const struct wml *unpacked = cache_unpack(text_slice(&packed));
        if (!unpacked || !wml_equal(unpacked, tree))
            abort();
        uint64_t noise = hash_bytes(bytes, length, 0);
        if (cache_unpack((struct slice){ packed.data, noise % packed.length }))
            abort();
        packed.data[noise % packed.length] ^= (char)(noise >> 56 | 1);
        if (cache_unpack(text_slice(&packed)))
            abort();
    }
    wml_free(tree);
    text_free(&packed);
    return 0;
}
