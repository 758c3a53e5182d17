/* Noise_XXpsk3_25519_ChaChaPoly_SHA256, with the names of the Noise specification:
 *   -> e
 *   <- e, ee, s, es
 *   -> s, se, psk
 * A read that fails leaves the state as it was, so a forged message spoils no handshake. */
#ifndef LSTEP_CRYPTO_NOISE_H
#define LSTEP_CRYPTO_NOISE_H

#include "crypto/credentials.h"

/* Each message's size is its overhead plus its payload. */
enum {
    LSTEP_NOISE_FIRST_OVERHEAD = LSTEP_KEY_BYTES + LSTEP_TAG_BYTES,
    LSTEP_NOISE_SECOND_OVERHEAD = 2 * LSTEP_KEY_BYTES + 2 * LSTEP_TAG_BYTES,
    LSTEP_NOISE_THIRD_BYTES = LSTEP_KEY_BYTES + 2 * LSTEP_TAG_BYTES
};

typedef struct lstep_noise {
    lstep_key chaining_key;
    lstep_key hash;
    lstep_key cipher_key;
    uint64_t nonce;
    lstep_key ephemeral_secret;
    lstep_key remote_ephemeral;
    lstep_key remote_static;
} lstep_noise;

void lstep_noise_start(lstep_noise *noise);

void lstep_noise_write_first(lstep_noise *noise, lstep_bytes payload, uint8_t *message);
bool lstep_noise_read_first(lstep_noise *noise, lstep_bytes message, uint8_t *payload);

/* The writers are false for a remote key of low order. */
bool lstep_noise_write_second(lstep_noise *noise, const lstep_credentials *own, lstep_bytes payload,
                              uint8_t *message);
/* LSTEP_ERR_NOT_FOUND if it is sound but not from `expected`, which may be zeros for anyone. */
lstep_result lstep_noise_read_second(lstep_noise *noise, const lstep_key *expected,
                                     lstep_bytes message, uint8_t *payload);

bool lstep_noise_write_third(lstep_noise *noise, const lstep_credentials *own, uint8_t *message);
/* LSTEP_ERR_PASSWORD if only the last tag is wrong; LSTEP_ERR_PROTOCOL for anything else. */
lstep_result lstep_noise_read_third(lstep_noise *noise, const lstep_credentials *own,
                                    const uint8_t *message);

/* Gives the transport keys and wipes the state. */
void lstep_noise_split(lstep_noise *noise, lstep_key *from_initiator, lstep_key *from_responder);

#endif
