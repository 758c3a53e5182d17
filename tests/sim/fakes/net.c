/* Stands in for lib/net: the calls of net.h, and the test's ways into the traffic. */
#include "sim/fakes/links.h"

#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>

enum { FLUSHES_AT_ONCE_MAX = 100000 };

lstep_result lstep_net_resolve(const char *text, lstep_address *address, lstep_failure *failure)
{
    char host[INET_ADDRSTRLEN];
    const char *colon = strrchr(text, ':');
    const unsigned long port = colon ? strtoul(colon + 1, NULL, 10) : 0;
    if (port == 0 || port > UINT16_MAX)
        return lstep_fail(failure, LSTEP_ERR_ARGUMENT, "\"%s\" is not host:port", text);
    (void)snprintf(host, sizeof host, "%.*s", (int)(colon - text), text);
    struct in_addr ip;
    if (inet_pton(AF_INET, host, &ip) != 1)
        return lstep_fail(failure, LSTEP_ERR_NET, "unknown host name in \"%s\"", text);
    *address = (lstep_address){ntohl(ip.s_addr), (uint16_t)port};
    return LSTEP_OK;
}

lstep_result lstep_net_open(const lstep_net_options *options, lstep_net **net,
                            lstep_failure *failure)
{
    sim_run *run = sim_current();
    lstep_net *made = *net = lstep_alloc_zeroed(options->allocator, sizeof *made);
    if (!made)
        return lstep_fail_memory(failure);
    made->run = run;
    made->options = *options;
    made->credentials = *options->credentials;
    if (options->allocator)
        made->allocator = *options->allocator;
    made->deadline_us = SIM_NEVER;
    TAILQ_INIT(&made->inbox);
    TAILQ_INIT(&made->events);
    run->net = made;
    run->port = options->port ? options->port : run->world->next_port++;
    return LSTEP_OK;
}

void lstep_net_close(lstep_net *net)
{
    if (!net)
        return;
    while (net->links.count)
        sim_link_free(net, net->links.items[0]);
    sim_packets_clear(&net->inbox);
    sim_packets_clear(&net->events);
    free(net->links.items);
    free(net->lent);
    net->run->net = NULL;
    const lstep_allocator allocator = net->allocator;
    lstep_free(&allocator, net);
}

uint16_t lstep_net_port(const lstep_net *net)
{
    return net->run->port;
}

static void expire_links(lstep_net *net)
{
    net->deadline_us = SIM_NEVER;
    for (size_t i = net->links.count; i-- > 0;) {
        sim_link *link = net->links.items[i];
        if (link->deadline_us <= net->run->world->now_us) {
            if (link->state == SIM_HANGING_UP) {
                sim_link_free(net, link);
                continue;
            }
            sim_link_fail(net, link, LSTEP_ERR_TIMEOUT);
        }
        net->deadline_us = lstep_min(net->deadline_us, link->deadline_us);
    }
}

static void forget_events(lstep_net *net, lstep_link link)
{
    for (sim_packet *event = TAILQ_FIRST(&net->events), *next; event; event = next) {
        next = TAILQ_NEXT(event, queue);
        if (event->link == link) {
            TAILQ_REMOVE(&net->events, event, queue);
            free(event);
        }
    }
}

/* The limit is applied only now, since an earlier message may have made the owner raise it. */
static bool describe(lstep_net *net, const sim_packet *packet, lstep_net_event *event)
{
    *event = (lstep_net_event){.link = packet->link};
    if (packet->kind == SIM_PACKET_CONNECTED) {
        event->type = LSTEP_NET_CONNECTED;
        event->address = packet->from;
        memcpy(event->key.bytes, packet->data, sizeof event->key.bytes);
    } else if (packet->kind == SIM_PACKET_CLOSED) {
        event->type = LSTEP_NET_CLOSED;
        event->why = packet->why;
    } else {
        sim_link *link = sim_link_find(net, packet->link);
        if (link && packet->size > link->message_bytes_max) {
            sim_note(net->run->world, net->run->peer->index,
                     "closes a link: %zu bytes are too many", packet->size);
            forget_events(net, link->id);
            sim_link_fail(net, link, LSTEP_ERR_PROTOCOL);
            return false;
        }
        event->type = LSTEP_NET_RECEIVED;
        event->message = (lstep_bytes){packet->data, packet->size};
    }
    return true;
}

bool lstep_net_next(lstep_net *net, uint64_t now_us, lstep_net_event *event)
{
    (void)now_us;
    for (;;) {
        free(net->lent);
        net->lent = sim_packets_pop(&net->events);
        if (net->lent) {
            if (describe(net, net->lent, event))
                return true;
            continue;
        }
        sim_packet *packet = sim_take_arrival(net);
        if (packet)
            sim_receive(net, packet);
        else if (net->deadline_us <= net->run->world->now_us)
            expire_links(net);
        else
            return false;
    }
}

