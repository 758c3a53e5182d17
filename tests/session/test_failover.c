/* What shortens the pause after a crash, and that it elects nobody too soon. */
#include "session/scenario.h"

#define AT_100_MS                                                                                  \
    .delay_ms = 50, .by_hand = SIM_COMMANDS, .start.mode = LSTEP_MODE_CLOCK, .start.turn_us = 50000

SCENARIOS(failover, a_coordinator_is_known_within_a_silence_and_four_round_trips, 5)
{
    IN_MATCH(.peers = 4, AT_100_MS);
    run_ms(3000 + 10 * variant);
    sim_crash(world, 0);
    WITHIN(880, lstep_coordinator(at(2)) == id_of(1) && lstep_coordinator(at(3)) == id_of(1));
    sim_settle(world);
}

SCENARIOS(failover, a_gap_of_nearly_a_silence_elects_nobody, 5)
{
    IN_MATCH(.peers = 3, AT_100_MS);
    run_ms(3000 + 10 * variant);
    sim_cut(world, 0, SIM_EVERYONE);
    run_ms(390);
    sim_heal(world);
    run_ms(3000);
    for (int peer = 0; peer < 3; peer++)
        EQUAL(sim_count(world, peer, LSTEP_EVENT_COORDINATOR), 0);
}

SCENARIOS(failover, voters_that_called_a_lost_candidate_find_their_coordinator_again, 4)
{
    IN_MATCH(.peers = 4, AT_100_MS);
    run_ms(3000);
    sim_cut(world, 0, SIM_EVERYONE);
    run_ms(560 + 20 * variant);
    sim_crash(world, 1);
    sim_heal(world);
    sim_settle(world);
}

/* The roster still has its first address, and it hangs up on those that it has not heard. */
SCENARIOS(failover, a_dedicated_host_is_dialled_where_its_link_had_moved_to, 3)
{
    IN_MATCH(.peers = 3, .session.flags = LSTEP_DEDICATED, CLOCK_MODE);
    sim_move(world, 0);
    run_ms(600);
    sim_cut(world, 0, SIM_EVERYONE);
    run_ms(2100 + 2000 * variant);
    sim_heal(world);
    sim_settle(world);
}

SCENARIO(failover, a_voter_that_was_called_silent_but_answers_loses_no_turn)
{
    IN_MATCH(.peers = 5, CLOCK_MODE);
    run_ms(2000);
    sim_cut(world, 2, 0);
    SOON(peer_at(1, 2).flags & LSTEP_PEER_SILENT);
    sim_fade(world, 0, 2);
    run_ms(300);
    sim_crash(world, 0);
    run_ms(3000);
    EQUAL(sim_count(world, 2, LSTEP_EVENT_START), 1);
    sim_settle(world);
}
