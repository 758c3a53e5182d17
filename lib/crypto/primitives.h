/* The library's ciphers and randomness, in a file of their own so that the simulator can link cheap
 * and seeded ones. Nothing here works until lstep_crypto_start() has succeeded. */
#ifndef LSTEP_CRYPTO_PRIMITIVES_H
#define LSTEP_CRYPTO_PRIMITIVES_H

#include "base/link.h"

enum { LSTEP_TAG_BYTES = 16, LSTEP_SHORT_KEY_BYTES = 16, LSTEP_SIGNATURE_BYTES = 64 };

static inline lstep_bytes lstep_key_bytes(const lstep_key *key)
{
    return (lstep_bytes){key->bytes, sizeof key->bytes};
}

bool lstep_crypto_start(void);
void lstep_random(void *bytes, size_t size);
uint32_t lstep_random_below(uint32_t end);
void lstep_wipe(void *secret, size_t size);

/* X25519. The second is false for a remote key of low order. */
void lstep_dh_public(lstep_key *public_key, const uint8_t secret[LSTEP_KEY_BYTES]);
bool lstep_dh(lstep_key *shared, const uint8_t secret[LSTEP_KEY_BYTES], const lstep_key *remote);

/* Of `first` followed by `second`, either of which may be the digest. */
void lstep_sha256(lstep_key *digest, lstep_bytes first, lstep_bytes second);
void lstep_hmac_sha256(lstep_key *digest, const lstep_key *key, lstep_bytes message);
/* SipHash-2-4. */
uint64_t lstep_short_hash(const uint8_t key[LSTEP_SHORT_KEY_BYTES], const void *bytes, size_t size);

static inline uint64_t lstep_address_hash(const uint8_t key[LSTEP_SHORT_KEY_BYTES],
                                          const lstep_address *address)
{
    const size_t size = lstep_address_is_ip(address) ? sizeof address->ip : address->opaque_size;
    const uint64_t parts[] = {lstep_short_hash(key, address->opaque, size), address->port};
    return lstep_short_hash(key, parts, sizeof parts);
}

/* Argon2id. False without 64 MiB of memory. */
bool lstep_stretch(uint8_t key[LSTEP_KEY_BYTES], const char *password);

/* ChaCha20-Poly1305, with Noise's form of the nonce. */
void lstep_aead_encrypt(const lstep_key *key, uint64_t nonce, lstep_bytes associated,
                        lstep_bytes plain, uint8_t *encrypted);
bool lstep_aead_decrypt(const lstep_key *key, uint64_t nonce, lstep_bytes associated,
                        lstep_bytes encrypted, uint8_t *plain);

/* Ed25519. */
void lstep_signing_public(lstep_key *public_key, const lstep_key *seed);
void lstep_sign(uint8_t signature[LSTEP_SIGNATURE_BYTES], const lstep_key *seed,
                lstep_bytes message);
bool lstep_verify(const uint8_t signature[LSTEP_SIGNATURE_BYTES], const lstep_key *public_key,
                  lstep_bytes message);

#endif
