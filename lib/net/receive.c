#include "net/receive.h"

#include "net/admit.h"
#include "net/dial.h"
#include "net/directory.h"
#include "net/path.h"
#include "net/search.h"
#include "net/send.h"

/* How many chunks may wait behind a gap, which bounds the memory that a link can tie up. */
enum { STRANGER_LEAD_MAX = 64, TRUSTED_LEAD_MAX = 1024 };

static void receive_goodbye(lstep_net *net, lstep_connection *link, uint8_t status)
{
    const bool is_shared = status == LSTEP_ERR_PROTOCOL || status == LSTEP_ERR_TIMEOUT;
    lstep_link_close(net, link, is_shared ? (lstep_result)status : LSTEP_ERR_CLOSED);
    link->resend_us = UINT64_MAX; /* The other end needs no more goodbyes. */
    lstep_link_schedule(net, link);
}

static bool receive_frame(lstep_net *net, lstep_connection *link, lstep_bytes frame)
{
    const bool is_stranger = net->slots[link->slot].is_stranger;
    link->progress_us = net->now_us;
    lstep_link_queue_flush(net, link);
    const lstep_result result = lstep_engine_take_frame(
        &net->engine, &link->channel, frame, is_stranger ? STRANGER_LEAD_MAX : TRUSTED_LEAD_MAX);
    if (result == LSTEP_ERR_MEMORY)
        lstep_link_close(net, link, result);
    return result != LSTEP_ERR_PROTOCOL;
}

static bool receive_quick(lstep_net *net, const lstep_connection *link, lstep_bytes message)
{
    if (message.size > lstep_min(link->message_bytes_max, LSTEP_QUICK_BYTES_MAX))
        return false;
    net->quick_link = link->id;
    net->quick = message;
    return true;
}

static bool receive_mixed(lstep_net *net, lstep_connection *link, lstep_bytes plain)
{
    if (plain.size < LSTEP_QUICK_SIZE_BYTES)
        return false;
    const lstep_bytes quick = {plain.data + LSTEP_QUICK_SIZE_BYTES,
                               lstep_get_be(plain.data, LSTEP_QUICK_SIZE_BYTES)};
    const size_t rest = plain.size - LSTEP_QUICK_SIZE_BYTES;
    return quick.size <= rest && receive_quick(net, link, quick) &&
           receive_frame(net, link, (lstep_bytes){quick.data + quick.size, rest - quick.size});
}

static bool receive_segment(lstep_net *net, lstep_connection *link, lstep_bytes plain)
{
    lstep_segment segment;
    if (!lstep_segment_read(plain, &segment))
        return false;
    if (!lstep_bulk_receiver_take(&link->bulk_receiver, &segment,
                                  !net->slots[link->slot].is_stranger, net->now_us, &net->bulk))
        lstep_link_close(net, link, LSTEP_ERR_MEMORY);
    else if (net->bulk.size)
        net->bulk_link = link->id;
    return true;
}

static bool receive_bulk_ack(lstep_net *net, lstep_connection *link, lstep_bytes plain)
{
    lstep_bulk_ack ack;
    link->progress_us = net->now_us;
    lstep_link_queue_flush(net, link);
    if (!lstep_bulk_ack_read(plain, &ack))
        return false;
    ack.lateness_ms = (uint8_t)lstep_max(ack.lateness_ms, lstep_lateness_ms(&net->lateness));
    return lstep_bulk_sender_take_ack(&link->bulk_sender, &ack, net->now_us);
}

static bool receive_plain(lstep_net *net, lstep_connection *link, lstep_datagram_kind kind)
{
    const lstep_bytes plain = lstep_datagram_bytes(&net->plain);
    switch (kind) {
    case LSTEP_DATAGRAM_QUICK:
        return receive_quick(net, link, plain);
    case LSTEP_DATAGRAM_CHANNELS:
        return receive_frame(net, link, plain);
    case LSTEP_DATAGRAM_MIXED:
        return receive_mixed(net, link, plain);
    case LSTEP_DATAGRAM_SEGMENT:
        return receive_segment(net, link, plain);
    case LSTEP_DATAGRAM_BULK_ACK:
        return receive_bulk_ack(net, link, plain);
    case LSTEP_DATAGRAM_STATUS:
        return plain.size == 1;
    default:
        return false;
    }
}

