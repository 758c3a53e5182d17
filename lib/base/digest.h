/* The name of a snapshot or of content: the BLAKE2b-256 of its bytes. */
#ifndef LSTEP_BASE_DIGEST_H
#define LSTEP_BASE_DIGEST_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct lstep_digest {
    uint8_t bytes[32];
} lstep_digest;

/* A digest in the making. Until it has begun, it has had no bytes. */
typedef struct lstep_hasher {
    bool begun;
    uint8_t state[384];
} lstep_hasher;

static inline bool lstep_same_digest(const lstep_digest *a, const lstep_digest *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes) == 0;
}

#endif
