/* The system's socket addresses, which are the same everywhere but for their headers. Include those
 * first. */
#ifndef LSTEP_PLATFORM_SOCKET_ADDRESS_H
#define LSTEP_PLATFORM_SOCKET_ADDRESS_H

#include "base/address.h"

typedef union lstep_socket_address {
    struct sockaddr any;
    struct sockaddr_in v4;
    struct sockaddr_in6 v6;
} lstep_socket_address;

/* Returns its size. */
static inline socklen_t lstep_to_socket_address(const lstep_address *address,
                                                lstep_socket_address *made)
{
    memset(made, 0, sizeof *made);
    if (lstep_ip_is_v4(&address->ip)) {
        made->v4.sin_family = AF_INET;
        made->v4.sin_port = htons(address->port);
        memcpy(&made->v4.sin_addr, address->ip.bytes + LSTEP_IPV4_AT, sizeof made->v4.sin_addr);
        return sizeof made->v4;
    }
    made->v6.sin6_family = AF_INET6;
    made->v6.sin6_port = htons(address->port);
    made->v6.sin6_scope_id = address->scope;
    memcpy(&made->v6.sin6_addr, &address->ip, sizeof address->ip);
    return sizeof made->v6;
}

/* None for another family. */
static inline lstep_address lstep_from_socket_address(const struct sockaddr *system)
{
    lstep_socket_address copy;
    lstep_address address = {0};
    if (system->sa_family == AF_INET) {
        memcpy(&copy.v4, system, sizeof copy.v4);
        address = lstep_ipv4_address(ntohl(copy.v4.sin_addr.s_addr), ntohs(copy.v4.sin_port));
    } else if (system->sa_family == AF_INET6) {
        memcpy(&copy.v6, system, sizeof copy.v6);
        address = lstep_ip_address((lstep_ip){{0}}, ntohs(copy.v6.sin6_port));
        memcpy(&address.ip, &copy.v6.sin6_addr, sizeof address.ip);
        address.scope = copy.v6.sin6_scope_id;
    }
    return address;
}

/* Whether a datagram has to be told which address to leave from. */
static inline bool lstep_needs_source(const lstep_address *bound, const lstep_route *route)
{
    return lstep_ip_is_any(&bound->ip) && !lstep_ip_is_any(&route->local);
}

static inline void lstep_write_ip(const lstep_ip *ip, char *text, unsigned size)
{
    const bool is_v4 = lstep_ip_is_v4(ip);
    (void)inet_ntop(is_v4 ? AF_INET : AF_INET6, ip->bytes + (is_v4 ? LSTEP_IPV4_AT : 0), text,
                    size);
}

static inline bool lstep_read_ipv4(const char *text, lstep_address *address)
{
    struct in_addr parsed;
    if (inet_pton(AF_INET, text, &parsed) != 1)
        return false;
    *address = lstep_ipv4_address(ntohl(parsed.s_addr), 0);
    return true;
}

#endif
