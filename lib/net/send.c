#include "net/send.h"

#include "net/dial.h"
#include "net/path.h"

enum { COUNTED_FLIGHT_BYTES_MAX = 64 << 10 };

static bool queue_quick(lstep_connection *link, lstep_bytes message)
{
    uint8_t size[LSTEP_QUICK_SIZE_BYTES];
    lstep_put_be(size, message.size, sizeof size);
    return lstep_buffer_append(&link->quick, size, sizeof size) &&
           lstep_buffer_append(&link->quick, message.data, message.size);
}

size_t lstep_net_quick_bytes_max(const lstep_net *net)
{
    return LSTEP_QUICK_BYTES_MAX - (LSTEP_PLAIN_BYTES_MAX - net->plain_bytes_max);
}

void lstep_net_send(lstep_net *net, lstep_link link, lstep_lane lane, lstep_bytes message)
{
    lstep_connection *to = lstep_link_find(net, link);
    if (!to || to->state != LSTEP_LINK_OPEN)
        return;
    const bool is_quick = lane == LSTEP_LANE_QUICK;
    lstep_byte_stream *stream = lane == LSTEP_LANE_BULK ? &to->bulk : &to->reliable;
    if (is_quick && message.size > lstep_net_quick_bytes_max(net))
        lstep_link_close(net, to, LSTEP_ERR_PROTOCOL);
    else if (is_quick ? queue_quick(to, message) : lstep_byte_stream_write(stream, message))
        lstep_link_queue_flush(net, to);
    else
        lstep_link_close(net, to, LSTEP_ERR_MEMORY);
}

static size_t backlog(const lstep_connection *link)
{
    return lstep_byte_stream_unsent(&link->reliable).size + link->channel.flight.bytes +
           lstep_byte_stream_unsent(&link->bulk).size +
           lstep_min(lstep_bulk_sender_unacked(&link->bulk_sender), COUNTED_FLIGHT_BYTES_MAX);
}

size_t lstep_net_backlog(const lstep_net *net, lstep_link link)
{
    const lstep_connection *to = lstep_link_find(net, link);
    return to ? backlog(to) : 0;
}

/* The next quick message with its size in front; empty if there is none. */
static lstep_bytes next_quick(const lstep_connection *link)
{
    if (link->quick_sent == link->quick.size)
        return (lstep_bytes){0};
    const uint8_t *start = link->quick.data + link->quick_sent;
    return (lstep_bytes){start,
                         LSTEP_QUICK_SIZE_BYTES + lstep_get_be(start, LSTEP_QUICK_SIZE_BYTES)};
}

static void wrap_frame(const lstep_net *net, lstep_connection *link, lstep_bytes frame,
                       lstep_datagram *datagram)
{
    const lstep_bytes quick = next_quick(link);
    if (!quick.size || quick.size + frame.size > net->plain_bytes_max) {
        lstep_encrypt_datagram(&link->encryption, LSTEP_DATAGRAM_CHANNELS, frame, datagram);
        return;
    }
    uint8_t mixed[LSTEP_PLAIN_BYTES_MAX];
    lstep_copy(mixed, quick.data, quick.size);
    lstep_copy(mixed + quick.size, frame.data, frame.size);
    link->quick_sent += quick.size;
    lstep_encrypt_datagram(&link->encryption, LSTEP_DATAGRAM_MIXED,
                           (lstep_bytes){mixed, quick.size + frame.size}, datagram);
}

static void send_data(lstep_net *net, lstep_connection *link, const lstep_datagram *datagram)
{
    lstep_link_send(net, link, lstep_datagram_bytes(datagram));
    lstep_path_note_sent(net, link);
}

static void send_plain(lstep_net *net, lstep_connection *link, lstep_datagram_kind kind,
                       lstep_bytes plain)
{
    lstep_datagram datagram;
    lstep_encrypt_datagram(&link->encryption, kind, plain, &datagram);
    send_data(net, link, &datagram);
}

void lstep_send_frame(void *user, void *owner, lstep_bytes frame)
{
    lstep_net *net = user;
    lstep_connection *link = owner;
    lstep_datagram datagram;
    wrap_frame(net, link, frame, &datagram);
    send_data(net, link, &datagram);
}

static void send_quick(lstep_net *net, lstep_connection *link)
{
    for (lstep_bytes quick = next_quick(link); quick.size; quick = next_quick(link)) {
        const lstep_bytes message = {quick.data + LSTEP_QUICK_SIZE_BYTES,
                                     quick.size - LSTEP_QUICK_SIZE_BYTES};
        send_plain(net, link, LSTEP_DATAGRAM_QUICK, message);
        link->quick_sent += quick.size;
    }
    lstep_buffer_recycle(&link->quick);
    link->quick_sent = 0;
}

