/* The receiving half of a link's bulk lane: puts segments in order, and acknowledges many at once.
 */
#ifndef LSTEP_NET_BULK_RECEIVER_H
#define LSTEP_NET_BULK_RECEIVER_H

#include "net/bulk/format.h"

enum {
    /* Any link may hold segments this far ahead of a gap. */
    LSTEP_SEGMENTS_AHEAD_MIN = 64,
    /* A trusted link may go further while all links together hold fewer than this. */
    LSTEP_SEGMENTS_HELD_MAX = 3 * LSTEP_SEGMENTS_AHEAD_MAX
};

/* What the receivers of a net share. */
typedef struct lstep_reassembly {
    const lstep_allocator *allocator;
    size_t held_count;
    lstep_blob *given; /* The last held segment to be given out, which must outlive its link. */
} lstep_reassembly;

typedef struct lstep_held_segment {
    uint64_t number;
    lstep_blob *bytes;
} lstep_held_segment;

typedef struct lstep_bulk_receiver {
    lstep_reassembly *shared;
    uint64_t next;
    LSTEP_ARRAY(lstep_held_segment) held; /* In order. */
    size_t given_count;                   /* The first of those, which are gone. */

    /* Of the segments since the last acknowledgement. */
    uint32_t unacked_count;
    uint32_t newest_stamp_us;
    uint32_t quickest_stamp_us;
    uint64_t quickest_came_us;
    uint64_t ack_due_us; /* UINT64_MAX if there are none. */
} lstep_bulk_receiver;

void lstep_bulk_receiver_start(lstep_bulk_receiver *receiver, lstep_reassembly *shared);
void lstep_bulk_receiver_free(lstep_bulk_receiver *receiver);

/* Sets `ready` to the segment's bytes if it is the next in order, and otherwise to none. One that
 * there is no room for is left for the sender to repeat. False if memory ran out. */
bool lstep_bulk_receiver_take(lstep_bulk_receiver *receiver, const lstep_segment *segment,
                              bool is_trusted, uint64_t now_us, lstep_bytes *ready);
/* The next held segment that is now in order. Call it until it is false before taking another.
 * The bytes are valid until the next call on any receiver of the net. */
bool lstep_bulk_receiver_next(lstep_bulk_receiver *receiver, lstep_bytes *ready);

/* False unless an acknowledgement is due. */
bool lstep_bulk_receiver_ack(lstep_bulk_receiver *receiver, uint64_t now_us, lstep_bulk_ack *ack);

#endif
