/* What a deadline counts, and what it does not. */
#include "session/scenario.h"

static uint64_t ms_until_turn_runs(int peer)
{
    const uint64_t since_ms = now_ms();
    const uint64_t turn = sim_next_turn(world, peer);
    SOON(sim_next_turn(world, peer) > turn);
    return now_ms() - since_ms;
}

static void reach_1500_of_2000_ms(void)
{
    IN_MATCH(.peers = 3, .by_hand = MANUAL, .delay_ms = 5, .start.turn_deadline_ms = 2000);
    sim_run_turns(world, 1);
    (void)ms_until_turn_runs(2);
    run_ms(1500);
}

SCENARIOS(deadlines, a_pause_keeps_the_time_that_was_left, 3)
{
    reach_1500_of_2000_ms();
    OK(lstep_pause(at(2), 1));
    run_ms(1000);
    if (variant == 1)
        OK(lstep_appoint(at(0), id_of(1)));
    else if (variant == 2)
        sim_crash(world, 0);
    run_ms(3000);
    OK(lstep_pause(at(2), 0));
    run_ms(200);
    BETWEEN(latest(2, LSTEP_EVENT_WAITING)->waiting->deadline_ms, 300, 500);
    BETWEEN(200 + ms_until_turn_runs(2), 470, 550);
}

SCENARIO(deadlines, time_stands_still_in_a_dedicated_match_with_no_player)
{
    IN_LOBBY(.peers = 2, .by_hand = MANUAL, .delay_ms = 5, .session.flags = LSTEP_DEDICATED,
             .start.turn_deadline_ms = 2000);
    OK(lstep_release(at(0), 128));
    sim_begin(world);
    run_ms(200);
    sim_freeze(world, 1, 20000);
    run_ms(20500);
    CHECK(side_at(1, 129).commandable);
    const uint64_t turns = sim_next_turn(world, 0);
    OK(lstep_end_turn(at(1), 129, turns));
    EQUAL(turns, 1);
}

SCENARIO(deadlines, tapping_pause_does_not_hold_a_turn_open)
{
    reach_1500_of_2000_ms();
    const uint64_t turn = sim_next_turn(world, 2);
    for (int taps = 0; taps < 6; taps++) {
        OK(lstep_pause(at(2), 1));
        OK(lstep_pause(at(2), 0));
        run_ms(100);
    }
    EQUAL(sim_next_turn(world, 2), turn + 1);
}

SCENARIOS(deadlines, the_next_coordinator_goes_on_from_the_time_that_was_used, 2)
{
    reach_1500_of_2000_ms();
    if (variant)
        sim_crash(world, 0);
    else
        OK(lstep_appoint(at(0), id_of(1)));
    SOON(has_logged(1, "coordinates"));
    BETWEEN(ms_until_turn_runs(2), 450, 620);
}

SCENARIO(deadlines, a_turn_that_was_ended_in_time_is_not_late_for_a_failover)
{
    IN_MATCH(.peers = 3, .by_hand = MANUAL, .delay_ms = 100, .start.turn_deadline_ms = 2000);
    (void)ms_until_turn_runs(2);
    run_ms(1500);
    const uint64_t turn = sim_next_turn(world, 2);
    create(2, 130, 1);
    end_turn(2, 130);
    run_ms(270);
    sim_crash(world, 0);
    SOON(command_at(2, 130, 0).command);
    EQUAL(command_at(2, 130, 0).event->turn->number, turn);
}

SCENARIO(deadlines, none_cuts_off_a_snapshot_that_is_arriving)
{
    IN_MATCH(.peers = 2, .session.flags = LSTEP_SNAPSHOTS, .snapshot_bytes = 12 << 20,
             .by_hand = SIM_COMMANDS, .start.load_deadline_ms = 2000, .line.down_kbit = 16000,
             CLOCK_MODE);
    OK(sim_restart(world, 1));
    const uint64_t since_ms = now_ms();
    WITHIN(30000, side_at(1, 129).commandable || latest(1, LSTEP_EVENT_ENDED));
    CHECK(sim_in_match(world, 1) && now_ms() > since_ms + 2 * UINT64_C(2000));
}

SCENARIO(deadlines, a_peer_that_has_its_snapshot_and_never_loads_is_dropped_for_good)
{
    IN_MATCH(.peers = 2, .session.flags = LSTEP_SNAPSHOTS, .snapshot_bytes = 1 << 20,
             .by_hand = SIM_COMMANDS, .start.load_deadline_ms = 2000, CLOCK_MODE);
    sim_by_hand(world, 1, SIM_LOAD | SIM_COMMANDS);
    OK(sim_restart(world, 1));
    SOON(latest(1, LSTEP_EVENT_SNAPSHOT));
    ENDS(1, LSTEP_ERR_TIMEOUT, "loading for too long");
}

SCENARIO(deadlines, a_peer_that_claims_after_the_start_and_crashes_is_awaited_until_the_deadline)
{
    IN_LOBBY(.peers = 2, .spare_sides = 2, .session.absence_ms = LSTEP_FOREVER);
    const int late = join(0);
    run_ms(500);
    sim_by_hand(world, SIM_EVERYONE, SIM_LOAD);
    OK(lstep_start(at(0), NULL));
    SOON(latest(late, LSTEP_EVENT_START));
    OK(lstep_release(at(late), 130));
    OK(lstep_claim(at(late), 131));
    run_ms(200);
    sim_crash(world, late);
    OK(lstep_loaded(at(0)));
    OK(lstep_loaded(at(1)));
    sim_settle(world);
    BETWEEN(now_ms(), 300000, 305000);
}
