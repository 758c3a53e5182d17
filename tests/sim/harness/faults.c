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
    frozen->frozen_until_us = world->now_us + duration_ms * UINT64_C(1000);
    frozen->troubled_until_us = lstep_max(frozen->troubled_until_us, frozen->frozen_until_us);
}

static bool matches(int pattern, int peer)
{
    return pattern == SIM_EVERYONE || pattern == peer;
}

static void blame_cut(sim *world, int peer)
{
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

void sim_judge_path(sim *world, sim_path path)
{
    world->rough |= path.loss_percent + path.late_percent > ROUGH_LOSS_PERCENT ||
                    (path.delay_ms + path.jitter_ms) * 4 > sim_silence_ms(world);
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
