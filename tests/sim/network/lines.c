/* Line rates, and the queues in front of them. */
#include "sim/harness/world.h"

enum { UDP_AND_IP_BYTES = 28 };

void sim_set_line(sim *world, int peer, sim_line line)
{
    sim_note(world, peer, "now has %u kbit/s up and %u down, behind %u ms", line.up_kbit,
             line.down_kbit, line.buffer_ms);
    sim_line_state *state = &sim_peer_at(world, peer)->line;
    state->is_set = true;
    state->line = line;
}

uint32_t sim_take_longest_queue_ms(sim *world)
{
    const uint64_t longest_us = world->network.longest_recent_queue_us;
    world->network.longest_recent_queue_us = 0;
    return (uint32_t)(longest_us / 1000);
}

uint64_t sim_pass_line(sim *world, const lstep_address *address, bool is_up, size_t size)
{
    sim_network *network = &world->network;
    sim_peer *owner = sim_is_server(address) ? NULL : sim_owner_of(world, address);
    if (!owner)
        return world->now_us;
    const sim_line *line = owner->line.is_set ? &owner->line.line : &world->config.line;
    const uint32_t kbit = is_up ? line->up_kbit : line->down_kbit;
    if (!kbit)
        return world->now_us;
    uint64_t *busy_until_us = &owner->line.busy_until_us[is_up];
    const uint64_t wait_us = *busy_until_us - lstep_min(*busy_until_us, world->now_us);
    if (line->buffer_ms && wait_us > line->buffer_ms * UINT64_C(1000))
        return SIM_NEVER;
    network->longest_queue_us = lstep_max(network->longest_queue_us, wait_us);
    network->longest_recent_queue_us = lstep_max(network->longest_recent_queue_us, wait_us);
    return *busy_until_us = world->now_us + wait_us + (size + UDP_AND_IP_BYTES) * 8000 / kbit;
}
