#include "transport/carrier.h"

#include "base/sized.h"
#include "transport/public_address.h"

enum { POLL_US = 1000, LISTED_MAX = 32 };

lstep_result lstep_transport_take(lstep_transport *ours, const lstep_transport *given,
                                  lstep_failure *failure)
{
    const lstep_result result =
        lstep_sized_read(ours, sizeof *ours, given, "lstep_transport", failure);
    if (result)
        return result;
    if (ours->flags & ~LSTEP_TRANSPORT_IP)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "lstep_transport.flags has unknown bits, 0x%x",
                          ours->flags & ~LSTEP_TRANSPORT_IP);
    if (!ours->send || !ours->receive)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "lstep_transport needs both send and receive");
    if (!ours->wait != !ours->wake)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "lstep_transport needs both wait and wake, or neither");
    if (!ours->datagram_bytes_max)
        ours->datagram_bytes_max = LSTEP_DATAGRAM_BYTES_MAX;
    if (ours->datagram_bytes_max < LSTEP_TRANSPORT_BYTES_MIN)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT,
                          "lstep_transport.datagram_bytes_max is %u, under %d",
                          ours->datagram_bytes_max, LSTEP_TRANSPORT_BYTES_MIN);
    return lstep_sized_check_reserved(ours->reserved, "lstep_transport", failure);
}

lstep_result lstep_carrier_open(lstep_carrier *carrier, const lstep_carrier_options *options,
                                lstep_failure *failure)
{
    *carrier = (lstep_carrier){
        .transport = options->transport ? *options->transport : lstep_udp_transport(&carrier->udp)};
    lstep_system_error error;
    if (!carrier->transport.wait && !lstep_waiter_open(&carrier->waiter, &error))
        return lstep_fail(failure, LSTEP_ERR_NET, "cannot make an event to wait on (%s)",
                          error.text);
    if (options->transport)
        return LSTEP_OK;
    return lstep_udp_open(&carrier->udp, options->bind_address, options->loopback_alone,
                          options->port, failure);
}

void lstep_carrier_close(lstep_carrier *carrier)
{
    lstep_udp_close(&carrier->udp);
    lstep_waiter_close(&carrier->waiter);
}

bool lstep_carrier_send(const lstep_carrier *carrier, const lstep_route *to, uint32_t hop_limit,
                        lstep_bytes datagram)
{
    if (!lstep_carrier_can_carry(carrier, to, datagram.size))
        return true;
    lstep_transport_datagram sent = {.size = sizeof sent,
                                     .byte_count = (uint32_t)datagram.size,
                                     .bytes = (void *)datagram.data,
                                     .hop_limit = hop_limit};
    lstep_route_export(to, &sent);
    return carrier->transport.send(carrier->transport.user, &sent) != 0;
}

bool lstep_carrier_receive(const lstep_carrier *carrier, lstep_route *from,
                           lstep_datagram *datagram)
{
    lstep_transport_datagram got = {
        .size = sizeof got, .byte_count = sizeof datagram->data, .bytes = datagram->data};
    if (!carrier->transport.receive(carrier->transport.user, &got))
        return false;
    *from = lstep_route_import(&got, lstep_carrier_is_ip(carrier));
    datagram->size =
        from->address.kind && got.byte_count <= sizeof datagram->data ? got.byte_count : 0;
    return true;
}

void lstep_carrier_list_addresses(const lstep_carrier *carrier, lstep_addresses *own)
{
    const lstep_transport *transport = &carrier->transport;
    lstep_transport_address listed[LISTED_MAX] = {{0}};
    size_t room[LSTEP_FAMILIES] = {[LSTEP_IPV4] = 3, [LSTEP_IPV6] = 2};
    size_t count = 0;
    if (transport->list_addresses && lstep_carrier_is_ip(carrier))
        count = transport->list_addresses(transport->user, listed, LISTED_MAX);
    own->count = 0;
    for (size_t i = 0; i < lstep_min(count, LISTED_MAX); i++) {
        const lstep_address address = lstep_address_import(&listed[i], true);
        size_t *left = &room[lstep_family_of(&address.ip)];
        if (*left && lstep_address_reach(&address) > 1 && !lstep_ip_is_link_local(&address.ip)) {
            lstep_addresses_add(own, address);
            --*left;
        }
    }
}

void lstep_carrier_wait(const lstep_carrier *carrier, const lstep_socket *others,
                        uint64_t timeout_us)
{
    if (carrier->transport.wait) {
        carrier->transport.wait(carrier->transport.user, timeout_us);
        return;
    }
    const lstep_socket *watched[LSTEP_WATCHED_MAX];
    size_t count = 0;
    for (size_t i = 0; i < LSTEP_FAMILIES; i++) {
        watched[count++] = &carrier->udp.sockets[i];
        if (others)
            watched[count++] = &others[i];
    }
    lstep_waiter_wait(&carrier->waiter, watched, count,
                      lstep_carrier_is_udp(carrier) ? timeout_us : lstep_min(timeout_us, POLL_US));
}

void lstep_carrier_rest(const lstep_carrier *carrier, uint64_t duration_us)
{
    lstep_waiter_wait(&carrier->waiter, NULL, 0, duration_us);
}

void lstep_carrier_wake(const lstep_carrier *carrier)
{
    if (carrier->transport.wake)
        carrier->transport.wake(carrier->transport.user);
    else
        lstep_waiter_wake(&carrier->waiter);
}
