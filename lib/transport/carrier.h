/* The transport in use, the game's or UDP, in the library's own terms. */
#ifndef LSTEP_TRANSPORT_CARRIER_H
#define LSTEP_TRANSPORT_CARRIER_H

#include "crypto/datagram.h"
#include "transport/udp.h"

enum { LSTEP_TRANSPORT_BYTES_MIN = 1024 };

typedef struct lstep_carrier_options {
    const lstep_transport *transport; /* Null for UDP, which the rest are for. */
    const char *bind_address;
    bool loopback_alone;
    uint16_t port; /* 0 for any. */
} lstep_carrier_options;

/* Zero is closed. It must not move while it is open. */
typedef struct lstep_carrier {
    lstep_transport transport;
    lstep_udp udp;
    lstep_waiter waiter; /* Unless the transport waits for itself. */
} lstep_carrier;

/* Copies and checks a game's transport, and fills in its defaults. */
lstep_result lstep_transport_take(lstep_transport *ours, const lstep_transport *given,
                                  lstep_failure *failure);

lstep_result lstep_carrier_open(lstep_carrier *carrier, const lstep_carrier_options *options,
                                lstep_failure *failure);
/* Closes only sockets, so a forked child may call it. */
void lstep_carrier_close(lstep_carrier *carrier);

static inline bool lstep_carrier_is_ip(const lstep_carrier *carrier)
{
    return carrier->transport.flags & LSTEP_TRANSPORT_IP;
}

static inline bool lstep_carrier_is_udp(const lstep_carrier *carrier)
{
    return carrier->transport.user == &carrier->udp;
}

/* Another peer may have named an address of the wrong sort. */
static inline bool lstep_carrier_can_carry(const lstep_carrier *carrier, const lstep_route *to,
                                           size_t size)
{
    return to->address.kind && lstep_address_is_ip(&to->address) == lstep_carrier_is_ip(carrier) &&
           size <= carrier->transport.datagram_bytes_max;
}

/* False if there is no room now. */
bool lstep_carrier_send(const lstep_carrier *carrier, const lstep_route *to, uint32_t hop_limit,
                        lstep_bytes datagram);
/* False when nothing waits. An oversized datagram, or one with no sender, comes out empty. */
bool lstep_carrier_receive(const lstep_carrier *carrier, lstep_route *from,
                           lstep_datagram *datagram);

/* The few of this machine's addresses that are worth giving to other peers. */
void lstep_carrier_list_addresses(const lstep_carrier *carrier, lstep_addresses *own);

/* On UDP it also watches `others`, a socket for each family, unless that is null. */
void lstep_carrier_wait(const lstep_carrier *carrier, const lstep_socket *others,
                        uint64_t timeout_us);
/* For UDP: a wait that no datagram ends. */
void lstep_carrier_rest(const lstep_carrier *carrier, uint64_t duration_us);
void lstep_carrier_wake(const lstep_carrier *carrier);

#endif
