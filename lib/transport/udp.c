#include "transport/udp.h"

#include "platform/network.h"
#include "transport/address_text.h"
#include "transport/public_address.h"

/* A flood on one socket leaves the other a turn after this many. */
enum { READS_IN_A_ROW = 32, PORT_TRIES = 16 };

static bool open_at(lstep_udp *udp, lstep_address local, uint16_t port, lstep_system_error *error)
{
    local.port = port;
    return lstep_socket_open(&udp->sockets[lstep_family_of(&local.ip)], local, LSTEP_SOCKET_LINKS,
                             error);
}

static bool open_both(lstep_udp *udp, bool loopback_alone, uint16_t port, lstep_system_error *error)
{
    const lstep_address v4 = lstep_ipv4_address(loopback_alone ? LSTEP_LOOPBACK_IPV4 : 0, 0);
    const lstep_address v6 = lstep_ip_address((lstep_ip){{[15] = loopback_alone}}, 0);
    for (unsigned tries = 0; tries < (port ? 1 : PORT_TRIES); tries++) {
        if (!open_at(udp, v4, port, error))
            return false;
        lstep_system_error other;
        /* If no port at all can be had there, the machine lacks IPv6. */
        if (open_at(udp, v6, lstep_udp_port(udp), error) || !open_at(udp, v6, 0, &other))
            return true;
        lstep_udp_close(udp);
    }
    return false;
}

lstep_result lstep_udp_open(lstep_udp *udp, const char *bind_address, bool loopback_alone,
                            uint16_t port, lstep_failure *failure)
{
    lstep_address local = {0};
    lstep_system_error error;
    *udp = (lstep_udp){0};
    if (bind_address && !lstep_parse_ip(bind_address, &local))
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "bind_address \"%.100s\" is not an IP address", bind_address);
    const bool is_both = lstep_same_ip(&local.ip, &(lstep_ip){{0}});
    if (is_both ? open_both(udp, loopback_alone && !bind_address, port, &error)
                : open_at(udp, local, port, &error))
        return LSTEP_OK;
    return lstep_fail(failure, LSTEP_ERR_NET,
                      "cannot bind UDP port %u%s%s (%s); set another port or bind_address",
                      (unsigned)port, bind_address ? " on " : "", bind_address ? bind_address : "",
                      error.text);
}

void lstep_udp_close(lstep_udp *udp)
{
    for (size_t i = 0; i < LSTEP_FAMILIES; i++)
        lstep_socket_close(&udp->sockets[i]);
}

uint16_t lstep_udp_port(const lstep_udp *udp)
{
    return udp->sockets[udp->sockets[LSTEP_IPV4].is_open ? LSTEP_IPV4 : LSTEP_IPV6].address.port;
}

static int send_datagram(void *user, const lstep_transport_datagram *datagram)
{
    const lstep_udp *udp = user;
    const lstep_route to = lstep_route_import(datagram, true);
    const lstep_socket *through = &udp->sockets[lstep_family_of(&to.address.ip)];
    if (!through->is_open)
        return 1;
    if (datagram->hop_limit)
        lstep_socket_set_hop_limit(through, datagram->hop_limit);
    const bool had_room =
        lstep_socket_send(through, &to, (lstep_bytes){datagram->bytes, datagram->byte_count});
    if (datagram->hop_limit)
        lstep_socket_set_hop_limit(through, 0);
    return had_room;
}

static int receive_datagram(void *user, lstep_transport_datagram *datagram)
{
    lstep_udp *udp = user;
    for (size_t tried = 0; tried < LSTEP_FAMILIES; tried++) {
        const size_t family = udp->reads / READS_IN_A_ROW % LSTEP_FAMILIES;
        const lstep_socket *through = &udp->sockets[family];
        lstep_route from;
        size_t size = datagram->byte_count;
        if (through->is_open && lstep_socket_receive(through, &from, datagram->bytes, &size)) {
            udp->reads++;
            datagram->byte_count = (uint32_t)size;
            lstep_route_export(&from, datagram);
            return 1;
        }
        udp->reads = (uint32_t)(family + 1) * READS_IN_A_ROW;
    }
    return 0;
}

static uint32_t list_addresses(void *user, lstep_transport_address *addresses, uint32_t capacity)
{
    const lstep_udp *udp = user;
    lstep_interface interfaces[LSTEP_INTERFACES_MAX];
    const size_t interface_count = lstep_list_interfaces(interfaces);
    uint32_t count = 0;
    for (size_t i = 0; i < interface_count && count < capacity; i++) {
        const lstep_ip *ip = &interfaces[i].ip;
        const lstep_socket *bound = &udp->sockets[lstep_family_of(ip)];
        const lstep_address address = lstep_ip_address(*ip, bound->address.port);
        if (bound->is_open &&
            (lstep_ip_is_any(&bound->address.ip) || lstep_same_ip(&bound->address.ip, ip)))
            lstep_address_export(&address, &addresses[count++]);
    }
    return count;
}

lstep_transport lstep_udp_transport(lstep_udp *udp)
{
    return (lstep_transport){.size = sizeof(lstep_transport),
                             .flags = LSTEP_TRANSPORT_IP,
                             .user = udp,
                             .send = send_datagram,
                             .receive = receive_datagram,
                             .list_addresses = list_addresses,
                             .datagram_bytes_max = LSTEP_DATAGRAM_BYTES_MAX + LSTEP_RELAY_OVERHEAD};
}
