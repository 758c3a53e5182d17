#include "crypto/encryption.h"

enum {
    CLEAR_BYTES = LSTEP_HEAD_BYTES + LSTEP_COUNTER_BYTES,
    COUNTER_SPAN = 1 << (8 * LSTEP_COUNTER_BYTES)
};

static size_t sequence_of(lstep_datagram_kind kind)
{
    if (kind == LSTEP_DATAGRAM_SEGMENT)
        return 2;
    return kind == LSTEP_DATAGRAM_QUICK ? 0 : 1;
}

/* The sequences share a key, so two take the even and the odd nonces, and the third those with
 * the top bit set. */
static uint64_t nonce_of(size_t sequence, uint64_t counter)
{
    return (uint64_t)(sequence / 2) << 63 | (2 * counter + sequence % 2);
}

/* The counter with these low bytes that is nearest to the one expected. */
static uint64_t widen(uint64_t low, uint64_t expected)
{
    const uint64_t lowest = expected - lstep_min(expected, COUNTER_SPAN / 2);
    return lowest + (low - lowest) % COUNTER_SPAN;
}

static uint64_t *word_of(lstep_sequence *sequence, uint64_t counter)
{
    return &sequence->seen[counter % LSTEP_REPLAY_WINDOW / 64];
}

static uint64_t bit_of(uint64_t counter)
{
    return UINT64_C(1) << counter % 64;
}

static bool is_fresh(lstep_sequence *sequence, uint64_t counter)
{
    return counter >= sequence->expected || (sequence->expected - counter <= LSTEP_REPLAY_WINDOW &&
                                             !(*word_of(sequence, counter) & bit_of(counter)));
}

static void remember(lstep_sequence *sequence, uint64_t counter)
{
    const uint64_t oldest = counter - lstep_min(counter, LSTEP_REPLAY_WINDOW);
    for (uint64_t skipped = lstep_max(sequence->expected, oldest); skipped < counter; skipped++)
        *word_of(sequence, skipped) &= ~bit_of(skipped);
    *word_of(sequence, counter) |= bit_of(counter);
    sequence->expected = lstep_max(sequence->expected, counter + 1);
}

void lstep_encrypt_datagram(lstep_encryption *encryption, lstep_datagram_kind kind,
                            lstep_bytes plain, lstep_datagram *encrypted)
{
    const size_t sequence = sequence_of(kind);
    const uint64_t counter = encryption->sequences[sequence].sent++;
    lstep_head_write(encrypted->data, kind, encryption->remote_slot);
    lstep_put_be(encrypted->data + LSTEP_HEAD_BYTES, counter, LSTEP_COUNTER_BYTES);
    lstep_aead_encrypt(&encryption->send_key, nonce_of(sequence, counter),
                       (lstep_bytes){encrypted->data, CLEAR_BYTES}, plain,
                       encrypted->data + CLEAR_BYTES);
    encrypted->size = plain.size + LSTEP_ENCRYPTION_OVERHEAD;
}

bool lstep_decrypt_datagram(lstep_encryption *encryption, lstep_bytes encrypted,
                            lstep_datagram *plain)
{
    if (encrypted.size < LSTEP_ENCRYPTION_OVERHEAD || encrypted.size > LSTEP_DATAGRAM_BYTES_MAX)
        return false;
    const size_t index = sequence_of(lstep_head_kind(encrypted.data));
    lstep_sequence *sequence = &encryption->sequences[index];
    const uint64_t counter = widen(
        lstep_get_be(encrypted.data + LSTEP_HEAD_BYTES, LSTEP_COUNTER_BYTES), sequence->expected);
    const lstep_bytes secret = {encrypted.data + CLEAR_BYTES, encrypted.size - CLEAR_BYTES};
    if (!is_fresh(sequence, counter) ||
        !lstep_aead_decrypt(&encryption->receive_key, nonce_of(index, counter),
                            (lstep_bytes){encrypted.data, CLEAR_BYTES}, secret, plain->data))
        return false;
    remember(sequence, counter);
    plain->size = encrypted.size - LSTEP_ENCRYPTION_OVERHEAD;
    return true;
}
