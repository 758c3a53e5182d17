/* Incidents that machines and networks cause. */
#include "sim/runner/chaos.h"

/* From a hiccup, through the timeouts of elections and voter changes, to well past them. */
static uint32_t outage_ms(chaos *match)
{
    const uint32_t timeouts = sim_chance(&match->random, 50) ? 3 : 7;
    return sim_between(&match->random, match->silence_ms / 4, timeouts * match->timeout_ms);
}

static void heal_later(chaos *match)
{
    match->heal_us = sim_now_us(match->world) + outage_ms(match) * UINT64_C(1000);
}

static void blow(chaos *match, int peer)
{
    if (peer == SIM_NOBODY)
        return;
    switch (sim_below(&match->random, 7)) {
    case 0:
        sim_freeze(match->world, peer, outage_ms(match));
        return;
    case 1:
        sim_isolate(match->world, peer);
        break;
    case 2:
        sim_cut(match->world, SIM_EVERYONE, peer);
        break;
    case 3:
        sim_cut(match->world, peer, SIM_EVERYONE);
        break;
    default:
        sim_crash(match->world, peer);
        return;
    }
    heal_later(match);
}

void chaos_blow_to_coordinator(chaos *match)
{
    blow(match, chaos_coordinator(match));
}

void chaos_blow_to_anyone(chaos *match)
{
    blow(match, chaos_anyone(match));
}

void chaos_crash_follower(chaos *match)
{
    const int peer = chaos_follower(match);
    if (peer != SIM_NOBODY)
        sim_crash(match->world, peer);
}

static void cut(chaos *match, int from, int to)
{
    if (from == SIM_NOBODY || to == SIM_NOBODY)
        return;
    sim_cut(match->world, from, to);
    if (sim_chance(&match->random, 25))
        sim_cut(match->world, to, from);
    heal_later(match);
}

void chaos_deafen_follower(chaos *match)
{
    const int coordinator = chaos_coordinator(match);
    cut(match, coordinator, chaos_follower(match));
}

void chaos_cut_one_way(chaos *match)
{
    const int from = chaos_anyone(match);
    cut(match, from, chaos_other_than(match, from));
}

void chaos_partition(chaos *match)
{
    int group[CHAOS_PEERS_MAX];
    size_t count = 0;
    for (int peer = 0; peer < sim_peer_count(match->world); peer++)
        if (sim_chance(&match->random, 50))
            group[count++] = peer;
    sim_partition(match->world, group, count);
    heal_later(match);
}

/* With one voter beside it, a coordinator runs turns that the majority never sees. */
void chaos_strand_coordinator(chaos *match)
{
    int group[2];
    group[0] = chaos_coordinator(match);
    group[1] = chaos_follower(match);
    if (group[0] == SIM_NOBODY || group[1] == SIM_NOBODY)
        return;
    sim_partition(match->world, group, 2);
    heal_later(match);
}

/* Its last turns reach one voter, which runs them, and so the election has to wait for that one. */
void chaos_fade_coordinator(chaos *match)
{
    const int coordinator = chaos_coordinator(match);
    const int witness = chaos_follower(match);
    if (coordinator == SIM_NOBODY || witness == SIM_NOBODY)
        return;
    sim_fade(match->world, coordinator, witness);
    heal_later(match);
    chaos_wait(match, sim_below(&match->random, match->silence_ms / 2));
    if (sim_session(match->world, coordinator))
        sim_crash(match->world, coordinator);
}

void chaos_storm(chaos *match)
{
    sim_path path = match->path;
    path.loss_percent = sim_between(&match->random, 20, 60);
    path.jitter_ms = sim_below(&match->random, match->silence_ms);
    sim_set_path(match->world, SIM_EVERYONE, SIM_EVERYONE, path);
    chaos_wait(match, outage_ms(match));
    chaos_vary_paths(match);
}

void chaos_enter(chaos *match, int peer)
{
    const int through = chaos_other_than(match, peer);
    if (through == SIM_NOBODY)
        return;
    const lstep_result result = sim_join(match->world, peer, through);
    sim_expect_ok(match->world->peers[peer]->run, "lstep_join", result);
}

void chaos_restart(chaos *match)
{
    const int peer =
        sim_chance(&match->random, 40) ? chaos_coordinator(match) : chaos_anyone(match);
    if (peer == SIM_NOBODY)
        return;
    sim_crash(match->world, peer);
    chaos_wait(match, sim_chance(&match->random, 50) ? 0 : outage_ms(match));
    chaos_enter(match, peer);
}

void chaos_revive(chaos *match)
{
    for (int peer = 0; peer < sim_peer_count(match->world); peer++)
        if (!sim_session(match->world, peer) && sim_chance(&match->random, 70))
            chaos_enter(match, peer);
}

/* A second machine joins under a key whose first run is still alive. */
void chaos_twin(chaos *match)
{
    sim *world = match->world;
    const int original = chaos_anyone(match);
    if (original == SIM_NOBODY || sim_peer_count(world) == CHAOS_PEERS_MAX)
        return;
    const int twin = sim_add_peer(world);
    sim_note(world, twin, "has the key of peer%d", original);
    sim_options(world, twin)->identity = sim_options(world, original)->identity;
    sim_options(world, twin)->flags = sim_options(world, original)->flags;
    if (sim_chance(&match->random, 60))
        sim_options(world, twin)->flags |= LSTEP_TAKE_OVER;
    sim_trouble(world->peers[original]->run);
    world->upsets++;
    chaos_enter(match, twin);
}

void chaos_corrupt(chaos *match)
{
    const int peer = chaos_anyone(match);
    if (peer != SIM_NOBODY)
        sim_corrupt(match->world, peer);
}

/* A laptop's lid closes for longer than the default absence. */
void chaos_sleep(chaos *match)
{
    const int peer = chaos_anyone(match);
    if (peer != SIM_NOBODY)
        sim_freeze(match->world, peer, sim_between(&match->random, 9000, 15000));
}

void chaos_move(chaos *match)
{
    const int peer =
        sim_chance(&match->random, 50) ? chaos_coordinator(match) : chaos_anyone(match);
    if (peer != SIM_NOBODY)
        sim_move(match->world, peer);
}

void chaos_forget(chaos *match)
{
    const int peer = chaos_anyone(match);
    if (peer != SIM_NOBODY)
        sim_forget_mappings(match->world, peer);
}

/* For good, so only where the relay leaves them a way. */
void chaos_block_pair(chaos *match)
{
    const int peer = chaos_anyone(match);
    const int other = chaos_other_than(match, peer);
    if (peer != SIM_NOBODY && other != SIM_NOBODY && match->config.servers == SIM_SERVICE_AND_RELAY)
        sim_block(match->world, peer, other);
}

void chaos_restart_server(chaos *match)
{
    sim *world = match->world;
    if (match->config.servers == SIM_NO_SERVICE)
        return;
    /* Either holds up whoever joins or goes through the relay. */
    world->rough = true;
    if (sim_chance(&match->random, 30)) {
        sim_note(world, SIM_NOBODY, "the RELAY RESTARTS");
        sim_restart_relay(world);
        return;
    }
    sim_stop_service(world);
    if (sim_chance(&match->random, 50))
        chaos_blow_to_coordinator(match);
    chaos_wait(match, outage_ms(match));
    sim_start_service(world);
}
