#include "session/homes.h"

#define P SIM_PRESERVING
#define S SIM_SYMMETRIC
#define N SIM_NO_FIREWALL
#define H SIM_HOUSEMATE

static const sim_nat mixes[MIXES][HOMES] = {{P, P, P, P},
                                            {P, S, P, P},
                                            {S, P, P, P},
                                            {P, S, S, S},
                                            {S, S, S, S},
                                            {N, N, N, N},
                                            {N, S, P, N},
                                            {P, H, P, H},
                                            {S, P, H, H},
                                            {S, H, S, H},
                                            {SIM_IPV6_ONLY, P, S, SIM_IPV6_ONLY},
                                            {P, SIM_IPV6_ONLY, SIM_IPV6_ONLY, SIM_PUBLIC}};

sim_config homes_of(sim_nat nat)
{
    sim_config config = {.seed = sim_seed(),
                         .peers = HOMES,
                         .delay_ms = 15,
                         .jitter_ms = 1,
                         .servers = SIM_SERVICE_AND_RELAY,
                         .start.turn_us = 50000,
                         CLOCK_MODE};
    for (int peer = 0; peer < SIM_DISTANCES; peer++)
        config.homes[peer] = nat;
    return config;
}

sim_config homes_in_mix(unsigned mix)
{
    sim_config config = homes_of(SIM_SYMMETRIC);
    for (int peer = 0; peer < HOMES; peer++)
        config.homes[peer] = mixes[mix % MIXES][peer];
    config.seed += mix;
    return config;
}

lstep_invite_info invite_at(int peer)
{
    lstep_invite_info info = {.size = sizeof info};
    OK(lstep_get_invite(at(peer), &info));
    return info;
}

lstep_path_kind path_between(int viewer, int peer)
{
    lstep_path_info info = {.size = sizeof info};
    OK(lstep_get_path(at(viewer), id_of(peer), &info));
    return info.kind;
}

uint64_t longest_pause_ms(uint64_t since_ms)
{
    uint64_t longest_ms = 0;
    for (int peer = 0; peer < sim_peer_count(world); peer++) {
        if (!sim_in_match(world, peer))
            continue;
        uint64_t last_ms = since_ms;
        for (size_t i = 0; i < sim_event_count(world, peer); i++) {
            const uint64_t time_ms = sim_event_time_us(world, peer, i) / 1000;
            if (sim_event(world, peer, i)->type != LSTEP_EVENT_TURN || time_ms < since_ms)
                continue;
            longest_ms = lstep_max(longest_ms, time_ms - last_ms);
            last_ms = time_ms;
        }
        longest_ms = lstep_max(longest_ms, now_ms() - last_ms);
    }
    return longest_ms;
}

int dial_code(const char *code)
{
    const int peer = sim_add_peer(world);
    OK(sim_join_at(world, peer, code));
    return peer;
}

void check_joins_by(const char *code)
{
    const int peer = dial_code(code);
    WITHIN(2000, sim_in_match(world, peer));
}

void check_nobody_missed(int first, int last)
{
    for (int peer = first; peer <= last; peer++) {
        CHECK(sim_in_match(world, peer) && !latest(peer, LSTEP_EVENT_CUT_OFF));
        EQUAL(turn_of_change(last, 128 + peer, LSTEP_SIDE_ABSENT, LSTEP_REASON_SILENT),
              LSTEP_TURN_NONE);
    }
}
