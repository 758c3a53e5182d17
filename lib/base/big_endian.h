/* Unsigned fields of one to eight bytes, most significant first. */
#ifndef LSTEP_BASE_BIG_ENDIAN_H
#define LSTEP_BASE_BIG_ENDIAN_H

#include <stddef.h>
#include <stdint.h>

static inline void lstep_put_be(uint8_t *to, uint64_t value, size_t size)
{
    for (size_t i = 0; i < size; i++)
        to[i] = (uint8_t)(value >> (8 * (size - 1 - i)));
}

static inline uint64_t lstep_get_be(const uint8_t *from, size_t size)
{
    uint64_t value = 0;
    for (size_t i = 0; i < size; i++)
        value = value << 8 | from[i];
    return value;
}

#endif
