#include "proto/base/utf8.h"

static bool continues(char byte)
{
    return ((unsigned char)byte & 0xc0) == 0x80;
}

/* The length of the well-formed character that starts with a byte above 127, or 0. */
static size_t sequence_length(const unsigned char *at, size_t left)
{
    size_t length = at[0] >= 0xf0 ? 4 : at[0] >= 0xe0 ? 3 : 2;
    if (at[0] < 0xc2 || at[0] > 0xf4 || length > left)
        return 0;
    uint32_t code = at[0] & (0x7f >> length);
    for (size_t i = 1; i < length; i++) {
        if (!continues((char)at[i]))
            return 0;
        code = code << 6 | (at[i] & 0x3f);
    }
    static const uint32_t least[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
    return code >= least[length] && code <= 0x10ffff && code >> 11 != 0xd800 >> 11 ? length : 0;
}

size_t utf8_valid_length(struct slice text)
{
    const unsigned char *bytes = (const unsigned char *)text.start;
    size_t at = 0, step = 1;
    while (at < text.length && step) {
        uint64_t word = UINT64_MAX;
        if (at + sizeof word <= text.length)
            memcpy(&word, bytes + at, sizeof word);
        step = !(word & 0x8080808080808080U) ? sizeof word
               : bytes[at] < 0x80            ? 1
                                             : sequence_length(bytes + at, text.length - at);
        at += step;
    }
    return at;
}

size_t utf8_count(struct slice text)
{
    size_t count = 0;
    for (size_t i = 0; i < text.length; i++)
        count += !continues(text.start[i]);
    return count;
}

size_t utf8_prefix_length(struct slice text, size_t characters)
{
    for (size_t i = 0; i < text.length; i++)
        if (!continues(text.start[i]) && !characters--)
            return i;
    return text.length;
}
