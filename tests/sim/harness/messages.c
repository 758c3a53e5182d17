/* A test's ways into the messages, above the encryption. */
#include "sim/harness/world.h"

#include "net/links.h"
#include "protocol/parts.h"
#include "session/session.h"

lstep_net *sim_net_of(const sim_run *run)
{
    return run->session ? run->session->pump.net : run->raw_net;
}

static int receiver_on(const sim *world, const lstep_connection *link)
{
    const sim_peer *owner = sim_owner_of(world, &link->path.route.address);
    return owner && !sim_is_server(&link->path.route.address) ? owner->index : SIM_NOBODY;
}

static void send_message(void *net, lstep_link id, lstep_lane lane, lstep_bytes bytes)
{
    sim_run *run = sim_current();
    sim *world = run->world;
    const lstep_connection *link = lstep_link_find(net, id);
    if (!link || link->state != LSTEP_LINK_OPEN)
        return;
    SIM_REQUIRE(run, lane != LSTEP_LANE_QUICK || bytes.size <= lstep_net_quick_bytes_max(net),
                "net: %zu bytes were sent on the quick lane", bytes.size);
    sim_message seen = {run->peer->index, receiver_on(world, link), lane, bytes};
    if (seen.to != SIM_NOBODY)
        run->peer->routes[seen.to].last_link = id;
    if (!world->tap || world->tap(world->tap_user, &seen))
        lstep_net_send(net, id, seen.lane, seen.bytes);
}

void sim_watch_messages(const sim_run *run)
{
    if (run->session->pump.core)
        run->session->pump.core->context.ports.send = send_message;
}

void sim_set_tap(sim *world, sim_tap *tap, void *user)
{
    world->tap = tap;
    world->tap_user = user;
}

bool sim_inject(sim *world, const sim_message *message)
{
    sim_peer *sender = sim_peer_at(world, message->from);
    lstep_net *net = sim_net_of(sender->run);
    const lstep_connection *best = NULL;
    for (uint32_t i = 0; net && i < net->slot_count; i++) {
        const lstep_connection *link = net->slots[i].link;
        if (link && link->state == LSTEP_LINK_OPEN && receiver_on(world, link) == message->to &&
            (!best || link->id == sender->routes[message->to].last_link))
            best = link;
    }
    if (!best)
        return false;
    lstep_net_send(net, best->id, message->lane, message->bytes);
    lstep_net_wake(net);
    return true;
}
