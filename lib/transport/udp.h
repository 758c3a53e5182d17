/* The default transport: a UDP socket for each IP family, both on one port. Two sockets behave
 * alike on every system, which one of both families does not. */
#ifndef LSTEP_TRANSPORT_UDP_H
#define LSTEP_TRANSPORT_UDP_H

#include "base/failure.h"
#include "crypto/datagram.h"
#include "platform/socket.h"

enum { LSTEP_IPV4, LSTEP_IPV6, LSTEP_FAMILIES };

static inline size_t lstep_family_of(const lstep_ip *ip)
{
    return lstep_ip_is_v4(ip) ? LSTEP_IPV4 : LSTEP_IPV6;
}

/* False when nothing waits. An oversized datagram comes out empty. */
static inline bool lstep_udp_receive(const lstep_socket *through, lstep_route *from,
                                     lstep_datagram *datagram)
{
    datagram->size = sizeof datagram->data;
    return lstep_socket_receive(through, from, datagram->data, &datagram->size);
}

/* Zero is closed. */
typedef struct lstep_udp {
    lstep_socket sockets[LSTEP_FAMILIES];
    uint32_t reads;
} lstep_udp;

/* `bind_address` is as in lstep_config. If it is null, the sockets are on every address, or on
 * loopback alone. */
lstep_result lstep_udp_open(lstep_udp *udp, const char *bind_address, bool loopback_alone,
                            uint16_t port, lstep_failure *failure);
void lstep_udp_close(lstep_udp *udp);
uint16_t lstep_udp_port(const lstep_udp *udp);

/* It has no `wait`: its owner waits on the sockets, and maybe on others beside them. */
lstep_transport lstep_udp_transport(lstep_udp *udp);

#endif
