/* The preprocessor and the parser behind it, recovering from errors as the checker has them do. */
#include "proto/wml/preprocess.h"
#include "tests/fuzz/support/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct folders nowhere = { .data = "/nonexistent", .userdata = "/nonexistent" };
    struct arena *arena = arena_new();
    struct wml_faults faults = { .keep_going = size & 1 };
    struct wml_source source = { 0 };
    struct preprocessor *preprocessor = preprocessor_new(&nowhere, arena, &faults);
    preprocess_text(preprocessor, (struct slice){ (const char *)data, size },
                    "/nonexistent/input.cfg", &source);
    wml_free(wml_parse_source(&source, &faults, NULL));
    vec_each (fault, &faults)
        wml_fault_describe(fault, &(struct error){ "" });
    wml_faults_free(&faults);
    wml_source_free(&source);
    preprocessor_free(preprocessor);
    arena_free(arena);
    return 0;
}
