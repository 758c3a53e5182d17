#include "match/plain_text.h"

#include <stdint.h>
#include <string.h>

/* The length of the printable character at `text`, or 0. */
static size_t printable_length(const uint8_t *text, size_t size)
{
    static const uint32_t least[] = {0, 0, 0xA0, 0x800, 0x10000};
    if (text[0] < 0xC0)
        return text[0] >= ' ' && text[0] <= '~';
    const size_t length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
    uint32_t code = text[0] & 0xFFU >> length;
    for (size_t i = 1; i < length; i++) {
        if (i == size || (text[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    const int surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= least[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

void copy_plain_text(char *to, size_t capacity, const void *bytes, size_t size)
{
    const uint8_t *from = bytes;
    size_t at = 0;
    while (at < size) {
        const size_t length = printable_length(from + at, size - at);
        if (at + (length ? length : 1) >= capacity)
            break;
        if (length)
            memcpy(to + at, from + at, length);
        else
            to[at++] = '?';
        at += length;
    }
    to[at] = '\0';
}