lstep_link lstep_net_dial(lstep_net *net, lstep_address address)
{
    if (net->links.count >= net->options.links_max)
        return 0;
    sim_link *link = sim_link_new(net, 2 * net->run->world->connection_count++ + 1, address);
    sim_link_greet(net, link);
    return link->id;
}

void lstep_net_trust(lstep_net *net, lstep_link link, size_t message_bytes_max)
{
    sim_link *found = sim_link_find(net, link);
    if (!found)
        return;
    found->trusted = true;
    found->message_bytes_max = message_bytes_max;
    if (found->state == SIM_CONNECTED)
        found->deadline_us = SIM_NEVER;
}

void lstep_net_hang_up(lstep_net *net, lstep_link link)
{
    sim_link *found = sim_link_find(net, link);
    forget_events(net, link);
    if (found)
        sim_link_hang_up(net, found);
}

static int receiver_of(const sim_link *link)
{
    return (int)(link->address.ip - SIM_FIRST_IP);
}

void lstep_net_send(lstep_net *net, lstep_link link, lstep_lane lane, lstep_bytes message)
{
    const sim_run *run = net->run;
    sim *world = run->world;
    sim_link *found = sim_link_find(net, link);
    if (!found || found->state != SIM_CONNECTED)
        return;
    SIM_REQUIRE(run, lane != LSTEP_LANE_QUICK || message.size <= LSTEP_QUICK_BYTES_MAX,
                "net: %zu bytes were sent on the quick lane", message.size);
    found->used_us = world->now_us;
    sim_message seen = {run->peer->index, receiver_of(found), lane, message};
    if (!world->tap || world->tap(world->tap_user, &seen))
        sim_link_queue(net, found, sim_packet_new(SIM_PACKET_MESSAGE, seen.lane, seen.bytes));
}

size_t lstep_net_backlog(const lstep_net *net, lstep_link link)
{
    const sim_link *found = sim_link_find(net, link);
    return found ? found->backlog : 0;
}

/* A loop that waits for nothing would never end on a clock that stands still. */
static void break_spin(lstep_net *net)
{
    sim *world = net->run->world;
    net->flushes = net->flushed_us == world->now_us ? net->flushes + 1 : 0;
    net->flushed_us = world->now_us;
    if (net->flushes < FLUSHES_AT_ONCE_MAX)
        return;
    SIM_REQUIRE(net->run, false, "spin: the session is always due again at once");
    world->now_us += SIM_PATIENCE_MS * UINT64_C(1000);
}

uint64_t lstep_net_flush(lstep_net *net, uint64_t now_us)
{
    break_spin(net);
    const uint64_t world_us = net->run->world->now_us;
    uint64_t due_us = net->deadline_us;
    for (size_t i = 0; i < net->links.count; i++) {
        sim_link *link = net->links.items[i];
        if (link->due_us <= world_us)
            sim_link_flush(net, link);
        due_us = lstep_min(due_us, link->due_us);
    }
    if (!TAILQ_EMPTY(&net->events))
        return now_us;
    if (due_us == SIM_NEVER)
        return UINT64_MAX;
    /* A slow clock reads the same for two microseconds running. */
    return lstep_max(sim_local_us(net->run->peer, due_us), now_us + 1);
}

void lstep_net_wait(lstep_net *net, uint64_t timeout_us)
{
    sim_sleep(net->run, timeout_us);
}

void lstep_net_wake(lstep_net *net)
{
    net->run->wake_us = net->run->world->now_us;
}

/* No browser can ask here; the tests of lib/net cover discovery. */
lstep_result lstep_net_announce(lstep_net *net, const lstep_listing *listing,
                                lstep_failure *failure)
{
    (void)net;
    (void)listing;
    (void)failure;
    return LSTEP_OK;
}

void lstep_net_count(const lstep_net *net, lstep_stats *stats)
{
    stats->bytes_sent = net->stats.bytes_sent;
    stats->packets_sent = net->stats.packets_sent;
    stats->bytes_received = net->stats.bytes_received;
    stats->packets_received = net->stats.packets_received;
    stats->packets_rejected = 0;
}

void sim_set_tap(sim *world, sim_tap *tap, void *user)
{
    world->tap = tap;
    world->tap_user = user;
}

bool sim_inject(sim *world, const sim_message *message)
{
    lstep_net *net = sim_peer_at(world, message->from)->run->net;
    sim_link *best = NULL;
    for (size_t i = 0; net && i < net->links.count; i++) {
        sim_link *link = net->links.items[i];
        if (link->state == SIM_CONNECTED && receiver_of(link) == message->to &&
            (!best || link->used_us > best->used_us))
            best = link;
    }
    if (!best)
        return false;
    sim_link_queue(net, best, sim_packet_new(SIM_PACKET_MESSAGE, message->lane, message->bytes));
    lstep_net_wake(net);
    return true;
}
