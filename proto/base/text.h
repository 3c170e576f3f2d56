/* proto/base/text.h: a growing string or byte buffer. A zeroed one is empty; text_free ends it. */
#pragma once
#include "proto/base/strings.h"

#include <stdarg.h>

struct text {
    char *data; /* NULL until first used, then always terminated */
    size_t length, capacity;
};

/* Makes room for `extra` more bytes and returns where they go; text_advance commits them. */
char *text_reserve(struct text *text, size_t extra) RETURNS_NONNULL;
void text_advance(struct text *text, size_t written);

void text_add(struct text *text, const char *string);
void text_add_bytes(struct text *text, const void *bytes, size_t length);
void text_add_char(struct text *text, char c);
void text_add_int(struct text *text, int64_t number);
void text_printf(struct text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(struct text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);
/* Appends `item`, after `separator` unless the text is empty. */
void text_add_item(struct text *text, const char *separator, const char *item);
void text_truncate(struct text *text, size_t length);

static inline const char *text_string(const struct text *text)
{
    return text->data ? text->data : "";
}

static inline struct slice text_slice(const struct text *text)
{
    return (struct slice){ text_string(text), text->length };
}

/* Hands the string to the caller, who frees it, and leaves the text empty. */
char *text_take(struct text *text) RETURNS_NONNULL;
void text_free(struct text *text);
