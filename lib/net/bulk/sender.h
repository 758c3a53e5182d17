/* The sending half of a link's bulk lane: cuts bytes into segments, and repeats those that are
 * lost. As in RACK (RFC 8985), a segment is lost when one sent well after it has arrived, and a
 * probe goes out when nothing is heard. */
#ifndef LSTEP_NET_BULK_SENDER_H
#define LSTEP_NET_BULK_SENDER_H

#include "base/queue.h"
#include "net/bulk/congestion.h"
#include "net/bulk/format.h"

typedef struct lstep_bulk_sender {
    lstep_queue segments; /* From the first that is not acknowledged. */
    size_t segment_bytes_max;
    size_t flight_bytes;
    size_t lost_bytes;
    uint64_t first_lost; /* None before this one waits to be sent again. */

    uint64_t round_trip_us; /* With the receiver's delay, as is the next. */
    uint64_t deviation_us;
    uint64_t newest_arrived_us; /* The sending of the latest try that is known to have arrived. */
    unsigned reorderings;       /* Times that a segment was wrongly taken for lost. */
    uint64_t reordered_us;
    uint64_t active_us; /* The last sending or acknowledgement. */
    unsigned timeouts;  /* In a row. */
    unsigned probes;    /* Segments that may go whatever the window says. */

    uint64_t due_us; /* When lstep_bulk_sender_next() may have more; UINT64_MAX for never. */
    lstep_congestion congestion;
} lstep_bulk_sender;

void lstep_bulk_sender_start(lstep_bulk_sender *sender, const lstep_allocator *allocator,
                             lstep_budget *budget, size_t plain_bytes_max);
void lstep_bulk_sender_free(lstep_bulk_sender *sender);
/* Before anything is sent, and whenever the link moves to another path. */
void lstep_bulk_sender_set_path(lstep_bulk_sender *sender, uint64_t round_trip_us, uint64_t now_us);

static inline size_t lstep_bulk_sender_unacked(const lstep_bulk_sender *sender)
{
    return sender->flight_bytes + sender->lost_bytes;
}

/* Gives a segment to send now, valid until the next call. A new one is cut from the front of
 * `unsent`. Fails with LSTEP_ERR_NOT_READY if there is none, or LSTEP_ERR_MEMORY. */
lstep_result lstep_bulk_sender_next(lstep_bulk_sender *sender, lstep_bytes *unsent, uint64_t now_us,
                                    lstep_segment *segment);

/* False if it acknowledges what was never sent. */
bool lstep_bulk_sender_take_ack(lstep_bulk_sender *sender, const lstep_bulk_ack *ack,
                                uint64_t now_us);

#endif
