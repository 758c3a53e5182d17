/* Making and ending a world. */
#include "sim/harness/world.h"

#include <stdlib.h>
#include <string.h>

enum { DEFAULT_SEED = 1, DEFAULT_DELAY_MS = 20, DEFAULT_FRAME_MS = 50, FIRST_FREE_PORT = 40000 };

uint64_t sim_seed(void)
{
    const char *text = getenv("LSTEP_SEED");
    return text ? strtoull(text, NULL, 10) : DEFAULT_SEED;
}

sim *sim_create(const sim_config *config)
{
    sim *world = sim_alloc(sizeof *world);
    world->config = *config;
    world->config.start.size = sizeof config->start;
    world->config.sides =
        sim_keep_copy(world, config->sides, config->side_count * sizeof *config->sides);
    if (!config->delay_ms)
        world->config.delay_ms = DEFAULT_DELAY_MS;
    if (!config->frame_ms)
        world->config.frame_ms = DEFAULT_FRAME_MS;
    world->random.state = sim_mix(config->seed, 0);
    world->network_random.state = sim_draw(&world->random);
    world->next_port = FIRST_FREE_PORT;
    world->network.is_traced = getenv("LSTEP_DATAGRAMS") != NULL;
    sim_timeline_open(world);
    sim_enter_world(world);
    sim_servers_open(world);
    return world;
}

bool sim_conclude(sim *world, char verdict[SIM_VERDICT_BYTES])
{
    for (int peer = 0; peer < world->peer_count; peer++)
        sim_close_run(world->peers[peer]->run);
    memcpy(verdict, world->violation, SIM_VERDICT_BYTES);
    sim_timeline_close(world);
    world->timeline = NULL;
    sim_network_free(world);
    for (size_t i = 0; i < world->runs.count; i++) {
        sim_run *run = world->runs.items[i];
        sim_records_free(run);
        sim_audit_free(&run->audit);
        if (run->raw)
            free(run->raw->received.items);
    }
    sim_history_free(&world->history);
    for (size_t i = 0; i < world->kept.count; i++)
        free(world->kept.items[i]);
    free(world->kept.items);
    free(world->runs.items);
    free(world);
    sim_enter_world(NULL);
    return verdict[0] == '\0';
}

void sim_destroy(sim *world)
{
    char verdict[SIM_VERDICT_BYTES];
    const uint64_t seed = world->config.seed;
    if (sim_conclude(world, verdict))
        return;
    (void)fprintf(stderr, "%s\nreplay with LSTEP_SEED=%" PRIu64 "\n", verdict, seed);
    abort();
}
