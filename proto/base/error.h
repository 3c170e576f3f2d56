/* proto/base/error.h: errors are values. A function that fails fills the caller's error and returns
 * false or NULL; whoever handles it reports it, once. See wml_error for errors with a position. */
#pragma once
#include "proto/base/memory.h"

struct error {
    char text[1024];
};

void error_format(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);
/* Puts context before the present text: "cannot load x" + ": " + the cause. */
void error_prepend(struct error *err, const char *format, ...) PRINTF_LIKE(2, 3);

/* The same as expressions that are always false: `return error_set(err, "...")`. */
static inline bool error_failure(void)
{
    return false;
}
#define error_set(err, ...) (error_format(err, __VA_ARGS__), error_failure())
#define error_wrap(err, ...) (error_prepend(err, __VA_ARGS__), error_failure())
