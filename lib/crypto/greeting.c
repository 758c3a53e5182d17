#include "crypto/greeting.h"

enum {
    WORD_BYTES = 8, /* An attempt ID, a cookie or a checksum. */
    SLOT_BYTES = 2,
    FRAME_BYTES = LSTEP_HEAD_BYTES + WORD_BYTES,
    WELCOME_NOISE_BYTES = LSTEP_NOISE_SECOND_OVERHEAD + SLOT_BYTES,
    /* Padded to a welcome's size, so that a forged source address gains nothing. */
    HELLO_NOISE_BYTES = WELCOME_NOISE_BYTES - WORD_BYTES,
    HELLO_PAYLOAD_BYTES = HELLO_NOISE_BYTES - LSTEP_NOISE_FIRST_OVERHEAD,
    HELLO_NOISE_AT = LSTEP_HEAD_BYTES + WORD_BYTES,
    REFUSAL_ATTEMPT_AT = LSTEP_HEAD_BYTES + 1,
    REFUSAL_COOKIE_AT = REFUSAL_ATTEMPT_AT + WORD_BYTES
};
enum { COOKIE_PERIOD_US = 4000000 };
_Static_assert(FRAME_BYTES + WELCOME_NOISE_BYTES == LSTEP_GREETING_BYTES_MAX, "the longest");

static size_t size_of(lstep_datagram_kind kind)
{
    switch (kind) {
    case LSTEP_DATAGRAM_HELLO:
    case LSTEP_DATAGRAM_WELCOME:
        return LSTEP_GREETING_BYTES_MAX;
    case LSTEP_DATAGRAM_PROOF:
        return FRAME_BYTES + LSTEP_NOISE_THIRD_BYTES;
    case LSTEP_DATAGRAM_REFUSAL:
        return FRAME_BYTES + 1 + 2 * WORD_BYTES;
    default:
        return 0;
    }
}

/* Against damage alone. Without it a flipped bit in a proof would read as a wrong password. */
static uint64_t checksum(const uint8_t *datagram, size_t size)
{
    lstep_key digest;
    lstep_sha256(&digest, (lstep_bytes){datagram, size - WORD_BYTES}, (lstep_bytes){0});
    return lstep_get_be(digest.bytes, WORD_BYTES);
}

static void frame(lstep_greeting *greeting, lstep_datagram_kind kind, uint16_t slot)
{
    greeting->size = size_of(kind);
    lstep_head_write(greeting->data, kind, slot);
    lstep_put_be(greeting->data + greeting->size - WORD_BYTES,
                 checksum(greeting->data, greeting->size), WORD_BYTES);
}

bool lstep_greeting_is_whole(lstep_bytes datagram)
{
    return datagram.size >= FRAME_BYTES &&
           datagram.size == size_of(lstep_head_kind(datagram.data)) &&
           checksum(datagram.data, datagram.size) ==
               lstep_get_be(datagram.data + datagram.size - WORD_BYTES, WORD_BYTES);
}

void lstep_write_hello(lstep_handshake *handshake, uint16_t own_slot, const lstep_key *expected)
{
    handshake->remote_key = *expected;
    uint8_t *message = handshake->last.data + HELLO_NOISE_AT;
    uint8_t payload[HELLO_PAYLOAD_BYTES] = {0};
    lstep_put_be(payload, own_slot, SLOT_BYTES);
    lstep_noise_start(&handshake->noise);
    lstep_noise_write_first(&handshake->noise, (lstep_bytes){payload, sizeof payload}, message);
    handshake->attempt_id = lstep_get_be(message, WORD_BYTES);
    lstep_put_be(handshake->last.data + LSTEP_HEAD_BYTES, 0, WORD_BYTES);
    frame(&handshake->last, LSTEP_DATAGRAM_HELLO, own_slot);
}

void lstep_set_cookie(lstep_handshake *handshake, uint64_t cookie)
{
    lstep_put_be(handshake->last.data + LSTEP_HEAD_BYTES, cookie, WORD_BYTES);
    frame(&handshake->last, LSTEP_DATAGRAM_HELLO, lstep_head_slot(handshake->last.data));
}

lstep_hello lstep_peek_hello(const uint8_t *hello)
{
    return (lstep_hello){.attempt_id = lstep_get_be(hello + HELLO_NOISE_AT, WORD_BYTES),
                         .cookie = lstep_get_be(hello + LSTEP_HEAD_BYTES, WORD_BYTES),
                         .slot = lstep_head_slot(hello)};
}

