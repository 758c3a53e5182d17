/* Where datagrams leave. They are counted, held back while the socket is full and, to try a
 * bad network, delayed or lost. */
#ifndef LSTEP_TRANSPORT_OUTLET_H
#define LSTEP_TRANSPORT_OUTLET_H

#include "transport/batch.h"
#include "transport/carrier.h"

typedef struct lstep_traffic {
    uint64_t bytes;
    uint64_t packets;
} lstep_traffic;

static inline void lstep_traffic_add(lstep_traffic *traffic, const lstep_address *remote,
                                     size_t datagram_bytes)
{
    enum { IPV4_HEADER_BYTES = 28, IPV6_HEADER_BYTES = 48 };
    const bool is_v6 = lstep_address_is_ip(remote) && !lstep_ip_is_v4(&remote->ip);
    traffic->bytes += datagram_bytes + (is_v6 ? IPV6_HEADER_BYTES : IPV4_HEADER_BYTES);
    traffic->packets++;
}

typedef struct lstep_held {
    uint64_t due_us;
    uint64_t order;
    lstep_route to;
    uint32_t hop_limit;
    lstep_datagram datagram;
} lstep_held;

typedef struct lstep_outlet {
    const lstep_allocator *allocator;
    const lstep_carrier *carrier;
    bool is_full; /* A datagram that is due has found no room, so later ones queue behind it. */
    lstep_batch *batch; /* While it is corked. */
    uint32_t loss_percent;
    uint64_t delay_us;
    uint64_t jitter_us;
    uint64_t now_us;
    LSTEP_ARRAY(lstep_held) held; /* A heap, soonest first. */
    uint64_t held_ever;
    lstep_traffic sent;
} lstep_outlet;

void lstep_outlet_free(lstep_outlet *outlet);

/* Draws the simulated loss of one datagram, sent or received. */
bool lstep_outlet_loses(const lstep_outlet *outlet);

/* `hop_limit` is 0 for the usual one. */
void lstep_outlet_send_limited(lstep_outlet *outlet, const lstep_route *to, uint32_t hop_limit,
                               lstep_bytes datagram);

static inline void lstep_outlet_send(lstep_outlet *outlet, const lstep_route *to,
                                     lstep_bytes datagram)
{
    lstep_outlet_send_limited(outlet, to, 0, datagram);
}

/* For UDP: until the next release, datagrams gather in `batch` and leave together. */
static inline void lstep_outlet_cork(lstep_outlet *outlet, lstep_batch *batch)
{
    outlet->batch = batch;
}

/* Sends the held datagrams that are due, and returns when to call it again. */
uint64_t lstep_outlet_release(lstep_outlet *outlet);

#endif
