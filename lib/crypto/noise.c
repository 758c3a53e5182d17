#include "crypto/noise.h"

#include <string.h>

static const char protocol_name[] = "Noise_XXpsk3_25519_ChaChaPoly_SHA256";
/* Never changes: peers of different versions must get far enough to tell each other so. */
static const char prologue[] = "lockstep link";

enum { ENCRYPTED_KEY_BYTES = LSTEP_KEY_BYTES + LSTEP_TAG_BYTES };

static lstep_bytes skip(lstep_bytes bytes, size_t count)
{
    return (lstep_bytes){bytes.data + count, bytes.size - count};
}

static void hkdf(const lstep_key *chaining_key, lstep_bytes material, lstep_key *const *outputs,
                 size_t count)
{
    lstep_key extracted;
    uint8_t block[LSTEP_KEY_BYTES + 1];
    size_t size = 0;
    lstep_hmac_sha256(&extracted, chaining_key, material);
    for (size_t i = 0; i < count; i++) {
        block[size] = (uint8_t)(i + 1);
        lstep_hmac_sha256(outputs[i], &extracted, (lstep_bytes){block, size + 1});
        size = LSTEP_KEY_BYTES;
        memcpy(block, outputs[i]->bytes, size);
    }
    lstep_wipe(&extracted, sizeof extracted);
    lstep_wipe(block, sizeof block);
}

static void mix_hash(lstep_noise *noise, lstep_bytes data)
{
    lstep_sha256(&noise->hash, lstep_key_bytes(&noise->hash), data);
}

static void mix_key(lstep_noise *noise, const lstep_key *material)
{
    lstep_key *const outputs[] = {&noise->chaining_key, &noise->cipher_key};
    hkdf(&noise->chaining_key, lstep_key_bytes(material), outputs, LSTEP_COUNT_OF(outputs));
    noise->nonce = 0;
}

static void mix_psk(lstep_noise *noise, const lstep_credentials *own)
{
    lstep_key for_hash;
    lstep_key *const outputs[] = {&noise->chaining_key, &for_hash, &noise->cipher_key};
    hkdf(&noise->chaining_key, (lstep_bytes){own->shared_key, sizeof own->shared_key}, outputs,
         LSTEP_COUNT_OF(outputs));
    mix_hash(noise, lstep_key_bytes(&for_hash));
    noise->nonce = 0;
    lstep_wipe(&for_hash, sizeof for_hash);
}

static bool mix_dh(lstep_noise *noise, const uint8_t *secret, const lstep_key *remote)
{
    lstep_key shared;
    if (!lstep_dh(&shared, secret, remote))
        return false;
    mix_key(noise, &shared);
    lstep_wipe(&shared, sizeof shared);
    return true;
}

static void encrypt_and_hash(lstep_noise *noise, lstep_bytes plain, uint8_t *encrypted)
{
    lstep_aead_encrypt(&noise->cipher_key, noise->nonce++, lstep_key_bytes(&noise->hash), plain,
                       encrypted);
    mix_hash(noise, (lstep_bytes){encrypted, plain.size + LSTEP_TAG_BYTES});
}

static bool decrypt_and_hash(lstep_noise *noise, lstep_bytes encrypted, uint8_t *plain)
{
    if (!lstep_aead_decrypt(&noise->cipher_key, noise->nonce++, lstep_key_bytes(&noise->hash),
                            encrypted, plain))
        return false;
    mix_hash(noise, encrypted);
    return true;
}

/* In a handshake with a psk, an ephemeral key is mixed into the cipher key as well. */
static void write_ephemeral(lstep_noise *noise, uint8_t *message)
{
    lstep_key ephemeral;
    lstep_random(&noise->ephemeral_secret, sizeof noise->ephemeral_secret);
    lstep_dh_public(&ephemeral, noise->ephemeral_secret.bytes);
    mix_hash(noise, lstep_key_bytes(&ephemeral));
    mix_key(noise, &ephemeral);
    memcpy(message, ephemeral.bytes, sizeof ephemeral.bytes);
}

static void read_ephemeral(lstep_noise *noise, const uint8_t *message)
{
    memcpy(noise->remote_ephemeral.bytes, message, LSTEP_KEY_BYTES);
    mix_hash(noise, lstep_key_bytes(&noise->remote_ephemeral));
    mix_key(noise, &noise->remote_ephemeral);
}

static bool read_static(lstep_noise *noise, const uint8_t *encrypted)
{
    return decrypt_and_hash(noise, (lstep_bytes){encrypted, ENCRYPTED_KEY_BYTES},
                            noise->remote_static.bytes) &&
           mix_dh(noise, noise->ephemeral_secret.bytes, &noise->remote_static);
}

