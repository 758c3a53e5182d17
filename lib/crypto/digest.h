/* BLAKE2b-256. */
#ifndef LSTEP_CRYPTO_DIGEST_H
#define LSTEP_CRYPTO_DIGEST_H

#include "base/buffer.h"

/* Adds the bytes. With a `digest` to fill they are the last, and the hasher starts afresh. */
void lstep_digest_add(lstep_hasher *hasher, lstep_bytes bytes, lstep_digest *digest);

#endif
