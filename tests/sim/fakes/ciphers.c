/* Stands in for the library's ciphers. These keep the algebra that the handshake rests on, and
 * notice damage, but keep nothing secret. Chance is seeded. */
#include "crypto/primitives.h"

#include "base/big_endian.h"
#include "sim/harness/world.h"

enum { WORD = sizeof(uint64_t) };

#define GENERATOR UINT64_C(0x9E3779B97F4A7C15)

static uint64_t mix(uint64_t sum, const void *bytes, size_t size)
{
    return sim_mix(sum, lstep_hash(bytes, size));
}

static void expand(uint64_t sum, void *bytes, size_t size)
{
    sim_fill(&(sim_random){sum}, bytes, size);
}

bool lstep_crypto_start(void)
{
    return true;
}

static sim_random *chance(void)
{
    static sim_random outside_any_world;
    sim *world = sim_current_world();
    return world ? &world->network_random : &outside_any_world;
}

void lstep_random(void *bytes, size_t size)
{
    sim_fill(chance(), bytes, size);
}

uint32_t lstep_random_below(uint32_t end)
{
    return sim_below(chance(), end);
}

void lstep_wipe(void *secret, size_t size)
{
    memset(secret, 0, size);
}

bool lstep_dh(lstep_key *shared, const uint8_t secret[LSTEP_KEY_BYTES], const lstep_key *remote)
{
    const uint64_t factor = lstep_hash(secret, LSTEP_KEY_BYTES) | 1;
    for (size_t at = 0; at < LSTEP_KEY_BYTES; at += WORD)
        lstep_put_be(shared->bytes + at, lstep_get_be(remote->bytes + at, WORD) * factor, WORD);
    return lstep_key_is_set(shared);
}

void lstep_dh_public(lstep_key *public_key, const uint8_t secret[LSTEP_KEY_BYTES])
{
    lstep_key base;
    expand(GENERATOR, &base, sizeof base);
    (void)lstep_dh(public_key, secret, &base);
}

void lstep_sha256(lstep_key *digest, lstep_bytes first, lstep_bytes second)
{
    expand(mix(lstep_hash(first.data, first.size), second.data, second.size), digest,
           sizeof *digest);
}

void lstep_hmac_sha256(lstep_key *digest, const lstep_key *key, lstep_bytes message)
{
    lstep_sha256(digest, lstep_key_bytes(key), message);
}

uint64_t lstep_short_hash(const uint8_t key[LSTEP_SHORT_KEY_BYTES], const void *bytes, size_t size)
{
    return mix(lstep_hash(key, LSTEP_SHORT_KEY_BYTES), bytes, size);
}

bool lstep_stretch(uint8_t key[LSTEP_KEY_BYTES], const char *password)
{
    expand(lstep_hash(password, strlen(password)), key, LSTEP_KEY_BYTES);
    return true;
}

static void make_tag(uint8_t *tag, const lstep_key *key, uint64_t nonce, lstep_bytes associated,
                     lstep_bytes plain)
{
    const uint64_t words[] = {
        mix(nonce, key, sizeof *key),
        mix(lstep_hash(associated.data, associated.size), plain.data, plain.size)};
    memcpy(tag, words, LSTEP_TAG_BYTES);
}

void lstep_aead_encrypt(const lstep_key *key, uint64_t nonce, lstep_bytes associated,
                        lstep_bytes plain, uint8_t *encrypted)
{
    make_tag(encrypted + plain.size, key, nonce, associated, plain);
    memmove(encrypted, plain.data, plain.size);
}

bool lstep_aead_decrypt(const lstep_key *key, uint64_t nonce, lstep_bytes associated,
                        lstep_bytes encrypted, uint8_t *plain)
{
    uint8_t tag[LSTEP_TAG_BYTES];
    const size_t size = encrypted.size - sizeof tag;
    make_tag(tag, key, nonce, associated, (lstep_bytes){encrypted.data, size});
    memmove(plain, encrypted.data, size);
    return memcmp(tag, encrypted.data + size, sizeof tag) == 0;
}

void lstep_signing_public(lstep_key *public_key, const lstep_key *seed)
{
    lstep_dh_public(public_key, seed->bytes);
}

void lstep_sign(uint8_t signature[LSTEP_SIGNATURE_BYTES], const lstep_key *seed,
                lstep_bytes message)
{
    lstep_key public_key;
    lstep_signing_public(&public_key, seed);
    expand(mix(lstep_hash(&public_key, sizeof public_key), message.data, message.size), signature,
           LSTEP_SIGNATURE_BYTES);
}

bool lstep_verify(const uint8_t signature[LSTEP_SIGNATURE_BYTES], const lstep_key *public_key,
                  lstep_bytes message)
{
    uint8_t right[LSTEP_SIGNATURE_BYTES];
    expand(mix(lstep_hash(public_key, sizeof *public_key), message.data, message.size), right,
           sizeof right);
    return memcmp(right, signature, sizeof right) == 0;
}
