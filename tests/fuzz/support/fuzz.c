#include "tests/fuzz/support/fuzz.h"

#include "proto/wml/parse.h"

struct content *fuzz_content(void)
{
    static struct content *content;
    struct error err;
    struct folders folders;
    if (!content &&
        !(folders_resolve(&folders, &(struct common_options){ "builtin", "/nonexistent", true },
                          &err) &&
          (content = content_load(&folders, "MULTIPLAYER", "", &err))))
        abort();
    return content;
}

struct wml *fuzz_document(const uint8_t *data, size_t size)
{
    struct error err;
    return wml_parse((struct slice){ (const char *)data, size }, "input", &err);
}
