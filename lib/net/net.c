/* Opening and closing a net, and the calls that need no more than its table. */
#include "net/send.h"

enum { CROWD = 32, REST_US_EACH = 4, REST_US_MAX = 1500 };

static lstep_result open_transport(lstep_net *net, const lstep_net_options *options,
                                   lstep_failure *failure)
{
    const lstep_result result = lstep_carrier_open(&net->carrier, &options->carrier, failure);
    if (result)
        return result;
    net->outlet = (lstep_outlet){.allocator = options->allocator, .carrier = &net->carrier};
    lstep_net_simulate(net, options->delay_ms, options->jitter_ms, options->loss_percent);
    if (lstep_carrier_is_udp(&net->carrier)) {
        net->arriving = lstep_alloc_zeroed(net->allocator, sizeof *net->arriving);
        net->leaving = lstep_alloc_zeroed(net->allocator, sizeof *net->leaving);
        if (!net->arriving || !net->leaving)
            return lstep_fail_memory(failure);
    }
    const size_t room =
        net->carrier.transport.datagram_bytes_max - (options->servers ? LSTEP_RELAY_OVERHEAD : 0);
    net->plain_bytes_max = lstep_min(room, LSTEP_DATAGRAM_BYTES_MAX) - LSTEP_ENCRYPTION_OVERHEAD;
    net->internet.is_relay_only = options->is_relay_only;
    return lstep_internet_open(&net->internet, &net->outlet, options->servers, &net->credentials)
               ? LSTEP_OK
               : lstep_fail_memory(failure);
}

static lstep_result start(lstep_net *net, const lstep_net_options *options, lstep_failure *failure)
{
    /* Strangers have slots of their own, so they cannot keep this end from dialling. */
    const uint32_t slot_count = (uint32_t)lstep_min(
        lstep_max((uint64_t)options->links_max + options->handshakes_max, 1), LSTEP_SLOTS_MAX);
    net->slots = lstep_alloc_zeroed(net->allocator, slot_count * sizeof *net->slots);
    net->flush_queue = lstep_alloc_zeroed(net->allocator, slot_count * sizeof *net->flush_queue);
    if (!net->slots || !net->flush_queue)
        return lstep_fail_memory(failure);
    net->slot_count = slot_count;
    const lstep_result result = open_transport(net, options, failure);
    return result ? result
                  : lstep_engine_open(&net->engine, net->allocator, net->plain_bytes_max,
                                      lstep_send_frame, net, failure);
}

lstep_result lstep_net_check(lstep_failure *failure)
{
    return lstep_enet_check(failure);
}

lstep_result lstep_net_open(const lstep_net_options *options, lstep_net **net,
                            lstep_failure *failure)
{
    lstep_net *made = lstep_alloc_zeroed(options->allocator, sizeof *made);
    *net = NULL;
    if (!made)
        return lstep_fail_memory(failure);
    made->allocator = made->holder.allocator = made->reassembly.allocator = options->allocator;
    made->credentials = *options->credentials;
    made->links_max = options->links_max;
    made->handshakes_max = options->handshakes_max;
    made->handshakes_per_address_max = options->handshakes_per_address_max;
    made->due_us = UINT64_MAX;
    lstep_random(made->cookie_key, sizeof made->cookie_key);
    const lstep_result result = start(made, options, failure);
    if (result == LSTEP_OK)
        *net = made;
    else
        lstep_net_close(made);
    return result;
}

static void close_sockets(lstep_net *net)
{
    lstep_announcer_stop(&net->announcer);
    lstep_carrier_close(&net->carrier);
}

void lstep_net_abandon(lstep_net *net)
{
    close_sockets(net);
    lstep_enet_port_close(&net->engine.port);
    lstep_wipe(&net->credentials, sizeof net->credentials);
}

void lstep_net_close(lstep_net *net)
{
    if (!net)
        return;
    const lstep_allocator *allocator = net->allocator;
    for (uint32_t i = 0; i < net->slot_count; i++)
        if (net->slots[i].link)
            lstep_link_forget(net, net->slots[i].link);
    lstep_engine_close(&net->engine);
    close_sockets(net);
    lstep_internet_close(&net->internet);
    lstep_outlet_free(&net->outlet);
    lstep_free(allocator, net->introductions.items);
    lstep_buffer_free(&net->holder);
    lstep_blob_release(net->reassembly.given);
    lstep_free(allocator, net->arriving);
    lstep_free(allocator, net->leaving);
    lstep_free(allocator, net->slots);
    lstep_free(allocator, net->flush_queue);
    lstep_wipe(net, sizeof *net);
    lstep_free(allocator, net);
}

uint16_t lstep_net_port(const lstep_net *net)
{
    return net->internet.port;
}

void lstep_net_trust(lstep_net *net, lstep_link link, size_t message_bytes_max)
{
    lstep_connection *trusted = lstep_link_find(net, link);
    if (!trusted)
        return;
    trusted->message_bytes_max = message_bytes_max;
    if (trusted->state == LSTEP_LINK_OPEN) {
        lstep_link_set_stranger(net, trusted, false);
        trusted->deadline_us = UINT64_MAX;
        lstep_link_schedule(net, trusted);
    }
}

void lstep_net_hang_up(lstep_net *net, lstep_link link)
{
    lstep_connection *ending = lstep_link_find(net, link);
    if (!ending || ending->is_hung_up)
        return;
    ending->is_hung_up = true;
    if (ending->state != LSTEP_LINK_OPEN) {
        lstep_link_close(net, ending, LSTEP_ERR_CLOSED);
        return;
    }
    ending->state = LSTEP_LINK_DRAINING;
    ending->deadline_us = UINT64_MAX;
    lstep_link_schedule(net, ending);
    lstep_link_queue_flush(net, ending);
}

void lstep_net_wait(lstep_net *net, uint64_t timeout_us)
{
    const bool is_busy = net->has_read && net->live_count > CROWD && net->arriving;
    net->has_read = false;
    /* Waking costs more than a datagram does, so a busy peer lets a few gather. */
    if (is_busy)
        lstep_carrier_rest(&net->carrier,
                           lstep_min(timeout_us, lstep_min((uint64_t)net->live_count * REST_US_EACH,
                                                           REST_US_MAX)));
    else
        lstep_carrier_wait(&net->carrier, net->announcer.sockets, timeout_us);
}

void lstep_net_wake(lstep_net *net)
{
    lstep_carrier_wake(&net->carrier);
}

lstep_result lstep_net_announce(lstep_net *net, const lstep_listing *listing,
                                lstep_failure *failure)
{
    if (!listing || net->internet.is_relay_only || !lstep_carrier_is_udp(&net->carrier)) {
        lstep_announcer_stop(&net->announcer);
        return LSTEP_OK;
    }
    net->announcer.listing = *listing;
    net->announcer.listing.needs_password = net->credentials.has_password;
    return lstep_announcer_start(&net->announcer, &net->carrier.udp, failure);
}

void lstep_net_count(const lstep_net *net, lstep_stats *stats)
{
    stats->bytes_sent = net->outlet.sent.bytes;
    stats->packets_sent = net->outlet.sent.packets;
    stats->bytes_received = net->received.bytes;
    stats->packets_received = net->received.packets;
    stats->packets_rejected = net->rejected;
}

void lstep_net_simulate(lstep_net *net, uint32_t delay_ms, uint32_t jitter_ms,
                        uint32_t loss_percent)
{
    net->outlet.delay_us = delay_ms * UINT64_C(1000);
    net->outlet.jitter_us = jitter_ms * UINT64_C(1000);
    net->outlet.loss_percent = loss_percent;
}