bool lstep_answer_hello(lstep_handshake *handshake, const lstep_credentials *own,
                        const uint8_t *hello, uint16_t own_slot, lstep_encryption *encryption)
{
    const lstep_hello clear = lstep_peek_hello(hello);
    uint8_t payload[HELLO_PAYLOAD_BYTES];
    lstep_noise_start(&handshake->noise);
    if (!lstep_noise_read_first(
            &handshake->noise, (lstep_bytes){hello + HELLO_NOISE_AT, HELLO_NOISE_BYTES}, payload) ||
        lstep_get_be(payload, SLOT_BYTES) != clear.slot)
        return false;
    lstep_put_be(payload, own_slot, SLOT_BYTES);
    if (!lstep_noise_write_second(&handshake->noise, own, (lstep_bytes){payload, SLOT_BYTES},
                                  handshake->last.data + LSTEP_HEAD_BYTES))
        return false;
    frame(&handshake->last, LSTEP_DATAGRAM_WELCOME, clear.slot);
    handshake->attempt_id = clear.attempt_id;
    encryption->remote_slot = clear.slot;
    return true;
}

lstep_result lstep_answer_welcome(lstep_handshake *handshake, const lstep_credentials *own,
                                  const uint8_t *welcome, lstep_encryption *encryption)
{
    uint8_t payload[SLOT_BYTES];
    const lstep_bytes message = {welcome + LSTEP_HEAD_BYTES, WELCOME_NOISE_BYTES};
    const lstep_result result =
        lstep_noise_read_second(&handshake->noise, &handshake->remote_key, message, payload);
    if (result)
        return result;
    /* Once the read has passed the write cannot fail: both use the same ephemeral key. */
    (void)lstep_noise_write_third(&handshake->noise, own, handshake->last.data + LSTEP_HEAD_BYTES);
    encryption->remote_slot = lstep_head_slot(payload);
    frame(&handshake->last, LSTEP_DATAGRAM_PROOF, encryption->remote_slot);
    handshake->remote_key = handshake->noise.remote_static;
    lstep_noise_split(&handshake->noise, &encryption->send_key, &encryption->receive_key);
    return LSTEP_OK;
}

lstep_result lstep_read_proof(lstep_handshake *handshake, const lstep_credentials *own,
                              const uint8_t *proof, lstep_encryption *encryption)
{
    const lstep_result result =
        lstep_noise_read_third(&handshake->noise, own, proof + LSTEP_HEAD_BYTES);
    if (result == LSTEP_OK) {
        handshake->remote_key = handshake->noise.remote_static;
        lstep_noise_split(&handshake->noise, &encryption->receive_key, &encryption->send_key);
    }
    return result;
}

void lstep_write_refusal(lstep_greeting *greeting, uint16_t slot, lstep_refusal refusal)
{
    greeting->data[LSTEP_HEAD_BYTES] = (uint8_t)refusal.reason;
    lstep_put_be(greeting->data + REFUSAL_ATTEMPT_AT, refusal.attempt_id, WORD_BYTES);
    lstep_put_be(greeting->data + REFUSAL_COOKIE_AT, refusal.cookie, WORD_BYTES);
    frame(greeting, LSTEP_DATAGRAM_REFUSAL, slot);
}

lstep_refusal lstep_read_refusal(const uint8_t *datagram)
{
    return (lstep_refusal){.reason = (lstep_refusal_reason)datagram[LSTEP_HEAD_BYTES],
                           .attempt_id = lstep_get_be(datagram + REFUSAL_ATTEMPT_AT, WORD_BYTES),
                           .cookie = lstep_get_be(datagram + REFUSAL_COOKIE_AT, WORD_BYTES)};
}

static uint64_t cookie_for_period(const uint8_t *key, const lstep_address *from,
                                  uint64_t attempt_id, uint64_t period)
{
    const uint64_t input[] = {lstep_address_hash(key, from), attempt_id, period};
    return lstep_short_hash(key, input, sizeof input);
}

bool lstep_check_cookie(const uint8_t key[LSTEP_SHORT_KEY_BYTES], const lstep_address *from,
                        lstep_hello hello, uint64_t now_us, uint64_t *fresh)
{
    const uint64_t period = now_us / COOKIE_PERIOD_US;
    *fresh = cookie_for_period(key, from, hello.attempt_id, period);
    return hello.cookie == *fresh ||
           hello.cookie == cookie_for_period(key, from, hello.attempt_id, period - 1);
}
