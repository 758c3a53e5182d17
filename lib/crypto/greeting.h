/* The handshake's datagrams: the three Noise messages and the refusal. */
#ifndef LSTEP_CRYPTO_GREETING_H
#define LSTEP_CRYPTO_GREETING_H

#include "crypto/encryption.h"

enum { LSTEP_GREETING_BYTES_MAX = 108 };

typedef enum lstep_refusal_reason {
    LSTEP_REFUSAL_COOKIE = 1, /* Say hello again with this cookie. */
    LSTEP_REFUSAL_FULL = 2,
    LSTEP_REFUSAL_PASSWORD = 3
} lstep_refusal_reason;

typedef struct lstep_greeting {
    size_t size;
    uint8_t data[LSTEP_GREETING_BYTES_MAX];
} lstep_greeting;

typedef struct lstep_handshake {
    lstep_noise noise;
    lstep_greeting last; /* What this end repeats until it is answered. */
    uint64_t attempt_id; /* Names the attempt: the start of the dialler's ephemeral key. */
    lstep_key remote_key;
} lstep_handshake;

typedef struct lstep_hello {
    uint64_t attempt_id;
    uint64_t cookie;
    uint16_t slot; /* The dialler's. */
} lstep_hello;

typedef struct lstep_refusal {
    lstep_refusal_reason reason;
    uint64_t attempt_id;
    uint64_t cookie;
} lstep_refusal;

static inline lstep_bytes lstep_greeting_bytes(const lstep_greeting *greeting)
{
    return (lstep_bytes){greeting->data, greeting->size};
}

/* Checks the size and checksum. Every reader below takes only a datagram that has passed. */
bool lstep_greeting_is_whole(lstep_bytes datagram);

/* The dialler's steps. It sends its proof only to the key that it expects, unless that is zeros;
 * a welcome under another gives LSTEP_ERR_NOT_FOUND. */
void lstep_write_hello(lstep_handshake *handshake, uint16_t own_slot, const lstep_key *expected);
void lstep_set_cookie(lstep_handshake *handshake, uint64_t cookie);
lstep_result lstep_answer_welcome(lstep_handshake *handshake, const lstep_credentials *own,
                                  const uint8_t *welcome, lstep_encryption *encryption);
lstep_refusal lstep_read_refusal(const uint8_t *datagram);

/* The other end's. Peeking costs no cryptography. */
lstep_hello lstep_peek_hello(const uint8_t *hello);
bool lstep_answer_hello(lstep_handshake *handshake, const lstep_credentials *own,
                        const uint8_t *hello, uint16_t own_slot, lstep_encryption *encryption);
lstep_result lstep_read_proof(lstep_handshake *handshake, const lstep_credentials *own,
                              const uint8_t *proof, lstep_encryption *encryption);
void lstep_write_refusal(lstep_greeting *greeting, uint16_t slot, lstep_refusal refusal);
/* Whether a hello shows that its sender hears at that address. `fresh` is the cookie to give it. */
bool lstep_check_cookie(const uint8_t key[LSTEP_SHORT_KEY_BYTES], const lstep_address *from,
                        lstep_hello hello, uint64_t now_us, uint64_t *fresh);

#endif
