/* Whatever parses is written so that it parses again, and is packed so that it reads back the same.
 * A packed tree is refused after any damage. */
#include "proto/wml/cache.h"
#include "proto/wml/write.h"
#include "tests/fuzz/support/fuzz.h"

static void check_writing(const struct wml *tree)
{
    struct text written = { 0 };
    wml_write(tree, WML_COMPACT, &written);
    struct wml *again = fuzz_document((const uint8_t *)text_string(&written), written.length);
    if (!again || wml_attr_count(again) != wml_attr_count(tree) ||
        wml_child_count(again) != wml_child_count(tree))
        abort();
    wml_free(again);
    text_free(&written);
}

static void check_packing(const struct wml *tree, uint64_t noise)
{
    struct text packed = { 0 };
    cache_pack(tree, &(struct table){ 0 }, &packed);
    const struct wml *unpacked = cache_unpack(text_slice(&packed));
    if (!unpacked || !wml_equal(unpacked, tree) ||
        cache_unpack((struct slice){ packed.data, noise % packed.length }))
        abort();
    packed.data[noise % packed.length] ^= (char)(noise >> 56 | 1);
    if (cache_unpack(text_slice(&packed)))
        abort();
    text_free(&packed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct text aligned = { 0 };
    text_add_bytes(&aligned, data, size);
    wml_hash(cache_unpack(text_slice(&aligned)));
    text_free(&aligned);
    struct wml *tree = fuzz_document(data, size);
    if (tree) {
        check_writing(tree);
        check_packing(tree, hash_bytes(data, size, 0));
    }
    wml_free(tree);
    return 0;
}
