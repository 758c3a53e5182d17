/* Short words for the addresses of tests that stay on loopback. */
#ifndef TESTS_NET_ADDRESSES_H
#define TESTS_NET_ADDRESSES_H

#include "net/net.h"
#include "transport/address_text.h"

static inline lstep_address loopback(uint16_t port)
{
    return lstep_ipv4_address(LSTEP_LOOPBACK_IPV4, port);
}

/* As when the game gives an address. */
static inline lstep_link dial_address(lstep_net *net, lstep_address address)
{
    return lstep_net_dial(net, &(lstep_destination){.addresses = {1, {address}}, .given_count = 1});
}

static inline bool send_to(const lstep_socket *through, lstep_address to, lstep_bytes datagram)
{
    return lstep_socket_send(through, &(lstep_route){.address = to}, datagram);
}

#endif
