/* Datagrams that pass to or from the UDP sockets together, to save system calls. */
#ifndef LSTEP_TRANSPORT_BATCH_H
#define LSTEP_TRANSPORT_BATCH_H

#include "transport/udp.h"

/* Zero is empty. */
typedef struct lstep_batch {
    size_t count;
    size_t taken;    /* When receiving. */
    bool is_the_end; /* When receiving: no socket had more. */
    size_t first_family;
    lstep_parcel parcels[LSTEP_BATCH_MAX];
    lstep_datagram rooms[LSTEP_BATCH_MAX];
} lstep_batch;

/* The batch must have room. */
void lstep_batch_add(lstep_batch *batch, const lstep_route *to, lstep_bytes datagram);
/* Returns how many from the front have gone; the system has no room for the rest. */
size_t lstep_batch_send(const lstep_batch *batch, lstep_udp *udp);

/* The next datagram, valid until the next call; null when nothing waits. Call it until then before
 * waiting on the sockets. An oversized datagram comes out empty. */
const lstep_parcel *lstep_batch_receive(lstep_batch *batch, const lstep_udp *udp);

#endif
