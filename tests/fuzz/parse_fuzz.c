/* Whatever parses must be written so that it parses again, with as many keys and children. */
#include "proto/wml/parse.h"
#include "proto/wml/write.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
    struct error err;
    struct wml *tree = wml_parse((struct slice){ (const char *)bytes, length }, "input", &err);
    struct text written = { 0 };
    wml_write(tree, WML_COMPACT, &written);
    struct wml *again = wml_parse(text_slice(&written), "written", &err);
    if (!again || wml_attr_count(again) != wml_attr_count(tree) ||
        wml_child_count(again) != wml_child_count(tree))
        abort();
    wml_free(tree);
    wml_free(again);
    text_free(&written);
    return 0;
}
