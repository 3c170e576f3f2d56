#include "proto/base/text.h"

#include "proto/base/vec.h"

#include <stdio.h>

char *text_reserve(struct text *text, size_t extra)
{
    size_t needed = text->length + extra + 1;
    if (!text->data || needed > text->capacity) {
        text->data = vec_grown(text->data, &text->capacity, needed < 64 ? 64 : needed, 1);
        text->data[text->length] = '\0';
    }
    return text->data + text->length;
}

void text_advance(struct text *text, size_t written)
{
    text->length += written;
    text->data[text->length] = '\0';
}

void text_add_bytes(struct text *text, const void *bytes, size_t length)
{
    char *end = text_reserve(text, length);
    if (length)
        memcpy(end, bytes, length);
    text_advance(text, length);
}

void text_add(struct text *text, const char *string)
{
    text_add_bytes(text, string, strlen(string));
}

void text_add_char(struct text *text, char c)
{
    *text_reserve(text, 1) = c;
    text_advance(text, 1);
}

void text_add_int(struct text *text, int64_t number)
{
    char digits[21];
    char *start = digits + sizeof digits;
    uint64_t rest = number < 0 ? 0 - (uint64_t)number : (uint64_t)number;
    do
        *--start = (char)('0' + rest % 10);
    while (rest /= 10);
    if (number < 0)
        *--start = '-';
    text_add_bytes(text, start, (size_t)(digits + sizeof digits - start));
}

void text_vprintf(struct text *text, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    char *end = text_reserve(text, 32);
    size_t room = text->capacity - text->length;
    size_t length = (size_t)int_max(0, vsnprintf(end, room, format, arguments));
    if (length >= room)
        vsnprintf(text_reserve(text, length), length + 1, format, again);
    va_end(again);
    text_advance(text, length);
}

void text_printf(struct text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_add_item(struct text *text, const char *separator, const char *item)
{
    if (text->length)
        text_add(text, separator);
    text_add(text, item);
}

void text_truncate(struct text *text, size_t length)
{
    if (length < text->length) {
        text->length = length;
        text->data[length] = '\0';
    }
}

char *text_take(struct text *text)
{
    char *string = text->data ? text->data : xstrdup("");
    *text = (struct text){ 0 };
    return string;
}

void text_free(struct text *text)
{
    free(text->data);
    *text = (struct text){ 0 };
}
