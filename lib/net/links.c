#include "net/links.h"

#include "net/dial.h"
#include "net/path.h"
#include "net/search.h"

enum { GOODBYE_REPEAT_US = 200000, FIRST_ROUND_TRIP_MS_MAX = 250 };

/* Round the table, so that a slot rests as long as it can. A lingering link gives way. */
static lstep_link_slot *find_free_slot(lstep_net *net)
{
    for (uint32_t tried = 0; tried < net->slot_count; tried++) {
        lstep_link_slot *slot = &net->slots[net->next_slot];
        net->next_slot = (net->next_slot + 1) % net->slot_count;
        if (slot->link && slot->link->state == LSTEP_LINK_CLOSED && !slot->link->is_reporting)
            lstep_link_forget(net, slot->link);
        if (!slot->link)
            return slot;
    }
    return NULL;
}

lstep_connection *lstep_link_add(lstep_net *net, lstep_link_state state)
{
    lstep_link_slot *slot = find_free_slot(net);
    lstep_connection *link = slot ? lstep_alloc_zeroed(net->allocator, sizeof *link) : NULL;
    if (!link)
        return NULL;
    /* A number comes round again only after 2^32 links. */
    slot->uses = slot->uses % (UINT32_MAX / net->slot_count - 1) + 1;
    slot->link = link;
    link->slot = (uint16_t)(slot - net->slots);
    link->id = slot->uses * net->slot_count + link->slot;
    link->state = state;
    link->message_bytes_max = LSTEP_STRANGER_BYTES_MAX;
    link->greeted_us = net->now_us;
    link->deadline_us = link->resend_us = link->path.probe_us = link->path.improve_us = UINT64_MAX;
    link->quick.allocator = net->allocator;
    lstep_byte_stream_start(&link->reliable, net->allocator);
    lstep_byte_stream_start(&link->bulk, net->allocator);
    lstep_bulk_sender_start(&link->bulk_sender, net->allocator, &net->budget, net->plain_bytes_max);
    lstep_bulk_receiver_start(&link->bulk_receiver, &net->reassembly);
    net->live_count++;
    return link;
}

lstep_connection *lstep_link_find(const lstep_net *net, lstep_link id)
{
    lstep_connection *link = net->slots[id % net->slot_count].link;
    return link && link->id == id ? link : NULL;
}

void lstep_link_set_stranger(lstep_net *net, const lstep_connection *link, bool is_stranger)
{
    lstep_link_slot *slot = &net->slots[link->slot];
    net->stranger_count = net->stranger_count - slot->is_stranger + is_stranger;
    slot->is_stranger = is_stranger;
}

void lstep_link_queue_flush(lstep_net *net, const lstep_connection *link)
{
    if (!net->slots[link->slot].is_queued)
        net->flush_queue[net->flush_count++] = link->slot;
    net->slots[link->slot].is_queued = true;
}

bool lstep_link_open(lstep_net *net, lstep_connection *link)
{
    /* Too long if a greeting was lost, hence the cap. The first acknowledgement replaces it. */
    const uint64_t round_trip_ms =
        lstep_min((net->now_us - link->greeted_us) / 1000, FIRST_ROUND_TRIP_MS_MAX);
    if (!lstep_channel_open(&net->engine, &link->channel, link, (uint32_t)round_trip_ms)) {
        lstep_link_close(net, link, LSTEP_ERR_MEMORY);
        return false;
    }
    lstep_bulk_sender_set_path(&link->bulk_sender, 1000 * round_trip_ms, net->now_us);
    link->state = LSTEP_LINK_OPEN;
    link->resend_us = UINT64_MAX;
    if (!net->slots[link->slot].is_stranger)
        link->deadline_us = UINT64_MAX;
    lstep_path_start(net, link, net->now_us - link->greeted_us);
    net->connected = link->id;
    return true;
}

void lstep_link_send_status(lstep_net *net, lstep_connection *link)
{
    const uint8_t status = (uint8_t)link->why_closed;
    lstep_datagram datagram;
    lstep_encrypt_datagram(&link->encryption, LSTEP_DATAGRAM_STATUS, (lstep_bytes){&status, 1},
                           &datagram);
    lstep_link_send(net, link, lstep_datagram_bytes(&datagram));
}

