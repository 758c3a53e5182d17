/* The bulk lane's two datagrams, as they are before encryption. */
#ifndef LSTEP_NET_BULK_FORMAT_H
#define LSTEP_NET_BULK_FORMAT_H

#include "crypto/encryption.h"

enum {
    LSTEP_SEGMENT_HEADER_BYTES = 9,
    LSTEP_SEGMENT_BYTES_MAX = LSTEP_PLAIN_BYTES_MAX - LSTEP_SEGMENT_HEADER_BYTES,
    /* A sender stays within this many segments of the first that is unacknowledged. */
    LSTEP_SEGMENTS_AHEAD_MAX = 4096
};

/* Numbers and times are the low 32 bits of the true ones. */
typedef struct lstep_segment {
    uint32_t number;
    uint32_t stamp_us; /* The sender's clock at this try. */
    uint8_t ack_delay_ms;
    lstep_bytes bytes;
} lstep_segment;

/* Its stamps are of segments that came since the last one. */
typedef struct lstep_bulk_ack {
    uint32_t next; /* Every segment before it has come. */
    uint32_t newest_stamp_us;
    uint32_t quickest_stamp_us; /* Of the one that was the least time on its way. */
    uint32_t held_us;           /* Since that one came. */
    uint8_t lateness_ms;        /* How long segments may have waited to be read. */
    size_t map_bytes;
    uint8_t map[LSTEP_SEGMENTS_AHEAD_MAX / 8]; /* A bit for each segment from `next` on. */
} lstep_bulk_ack;

static inline bool lstep_bulk_ack_has(const lstep_bulk_ack *ack, uint64_t lead)
{
    return lead / 8 < ack->map_bytes && ack->map[lead / 8] >> lead % 8 & 1;
}

void lstep_segment_write(const lstep_segment *segment, lstep_datagram *plain);
void lstep_bulk_ack_write(const lstep_bulk_ack *ack, lstep_datagram *plain);

/* Each is false if the datagram is malformed. A segment's bytes stay in `plain`. */
bool lstep_segment_read(lstep_bytes plain, lstep_segment *segment);
bool lstep_bulk_ack_read(lstep_bytes plain, lstep_bulk_ack *ack);

#endif
