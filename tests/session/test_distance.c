/* Changes of coordinator at long round trips, under the default timings. */
#include "session/scenario.h"

static const uint32_t round_trips_ms[] = {100, 300, 400, 550, 700, 1000};
enum { TRIPS = LSTEP_COUNT_OF(round_trips_ms), PLAYERS = 5 };
enum { CRASH, LEAVE, APPOINT, CHANGES };

#define ALL_AT(ms) .delay_ms = (ms) / 2, .jitter_ms = 5
#define PEER_1_AT(ms) .delay_ms = 1, .distance_ms = {0, (ms) / 2}

static void change_coordinator(unsigned how, int peer_count)
{
    if (how == CRASH)
        sim_crash(world, 0);
    else if (how == LEAVE)
        OK(sim_leave(world, 0));
    else
        OK(lstep_appoint(at(0), id_of(peer_count - 1)));
}

static void check_all_play_on(int peer_count)
{
    lstep_id made[PLAYERS];
    for (int peer = 1; peer < peer_count; peer++)
        made[peer] = sim_create_object(world, peer);
    run_ms(17000);
    for (int peer = 1; peer < peer_count; peer++) {
        CHECK(lstep_coordinator(at(peer)) != 1 && !latest(peer, LSTEP_EVENT_CUT_OFF));
        EQUAL(turn_of_change(1, 128 + peer, LSTEP_SIDE_ABSENT, LSTEP_REASON_SILENT),
              LSTEP_TURN_NONE);
        CHECK(sim_survivors_agree_on_id(world, peer, made[peer]));
    }
}

SCENARIOS(distance, no_guest_is_missed_when_the_coordinator_changes, TRIPS *CHANGES * 3)
{
    IN_MATCH(.peers = PLAYERS, .by_hand = SIM_COMMANDS, ALL_AT(round_trips_ms[variant % TRIPS]),
             CLOCK_MODE);
    run_ms(5000 + 53 * variant);
    change_coordinator(variant / TRIPS % CHANGES, PLAYERS);
    check_all_play_on(PLAYERS);
}

SCENARIOS(distance, one_far_player_blocks_no_change_of_coordinator, TRIPS *CHANGES)
{
    IN_MATCH(.peers = 3, .by_hand = SIM_COMMANDS, PEER_1_AT(round_trips_ms[variant % TRIPS]),
             CLOCK_MODE);
    run_ms(6000);
    change_coordinator(variant / TRIPS, 3);
    check_all_play_on(3);
}

SCENARIOS(distance, two_guests_may_be_further_from_each_other_than_from_the_host, TRIPS)
{
    IN_LOBBY(.peers = 3, .by_hand = SIM_COMMANDS, .delay_ms = 5, CLOCK_MODE);
    const sim_path detour = {.delay_ms = round_trips_ms[variant] / 2};
    sim_set_path(world, 1, 2, detour);
    sim_set_path(world, 2, 1, detour);
    sim_begin(world);
    run_ms(8000);
    sim_crash(world, 0);
    check_all_play_on(3);
}

SCENARIOS(distance, a_far_player_and_a_near_one_continue_as_one_match, TRIPS)
{
    IN_MATCH(.peers = 4, PEER_1_AT(round_trips_ms[variant]), CLOCK_MODE);
    run_ms(6000);
    sim_crash(world, 0);
    sim_crash(world, 2);
    WITHIN(20000, match_at(1).cut_off && match_at(3).cut_off);
    OK(lstep_continue(at(1)));
    OK(lstep_continue(at(3)));
    WITHIN(20000, !match_at(1).cut_off && !match_at(3).cut_off);
    sim_settle(world);
    EQUAL(match_at(1).match_id, match_at(3).match_id);
}

SCENARIOS(distance, a_far_peer_joins_through_a_guest, TRIPS * 2)
{
    IN_MATCH(.peers = 2, .delay_ms = 1, .loss_percent = 2, CLOCK_MODE,
             .distance_ms = {variant / TRIPS ? round_trips_ms[variant % TRIPS] / 2 : 0, 0,
                             variant / TRIPS ? 0 : round_trips_ms[variant % TRIPS] / 2});
    const int late = sim_add_peer(world);
    OK(sim_join(world, late, 1));
    WITHIN(25000, latest(late, LSTEP_EVENT_TURN) || latest(late, LSTEP_EVENT_ENDED));
    CHECK(sim_in_match(world, late));
}