static uint64_t newest_counters(const lstep_encryption *encryption)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < LSTEP_COUNT_OF(encryption->sequences); i++)
        sum += encryption->sequences[i].expected;
    return sum;
}

/* It is taken from any address, as the tag says more. Answers keep to a path that is proved. */
static bool receive_encrypted(lstep_net *net, const lstep_route *from, lstep_bytes datagram)
{
    const lstep_datagram_kind kind = lstep_head_kind(datagram.data);
    lstep_connection *link = lstep_link_addressed(net, datagram.data);
    if (!link || !link->has_keys)
        return false;
    const uint64_t newest = newest_counters(&link->encryption);
    if (!lstep_decrypt_datagram(&link->encryption, datagram, &net->plain))
        return false;
    link->has_heard = true;
    if (kind == LSTEP_DATAGRAM_STATUS && net->plain.size == 1 && net->plain.data[0] != LSTEP_OK) {
        receive_goodbye(net, link, net->plain.data[0]);
        return true;
    }
    if (link->state == LSTEP_LINK_PROVING)
        lstep_link_open(net, link);
    if (link->state == LSTEP_LINK_CLOSED)
        return true;
    if (kind != LSTEP_DATAGRAM_PROBE)
        lstep_path_note_heard(net, link, from, newest_counters(&link->encryption) != newest,
                              datagram.size);
    const bool is_sound =
        kind == LSTEP_DATAGRAM_PROBE
            ? lstep_receive_probe(net, link, from, lstep_datagram_bytes(&net->plain))
            : receive_plain(net, link, kind);
    lstep_link_schedule(net, link);
    if (is_sound)
        return true;
    lstep_link_close(net, link, LSTEP_ERR_PROTOCOL);
    return false;
}

static bool dispatch(lstep_net *net, const lstep_route *from, lstep_bytes datagram)
{
    if (datagram.size < LSTEP_HEAD_BYTES)
        return false;
    const lstep_datagram_kind kind = lstep_head_kind(datagram.data);
    if (kind >= LSTEP_DATAGRAM_QUICK)
        return receive_encrypted(net, from, datagram);
    if (kind == LSTEP_DATAGRAM_PUNCH)
        return lstep_receive_punch(net, from, datagram);
    if (!lstep_greeting_is_whole(datagram))
        return false;
    switch (kind) {
    case LSTEP_DATAGRAM_HELLO:
        return lstep_receive_hello(net, from, datagram.data);
    case LSTEP_DATAGRAM_WELCOME:
        return lstep_dial_take_welcome(net, from, datagram.data);
    case LSTEP_DATAGRAM_PROOF:
        return lstep_receive_proof(net, datagram.data);
    default:
        return lstep_receive_refusal(net, from, datagram.data);
    }
}

static bool sort(lstep_net *net, lstep_route from, lstep_bytes datagram)
{
    lstep_service_message message;
    switch (lstep_internet_receive(&net->internet, &from, &datagram, &message)) {
    case LSTEP_ARRIVAL_FOR_LINKS:
        return dispatch(net, &from, datagram);
    case LSTEP_ARRIVAL_INTRODUCTION:
        lstep_receive_introduction(net, &message.key, &message.introduction, (lstep_addresses){0},
                                   true);
        break;
    case LSTEP_ARRIVAL_TAKEN:
        break;
    case LSTEP_ARRIVAL_REJECTED:
        return false;
    }
    lstep_links_follow_own_addresses(net);
    return true;
}

static void receive(lstep_net *net, const lstep_route *from, lstep_bytes datagram)
{
    net->has_read = true;
    if (lstep_outlet_loses(&net->outlet))
        return;
    lstep_traffic_add(&net->received, &from->address, datagram.size);
    net->rejected += !sort(net, *from, datagram);
}

bool lstep_receive_next(lstep_net *net)
{
    if (net->arriving) {
        const lstep_parcel *got = lstep_batch_receive(net->arriving, &net->carrier.udp);
        if (got)
            receive(net, &got->route, (lstep_bytes){got->data, got->size});
        return got != NULL;
    }
    lstep_route from;
    lstep_datagram datagram;
    if (!lstep_carrier_receive(&net->carrier, &from, &datagram))
        return false;
    receive(net, &from, lstep_datagram_bytes(&datagram));
    return true;
}
