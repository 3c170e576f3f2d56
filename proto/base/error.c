#include "proto/base/error.h"

#include "proto/base/text.h"

#include <string.h>

/* Cuts an overlong message between characters, so that it stays valid UTF-8. */
static void store(struct error *err, struct text *message)
{
    size_t length = message->length < sizeof err->text ? message->length : sizeof err->text - 1;
    while (length && (message->data[length] & 0xc0) == 0x80)
        length--;
    memcpy(err->text, text_string(message), length);
    err->text[length] = '\0';
    text_free(message);
}

void error_format(struct error *err, const char *format, ...)
{
    struct text message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    store(err, &message);
}

void error_prepend(struct error *err, const char *format, ...)
{
    struct text message = { 0 };
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&message, format, arguments);
    va_end(arguments);
    text_printf(&message, ": %s", err->text);
    store(err, &message);
}
