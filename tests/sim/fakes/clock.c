/* Stands in for the library's clock: each peer reads virtual time through its own drift. */
#include "platform/clock.h"

#include "sim/harness/world.h"

enum { MILLION = 1000000 };
#define SLEEP_US_MAX UINT64_C(3600000000)

static sim_run *current;
static sim *current_world;

void sim_enter_world(sim *world)
{
    current_world = world;
    current = NULL;
}

sim *sim_current_world(void)
{
    return current_world;
}

void sim_enter(sim_run *run)
{
    current = run;
}

sim_run *sim_current(void)
{
    return current;
}

static uint64_t ticks_per_million(const sim_peer *peer)
{
    return (uint64_t)(MILLION + peer->drift_ppm);
}

uint64_t sim_local_us(const sim_peer *peer, uint64_t world_us)
{
    return 1 + peer->clock_origin_us + world_us * ticks_per_million(peer) / MILLION;
}

void sim_sleep(sim_run *run, uint64_t duration_us)
{
    const uint64_t now_us = run->world->now_us;
    const uint64_t rate = ticks_per_million(run->peer);
    const uint64_t ticks = now_us * rate / MILLION + lstep_min(duration_us, SLEEP_US_MAX);
    run->wake_us = lstep_max((ticks * MILLION + rate - 1) / rate, now_us + 1);
}

uint64_t lstep_clock_us(void)
{
    return current ? sim_local_us(current->peer, current->world->now_us) : 1;
}

void lstep_clock_sleep(uint64_t duration_us)
{
    sim_sleep(current, duration_us);
}