SCENARIOS(distance, a_crash_at_100_ms_pauses_play_for_at_most_1200_ms, 8)
{
    IN_MATCH(.peers = 3 + (int)variant % 4, ALL_AT(100), CLOCK_MODE);
    run_ms(3000 + 37 * variant);
    sim_crash(world, 0);
    run_ms(3000);
    for (int peer = 1; peer < sim_peer_count(world); peer++) {
        uint64_t last_us = 0;
        for (size_t i = 0; i < sim_event_count(world, peer); i++) {
            if (!sim_event(world, peer, i)->turn)
                continue;
            if (last_us)
                BETWEEN(sim_event_time_us(world, peer, i) - last_us, 0, 1200000);
            last_us = sim_event_time_us(world, peer, i);
        }
        BETWEEN(sim_now_us(world) - last_us, 0, 100000);
    }
}

/* They know nobody that is left, so it is for the newcomer to find them. */
SCENARIO(distance, a_coordinator_calls_the_members_that_have_never_heard_of_it)
{
    IN_LOBBY(.peers = 3, .session.absence_ms = 300);
    const int newcomer = sim_add_peer(world);
    sim_isolate(world, 1);
    sim_isolate(world, 2);
    OK(sim_join(world, newcomer, 0));
    SOON(sim_in_match(world, newcomer));
    OK(sim_leave(world, 0));
    ENDS(0, LSTEP_OK, "left");
    sim_crash(world, 0);
    SOON(match_at(newcomer).peer_count == 1);
    sim_heal(world);
    WITHIN(10000,
           match_at(newcomer).peer_count == 3 && lstep_coordinator(at(1)) == id_of(newcomer));
}

/* A leaver with nobody to answer it waits for a few timeouts, which shows how long they are. */
static void check_leaves_in_time(int peer)
{
    OK(sim_leave(world, peer));
    WITHIN(6 * 500, latest(peer, LSTEP_EVENT_ENDED));
}

SCENARIOS(distance, a_slow_handshake_does_not_pass_for_a_long_path, 2)
{
    IN_MATCH(.peers = 2, CLOCK_MODE);
    const int late = sim_add_peer(world);
    sim_freeze(world, (int)variant, 2000);
    OK(sim_join(world, late, (int)variant));
    WITHIN(10000, sim_in_match(world, late));
    sim_crash(world, 0);
    check_leaves_in_time(late);
}

static bool note_knock(void *knocked, sim_message *message)
{
    *(bool *)knocked |= message->from == 2;
    return true;
}

/* The handshake and the welcome are both slow, and the host is lost as the stream opens. */
SCENARIO(distance, the_first_measured_round_trip_replaces_a_joiners_guess)
{
    IN_MATCH(.peers = 2, CLOCK_MODE);
    const int late = sim_add_peer(world);
    bool knocked = false;
    sim_set_tap(world, note_knock, &knocked);
    sim_freeze(world, 0, 2000);
    OK(sim_join(world, late, 0));
    WITHIN(10000, knocked);
    sim_set_tap(world, NULL, NULL);
    sim_freeze(world, 0, 400);
    SOON(sim_in_match(world, late));
    run_ms(50);
    sim_crash(world, 0);
    check_leaves_in_time(late);
}

SCENARIOS(distance, a_short_freeze_does_not_pass_for_a_long_path, 4)
{
    IN_MATCH(.peers = 2, .delay_ms = 50, .start.turn_us = 20000, CLOCK_MODE);
    run_ms(3000);
    const int sleeper = (int)variant % 2;
    const uint32_t frozen_ms = variant / 2 ? 400 : 250;
    sim_freeze(world, sleeper, frozen_ms);
    for (uint32_t ms = 0; ms < frozen_ms + 500; ms += 10) {
        run_ms(10);
        BETWEEN(stats_at(sleeper).round_trip_us, 90000, 115000);
    }
}
