/* Plain datagrams on ENet's sockets. */
#ifndef LSTEP_NET_UDP_H
#define LSTEP_NET_UDP_H

#include "net/address.h"
#include "net/datagram.h"

/* Never blocks, and may broadcast. ENET_SOCKET_NULL if it cannot be made or bound. */
ENetSocket lstep_udp_open(lstep_address address);
/* Accepts ENET_SOCKET_NULL. */
void lstep_udp_close(ENetSocket socket);

/* A datagram that cannot be sent is lost, like any other. */
void lstep_udp_send(ENetSocket socket, lstep_address to, lstep_bytes datagram);
/* False when nothing waits. An oversized datagram comes out empty. */
bool lstep_udp_receive(ENetSocket socket, lstep_address *from, lstep_datagram *datagram);

/* ENet reads an empty datagram as none at all, but for filling in the address, zeroed before. */
static inline bool lstep_udp_has_sender(ENetAddress address)
{
    return address.host || address.port;
}

#endif
