/* A link's receiving side: handshakes, order and acknowledgements. */
#include "sim/fakes/links.h"

#include <stdlib.h>
#include <string.h>

/* Each end sends three packets, so a link takes three round trips, as a real one does. */
enum { HANDSHAKE_PACKETS = 3 };

static bool has_room_for(const lstep_net *net, lstep_address address)
{
    uint32_t strangers = 0;
    uint32_t from_there = 0;
    for (size_t i = 0; i < net->links.count; i++) {
        const sim_link *link = net->links.items[i];
        if (sim_link_was_dialled(link) || link->trusted || link->state == SIM_HANGING_UP)
            continue;
        strangers++;
        from_there += link->address.ip == address.ip;
    }
    return net->links.count < net->options.links_max && strangers < net->options.handshakes_max &&
           from_there < net->options.handshakes_per_address_max;
}

static sim_link *link_for(lstep_net *net, const sim_packet *packet)
{
    const bool from_dialler = packet->connection % 2 == 1;
    const uint32_t connection = from_dialler ? packet->connection + 1 : packet->connection - 1;
    for (size_t i = 0; i < net->links.count; i++)
        if (net->links.items[i]->connection == connection)
            return net->links.items[i];
    if (!from_dialler || packet->kind != SIM_PACKET_HANDSHAKE || packet->sequence != 0)
        return NULL;
    const bool room = has_room_for(net, packet->from);
    sim_link *link = sim_link_new(net, connection, packet->from);
    if (!room)
        sim_link_fail(net, link, LSTEP_ERR_FULL);
    return link;
}

static void shake_hands(lstep_net *net, sim_link *link, const sim_packet *packet)
{
    const bool dialled = sim_link_was_dialled(link);
    if (packet->sequence + 1 < HANDSHAKE_PACKETS) {
        sim_link_greet(net, link);
        return;
    }
    lstep_credentials theirs;
    memcpy(&theirs, packet->data, sizeof theirs);
    if (memcmp(theirs.shared_key, net->credentials.shared_key, sizeof theirs.shared_key) != 0) {
        sim_link_fail(net, link, LSTEP_ERR_PASSWORD);
        return;
    }
    if (dialled)
        link->deadline_us = SIM_NEVER;
    else
        sim_link_greet(net, link);
    link->state = SIM_CONNECTED;
    const lstep_bytes key = {theirs.public_key.bytes, sizeof theirs.public_key.bytes};
    sim_link_post(net, link, sim_packet_new(SIM_PACKET_CONNECTED, LSTEP_LANE_RELIABLE, key));
}

static void hold(sim_stream *stream, sim_packet *packet)
{
    sim_packet *before = TAILQ_LAST(&stream->early, sim_packets);
    while (before && before->sequence > packet->sequence)
        before = TAILQ_PREV(before, sim_packets, queue);
    if (packet->sequence < stream->received || (before && before->sequence == packet->sequence))
        free(packet);
    else if (before)
        TAILQ_INSERT_AFTER(&stream->early, before, packet, queue);
    else
        TAILQ_INSERT_HEAD(&stream->early, packet, queue);
}

static void release_in_order(lstep_net *net, sim_link *link, sim_stream *stream)
{
    while (!TAILQ_EMPTY(&stream->early) &&
           TAILQ_FIRST(&stream->early)->sequence == stream->received) {
        sim_packet *packet = sim_packets_pop(&stream->early);
        stream->received++;
        if (packet->kind == SIM_PACKET_MESSAGE && link->state == SIM_CONNECTED) {
            sim_link_post(net, link, packet);
            continue;
        }
        if (link->state == SIM_GREETING)
            shake_hands(net, link, packet);
        free(packet);
    }
}

static void receive_ordered(lstep_net *net, sim_link *link, sim_packet *packet)
{
    link->owes_ack = true;
    link->due_us = 0;
    hold(&link->streams[packet->lane], packet);
    release_in_order(net, link, &link->streams[LSTEP_LANE_RELIABLE]);
    if (link->state != SIM_GREETING)
        release_in_order(net, link, &link->streams[LSTEP_LANE_BULK]);
}

static void receive_ack(sim_link *link, const sim_packet *ack)
{
    for (int lane = LSTEP_LANE_RELIABLE; lane < SIM_LANES; lane++) {
        sim_packets *waiting = &link->streams[lane].unacknowledged;
        while (!TAILQ_EMPTY(waiting) && TAILQ_FIRST(waiting)->sequence < ack->acknowledged[lane]) {
            sim_packet *packet = sim_packets_pop(waiting);
            link->backlog -= packet->size;
            link->due_us = 0;
            free(packet);
        }
    }
}

static void receive_bye(lstep_net *net, sim_link *link, const sim_packet *bye)
{
    if (link->state != SIM_HANGING_UP)
        sim_transmit(net, link, bye);
    sim_link_report_closed(net, link, bye->why);
    sim_link_free(net, link);
}

void sim_receive(lstep_net *net, sim_packet *packet)
{
    sim_link *link = link_for(net, packet);
    if (link && packet->kind == SIM_PACKET_ACK) {
        receive_ack(link, packet);
    } else if (link && packet->kind == SIM_PACKET_BYE) {
        receive_bye(net, link, packet);
    } else if (link && packet->lane != LSTEP_LANE_QUICK) {
        receive_ordered(net, link, packet);
        return;
    } else if (link && link->state == SIM_CONNECTED) {
        sim_link_post(net, link, packet);
        return;
    }
    free(packet);
}
