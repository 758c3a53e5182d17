#include "net/seal.h"

enum {
    CLEAR_BYTES = LSTEP_HEAD_BYTES + LSTEP_COUNTER_BYTES,
    COUNTER_SPAN = 1 << (8 * LSTEP_COUNTER_BYTES)
};

static size_t sequence_of(lstep_datagram_kind kind)
{
    return kind == LSTEP_DATAGRAM_QUICK ? 0 : 1;
}

/* The sequences share a key, so one takes the even nonces and the other the odd. */
static uint64_t nonce_of(size_t sequence, uint64_t counter)
{
    return 2 * counter + sequence;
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

void lstep_seal_wrap(lstep_seal *seal, lstep_datagram_kind kind, lstep_bytes plain,
                     lstep_datagram *sealed)
{
    const size_t sequence = sequence_of(kind);
    const uint64_t counter = seal->sequences[sequence].sent++;
    lstep_head_write(sealed->data, kind, seal->remote_slot);
    lstep_put_be(sealed->data + LSTEP_HEAD_BYTES, counter, LSTEP_COUNTER_BYTES);
    lstep_noise_encrypt(&seal->send_key, nonce_of(sequence, counter),
                        (lstep_bytes){sealed->data, CLEAR_BYTES}, plain,
                        sealed->data + CLEAR_BYTES);
    sealed->size = plain.size + LSTEP_SEAL_OVERHEAD;
}

bool lstep_seal_unwrap(lstep_seal *seal, lstep_bytes sealed, lstep_datagram *plain)
{
    if (sealed.size < LSTEP_SEAL_OVERHEAD || sealed.size > LSTEP_DATAGRAM_BYTES_MAX)
        return false;
    const size_t index = sequence_of(lstep_head_kind(sealed.data));
    lstep_sequence *sequence = &seal->sequences[index];
    const uint64_t counter = widen(
        lstep_get_be(sealed.data + LSTEP_HEAD_BYTES, LSTEP_COUNTER_BYTES), sequence->expected);
    const lstep_bytes secret = {sealed.data + CLEAR_BYTES, sealed.size - CLEAR_BYTES};
    if (!is_fresh(sequence, counter) ||
        !lstep_noise_decrypt(&seal->receive_key, nonce_of(index, counter),
                             (lstep_bytes){sealed.data, CLEAR_BYTES}, secret, plain->data))
        return false;
    remember(sequence, counter);
    plain->size = sealed.size - LSTEP_SEAL_OVERHEAD;
    return true;
}
