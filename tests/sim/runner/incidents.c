/* How often each incident happens, and the pairs of them that are timed to overlap. */
#include "sim/runner/chaos.h"

static void wait_a_moment(chaos *match)
{
    chaos_wait(match, sim_below(&match->random, 3 * match->round_trip_ms + 1));
}

static void second_blow(chaos *match)
{
    wait_a_moment(match);
    if (sim_chance(&match->random, 60))
        chaos_blow_to_coordinator(match);
    else
        chaos_blow_to_anyone(match);
}

static void blow_during_leave(chaos *match)
{
    if (sim_chance(&match->random, 50))
        chaos_coordinator_leaves(match);
    else
        chaos_leave(match);
    second_blow(match);
}

static void two_leave_at_once(chaos *match)
{
    chaos_leave(match);
    wait_a_moment(match);
    chaos_coordinator_leaves(match);
}

/* The coordinator alone holds the last commands of the one that has gone. */
static void hand_over_after_a_loss(chaos *match)
{
    chaos_pause(match);
    chaos_wait(match, sim_below(&match->random, match->timeout_ms));
    chaos_leave(match);
    wait_a_moment(match);
    chaos_appoint(match);
}

static void most_leave_at_once(chaos *match)
{
    for (int count = 1; count < sim_peer_count(match->world); count++)
        chaos_leave(match);
}

static void blow_during_removal(chaos *match)
{
    chaos_crash_follower(match);
    chaos_wait(match, match->silence_ms * 7 / 4 + sim_below(&match->random, match->silence_ms / 4));
    second_blow(match);
}

static void blow_during_side_change(chaos *match)
{
    if (sim_chance(&match->random, 50))
        chaos_release(match);
    else
        chaos_claim(match);
    second_blow(match);
}

/* The old voters and the new have quorums with no peer in common. */
static void blow_while_voters_shrink(chaos *match)
{
    chaos_followers_release(match);
    second_blow(match);
}

static void blow_during_election(chaos *match)
{
    chaos_blow_to_coordinator(match);
    chaos_wait(match, match->silence_ms + sim_below(&match->random, match->silence_ms / 2));
    second_blow(match);
}

static void blow_during_appointment(chaos *match)
{
    chaos_appoint(match);
    second_blow(match);
}

static void blow_during_join(chaos *match)
{
    if (sim_chance(&match->random, 50))
        chaos_join(match);
    else
        chaos_restart(match);
    for (uint32_t moments = sim_between(&match->random, 1, 5); moments > 0; moments--)
        wait_a_moment(match);
    second_blow(match);
}

/* The second joiner may start from a checkpoint that is older than its coordinator. */
static void join_under_a_latecomer(chaos *match)
{
    chaos_join(match);
    chaos_wait(match, 2 * match->timeout_ms);
    chaos_appoint_newest(match);
    wait_a_moment(match);
    chaos_join(match);
}

static void blow_during_repair(chaos *match)
{
    chaos_corrupt(match);
    wait_a_moment(match);
    second_blow(match);
}

/* Only one follower has the last turns when the coordinator goes. */
static void blow_while_logs_differ(chaos *match)
{
    chaos_deafen_follower(match);
    chaos_wait(match, sim_below(&match->random, match->silence_ms));
    chaos_blow_to_coordinator(match);
}

static void blow_after_a_move(chaos *match)
{
    chaos_move(match);
    chaos_wait(match, sim_below(&match->random, 2 * match->timeout_ms));
    chaos_blow_to_coordinator(match);
}

static void fork_during_partition(chaos *match)
{
    chaos_partition(match);
    chaos_wait(match, match->timeout_ms * 3);
    chaos_continue(match);
}

typedef struct entry {
    chaos_incident *happen;
    uint32_t weight;
    bool overlaps;
} entry;

static const entry incidents[] = {
    {chaos_blow_to_coordinator, 20, false},
    {chaos_blow_to_anyone, 8, false},
    {chaos_deafen_follower, 4, false},
    {chaos_cut_one_way, 3, false},
    {chaos_partition, 6, false},
    {chaos_strand_coordinator, 10, false},
    {chaos_fade_coordinator, 8, false},
    {chaos_storm, 2, false},
    {chaos_restart, 7, false},
    {chaos_revive, 12, false},
    {chaos_twin, 1, false},
    {chaos_corrupt, 4, false},
    {chaos_leave, 3, false},
    {chaos_coordinator_leaves, 3, false},
    {chaos_kick, 2, false},
    {chaos_appoint, 5, false},
    {chaos_transfer_host, 2, false},
    {chaos_claim, 3, false},
    {chaos_release, 3, false},
    {chaos_declare_side, 2, false},
    {chaos_pause, 2, false},
    {chaos_speed, 1, false},
    {chaos_hold, 3, false},
    {chaos_predict, 2, false},
    {chaos_finish, 2, false},
    {chaos_join, 7, false},
    {chaos_continue, 1, false},
    {chaos_set_policy, 2, false},
    {chaos_sleep, 3, false},
    {chaos_move, 8, false},
    {chaos_forget, 4, false},
    {chaos_block_pair, 4, false},
    {chaos_restart_server, 4, false},
    {chaos_slow_game, 3, false},

    {blow_during_leave, 6, true},
    {hand_over_after_a_loss, 6, true},
    {two_leave_at_once, 2, true},
    {most_leave_at_once, 2, true},
    {blow_during_removal, 4, true},
    {blow_during_side_change, 4, true},
    {blow_while_voters_shrink, 4, true},
    {blow_during_election, 5, true},
    {blow_during_appointment, 3, true},
    {blow_during_join, 5, true},
    {join_under_a_latecomer, 2, true},
    {blow_during_repair, 4, true},
    {blow_while_logs_differ, 4, true},
    {blow_after_a_move, 4, true},
    {fork_during_partition, 2, true},
    {chaos_rematch_with_other_content, 3, true},
};

void chaos_strike(chaos *match)
{
    chaos_incident *chosen = incidents[0].happen;
    uint32_t total = 0;
    for (const entry *incident = incidents; incident < incidents + LSTEP_COUNT_OF(incidents);
         incident++) {
        if (incident->overlaps && match->one_at_a_time)
            continue;
        total += incident->weight;
        if (sim_below(&match->random, total) < incident->weight)
            chosen = incident->happen;
    }
    match->tally->counts[CHAOS_INCIDENTS]++;
    if (sim_chance(&match->random, 20))
        chaos_chat(match);
    chosen(match);
}
