/* A link that the test speaks on itself. */
#include "sim/harness/world.h"

#include "platform/clock.h"

static void take(sim_run *run, const lstep_net_event *event)
{
    sim_raw *raw = run->raw;
    if (event->link != run->raw_link)
        return;
    if (event->type == LSTEP_NET_CONNECTED) {
        raw->connected = true;
        lstep_net_trust(run->raw_net, event->link, SIZE_MAX);
    } else if (event->type == LSTEP_NET_CLOSED) {
        raw->connected = false;
        raw->closed = event->why;
    } else {
        const lstep_bytes bytes = {
            sim_keep_copy(run->world, event->message.data, event->message.size),
            event->message.size};
        SIM_PUSH(raw->received, bytes);
    }
}

void sim_raw_step(sim_run *run)
{
    const uint64_t now_us = lstep_clock_us();
    for (lstep_net_event event; lstep_net_next(run->raw_net, now_us, &event);)
        take(run, &event);
    lstep_net_wait(run->raw_net, lstep_net_flush(run->raw_net, now_us) - now_us);
}

const sim_raw *sim_raw_dial(sim *world, int peer, int to)
{
    sim_run *run = sim_new_run(world, peer);
    const lstep_config *config = &run->peer->options;
    sim_raw *raw = run->raw = sim_keep(world, sizeof *raw);
    raw->peer = peer;

    lstep_credentials credentials;
    const lstep_transport transport = sim_transport_of(run);
    const lstep_net_options options = {
        .credentials = &credentials, .carrier.transport = &transport, .links_max = 1};
    raw->closed = lstep_credentials_make(&credentials, config->identity, config->password, NULL);
    if (raw->closed == LSTEP_OK)
        raw->closed = lstep_net_open(&options, &run->raw_net, NULL);
    if (raw->closed != LSTEP_OK)
        return raw;

    sim_note(world, peer, "dials peer%d by hand", to);
    const sim_peer *target = sim_peer_at(world, to);
    run->raw_link = lstep_net_dial(
        run->raw_net,
        &(lstep_destination){.addresses = {1, {lstep_ip_address(target->ip, target->run->port)}},
                             .given_count = 1});
    SIM_RUN_UNTIL(world, raw->connected || raw->closed != LSTEP_OK, SIM_PATIENCE_MS);
    return raw;
}

void sim_raw_send(sim *world, const sim_raw *raw, lstep_lane lane, lstep_bytes bytes)
{
    const sim_run *run = sim_peer_at(world, raw->peer)->run;
    if (run->raw == raw && run->raw_net)
        lstep_net_send(run->raw_net, run->raw_link, lane, bytes);
}
