/* Incidents that move snapshots and content. */
#include "sim/runner/chaos.h"

void chaos_list_content(chaos *match)
{
    static const uint32_t sizes[] = {1, 500, 40000, 3000, 100000};
    const int host = chaos_with_flag(match, LSTEP_PEER_HOST);
    const uint32_t first = sim_below(&match->random, LSTEP_COUNT_OF(sizes));
    const uint32_t count =
        sim_between(&match->random, 1, (uint32_t)lstep_min(2, LSTEP_COUNT_OF(sizes) - first));
    if (host != SIM_NOBODY)
        chaos_note_call(match, host, "lstep_set_content", count,
                        sim_set_content(match->world, host, sizes + first, count));
}

/* Joiners may still be fetching the last match's content. */
void chaos_rematch_with_other_content(chaos *match)
{
    chaos_join(match);
    chaos_wait(match, sim_below(&match->random, 8 * match->round_trip_ms + 1));
    chaos_finish(match);
    chaos_wait(match, 2 * match->round_trip_ms);
    chaos_list_content(match);
}

/* Long enough for it to skip, with a blow that may land while it does. */
void chaos_slow_game(chaos *match)
{
    const int peer = chaos_anyone(match);
    if (peer == SIM_NOBODY)
        return;
    sim_note(match->world, peer, "slows down");
    sim_slow_down(match->world, peer, 1000);
    chaos_wait(match,
               sim_between(&match->random, 8000, 12000) * (match->limits.lag_turns_max ? 1 : 3));
    if (!match->one_at_a_time && sim_chance(&match->random, 50))
        chaos_blow_to_coordinator(match);
    chaos_wait(match, sim_below(&match->random, 3000));
    sim_slow_down(match->world, peer, 0);
}
