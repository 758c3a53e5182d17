/* Datagrams on their way, and what the paths do to them. */
#include "sim/harness/world.h"
#include "transport/address_text.h"

#include <stdlib.h>

enum { LATE_US_MAX = SIM_LATE_MS_MAX * 1000 };

static bool is_sooner(const sim_datagram *a, const sim_datagram *b)
{
    return a->due_us != b->due_us ? a->due_us < b->due_us : a->order < b->order;
}

static void launch(sim_network *network, sim_datagram *added)
{
    SIM_PUSH(network->flying, added);
    sim_datagram **heap = network->flying.items;
    size_t at = network->flying.count - 1;
    for (; at > 0 && is_sooner(added, heap[(at - 1) / 2]); at = (at - 1) / 2)
        heap[at] = heap[(at - 1) / 2];
    heap[at] = added;
}

static sim_datagram *take_soonest(sim_network *network)
{
    sim_datagram **heap = network->flying.items;
    sim_datagram *soonest = heap[0];
    sim_datagram *last = heap[--network->flying.count];
    size_t at = 0;
    for (size_t child = 1; child < network->flying.count; at = child, child = 2 * at + 1) {
        child += child + 1 < network->flying.count && is_sooner(heap[child + 1], heap[child]);
        if (!is_sooner(heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return soonest;
}

static uint64_t travel_us(sim_random *random, const sim_path *path, uint64_t delay_us)
{
    const uint64_t late_us =
        sim_chance(random, path->late_percent) ? sim_below(random, LATE_US_MAX) : 0;
    return 1 + delay_us + sim_below(random, path->jitter_ms * 1000UL) + late_us;
}

/* The servers are half way between any two peers, and a peer's path to itself stands for its path
 * to them. What goes through the relay takes its chances once, on the second half. */
void sim_send(sim *world, int origin, const lstep_address *from, const lstep_address *to,
              lstep_bytes bytes, bool is_relayed)
{
    sim_random *random = &world->network_random;
    const bool is_for_server = sim_is_server(to);
    const sim_peer *owner = is_for_server ? NULL : sim_owner_of(world, to);
    if (!owner && !is_for_server)
        return;
    const int receiver = owner ? owner->index : origin;
    const int sender = origin == SIM_NOBODY ? receiver : origin;
    const sim_route *route = &world->peers[sender]->routes[receiver];
    const bool is_for_relay = is_for_server && to->port != SIM_SERVICE_PORT;
    const sim_path *path = is_for_relay ? &(sim_path){0} : &route->path;
    const uint64_t delay_us = sim_delay_ms(world, sender, receiver) * UINT64_C(1000) /
                              (is_for_server || sim_is_server(from) ? 2 : 1);
    const uint64_t left_us = sim_pass_line(world, from, true, bytes.size);
    if (left_us == SIM_NEVER)
        return;
    /* Behind a NAT it is not yet known who will get it. */
    if ((route->cut && !(owner && owner->home->nat >= SIM_PRESERVING)) ||
        sim_chance(random, path->loss_percent))
        return;
    for (int copies = sim_chance(random, path->repeat_percent) ? 2 : 1; copies > 0; copies--) {
        sim_datagram *copy = malloc(sizeof *copy + bytes.size);
        SIM_NEED_MEMORY(copy != NULL);
        *copy = (sim_datagram){
            NULL,
            left_us + (is_for_server && is_relayed ? 1 : travel_us(random, path, delay_us)),
            world->network.sent++,
            origin,
            is_relayed,
            *from,
            *to,
            bytes.size,
            false};
        lstep_copy(copy->data, bytes.data, bytes.size);
        launch(&world->network, copy);
    }
}

uint64_t sim_next_landing_us(const sim *world)
{
    return world->network.flying.count ? world->network.flying.items[0]->due_us : SIM_NEVER;
}

static bool is_stopped(const sim *world, const sim_datagram *datagram, const sim_peer *receiver)
{
    const sim_route *route =
        &world->peers[datagram->origin == SIM_NOBODY ? receiver->index : datagram->origin]
             ->routes[receiver->index];
    return (route->cut && receiver->home->nat >= SIM_PRESERVING) ||
           (route->blocked && !sim_is_server(&datagram->from));
}

static void trace(sim *world, const sim_datagram *datagram, bool is_taken)
{
    char from[LSTEP_ADDRESS_TEXT_BYTES];
    char to[LSTEP_ADDRESS_TEXT_BYTES];
    if (world->network.is_traced)
        sim_note(world, datagram->origin, "datagram of kind %u, %zu bytes, %s to %s%s",
                 datagram->data[0] >> 4, datagram->size, lstep_address_text(&datagram->from, from),
                 lstep_address_text(&datagram->to, to), is_taken ? "" : ", which nobody takes");
}

/* False if it is dropped, or must wait. */
static bool comes_down(sim *world, sim_datagram *datagram)
{
    if (datagram->has_come_down)
        return true;
    datagram->has_come_down = true;
    datagram->due_us = sim_pass_line(world, &datagram->to, false, datagram->size);
    if (datagram->due_us == world->now_us)
        return true;
    if (datagram->due_us == SIM_NEVER)
        free(datagram);
    else
        launch(&world->network, datagram);
    return false;
}

void sim_land(sim *world)
{
    sim_datagram *datagram = take_soonest(&world->network);
    const sim_peer *receiver = NULL;
    if (!comes_down(world, datagram))
        return;
    if (sim_is_server(&datagram->to))
        sim_servers_receive(world, datagram);
    else
        receiver = sim_enter_home(world, &datagram->from, &datagram->to);
    const bool is_taken = receiver && sim_net_of(receiver->run) &&
                          receiver->run->port == datagram->to.port &&
                          !is_stopped(world, datagram, receiver);
    trace(world, datagram, is_taken || sim_is_server(&datagram->to));
    if (is_taken)
        sim_inbox_add(receiver->run, datagram);
    else
        free(datagram);
}

void sim_network_free(sim *world)
{
    sim_network *network = &world->network;
    while (network->flying.count)
        free(take_soonest(network));
    free((void *)network->flying.items);
    for (int peer = 0; peer < world->peer_count; peer++)
        free(world->peers[peer]->own_home.mappings.items);
    sim_stop_service(world);
    sim_restart_relay(world);
    free((void *)network->servers.allocations.items);
}