static void release(lstep_net *net, lstep_connection *link)
{
    lstep_channel_close(&net->engine, &link->channel);
    lstep_byte_stream_free(&link->reliable);
    lstep_byte_stream_free(&link->bulk);
    lstep_bulk_sender_free(&link->bulk_sender);
    lstep_bulk_receiver_free(&link->bulk_receiver);
    lstep_buffer_free(&link->quick);
    lstep_wipe(&link->handshake.noise, sizeof link->handshake.noise);
    lstep_link_set_stranger(net, link, false);
    lstep_path_stop(net, link);
    net->live_count--;
}

static void say_goodbye(lstep_net *net, lstep_connection *link)
{
    lstep_link_send_status(net, link);
    link->resend_us = net->now_us + GOODBYE_REPEAT_US;
}

static void report_closed(lstep_net *net, lstep_connection *link)
{
    *(net->first_closed ? &net->last_closed->next_closed : &net->first_closed) = link;
    net->last_closed = link;
    link->is_reporting = true;
}

lstep_connection *lstep_links_take_closed(lstep_net *net)
{
    while (net->first_closed) {
        lstep_connection *link = net->first_closed;
        net->first_closed = link->next_closed;
        link->is_reporting = false;
        if (!link->is_hung_up)
            return link;
    }
    return NULL;
}

void lstep_link_close(lstep_net *net, lstep_connection *link, lstep_result why)
{
    if (link->state == LSTEP_LINK_CLOSED)
        return;
    if (link->state != LSTEP_LINK_WELCOMING && link->state != LSTEP_LINK_REFUSING)
        report_closed(net, link);
    release(net, link);
    link->state = LSTEP_LINK_CLOSED;
    link->why_closed = why;
    link->deadline_us = net->now_us + LSTEP_LINGER_US;
    link->resend_us = UINT64_MAX;
    if (link->has_keys)
        say_goodbye(net, link);
    lstep_link_schedule(net, link);
}

void lstep_link_forget(lstep_net *net, lstep_connection *link)
{
    if (link->state != LSTEP_LINK_CLOSED)
        release(net, link);
    net->slots[link->slot].link = NULL;
    lstep_wipe(link, sizeof *link);
    lstep_free(net->allocator, link);
}

static void repeat(lstep_net *net, lstep_connection *link)
{
    link->resend_us = UINT64_MAX;
    if (link->state == LSTEP_LINK_CLOSED) {
        say_goodbye(net, link);
    } else if (link->state == LSTEP_LINK_DIALLING || link->state == LSTEP_LINK_PROVING) {
        lstep_dial_greet(net, link);
    } else {
        lstep_channel_resend(&net->engine, &link->channel);
        lstep_link_queue_flush(net, link);
    }
}

static void run_timer(lstep_net *net, lstep_connection *link)
{
    if (link->deadline_us > net->now_us) {
        if (link->resend_us <= net->now_us)
            repeat(net, link);
        if (lstep_link_bulk_due_us(link) <= net->now_us)
            lstep_link_queue_flush(net, link);
        lstep_search_step(net, link);
        lstep_path_step(net, link);
        lstep_link_schedule(net, link);
    } else if (link->state == LSTEP_LINK_CLOSED) {
        lstep_link_forget(net, link);
    } else if (link->state == LSTEP_LINK_DRAINING) {
        lstep_link_close(net, link, LSTEP_ERR_CLOSED);
    } else {
        lstep_link_close(net, link, link->is_turned_away ? LSTEP_ERR_FULL : LSTEP_ERR_TIMEOUT);
    }
}

void lstep_links_run_timers(lstep_net *net)
{
    net->due_us = UINT64_MAX;
    for (uint32_t i = 0; i < net->slot_count; i++) {
        const lstep_link_slot *slot = &net->slots[i];
        if (slot->link && slot->due_us <= net->now_us)
            run_timer(net, slot->link);
        else if (slot->link)
            net->due_us = lstep_min(net->due_us, slot->due_us);
    }
}
