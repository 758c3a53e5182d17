#include "base/text.h"

#include "base/memory.h"

#include <string.h>

size_t lstep_text_decode(const char *text, size_t left, uint32_t *character)
{
    const unsigned char *at = (const unsigned char *)text;
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    *character = at[0];
    if (at[0] < 0x80)
        return 1;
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
    *character = code;
    return code >= lowest[length] && code <= 0x10FFFF && !surrogate ? length : 0;
}

/* The length of the plain character at `at`, or 0. */
static size_t plain_length(const char *at, size_t left)
{
    uint32_t code = 0;
    const size_t length = lstep_text_decode(at, left, &code);
    return code < 0x20 || (code >= 0x7F && code < 0xA0) ? 0 : length;
}

bool lstep_text_is_plain(const char *text, size_t size)
{
    for (size_t at = 0, length = 0; at < size; at += length) {
        length = plain_length(text + at, size - at);
        if (!length)
            return false;
    }
    return true;
}

void lstep_text_make_plain(char *text)
{
    const size_t size = strlen(text);
    for (size_t at = 0; at < size;) {
        const size_t length = plain_length(text + at, size - at);
        if (length)
            at += length;
        else
            text[at++] = '?';
    }
}

bool lstep_is_blank(uint32_t character)
{
    static const uint16_t ranges[][2] = {{0x09, 0x0D},     {0x20, 0x20},     {0x85, 0x85},
                                         {0xA0, 0xA0},     {0xAD, 0xAD},     {0x061C, 0x061C},
                                         {0x1680, 0x1680}, {0x2000, 0x200F}, {0x2028, 0x202F},
                                         {0x205F, 0x2069}, {0x3000, 0x3000}, {0xFEFF, 0xFEFF}};
    for (size_t i = 0; i < LSTEP_COUNT_OF(ranges); i++)
        if (character >= ranges[i][0] && character <= ranges[i][1])
            return true;
    return false;
}

const char *lstep_text_trim(const char *text, size_t *size)
{
    const size_t whole = text ? strlen(text) : 0;
    size_t start = 0;
    size_t end = 0;
    for (size_t at = 0; at < whole;) {
        uint32_t code = 0;
        const size_t length = lstep_text_decode(text + at, whole - at, &code);
        const size_t next = at + (length ? length : 1);
        if (!length || !lstep_is_blank(code)) {
            start = end ? start : at;
            end = next;
        }
        at = next;
    }
    *size = end - start;
    return text ? text + start : "";
}
