/* Addresses as text, as ours and as ENet's. */
#ifndef LSTEP_NET_ADDRESS_H
#define LSTEP_NET_ADDRESS_H

#include "base/link.h"

#include <enet/enet.h>

/* Dotted decimal only; never looks a name up. */
bool lstep_parse_ip(const char *text, uint32_t *ip);
void lstep_format_address(lstep_address address, char *text, size_t size);

static inline bool lstep_same_address(lstep_address a, lstep_address b)
{
    return a.ip == b.ip && a.port == b.port;
}

static inline ENetAddress lstep_address_to_enet(lstep_address address)
{
    return (ENetAddress){.host = ENET_HOST_TO_NET_32(address.ip), .port = address.port};
}

static inline lstep_address lstep_address_from_enet(ENetAddress address)
{
    return (lstep_address){.ip = ENET_NET_TO_HOST_32(address.host), .port = address.port};
}

#endif
