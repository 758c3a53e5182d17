/* In real-time play nobody stalls for another's trouble. */
#include "session/scenario.h"

/* Paced wait mode in even variants, and clock mode in odd ones. */
#define REAL_TIME(...)                                                                             \
    (IN_MATCH(EITHER_MODE, .start.turn_us = 50000, .ahead_turns = 6, .frame_ms = 10,               \
              .session.flags = LSTEP_SNAPSHOTS, .by_hand = SIM_COMMANDS, __VA_ARGS__),             \
     run_ms(2000))

typedef struct pauses {
    size_t count; /* Of those longer than two turns. */
    uint64_t longest_ms;
} pauses;

static pauses pauses_at(int peer, uint64_t since_ms)
{
    pauses found = {0};
    for (size_t i = 0; i <= sim_event_count(world, peer); i++) {
        const bool is_end = i == sim_event_count(world, peer);
        const uint64_t time_ms = is_end ? now_ms() : sim_event_time_us(world, peer, i) / 1000;
        if (time_ms < since_ms || (!is_end && !sim_event(world, peer, i)->turn))
            continue;
        found.count += time_ms - since_ms > 100;
        found.longest_ms = lstep_max(found.longest_ms, time_ms - since_ms);
        since_ms = time_ms;
    }
    return found;
}

SCENARIOS(real_time, a_crashed_player_or_host_costs_one_pause, 4)
{
    REAL_TIME(.peers = 4, .delay_ms = 50);
    const uint64_t since_ms = now_ms();
    sim_crash(world, variant < 2 ? 0 : 3);
    run_ms(15000);
    BETWEEN(pauses_at(2, since_ms).count, 0, 1);
    BETWEEN(pauses_at(2, since_ms).longest_ms, 50, 1500);
}

SCENARIO(real_time, turn_based_play_still_waits_for_an_absent_side)
{
    IN_MATCH(.peers = 3);
    sim_crash(world, 2);
    run_ms(3000);
    const size_t turns = turns_at(1);
    run_ms(20000);
    EQUAL(turns_at(1), turns);
}

SCENARIOS(real_time, a_repair_or_a_late_join_stalls_nobody_else, 2)
{
    REAL_TIME(.peers = 3, .spare_sides = 1, .delay_ms = 50);
    const uint64_t since_ms = now_ms();
    sim_corrupt(world, 2);
    SOON(latest(2, LSTEP_EVENT_SNAPSHOT));
    const int late = join(0);
    OK(lstep_claim(at(late), LSTEP_PLAYER_ANY));
    SOON(side_at(late, 131).commandable);
    run_ms(4000);
    EQUAL(pauses_at(0, since_ms).count + pauses_at(1, since_ms).count, 0);
}

static void keep_corrupting(int peer, uint32_t duration_s)
{
    size_t repairs = SIZE_MAX;
    for (uint32_t i = 0; i < 10 * duration_s && sim_in_match(world, peer); i++) {
        if (repairs != sim_count(world, peer, LSTEP_EVENT_SNAPSHOT))
            sim_corrupt(world, peer);
        repairs = sim_count(world, peer, LSTEP_EVENT_SNAPSHOT);
        run_ms(100);
    }
}

SCENARIOS(real_time, a_peer_that_keeps_desyncing_is_ended_and_its_side_reserved, 4)
{
    REAL_TIME(.peers = 3);
    const int odd = variant < 2 ? 2 : 0;
    keep_corrupting(odd, 30);
    BETWEEN(sim_count(world, 1, LSTEP_EVENT_DESYNC), 2, 4);
    keep_corrupting(odd, 200);
    ENDS(odd, LSTEP_ERR_DESYNC, "kept differing");
    run_ms(500);
    const int stranger = join(0);
    if (lstep_claim(at(stranger), 128 + odd) != LSTEP_ERR_TAKEN)
        NOTICES(stranger, LSTEP_EVENT_REFUSED, LSTEP_ERR_TAKEN, "reserved");
    OK(sim_restart(world, odd));
    SOON(side_at(odd, 128 + odd).commandable);
    sim_settle(world);
}

SCENARIOS(real_time, in_a_duel_nobody_is_ended, 2)
{
    REAL_TIME(.peers = 2);
    keep_corrupting(1, 170);
    CHECK(sim_in_match(world, 0) && sim_in_match(world, 1));
    BETWEEN(sim_count(world, 0, LSTEP_EVENT_DESYNC), 6, 7);
}

SCENARIOS(real_time, a_desync_is_not_held_up_by_a_peer_that_has_crashed, 2)
{
    IN_MATCH(CLOCK_MODE, .peers = 4);
    sim_crash(world, variant ? 3 : 0);
    run_ms(1500);
    sim_corrupt(world, 2);
    WITHIN(1000, latest(1, LSTEP_EVENT_DESYNC));
}

static bool count_sections(void *count, sim_message *message)
{
    for (size_t at = 0; at + 5 <= message->bytes.size; at++)
        *(size_t *)count += !memcmp(message->bytes.data + at, "board", 5);
    return true;
}

SCENARIO(real_time, sections_are_sent_only_after_a_mismatch)
{
    size_t count = 0;
    IN_MATCH(CLOCK_MODE, .peers = 3);
    sim_set_tap(world, count_sections, &count);
    sim_run_turns(world, 50);
    EQUAL(count, 0);
    sim_corrupt(world, 2);
    SOON(latest(1, LSTEP_EVENT_DESYNC));
    CHECK(count && !strcmp(latest(1, LSTEP_EVENT_DESYNC)->desync->section, "board"));
    sim_set_tap(world, NULL, NULL);
}
