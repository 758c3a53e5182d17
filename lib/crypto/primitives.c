#include "crypto/primitives.h"

#include "base/big_endian.h"

#include <sodium.h>

enum { NONCE_BYTES = crypto_aead_chacha20poly1305_ietf_NPUBBYTES };

/* Both ends must agree on these, so they stay as they are when libsodium's advice moves. */
enum { STRETCH_PASSES = 2, STRETCH_BYTES = 64 << 20 };
static const uint8_t stretch_salt[crypto_pwhash_argon2id_SALTBYTES + 1] = "lockstep psk v1.";

bool lstep_crypto_start(void)
{
    return sodium_init() >= 0;
}

void lstep_random(void *bytes, size_t size)
{
    randombytes_buf(bytes, size);
}

uint32_t lstep_random_below(uint32_t end)
{
    return randombytes_uniform(end);
}

void lstep_wipe(void *secret, size_t size)
{
    sodium_memzero(secret, size);
}

void lstep_dh_public(lstep_key *public_key, const uint8_t secret[LSTEP_KEY_BYTES])
{
    crypto_scalarmult_base(public_key->bytes, secret);
}

bool lstep_dh(lstep_key *shared, const uint8_t secret[LSTEP_KEY_BYTES], const lstep_key *remote)
{
    return crypto_scalarmult(shared->bytes, secret, remote->bytes) == 0;
}

void lstep_sha256(lstep_key *digest, lstep_bytes first, lstep_bytes second)
{
    crypto_hash_sha256_state state;
    crypto_hash_sha256_init(&state);
    crypto_hash_sha256_update(&state, first.data, first.size);
    crypto_hash_sha256_update(&state, second.data, second.size);
    crypto_hash_sha256_final(&state, digest->bytes);
}

void lstep_hmac_sha256(lstep_key *digest, const lstep_key *key, lstep_bytes message)
{
    crypto_auth_hmacsha256(digest->bytes, message.data, message.size, key->bytes);
}

uint64_t lstep_short_hash(const uint8_t key[LSTEP_SHORT_KEY_BYTES], const void *bytes, size_t size)
{
    uint8_t hash[crypto_shorthash_BYTES];
    crypto_shorthash(hash, bytes, size, key);
    return lstep_get_be(hash, sizeof hash);
}

bool lstep_stretch(uint8_t key[LSTEP_KEY_BYTES], const char *password)
{
    return crypto_pwhash(key, LSTEP_KEY_BYTES, password, strlen(password), stretch_salt,
                         STRETCH_PASSES, STRETCH_BYTES, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

static void encode_nonce(uint64_t nonce, uint8_t encoded[NONCE_BYTES])
{
    memset(encoded, 0, NONCE_BYTES);
    for (size_t i = 0; i < sizeof nonce; i++)
        encoded[NONCE_BYTES - sizeof nonce + i] = (uint8_t)(nonce >> (8 * i));
}

void lstep_aead_encrypt(const lstep_key *key, uint64_t nonce, lstep_bytes associated,
                        lstep_bytes plain, uint8_t *encrypted)
{
    uint8_t encoded[NONCE_BYTES];
    encode_nonce(nonce, encoded);
    crypto_aead_chacha20poly1305_ietf_encrypt(encrypted, NULL, plain.data, plain.size,
                                              associated.data, associated.size, NULL, encoded,
                                              key->bytes);
}

bool lstep_aead_decrypt(const lstep_key *key, uint64_t nonce, lstep_bytes associated,
                        lstep_bytes encrypted, uint8_t *plain)
{
    uint8_t encoded[NONCE_BYTES];
    encode_nonce(nonce, encoded);
    return crypto_aead_chacha20poly1305_ietf_decrypt(plain, NULL, NULL, encrypted.data,
                                                     encrypted.size, associated.data,
                                                     associated.size, encoded, key->bytes) == 0;
}

void lstep_signing_public(lstep_key *public_key, const lstep_key *seed)
{
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key->bytes, secret, seed->bytes);
    sodium_memzero(secret, sizeof secret);
}

void lstep_sign(uint8_t signature[LSTEP_SIGNATURE_BYTES], const lstep_key *seed,
                lstep_bytes message)
{
    lstep_key public_key;
    uint8_t secret[crypto_sign_SECRETKEYBYTES];
    crypto_sign_seed_keypair(public_key.bytes, secret, seed->bytes);
    crypto_sign_detached(signature, NULL, message.data, message.size, secret);
    sodium_memzero(secret, sizeof secret);
}

bool lstep_verify(const uint8_t signature[LSTEP_SIGNATURE_BYTES], const lstep_key *public_key,
                  lstep_bytes message)
{
    return crypto_sign_verify_detached(signature, message.data, message.size, public_key->bytes) ==
           0;
}
