/* An image path with its functions; and the help's markup, which names such paths. */
#include "renderd/help/topics.h"
#include "renderd/image/pixels.h"
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct error err;
    struct arena *arena = arena_new();
    const char *text = arena_strndup(arena, (const char *)data, size);
    free(pixels_load(fuzz_content(), text, &(int){ 1 }, &err).data);
    struct page page = page_parse(arena, text);
    vec_free(&page.passages);
    vec_free(&page.links);
    arena_free(arena);
    return 0;
}