static void send_bulk_ack(lstep_net *net, lstep_connection *link)
{
    lstep_bulk_ack ack;
    lstep_datagram plain;
    if (!lstep_bulk_receiver_ack(&link->bulk_receiver, net->now_us, &ack))
        return;
    ack.lateness_ms = lstep_lateness_ms(&net->lateness);
    lstep_bulk_ack_write(&ack, &plain);
    send_plain(net, link, LSTEP_DATAGRAM_BULK_ACK, lstep_datagram_bytes(&plain));
}

/* False if memory ran out. */
static bool send_segments(lstep_net *net, lstep_connection *link)
{
    const lstep_bytes before = lstep_byte_stream_unsent(&link->bulk);
    lstep_bytes unsent = before;
    lstep_segment segment;
    lstep_result result = LSTEP_OK;
    while (!(result = lstep_bulk_sender_next(&link->bulk_sender, &unsent, net->now_us, &segment))) {
        lstep_datagram plain;
        lstep_segment_write(&segment, &plain);
        send_plain(net, link, LSTEP_DATAGRAM_SEGMENT, lstep_datagram_bytes(&plain));
    }
    if (unsent.size < before.size)
        lstep_byte_stream_take(&link->bulk, before.size - unsent.size);
    return result == LSTEP_ERR_NOT_READY;
}

/* ENet gets only what it can send at once, as its queue is slow when long. */
static bool feed(lstep_net *net, lstep_connection *link)
{
    for (;;) {
        lstep_bytes chunk = lstep_byte_stream_unsent(&link->reliable);
        chunk.size = lstep_min(chunk.size, net->engine.chunk_bytes_max);
        if (!chunk.size || chunk.size > lstep_channel_room(&link->channel))
            return true;
        if (!lstep_channel_queue(&net->engine, &link->channel, chunk))
            return false;
        lstep_byte_stream_take(&link->reliable, chunk.size);
    }
}

static void flush_open(lstep_net *net, lstep_connection *link)
{
    if (!link->channel.flight.chunks && !lstep_bulk_sender_unacked(&link->bulk_sender))
        link->progress_us = net->now_us;
    if (net->now_us - link->progress_us >= LSTEP_STALL_US) {
        lstep_link_close(net, link, LSTEP_ERR_TIMEOUT);
        return;
    }
    if (!feed(net, link)) {
        lstep_link_close(net, link, LSTEP_ERR_MEMORY);
        return;
    }
    const uint32_t wait_ms = lstep_channel_transmit(&net->engine, &link->channel);
    send_quick(net, link);
    send_bulk_ack(net, link);
    /* At least a millisecond, or the resend could find nothing due and be asked for again. */
    link->resend_us =
        wait_ms == UINT32_MAX ? UINT64_MAX : net->now_us + 1000 * lstep_max(wait_ms, 1);
}

static void flush_link(lstep_net *net, lstep_connection *link)
{
    /* Dialling and hanging up are not told the time, so their deadlines start here. */
    if (link->state == LSTEP_LINK_DIALLING && link->deadline_us == UINT64_MAX) {
        link->greeted_us = net->now_us;
        link->deadline_us = net->now_us + LSTEP_STALL_US;
        lstep_dial_greet(net, link);
    }
    if (link->state == LSTEP_LINK_DRAINING && link->deadline_us == UINT64_MAX)
        link->deadline_us = net->now_us + LSTEP_LINGER_US;
    if (lstep_link_is_open(link))
        flush_open(net, link);
}

static void finish_flush(lstep_net *net, lstep_connection *link)
{
    if (lstep_link_is_open(link) && !send_segments(net, link))
        lstep_link_close(net, link, LSTEP_ERR_MEMORY);
    if (link->state == LSTEP_LINK_DRAINING && !backlog(link))
        lstep_link_close(net, link, LSTEP_ERR_CLOSED);
    lstep_link_schedule(net, link);
}

uint64_t lstep_net_flush(lstep_net *net, uint64_t now_us)
{
    lstep_net_set_time(net, now_us);
    lstep_outlet_cork(&net->outlet, net->leaving);
    for (uint32_t i = 0; i < net->flush_count; i++)
        if (net->slots[net->flush_queue[i]].link)
            flush_link(net, net->slots[net->flush_queue[i]].link);
    /* Bulk goes last, so that no link's turn queues behind it. */
    for (uint32_t i = 0; i < net->flush_count; i++) {
        lstep_link_slot *slot = &net->slots[net->flush_queue[i]];
        slot->is_queued = false;
        if (slot->link)
            finish_flush(net, slot->link);
    }
    net->flush_count = 0;
    const uint64_t internet_us = lstep_internet_step(&net->internet);
    const uint64_t held_us = lstep_outlet_release(&net->outlet);
    const bool has_events = net->has_unread || net->first_closed || net->chunk_link ||
                            net->bulk_link || net->quick_link || net->introductions.count ||
                            net->internet.has_moved;
    const uint64_t due_us =
        has_events ? now_us : lstep_min(net->due_us, lstep_min(held_us, internet_us));
    lstep_lateness_note_step(&net->lateness, now_us, due_us);
    return due_us;
}
