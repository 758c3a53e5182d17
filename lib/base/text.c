#include "base/text.h"

#include <stdint.h>
#include <string.h>

/* The length of the plain character at `at`, or 0. The C library's decoder needs a locale, which
 * is the game's to set. */
static size_t plain_length(const unsigned char *at, size_t left)
{
    static const uint32_t lowest[] = {0, 0, 0xA0, 0x800, 0x10000};
    if (at[0] < 0x80)
        return at[0] >= 0x20 && at[0] != 0x7F;
    const size_t length = at[0] >= 0xF0 ? 4 : at[0] >= 0xE0 ? 3 : 2;
    if (at[0] < 0xC0 || at[0] > 0xF4 || length > left)
        return 0;
    uint32_t code = at[0] & (0x7FU >> length);
    for (size_t i = 1; i < length; i++) {
        if ((at[i] & 0xC0) != 0x80)
            return 0;
        code = code << 6 | (at[i] & 0x3FU);
    }
    const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

bool lstep_text_is_plain(const char *text, size_t size)
{
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = plain_length((const unsigned char *)text + at, size - at);
        if (!length)
            return false;
    }
    return true;
}

void lstep_text_make_plain(char *text)
{
    const size_t size = strlen(text);
    for (size_t at = 0; at < size;) {
        const size_t length = plain_length((const unsigned char *)text + at, size - at);
        if (length)
            at += length;
        else
            text[at++] = '?';
    }
}
