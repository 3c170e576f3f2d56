/* tests/fuzz/support/fuzz.h: what the fuzz targets share. */
#pragma once
#include "proto/wml/content.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The built-in game, loaded once. */
struct content *fuzz_content(void) RETURNS_NONNULL;
/* The input as a WML document, or NULL. */
struct wml *fuzz_document(const uint8_t *data, size_t size);
