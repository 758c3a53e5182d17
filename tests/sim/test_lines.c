/* Snapshots on their way over lines with a rate and a buffer, while the match goes on. */
#include "sim/sim.h"

#include <criterion/criterion.h>

enum { SNAPSHOT_BYTES = 2 << 20, KBIT = 4000, LINE_MS = SNAPSHOT_BYTES * 8 / KBIT };

static sim_config on_lines(void)
{
    return (sim_config){.seed = sim_seed(),
                        .peers = 3,
                        .delay_ms = 45,
                        .jitter_ms = 10,
                        .line = {.up_kbit = KBIT, .down_kbit = 4 * KBIT, .buffer_ms = 2000},
                        .start = {.mode = LSTEP_MODE_CLOCK, .turn_us = 50000},
                        .session = {.flags = LSTEP_SNAPSHOTS, .snapshot_turns = 100000},
                        .snapshot_bytes = SNAPSHOT_BYTES};
}

static void await_snapshot(sim *world, int joiner, uint32_t limit_ms)
{
    SIM_RUN_UNTIL(world, sim_count(world, joiner, LSTEP_EVENT_SNAPSHOT), limit_ms);
    cr_assert(sim_count(world, joiner, LSTEP_EVENT_SNAPSHOT), "no snapshot in %u ms", limit_ms);
}

static void conclude(sim *world)
{
    cr_assert_eq(sim_count(world, 1, LSTEP_EVENT_COORDINATOR), 0);
    sim_settle(world);
    sim_destroy(world);
}

static void join_within(const sim_config *config, uint32_t limit_ms)
{
    sim *world = sim_start(config);
    await_snapshot(world, sim_add_joiner(world, LSTEP_OBSERVER), limit_ms);
    cr_assert_leq(sim_take_longest_queue_ms(world), 150);
    conclude(world);
}

Test(lines, a_snapshot_fills_the_line_with_small_datagrams_and_drifting_clocks)
{
    sim_config config = on_lines();
    config.datagram_bytes_max = 1024;
    config.drift_ppm = 20000;
    join_within(&config, LINE_MS + 2500);
}

Test(lines, a_snapshot_fills_the_line_through_a_relay)
{
    sim_config config = on_lines();
    config.servers = SIM_SERVICE_AND_RELAY;
    for (size_t i = 0; i < SIM_DISTANCES; i++)
        config.homes[i] = SIM_SYMMETRIC;
    join_within(&config, LINE_MS + 4000);
}

Test(lines, a_snapshot_arrives_through_loss_repeats_and_late_datagrams)
{
    sim_config config = on_lines();
    config.loss_percent = config.repeat_percent = 5;
    config.late_percent = 2;
    join_within(&config, 3 * LINE_MS);
}

Test(lines, a_snapshot_goes_on_when_the_joiner_moves_freezes_and_is_cut_off)
{
    const sim_config config = on_lines();
    sim *world = sim_start(&config);
    const int joiner = sim_add_joiner(world, LSTEP_OBSERVER);
    sim_run_ms(world, 2000);
    sim_move(world, joiner);
    sim_run_ms(world, 1500);
    sim_freeze(world, joiner, 1000);
    sim_run_ms(world, 2000);
    sim_isolate(world, joiner);
    sim_run_ms(world, 1000);
    cr_assert_eq(sim_count(world, joiner, LSTEP_EVENT_SNAPSHOT), 0);
    sim_heal(world);
    await_snapshot(world, joiner, LINE_MS);
    cr_assert_leq(sim_take_longest_queue_ms(world), 150);
    conclude(world);
}

Test(lines, a_snapshot_follows_a_line_that_narrows)
{
    const sim_config config = on_lines();
    sim *world = sim_start(&config);
    const int joiner = sim_add_joiner(world, LSTEP_OBSERVER);
    sim_run_ms(world, 2500);
    sim_set_line(world, 0, (sim_line){.up_kbit = KBIT / 3, .buffer_ms = 2000});
    sim_run_ms(world, 3000);
    sim_take_longest_queue_ms(world);
    await_snapshot(world, joiner, 3 * LINE_MS);
    cr_assert_leq(sim_take_longest_queue_ms(world), 100);
    conclude(world);
}

Test(lines, four_joiners_leave_a_thin_uplink_fit_for_play)
{
    enum { JOINERS = 4 };
    sim_config config = on_lines();
    config.snapshot_bytes = 256 << 10;
    sim *world = sim_start(&config);
    sim_set_line(world, 0, (sim_line){.up_kbit = 1000, .down_kbit = 16000, .buffer_ms = 2000});
    for (int i = 0; i < JOINERS; i++)
        sim_add_joiner(world, LSTEP_OBSERVER);
    for (int i = 0; i < JOINERS; i++)
        await_snapshot(world, config.peers + i, 15000);
    cr_assert_leq(sim_take_longest_queue_ms(world), 150);
    conclude(world);
}
