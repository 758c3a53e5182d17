#include "net/announce.h"

#include "net/discovery.h"

enum { QUESTIONS_IN_A_ROW_MAX = 64 };

static lstep_interface network_of(const lstep_ip *bound)
{
    if (lstep_ip_is_any(bound))
        return (lstep_interface){.ip = *bound};
    lstep_interface interfaces[LSTEP_INTERFACES_MAX];
    const size_t count = lstep_ip_is_loopback(bound) ? 0 : lstep_list_interfaces(interfaces);
    for (size_t i = 0; i < count; i++)
        if (lstep_same_ip(&interfaces[i].ip, bound))
            return interfaces[i];
    return (lstep_interface){.ip = *bound, .prefix_bits = LSTEP_IP_BITS};
}

static bool listen_beside(lstep_announcer *announcer, const lstep_ip *bound,
                          lstep_system_error *error)
{
    const size_t family = lstep_family_of(bound);
    /* Broadcasts reach only a socket that is bound to every address. */
    const lstep_ip any = family == LSTEP_IPV4 ? lstep_ipv4(0) : (lstep_ip){{0}};
    announcer->networks[family] = network_of(bound);
    for (unsigned i = 0; i < LSTEP_DISCOVERY_PORTS; i++)
        if (lstep_socket_open(&announcer->sockets[family],
                              lstep_ip_address(lstep_ip_is_loopback(bound) ? *bound : any,
                                               (uint16_t)(LSTEP_DISCOVERY_PORT + i)),
                              LSTEP_SOCKET_DISCOVERY, error))
            return true;
    return false;
}

lstep_result lstep_announcer_start(lstep_announcer *announcer, const lstep_udp *bound,
                                   lstep_failure *failure)
{
    if (announcer->sockets[LSTEP_IPV4].is_open || announcer->sockets[LSTEP_IPV6].is_open)
        return LSTEP_OK;
    lstep_system_error error;
    for (size_t i = 0; i < LSTEP_FAMILIES; i++) {
        if (!bound->sockets[i].is_open ||
            listen_beside(announcer, &bound->sockets[i].address.ip, &error))
            continue;
        lstep_announcer_stop(announcer);
        return lstep_fail(failure, LSTEP_ERR_NET,
                          "cannot announce the match: none of UDP ports %d to %d is free (%s)",
                          LSTEP_DISCOVERY_PORT, LSTEP_DISCOVERY_PORT + LSTEP_DISCOVERY_PORTS - 1,
                          error.text);
    }
    return LSTEP_OK;
}

void lstep_announcer_stop(lstep_announcer *announcer)
{
    for (size_t i = 0; i < LSTEP_FAMILIES; i++)
        lstep_socket_close(&announcer->sockets[i]);
}

static bool is_on_a_link(const lstep_ip *ip)
{
    lstep_interface interfaces[LSTEP_INTERFACES_MAX];
    for (size_t i = lstep_list_interfaces(interfaces); i--;)
        if (lstep_same_prefix(ip, &interfaces[i].ip, interfaces[i].prefix_bits))
            return true;
    return false;
}

/* A question over IPv6 comes from a link-local address. No NAT hides a machine from the rest of
 * the IPv6 internet, which gets no answer. */
static bool is_near(const lstep_interface *network, const lstep_ip *asker)
{
    if (lstep_ip_is_loopback(asker) || lstep_ip_is_link_local(asker))
        return true;
    return lstep_same_prefix(asker, &network->ip, network->prefix_bits) &&
           (lstep_ip_is_v4(asker) || is_on_a_link(asker));
}

static uint32_t answer_family(const lstep_announcer *announcer, size_t family, lstep_outlet *outlet,
                              lstep_traffic *received)
{
    const lstep_socket *listening = &announcer->sockets[family];
    uint32_t rejected = 0;
    for (unsigned i = 0; listening->is_open && i < QUESTIONS_IN_A_ROW_MAX; i++) {
        lstep_datagram datagram;
        lstep_route from;
        uint64_t token = 0;
        if (!lstep_udp_receive(listening, &from, &datagram))
            break;
        lstep_traffic_add(received, &from.address, datagram.size);
        if (!lstep_read_question(lstep_datagram_bytes(&datagram), &token)) {
            rejected++;
        } else if (is_near(&announcer->networks[family], &from.address.ip)) {
            lstep_write_answer(&datagram, token, &announcer->listing);
            lstep_outlet_send(outlet, &(lstep_route){.address = from.address},
                              lstep_datagram_bytes(&datagram));
        }
    }
    return rejected;
}

uint32_t lstep_announcer_answer(const lstep_announcer *announcer, lstep_outlet *outlet,
                                lstep_traffic *received)
{
    return answer_family(announcer, LSTEP_IPV4, outlet, received) +
           answer_family(announcer, LSTEP_IPV6, outlet, received);
}