static bool write_static(lstep_noise *noise, const lstep_credentials *own, uint8_t *encrypted)
{
    encrypt_and_hash(noise, lstep_key_bytes(&own->public_key), encrypted);
    return mix_dh(noise, own->identity.secret, &noise->remote_ephemeral);
}

static bool keep_if(bool good, lstep_noise *noise, lstep_noise *trial)
{
    if (good)
        *noise = *trial;
    lstep_wipe(trial, sizeof *trial);
    return good;
}

void lstep_noise_start(lstep_noise *noise)
{
    *noise = (lstep_noise){0};
    lstep_sha256(&noise->hash,
                 (lstep_bytes){(const uint8_t *)protocol_name, sizeof protocol_name - 1},
                 (lstep_bytes){0});
    noise->chaining_key = noise->hash;
    mix_hash(noise, (lstep_bytes){(const uint8_t *)prologue, sizeof prologue - 1});
}

void lstep_noise_write_first(lstep_noise *noise, lstep_bytes payload, uint8_t *message)
{
    write_ephemeral(noise, message);
    encrypt_and_hash(noise, payload, message + LSTEP_KEY_BYTES);
}

bool lstep_noise_read_first(lstep_noise *noise, lstep_bytes message, uint8_t *payload)
{
    lstep_noise trial = *noise;
    read_ephemeral(&trial, message.data);
    return keep_if(decrypt_and_hash(&trial, skip(message, LSTEP_KEY_BYTES), payload), noise,
                   &trial);
}

bool lstep_noise_write_second(lstep_noise *noise, const lstep_credentials *own, lstep_bytes payload,
                              uint8_t *message)
{
    write_ephemeral(noise, message);
    if (!mix_dh(noise, noise->ephemeral_secret.bytes, &noise->remote_ephemeral) ||
        !write_static(noise, own, message + LSTEP_KEY_BYTES))
        return false;
    encrypt_and_hash(noise, payload, message + LSTEP_KEY_BYTES + ENCRYPTED_KEY_BYTES);
    return true;
}

lstep_result lstep_noise_read_second(lstep_noise *noise, const lstep_key *expected,
                                     lstep_bytes message, uint8_t *payload)
{
    lstep_noise trial = *noise;
    read_ephemeral(&trial, message.data);
    const bool good =
        mix_dh(&trial, trial.ephemeral_secret.bytes, &trial.remote_ephemeral) &&
        read_static(&trial, message.data + LSTEP_KEY_BYTES) &&
        decrypt_and_hash(&trial, skip(message, LSTEP_KEY_BYTES + ENCRYPTED_KEY_BYTES), payload);
    const bool is_expected =
        !lstep_key_is_set(expected) || lstep_same_key(expected, &trial.remote_static);
    if (keep_if(good && is_expected, noise, &trial))
        return LSTEP_OK;
    return good ? LSTEP_ERR_NOT_FOUND : LSTEP_ERR_PROTOCOL;
}

bool lstep_noise_write_third(lstep_noise *noise, const lstep_credentials *own, uint8_t *message)
{
    if (!write_static(noise, own, message))
        return false;
    mix_psk(noise, own);
    encrypt_and_hash(noise, (lstep_bytes){message, 0}, message + ENCRYPTED_KEY_BYTES);
    return true;
}

lstep_result lstep_noise_read_third(lstep_noise *noise, const lstep_credentials *own,
                                    const uint8_t *message)
{
    lstep_noise trial = *noise;
    lstep_result result = LSTEP_ERR_PROTOCOL;
    if (read_static(&trial, message)) {
        uint8_t nothing[1];
        const lstep_bytes tag = {message + ENCRYPTED_KEY_BYTES, LSTEP_TAG_BYTES};
        mix_psk(&trial, own);
        result = decrypt_and_hash(&trial, tag, nothing) ? LSTEP_OK : LSTEP_ERR_PASSWORD;
    }
    keep_if(result == LSTEP_OK, noise, &trial);
    return result;
}

void lstep_noise_split(lstep_noise *noise, lstep_key *from_initiator, lstep_key *from_responder)
{
    lstep_key *const outputs[] = {from_initiator, from_responder};
    hkdf(&noise->chaining_key, (lstep_bytes){noise->hash.bytes, 0}, outputs,
         LSTEP_COUNT_OF(outputs));
    lstep_wipe(noise, sizeof *noise);
}
