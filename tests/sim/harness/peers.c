/* Machines, and the sessions that they run. */
#include "sim/harness/world.h"

#include "transport/address_text.h"

#include <stdlib.h>

enum { DEFAULT_SILENCE_MS = 500 };

_Noreturn static void no_such_peer(const sim *world, int peer)
{
    (void)fprintf(stderr, "there is no peer %d; replay with LSTEP_SEED=%" PRIu64 "\n", peer,
                  world->config.seed);
    abort();
}

sim_peer *sim_peer_at(const sim *world, int peer)
{
    if (peer < 0 || peer >= world->peer_count)
        no_such_peer(world, peer);
    return world->peers[peer];
}

uint32_t sim_silence_ms(const sim *world)
{
    const uint32_t silence_ms = world->peer_count ? world->peers[0]->options.silence_ms : 0;
    return silence_ms ? silence_ms : DEFAULT_SILENCE_MS;
}

void sim_close_run(sim_run *run)
{
    sim_enter(run);
    if (run->session) {
        lstep_close(run->session);
        run->session = NULL;
        const sim_heap *heap = &run->peer->heap;
        SIM_REQUIRE(run, heap->blocks == 0, "leak: %zu blocks, %zu bytes", heap->blocks,
                    heap->bytes);
    }
    lstep_net_close(run->raw_net);
    run->raw_net = NULL;
    sim_inbox_clear(run);
}

sim_run *sim_new_run(sim *world, int peer)
{
    sim_peer *owner = sim_peer_at(world, peer);
    if (owner->run && (owner->run->session || owner->run->raw_net))
        sim_crash(world, peer);
    sim_run *run = sim_keep(world, sizeof *run);
    run->world = world;
    run->peer = owner;
    run->flags = owner->options.flags;
    run->game.random.state = sim_draw(&world->random);
    run->game.next_frame_us = SIM_NEVER;
    SIM_PUSH(world->runs, run);
    owner->run = run;
    owner->frozen_until_us = 0;
    sim_enter(run);
    return run;
}

int sim_add_peer(sim *world)
{
    const sim_config *config = &world->config;
    if (world->peer_count == SIM_PEERS_MAX)
        no_such_peer(world, SIM_PEERS_MAX);
    sim_peer *peer = sim_keep(world, sizeof *peer);
    peer->index = world->peer_count++;
    world->peers[peer->index] = peer;
    peer->by_hand = config->by_hand;
    peer->prediction = config->prediction;
    peer->allocator = sim_heap_allocator(&peer->heap);
    sim_fill(&world->random, &peer->identity, sizeof peer->identity);
    (void)snprintf(peer->name, sizeof peer->name, "peer%d", peer->index);

    peer->options = config->session;
    peer->options.size = sizeof peer->options;
    peer->options.identity = &peer->identity;
    peer->options.allocator = &peer->allocator;
    if (!peer->options.name)
        peer->options.name = peer->name;

    sim_house(world, peer);
    if (config->servers != SIM_NO_SERVICE)
        peer->options.rendezvous =
            lstep_ip_is_v4(&peer->ip) ? world->network.servers.name : world->network.servers.name6;
    if (peer->index < SIM_DISTANCES && config->relay_only >> peer->index & 1)
        peer->options.flags |= LSTEP_RELAY_ONLY;

    if (config->drift_ppm) {
        peer->clock_origin_us = sim_draw(&world->random) >> 24;
        peer->drift_ppm =
            (int64_t)sim_between(&world->random, 0, 2 * config->drift_ppm) - config->drift_ppm;
    }
    const sim_path path = {config->delay_ms, config->jitter_ms, config->loss_percent,
                           config->repeat_percent, config->late_percent};
    for (int to = 0; to < SIM_PEERS_MAX; to++)
        peer->routes[to].path = path;
    sim_judge_path(world, path);
    sim_new_run(world, peer->index);
    return peer->index;
}

int sim_peer_count(const sim *world)
{
    return world->peer_count;
}

lstep_config *sim_options(sim *world, int peer)
{
    return &sim_peer_at(world, peer)->options;
}

lstep_result sim_open(sim *world, int peer)
{
    sim_run *run = sim_new_run(world, peer);
    lstep_config options = run->peer->options;
    const lstep_transport transport = sim_transport_of(run);
    options.transport = &transport;
    if (options.port == run->port)
        options.port = 0;
    options.flags |= LSTEP_NO_THREAD;
    const lstep_result result = lstep_open(&options, &run->session);
    if (!result && run->peer->prediction.size)
        sim_predict(world, peer, &run->peer->prediction);
    return result;
}

lstep_result sim_host(sim *world, int peer)
{
    const lstep_result result = sim_open(world, peer);
    sim_note(world, peer, "hosts");
    return result == LSTEP_OK ? lstep_host(sim_session(world, peer)) : result;
}

lstep_result sim_join_at(sim *world, int peer, const char *address)
{
    const lstep_result result = sim_open(world, peer);
    sim_note(world, peer, "joins at %s", address);
    return result == LSTEP_OK ? lstep_join(sim_session(world, peer), address) : result;
}

lstep_result sim_join(sim *world, int peer, int through)
{
    lstep_invite_info invite = {.size = sizeof invite};
    const bool has_code = lstep_get_invite(sim_session(world, through), &invite) == LSTEP_OK;
    return sim_join_at(world, peer, has_code ? invite.code : sim_address(world, through));
}

int sim_add_joiner(sim *world, uint32_t flags)
{
    const int through = sim_coordinator(world);
    const int peer = sim_add_peer(world);
    sim_options(world, peer)->flags |= flags;
    const lstep_result result = sim_join(world, peer, through == SIM_NOBODY ? 0 : through);
    if (result != LSTEP_OK)
        sim_violate(world, peer, "scenario: cannot join: %s",
                    lstep_error(sim_session(world, peer)));
    return peer;
}

lstep_session *sim_session(sim *world, int peer)
{
    sim_run *run = sim_peer_at(world, peer)->run;
    sim_enter(run);
    return run->session;
}

const char *sim_address(sim *world, int peer)
{
    sim_peer *owner = sim_peer_at(world, peer);
    const lstep_address address = lstep_ip_address(owner->ip, owner->run->port);
    return lstep_address_text(&address, owner->address);
}

lstep_peer sim_id(const sim *world, int peer)
{
    return sim_peer_at(world, peer)->run->id;
}

int sim_peer_with_id(const sim *world, lstep_peer id)
{
    for (int peer = 0; peer < world->peer_count && id != LSTEP_PEER_NONE; peer++)
        if (sim_id(world, peer) == id)
            return peer;
    return SIM_NOBODY;
}

bool sim_in_match(const sim *world, int peer)
{
    const sim_run *run = sim_peer_at(world, peer)->run;
    return run->session && run->counts[LSTEP_EVENT_JOINED] && !run->ended && !run->leaving;
}
