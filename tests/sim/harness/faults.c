/* What can go wrong, and a note of whom it troubled: that decides which turns may be lost. */
#include "sim/harness/world.h"

enum { ROUGH_LOSS_PERCENT = 10 };

void sim_trouble(sim_run *run)
{
    run->peer->troubled_until_us = lstep_max(run->peer->troubled_until_us, run->world->now_us);
}

lstep_result sim_leave(sim *world, int peer)
{
    sim_run *run = sim_peer_at(world, peer)->run;
    sim_note(world, peer, "leaves");
    const lstep_result result = lstep_leave(sim_session(world, peer));
    if (result == LSTEP_OK) {
        run->leaving = true;
        run->audit.left_us = world->now_us;
        sim_trouble(run);
    }
    return result;
}

void sim_crash(sim *world, int peer)
{
    sim_run *run = sim_peer_at(world, peer)->run;
    sim_note(world, peer, run->ended ? "closes" : "CRASHES");
    sim_trouble(run);
    if (!run->ended) {
        world->upsets++;
        run->audit.crashed_us = world->now_us;
    }
    sim_close_run(run);
}

lstep_result sim_restart(sim *world, int peer)
{
    int through = sim_coordinator(world);
    for (int other = 0; other < world->peer_count; other++)
        if (sim_in_match(world, other) &&
            (through == SIM_NOBODY || through == peer || !sim_in_match(world, through)))
            through = other;
    if (through == SIM_NOBODY || through == peer)
        return LSTEP_ERR_CLOSED;
    return sim_join(world, peer, through);
}

void sim_freeze(sim *world, int peer, uint32_t duration_ms)
{
    sim_peer *frozen = sim_peer_at(world, peer);
    sim_note(world, peer, "FREEZES for %u ms", duration_ms);
    world->upsets++;
    frozen->frozen_until_us = world->now_us + duration_ms * UINT64_C(1000);
    frozen->troubled_until_us = lstep_max(frozen->troubled_until_us, frozen->frozen_until_us);
}

static bool matches(int pattern, int peer)
{
    return pattern == SIM_EVERYONE || pattern == peer;
}

static void blame_cut(sim *world, int peer)
{
    world->upsets++;
    world->disturbed_us = SIM_NEVER;
    if (peer != SIM_EVERYONE && !sim_peer_at(world, peer)->cut_since_us)
        world->peers[peer]->cut_since_us = world->now_us + 1;
}

static void cut(sim *world, int from, int to)
{
    for (int sender = 0; sender < world->peer_count; sender++)
        for (int receiver = 0; receiver < world->peer_count; receiver++)
            if (matches(from, sender) && matches(to, receiver))
                world->peers[sender]->routes[receiver].cut = true;
    blame_cut(world, from);
    blame_cut(world, to);
    world->rough |= from == to;
}

void sim_cut(sim *world, int from, int to)
{
    if (from == SIM_EVERYONE)
        sim_note(world, to, "CANNOT HEAR anyone");
    else if (to == SIM_EVERYONE)
        sim_note(world, from, "CANNOT BE HEARD by anyone");
    else
        sim_note(world, to, "CANNOT HEAR peer%d", from);
    cut(world, from, to);
}

void sim_fade(sim *world, int peer, int heard_by)
{
    sim_note(world, peer, "CAN BE HEARD ONLY BY peer%d", heard_by);
    for (int to = 0; to < world->peer_count; to++)
        sim_peer_at(world, peer)->routes[to].cut |= to != heard_by;
    blame_cut(world, peer);
}

void sim_isolate(sim *world, int peer)
{
    sim_note(world, peer, "IS ISOLATED");
    cut(world, peer, SIM_EVERYONE);
    cut(world, SIM_EVERYONE, peer);
}

