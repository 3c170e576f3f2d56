/* Runs a fuzz target on the files that are named, without libFuzzer. */
#include "proto/base/files.h"
#include "proto/base/log.h"
#include "tests/fuzz/support/fuzz.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    enum { MOST_BYTES = 1 << 20 };
    for (int i = 1; i < argc; i++) {
        struct error err;
        struct text input = { 0 };
        if (!file_read(argv[i], MOST_BYTES, &input, &err)) {
            log_error("%s", err.text);
            return 1;
        }
        fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput((const uint8_t *)text_string(&input), input.length);
        text_free(&input);
    }
    return argc < 2;
}
