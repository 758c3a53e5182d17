/* Where a peer can be reached: an IP address and port, or a transport's own bytes. */
#ifndef LSTEP_BASE_ADDRESS_H
#define LSTEP_BASE_ADDRESS_H

#include "base/buffer.h"

#include <lockstep/internet.h>

#include <string.h>

/* IPv6, or IPv4 as ::ffff:a.b.c.d. */
typedef struct lstep_ip {
    uint8_t bytes[16];
} lstep_ip;

enum { LSTEP_IPV4_AT = 12, LSTEP_IP_BITS = 128 };

#define LSTEP_LOOPBACK_IPV4 UINT32_C(0x7F000001)

lstep_ip lstep_ipv4(uint32_t number);
bool lstep_ip_is_v4(const lstep_ip *ip);
/* 0.0.0.0 or :: */
bool lstep_ip_is_any(const lstep_ip *ip);
bool lstep_ip_is_loopback(const lstep_ip *ip);
/* Of IPv6, where it needs a scope. */
bool lstep_ip_is_link_local(const lstep_ip *ip);
/* Whether the internet does not route it. Loopback counts. */
bool lstep_ip_is_private(const lstep_ip *ip);
bool lstep_same_prefix(const lstep_ip *a, const lstep_ip *b, unsigned bits);
/* What one subscriber has: an IPv4 address, or the first 64 bits of an IPv6 one. */
lstep_ip lstep_subscriber_of(const lstep_ip *ip);

static inline bool lstep_same_ip(const lstep_ip *a, const lstep_ip *b)
{
    return memcmp(a, b, sizeof *a) == 0;
}

/* The numbers are on the wire. */
typedef enum lstep_address_kind {
    LSTEP_ADDRESS_NONE = 0,
    LSTEP_ADDRESS_LOCAL = 1,   /* A machine's own, as far as is known. */
    LSTEP_ADDRESS_MAPPED = 2,  /* As seen from outside, so probably a NAT's. */
    LSTEP_ADDRESS_RELAYED = 3, /* At a TURN server. */
    LSTEP_ADDRESS_OPAQUE = 4
} lstep_address_kind;

typedef struct lstep_address {
    uint8_t kind;
    uint8_t opaque_size;
    uint16_t port;
    union {
        struct {
            lstep_ip ip;
            uint32_t scope; /* This machine's number for the network. It never travels. */
        };
        uint8_t opaque[LSTEP_TRANSPORT_ADDRESS_MAX];
    };
} lstep_address;

static inline lstep_address lstep_ip_address(lstep_ip ip, uint16_t port)
{
    return (lstep_address){.kind = LSTEP_ADDRESS_LOCAL, .port = port, .ip = ip};
}

static inline lstep_address lstep_ipv4_address(uint32_t ip, uint16_t port)
{
    return lstep_ip_address(lstep_ipv4(ip), port);
}

static inline bool lstep_address_is_ip(const lstep_address *address)
{
    return address->kind != LSTEP_ADDRESS_NONE && address->kind != LSTEP_ADDRESS_OPAQUE;
}

static inline bool lstep_address_is_public(const lstep_address *address)
{
    return lstep_address_is_ip(address) && !lstep_ip_is_private(&address->ip);
}

/* IP addresses of different kinds can be the same. */
bool lstep_same_address(const lstep_address *a, const lstep_address *b);

/* From how far it can be reached: 0 for none, 1 its machine, 2 its LAN, 3 anywhere. */
unsigned lstep_address_reach(const lstep_address *address);

/* An address that a datagram came from, as others should be told of it. */
lstep_address lstep_address_as_seen(lstep_address source);

/* One way to a peer. */
typedef struct lstep_route {
    lstep_address address;
    lstep_ip local;    /* This machine's address to send from; zeros for any. */
    bool is_via_relay; /* Through this peer's own relay. */
} lstep_route;

static inline bool lstep_same_route(const lstep_route *a, const lstep_route *b)
{
    return a->is_via_relay == b->is_via_relay && lstep_same_address(&a->address, &b->address);
}

enum { LSTEP_ADDRESSES_MAX = 12, LSTEP_PACKED_ADDRESSES_MAX = 240 };

typedef struct lstep_addresses {
    size_t count;
    lstep_address items[LSTEP_ADDRESSES_MAX];
} lstep_addresses;

const lstep_address *lstep_addresses_find(const lstep_addresses *list, const lstep_address *wanted);
/* Does nothing if it is there already, is not one machine's, or finds no room. */
void lstep_addresses_add(lstep_addresses *list, lstep_address added);
bool lstep_addresses_have(const lstep_addresses *list, lstep_address_kind kind);
bool lstep_addresses_include(const lstep_addresses *whole, const lstep_addresses *part);
bool lstep_same_addresses(const lstep_addresses *a, const lstep_addresses *b);

/* Addresses as they travel. */
typedef struct lstep_packed_addresses {
    size_t size;
    uint8_t data[LSTEP_PACKED_ADDRESSES_MAX];
} lstep_packed_addresses;

/* Leaves out those that do not fit. */
lstep_bytes lstep_addresses_pack(const lstep_address *items, size_t count,
                                 lstep_packed_addresses *packed);
/* Adds to the list. False if the bytes are malformed. */
bool lstep_addresses_unpack(lstep_bytes packed, lstep_addresses *list);

#endif