void sim_partition(sim *world, const int *group, size_t count)
{
    bool inside[SIM_PEERS_MAX] = {false};
    for (size_t i = 0; i < count; i++) {
        sim_note(world, group[i], "IS PARTITIONED, in a group of %zu", count);
        inside[sim_peer_at(world, group[i])->index] = true;
        blame_cut(world, group[i]);
    }
    for (int from = 0; from < world->peer_count; from++)
        for (int to = 0; to < world->peer_count; to++)
            world->peers[from]->routes[to].cut |= inside[from] != inside[to];
}

void sim_heal(sim *world)
{
    sim_note(world, SIM_NOBODY, "the network HEALS");
    world->disturbed_us = lstep_min(world->disturbed_us, world->now_us);
    for (int from = 0; from < world->peer_count; from++) {
        sim_peer *peer = world->peers[from];
        for (int to = 0; to < world->peer_count; to++)
            peer->routes[to].cut = false;
        if (!peer->cut_since_us)
            continue;
        /* Resends back off, so the reliable lanes may stay quiet for as long again. */
        const uint64_t outage_us = world->now_us + 1 - peer->cut_since_us;
        peer->troubled_until_us = lstep_max(peer->troubled_until_us, world->now_us + outage_us);
        peer->cut_since_us = 0;
    }
}

uint32_t sim_delay_ms(const sim *world, int from, int to)
{
    const uint32_t *distances = world->config.distance_ms;
    const uint32_t own_ms = world->peers[from]->routes[to].path.delay_ms;
    const uint32_t added_ms =
        (from < SIM_DISTANCES ? distances[from] : 0) + (to < SIM_DISTANCES ? distances[to] : 0);
    return (uint32_t)lstep_max(own_ms, lstep_min(own_ms + added_ms, SIM_DELAY_MS_MAX));
}

uint32_t sim_timeout_ms(const sim *world)
{
    /* The library bounds the round trip between two guests by the sum of theirs, up to a second. */
    const uint32_t trip_ms =
        world->longest_trip_ms + (uint32_t)(2 * world->network.longest_queue_us / 1000);
    const uint64_t bound_ms = lstep_max(trip_ms * 3 / 2, lstep_min(2 * (uint64_t)trip_ms, 1000));
    return (uint32_t)lstep_max(sim_silence_ms(world), lstep_min(bound_ms, 2000) * 5 / 2);
}

void sim_judge_path(sim *world, sim_path path)
{
    uint32_t distance_ms = 0;
    for (int peer = 0; peer < SIM_DISTANCES; peer++)
        distance_ms = (uint32_t)lstep_max(distance_ms, world->config.distance_ms[peer]);
    const uint64_t delay_ms =
        lstep_max(path.delay_ms, lstep_min(path.delay_ms + 2 * distance_ms, SIM_DELAY_MS_MAX));
    const uint32_t late_ms = path.late_percent ? SIM_LATE_MS_MAX : 0;
    world->longest_trip_ms =
        (uint32_t)lstep_max(world->longest_trip_ms, 2 * (delay_ms + path.jitter_ms) + late_ms);
    /* A path that is long from the start is not rough; one that grows so leaves a gap. */
    const uint32_t growth_ms =
        path.delay_ms - (uint32_t)lstep_min(path.delay_ms, world->config.delay_ms);
    if (path.loss_percent + path.late_percent > ROUGH_LOSS_PERCENT ||
        (growth_ms + path.jitter_ms) * 4 > sim_silence_ms(world))
        world->rough = true;
}

void sim_set_path(sim *world, int from, int to, sim_path path)
{
    sim_note(world, SIM_NOBODY, "the path from %d to %d now takes %u+%u ms and loses %u%%", from,
             to, path.delay_ms, path.jitter_ms, path.loss_percent);
    for (int sender = 0; sender < world->peer_count; sender++)
        for (int receiver = 0; receiver < world->peer_count; receiver++)
            if (matches(from, sender) && matches(to, receiver))
                world->peers[sender]->routes[receiver].path = path;
    sim_judge_path(world, path);
}
