/* Numbers to and from text and bytes. */
#ifndef PEER_NUMBERS_H
#define PEER_NUMBERS_H

#include <ctype.h>
#include <endian.h>
#include <errno.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <lockstep/lockstep.h>

enum { WORD_BYTES = 8 };

/* Accepts decimal digits alone, from `least` to `most`. */
static inline bool parse_number(const char *text, uint64_t least, uint64_t most, uint64_t *number)
{
    char *end = NULL;
    errno = 0;
    *number = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && !*end && !errno && *number >= least && *number <= most;
}

/* Words are little-endian wherever they are sent or hashed, so that any two CPUs agree. */
static inline void put_word(void *bytes, size_t index, uint64_t word)
{
    word = htole64(word);
    memcpy((uint8_t *)bytes + index * WORD_BYTES, &word, WORD_BYTES);
}

static inline uint64_t get_word(const void *bytes, size_t index)
{
    uint64_t word = 0;
    memcpy(&word, (const uint8_t *)bytes + index * WORD_BYTES, WORD_BYTES);
    return le64toh(word);
}

/* A running hash, taken one word further. */
static inline uint64_t hash_word(uint64_t hash, uint64_t word)
{
    const uint64_t pair[] = {htole64(hash), htole64(word)};
    return lstep_hash(pair, sizeof pair);
}

#endif
