/* The two bytes that start every datagram of a link: its kind and the receiver's slot. */
#ifndef LSTEP_CRYPTO_DATAGRAM_H
#define LSTEP_CRYPTO_DATAGRAM_H

#include "base/big_endian.h"
#include "base/buffer.h"
#include "base/link.h"

typedef enum lstep_datagram_kind {
    LSTEP_DATAGRAM_HELLO = 1,
    LSTEP_DATAGRAM_WELCOME = 2,
    LSTEP_DATAGRAM_PROOF = 3,
    LSTEP_DATAGRAM_REFUSAL = 4,
    LSTEP_DATAGRAM_PUNCH = 5,
    /* These are encrypted with the link's keys. */
    LSTEP_DATAGRAM_QUICK = 8,
    LSTEP_DATAGRAM_CHANNELS = 9,
    LSTEP_DATAGRAM_MIXED = 10,
    LSTEP_DATAGRAM_STATUS = 11,
    LSTEP_DATAGRAM_PROBE = 12,
    LSTEP_DATAGRAM_SEGMENT = 13,
    LSTEP_DATAGRAM_BULK_ACK = 14
} lstep_datagram_kind;

enum { LSTEP_HEAD_BYTES = 2, LSTEP_SLOTS_MAX = 1 << 12 };

/* The most that a relay adds to a datagram. */
enum { LSTEP_RELAY_OVERHEAD = 52 };

typedef struct lstep_datagram {
    size_t size;
    uint8_t data[LSTEP_DATAGRAM_BYTES_MAX + LSTEP_RELAY_OVERHEAD];
} lstep_datagram;

static inline lstep_bytes lstep_datagram_bytes(const lstep_datagram *datagram)
{
    return (lstep_bytes){datagram->data, datagram->size};
}

static inline void lstep_head_write(uint8_t *datagram, lstep_datagram_kind kind, uint16_t slot)
{
    lstep_put_be(datagram, (uint64_t)kind << 12 | slot, LSTEP_HEAD_BYTES);
}

static inline lstep_datagram_kind lstep_head_kind(const uint8_t *datagram)
{
    return (lstep_datagram_kind)(datagram[0] >> 4);
}

static inline uint16_t lstep_head_slot(const uint8_t *datagram)
{
    return (uint16_t)(lstep_get_be(datagram, LSTEP_HEAD_BYTES) % LSTEP_SLOTS_MAX);
}

#endif
