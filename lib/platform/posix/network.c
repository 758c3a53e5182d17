#include "platform/network.h"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netdb.h>

#include "platform/socket_address.h"

bool lstep_ip_from_text(const char *text, lstep_address *address)
{
    if (!strchr(text, ':'))
        return lstep_read_ipv4(text, address);
    const struct addrinfo wanted = {.ai_flags = AI_NUMERICHOST, .ai_family = AF_INET6};
    struct addrinfo *found = NULL;
    if (getaddrinfo(text, NULL, &wanted, &found) != 0)
        return false;
    *address = lstep_from_socket_address(found->ai_addr);
    freeaddrinfo(found);
    return true;
}

void lstep_ip_to_text(const lstep_ip *ip, char text[LSTEP_IP_TEXT_BYTES])
{
    lstep_write_ip(ip, text, LSTEP_IP_TEXT_BYTES);
}

void lstep_look_up_name(const char *name, uint16_t port, lstep_addresses *found)
{
    const struct addrinfo wanted = {.ai_socktype = SOCK_DGRAM};
    struct addrinfo *all = NULL;
    if (getaddrinfo(name, NULL, &wanted, &all) != 0)
        return;
    for (const struct addrinfo *at = all; at; at = at->ai_next) {
        lstep_address address = lstep_from_socket_address(at->ai_addr);
        address.port = port;
        lstep_addresses_add(found, address);
    }
    freeaddrinfo(all);
}

/* A mask need not say its family, and may end after its last byte that is not zero. */
static unsigned prefix_bits_of(const struct sockaddr *mask, bool is_v4)
{
    const uint8_t *byte =
        (const uint8_t *)mask +
        (is_v4 ? offsetof(struct sockaddr_in, sin_addr) : offsetof(struct sockaddr_in6, sin6_addr));
    unsigned bits = is_v4 ? 8 * LSTEP_IPV4_AT : 0;
    while (bits < LSTEP_IP_BITS && *byte << bits % 8 & 0x80)
        byte += ++bits % 8 == 0;
    return bits;
}

size_t lstep_list_interfaces(lstep_interface interfaces[LSTEP_INTERFACES_MAX])
{
    struct ifaddrs *all = NULL;
    size_t count = 0;
    if (getifaddrs(&all) != 0)
        return 0;
    for (const struct ifaddrs *at = all; at && count < LSTEP_INTERFACES_MAX; at = at->ifa_next) {
        if (!at->ifa_addr || !at->ifa_netmask || !(at->ifa_flags & IFF_UP))
            continue;
        const lstep_address address = lstep_from_socket_address(at->ifa_addr);
        const bool is_v4 = lstep_ip_is_v4(&address.ip);
        if (address.kind)
            interfaces[count++] =
                (lstep_interface){address.ip, prefix_bits_of(at->ifa_netmask, is_v4), address.scope,
                                  (at->ifa_flags & (is_v4 ? IFF_BROADCAST : IFF_MULTICAST)) != 0};
    }
    freeifaddrs(all);
    return count;
}
