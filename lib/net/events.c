/* lstep_net_next(). One datagram's events are all given before the next is read, so the caller's
 * answer to one (trusting a link, hanging up) holds for whatever follows. */
#include "net/directory.h"
#include "net/receive.h"

/* After this many the caller gets a turn, so that a flood starves neither it nor the timers. */
enum { READS_IN_A_ROW_MAX = 1024 };

/* Null unless `id` names a link that still gives events. */
static lstep_connection *open_link(const lstep_net *net, lstep_link id)
{
    lstep_connection *link = id ? lstep_link_find(net, id) : NULL;
    return link && link->state == LSTEP_LINK_OPEN ? link : NULL;
}

static bool take_connected(lstep_net *net, lstep_net_event *event)
{
    const lstep_connection *link = open_link(net, net->connected);
    net->connected = 0;
    if (link)
        *event = (lstep_net_event){.type = LSTEP_NET_CONNECTED,
                                   .link = link->id,
                                   .key = link->handshake.remote_key,
                                   .address = link->path.route.address};
    return link != NULL;
}

static bool take_moved(lstep_net *net, lstep_net_event *event)
{
    const lstep_connection *link = open_link(net, net->moved);
    net->moved = 0;
    if (link)
        *event = (lstep_net_event){
            .type = LSTEP_NET_MOVED, .link = link->id, .address = link->path.route.address};
    return link != NULL;
}

static bool take_introduction(lstep_net *net, lstep_net_event *event)
{
    if (!net->introductions.count)
        return false;
    const lstep_queued_introduction *last = &net->introductions.items[--net->introductions.count];
    const lstep_addresses *own = &net->internet.own;
    *event = (lstep_net_event){
        .type = LSTEP_NET_INTRODUCE, .key = last->to, .introduction = last->introduction};
    event->introduction.addresses = lstep_addresses_pack(own->items, own->count, &net->own_packed);
    return true;
}

static bool cut_message(lstep_net *net, lstep_link from, lstep_lane lane, lstep_bytes *bytes,
                        lstep_net_event *event)
{
    lstep_connection *link = open_link(net, from);
    if (!link || !bytes->size)
        return false;
    *event = (lstep_net_event){.type = LSTEP_NET_RECEIVED, .link = link->id};
    const lstep_result result =
        lstep_byte_stream_read(lane == LSTEP_LANE_BULK ? &link->bulk : &link->reliable, bytes,
                               link->message_bytes_max, &net->holder, &event->message);
    if (result != LSTEP_OK && result != LSTEP_ERR_NOT_READY)
        lstep_link_close(net, link, result);
    return result == LSTEP_OK;
}

static bool take_reliable(lstep_net *net, lstep_net_event *event)
{
    while (!cut_message(net, net->chunk_link, LSTEP_LANE_RELIABLE, &net->chunk.bytes, event)) {
        net->chunk_link = 0;
        if (!lstep_engine_next_chunk(&net->engine, &net->chunk))
            return false;
        net->chunk_link = ((const lstep_connection *)net->chunk.owner)->id;
    }
    return true;
}

static bool take_bulk(lstep_net *net, lstep_net_event *event)
{
    while (net->bulk_link) {
        if (cut_message(net, net->bulk_link, LSTEP_LANE_BULK, &net->bulk, event))
            return true;
        lstep_connection *link = lstep_link_find(net, net->bulk_link);
        if (!link || !lstep_bulk_receiver_next(&link->bulk_receiver, &net->bulk))
            net->bulk_link = 0;
    }
    return false;
}

static bool take_quick(lstep_net *net, lstep_net_event *event)
{
    const lstep_connection *link = open_link(net, net->quick_link);
    net->quick_link = 0;
    if (link)
        *event =
            (lstep_net_event){.type = LSTEP_NET_RECEIVED, .link = link->id, .message = net->quick};
    return link != NULL;
}

static bool take_closed(lstep_net *net, lstep_net_event *event)
{
    lstep_connection *link = lstep_links_take_closed(net);
    if (link)
        *event =
            (lstep_net_event){.type = LSTEP_NET_CLOSED, .link = link->id, .why = link->why_closed};
    return link != NULL;
}

bool lstep_net_next(lstep_net *net, uint64_t now_us, lstep_net_event *event)
{
    lstep_net_set_time(net, now_us);
    lstep_buffer_recycle(&net->holder);
    do {
        if (take_connected(net, event) || take_moved(net, event) || take_reliable(net, event) ||
            take_bulk(net, event) || take_quick(net, event) || take_closed(net, event) ||
            take_introduction(net, event))
            return true;
        net->has_unread = net->reads_in_a_row++ == READS_IN_A_ROW_MAX;
    } while (!net->has_unread && lstep_receive_next(net));
    net->reads_in_a_row = 0;

    net->rejected += lstep_announcer_answer(&net->announcer, &net->outlet, &net->received);
    /* After reading, so that nothing is repeated whose acknowledgement was waiting. */
    if (net->due_us <= now_us)
        lstep_links_run_timers(net);
    lstep_links_follow_own_addresses(net);
    return take_closed(net, event) || take_introduction(net, event);
}
