/* Whole datagrams under a link's transport keys, each accepted at most once. */
#ifndef LSTEP_CRYPTO_ENCRYPTION_H
#define LSTEP_CRYPTO_ENCRYPTION_H

#include "crypto/datagram.h"
#include "crypto/noise.h"

enum {
    LSTEP_COUNTER_BYTES = 3,
    LSTEP_ENCRYPTION_OVERHEAD = LSTEP_HEAD_BYTES + LSTEP_COUNTER_BYTES + LSTEP_TAG_BYTES,
    LSTEP_PLAIN_BYTES_MAX = LSTEP_DATAGRAM_BYTES_MAX - LSTEP_ENCRYPTION_OVERHEAD,
    LSTEP_REPLAY_WINDOW = 512
};

typedef struct lstep_sequence {
    uint64_t sent;
    uint64_t expected; /* One past the highest counter accepted. */
    uint64_t seen[LSTEP_REPLAY_WINDOW / 64];
} lstep_sequence;

typedef struct lstep_encryption {
    lstep_key send_key;
    lstep_key receive_key;
    /* Quick datagrams, others, and segments: a burst of bulk must not make a late turn look old. */
    lstep_sequence sequences[3];
    uint16_t remote_slot;
} lstep_encryption;

void lstep_encrypt_datagram(lstep_encryption *encryption, lstep_datagram_kind kind,
                            lstep_bytes plain, lstep_datagram *encrypted);

/* False, with nothing changed, for a datagram that is forged, damaged, repeated or too old. */
bool lstep_decrypt_datagram(lstep_encryption *encryption, lstep_bytes encrypted,
                            lstep_datagram *plain);

#endif
