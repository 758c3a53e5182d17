#include "crypto/digest.h"

#include <sodium.h>

void lstep_digest_add(lstep_hasher *hasher, lstep_bytes bytes, lstep_digest *digest)
{
    /* A copy, as the state needs more alignment than an allocator gives. */
    crypto_generichash_blake2b_state state;
    _Static_assert(sizeof state <= sizeof hasher->state, "no room for the state");
    if (hasher->begun)
        memcpy(&state, hasher->state, sizeof state);
    else
        (void)crypto_generichash_blake2b_init(&state, NULL, 0, sizeof(lstep_digest));
    if (bytes.size)
        (void)crypto_generichash_blake2b_update(&state, bytes.data, bytes.size);
    if (digest)
        (void)crypto_generichash_blake2b_final(&state, digest->bytes, sizeof digest->bytes);
    memcpy(hasher->state, &state, sizeof state);
    hasher->begun = !digest;
}
