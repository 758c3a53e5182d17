/* Players that crash, leave, sleep or stall, and what they find when they come back. */
#include "session/scenario.h"

static void end_open_turns_but(lstep_player excepted)
{
    for (int peer = 0; peer < sim_peer_count(world); peer++) {
        const lstep_player side = sim_in_match(world, peer) ? sim_side(world, peer) : 0;
        const lstep_side_info info = side ? side_at(peer, side) : (lstep_side_info){0};
        if (info.commandable && side != excepted && info.open_turn == sim_next_turn(world, peer))
            end_turn(peer, side);
    }
}

static int stranger(void)
{
    const int peer = join(0);
    SOON(peer_at(0, peer).flags & LSTEP_PEER_LOADED);
    return peer;
}

SCENARIOS(returning, a_player_that_rejoins_in_time_plays_the_open_turn, 8)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL, .session.flags = variant % 2 ? LSTEP_SNAPSHOTS : 0,
             .delay_ms = variant / 4 ? 150 : 20);
    const uint64_t turn = variant / 2 % 2 ? 3 : 0;
    while (sim_next_turn(world, 1) < turn)
        play_turn();
    end_turn(0, 128);
    sim_crash(world, 1);
    run_ms(30000);
    OK(sim_restart(world, 1));
    WITHIN(8000, side_at(1, 129).commandable);
    EQUAL(side_at(1, 129).open_turn, turn);
    create(1, 129, 1);
    end_turn(1, 129);
    EQUAL(ALL_SEE(129, LSTEP_SIDE_CONTROLLED, LSTEP_REASON_RETURNED), turn);
    EQUAL(command_at(0, 129, 0).event->turn->number, turn);
}

/* In variant 1 its commands are for the turn after, so the release waits for two turns. */
SCENARIOS(returning, the_next_turn_tells_of_a_return_though_the_side_is_released_at_once, 2)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL);
    OK(sim_restart(world, 1));
    WITHIN(8000, side_at(1, 129).commandable);
    if (variant)
        end_turn(1, 129);
    create(1, 129, 1);
    end_turn(1, 129);
    OK(lstep_release(at(1), 129));
    run_ms(500);
    for (int turn = 0; turn < 3; turn++)
        play_turn();
    EQUAL(ALL_SEE(129, LSTEP_SIDE_CONTROLLED, LSTEP_REASON_RETURNED), 0);
    EQUAL(command_at(0, 129, 0).event->turn->number, variant);
    EQUAL(ALL_SEE(129, LSTEP_SIDE_OPEN, LSTEP_REASON_RELEASED), variant + 1);
}

enum { LEAVES, CRASHES, TIMES_OUT, REJOINS, FATES };
enum { STAYS, APPOINTS, GOES, APPOINTS_TWICE, STALLS, SUCCESSIONS };

static void befall(unsigned fate)
{
    if (fate == LEAVES) {
        OK(sim_leave(world, 1));
        ENDS(1, LSTEP_OK, "left");
    } else if (fate == REJOINS) {
        OK(sim_restart(world, 1));
    } else {
        sim_crash(world, 1);
    }
    run_ms(fate == TIMES_OUT ? 7000 : 1500);
}

static void succeed(unsigned how)
{
    if (how == APPOINTS || how == APPOINTS_TWICE)
        OK(lstep_appoint(at(0), id_of(2)));
    else if (how == GOES)
        OK(sim_leave(world, 0));
    else if (how == STALLS)
        sim_freeze(world, 0, 1200);
    if (how != STAYS)
        SOON(lstep_coordinator(at(3)) != id_of(0));
    if (how == APPOINTS_TWICE)
        OK(lstep_appoint(at(0), id_of(3)));
    run_ms(1500);
}

SCENARIOS(returning, an_ended_turn_runs_whatever_its_player_and_the_coordinator_do,
          FATES *SUCCESSIONS)
{
    IN_MATCH(.peers = 5, .by_hand = MANUAL, .session.absence_ms = 6000);
    play_turn();
    run_ms(1500);
    const lstep_id made = create(1, 129, 2).first_id;
    refer(1, 129, made + 1);
    end_turn(1, 129);
    run_ms(100);
    befall(variant % FATES);
    succeed(variant / FATES);
    EQUAL(sim_next_turn(world, 3), 1);
    /* A coordinator that is replaced counts as lost, and a player that is back need not wait for
     * it. */
    if (variant % FATES == REJOINS && variant / FATES == STALLS) {
        CHECK(side_at(1, 129).commandable && side_at(1, 129).open_turn == 1);
        return;
    }
    CHECK(!sim_in_match(world, 1) || !side_at(1, 129).commandable);
    end_open_turns_but(129);
    WITHIN(500, sim_next_turn(world, 3) > 1);
    EQUAL(command_at(3, 129, 1).event->turn->number, 1);
    EQUAL(command_at(3, 129, 1).command->refs[0], command_at(3, 129, 0).command->first_id + 1);
    CHECK(!command_at(3, 129, 2).command);
    if (variant % FATES == REJOINS) {
        SOON(side_at(1, 129).commandable);
        EQUAL(side_at(1, 129).open_turn, 2);
    }
}

SCENARIO(returning, a_side_is_not_commandable_until_the_turns_ended_ahead_have_run)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL);
    for (int turn = 0; turn < 3; turn++)
        end_turn(1, 129);
    run_ms(100);
    OK(sim_restart(world, 1));
    for (int turn = 0; turn < 3; turn++) {
        run_ms(2000);
        CHECK(!side_at(1, 129).commandable);
        end_turn(0, 128);
    }
    SOON(side_at(1, 129).commandable);
    EQUAL(side_at(1, 129).open_turn, 3);
}

static bool note_secret(void *user, sim_message *message)
{
    static const char secret[] = "zzzzzzzzzzzzzzzz";
    for (size_t at = 0; at + sizeof secret - 1 <= message->bytes.size; at++)
        if (memcmp(message->bytes.data + at, secret, sizeof secret - 1) == 0)
            *(unsigned *)user |= 1U << message->to;
    return true;
}

SCENARIO(returning, only_the_coordinator_and_its_successor_see_commands_before_the_seal)
{
    unsigned seen_by = 0;
    IN_MATCH(.peers = 4, .by_hand = MANUAL);
    sim_set_tap(world, note_secret, &seen_by);
    OK(submit_bytes(1, 129, 16, 'z'));
    end_turn(1, 129);
    befall(LEAVES);
    succeed(APPOINTS);
    EQUAL(seen_by, 1U << 0 | 1U << 2);
    sim_set_tap(world, NULL, NULL);
}

SCENARIO(returning, a_turn_is_open_again_when_its_player_and_the_coordinator_are_both_lost)
{
    IN_MATCH(.peers = 5, .by_hand = MANUAL);
    play_turn();
    run_ms(1500);
    create(1, 129, 1);
    end_turn(1, 129);
    run_ms(100);
    sim_crash(world, 1);
    sim_crash(world, 0);
    SOON(lstep_coordinator(at(3)) == id_of(2));
    OK(sim_restart(world, 1));
    SOON(side_at(1, 129).commandable);
    EQUAL(side_at(1, 129).open_turn, 1);
}

SCENARIOS(absence, lasts_two_minutes_in_turn_based_play_and_ten_seconds_otherwise, 4)
{
    static const uint32_t turns_us[] = {0, 250001, 250000, 1000000};
    IN_MATCH(.peers = 2, .start.turn_us = turns_us[variant], .frame_ms = 500,
             .start.mode = variant == 3 ? LSTEP_MODE_CLOCK : LSTEP_MODE_WAIT);
    sim_crash(world, 1);
    const uint64_t crashed_ms = now_ms();
    WITHIN(130000, match_at(0).peer_count == 1);
    BETWEEN(now_ms() - crashed_ms - (variant < 2 ? 120000 : 10000), 400, 1600);
}

SCENARIOS(absence, a_sleeper_keeps_its_side_and_gets_its_unsent_commands_back, 4)
{
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS, .session.absence_ms = 2000, EITHER_MODE,
             .session.flags = variant / 2 ? LSTEP_SNAPSHOTS : 0, .session.snapshot_turns = 20);
    sim_by_hand(world, 1, MANUAL);
    run_ms(500);
    const lstep_peer sleeper = id_of(1);
    const uint64_t ticket = create(1, 129, 1).ticket;
    sim_freeze(world, 1, 45000);
    SOON(side_at(0, 129).state == LSTEP_SIDE_OPEN);
    const int other = stranger();
    REFUSES(other, lstep_claim(at(other), 129), LSTEP_ERR_TAKEN, "reserved for*peer1");
    SAYS(side_at(other, 129).reserved_for, "peer1");
    CHECK(memcmp(side_at(other, 129).reserved_key, peer_at(1, 1).key, LSTEP_KEY_BYTES) == 0);
    EQUAL(match_at(other).peer_count, 2);
    EQUAL(peer_at(other, 1).peer, LSTEP_PEER_NONE);

    WITHIN(50000, latest(1, LSTEP_EVENT_DROPPED));
    EQUAL(latest(1, LSTEP_EVENT_DROPPED)->dropped->ticket, ticket);
    sim_by_hand(world, 1, 0);
    SOON(side_at(1, 129).commandable && !side_at(other, 129).reserved_for);
    EQUAL(lstep_self(at(1)), sleeper);
    sim_settle(world);
}

SCENARIOS(absence, a_reserved_side_goes_back_to_its_key_after_a_restart, 2)
{
    IN_MATCH(.peers = 3, .session.absence_ms = 1000, EITHER_MODE);
    sim_crash(world, 2);
    SOON(side_at(1, 130).reserved_for);
    OK(lstep_appoint(at(0), id_of(1)));
    run_ms(2000);
    OK(sim_restart(world, 2));
    SOON(side_at(2, 130).commandable);
    sim_settle(world);
}

SCENARIOS(absence, a_reservation_ends_by_the_host_or_in_time_but_never_lapses_in_turn_based_play, 3)
{
    IN_MATCH(.peers = 2, .session.absence_ms = 1000, .session.reservation_ms = 5000,
             .start.turn_us = variant == 2 ? 50000 : 0, EITHER_MODE);
    sim_crash(world, 1);
    SOON(side_at(0, 129).reserved_for);
    run_ms(4500);
    CHECK(side_at(0, 129).reserved_for);
    run_ms(1000);
    EQUAL(side_at(0, 129).reserved_for != NULL, variant == 0);
    const int other = stranger();
    if (variant == 0) {
        GIVES(lstep_release(at(other), 129), LSTEP_ERR_NOT_YOURS);
        OK(lstep_release(at(0), 129));
        SOON(!side_at(other, 129).reserved_for);
    }
    OK(lstep_claim(at(other), 129));
    SOON(side_at(other, 129).commandable);
}

SCENARIO(absence, a_peer_with_no_kept_identity_has_no_reservation_but_finds_its_side_if_it_is_open)
{
    IN_MATCH(.peers = 1, .spare_sides = 1, .session.absence_ms = 1000, CLOCK_MODE);
    const int guest = sim_add_peer(world);
    sim_options(world, guest)->identity = NULL;
    OK(sim_join(world, guest, 0));
    SOON(sim_in_match(world, guest));
    OK(lstep_claim(at(guest), 129));
    SOON(side_at(guest, 129).commandable);
    sim_freeze(world, guest, 4000);
    SOON(side_at(0, 129).state == LSTEP_SIDE_OPEN);
    CHECK(!side_at(0, 129).reserved_for);
    SOON(side_at(0, 129).peer == id_of(guest));
}

SCENARIOS(absence, a_side_is_reserved_in_the_lobby_and_stays_so_from_one_match_to_the_next, 2)
{
    IN_LOBBY(.peers = 2, .session.absence_ms = 1000, CLOCK_MODE);
    if (variant)
        sim_begin(world);
    sim_freeze(world, 1, 15000);
    SOON(side_at(0, 129).reserved_for);
    if (variant)
        OK(lstep_finish(at(0)));
    const int other = join(0);
    REFUSES(other, lstep_claim(at(other), 129), LSTEP_ERR_TAKEN, "reserved for*peer1");
    SOON(!match_at(0).unready_count);
    OK(lstep_start(at(0), &(lstep_start_options){.size = sizeof(lstep_start_options),
                                                 .mode = LSTEP_MODE_CLOCK}));
    WITHIN(20000, side_at(1, 129).commandable && side_at(0, 129).peer == id_of(1));
}

SCENARIO(absence, a_peer_that_sleeps_past_the_load_deadline_keeps_its_side)
{
    IN_LOBBY(.peers = 2, .start.load_deadline_ms = 3000, CLOCK_MODE);
    sim_freeze(world, 1, 8000);
    OK(lstep_start(at(0), &(lstep_start_options){.size = sizeof(lstep_start_options),
                                                 .mode = LSTEP_MODE_CLOCK,
                                                 .load_deadline_ms = 3000}));
    SOON(side_at(0, 129).reserved_for);
    WITHIN(10000, side_at(1, 129).commandable);
}

SCENARIO(absence, a_sleeper_that_is_kicked_stays_out)
{
    IN_MATCH(.peers = 2, .session.absence_ms = 1000, CLOCK_MODE);
    sim_freeze(world, 1, 5000);
    SOON(side_at(0, 129).reserved_for);
    OK(lstep_kick(at(0), id_of(1)));
    run_ms(4000);
    CHECK(!side_at(0, 129).reserved_for);
    ENDS(1, LSTEP_ERR_KICKED, "kicked");
}

SCENARIO(host, a_stand_in_that_stalls_has_the_role_again_until_the_first_host_returns)
{
    IN_MATCH(.peers = 4, CLOCK_MODE);
    run_ms(1500);
    sim_freeze(world, 0, 20000);
    SOON(match_at(3).host == id_of(1));
    run_ms(2000);
    sim_freeze(world, 1, 1500);
    SOON(match_at(3).host == id_of(2));
    SOON(match_at(3).host == id_of(1));
    WITHIN(25000, match_at(3).host == id_of(0));
    run_ms(2000);
    EQUAL(match_at(3).host, id_of(0));
}

SCENARIOS(host, has_its_role_again_after_a_stall_a_sleep_or_a_restart, 6)
{
    IN_MATCH(.peers = 3, CLOCK_MODE);
    run_ms(1500);
    if (variant % 2) {
        OK(lstep_appoint(at(0), id_of(2)));
        run_ms(1500);
    }
    if (variant / 2 == 2)
        sim_crash(world, 0);
    else
        sim_freeze(world, 0, variant / 2 ? 15000 : 1000);
    SOON(match_at(1).host != 1);
    if (variant / 2 == 2)
        OK(sim_restart(world, 0));
    WITHIN(20000, sim_in_match(world, 0) && match_at(1).host == id_of(0));
    run_ms(500);
    OK(lstep_finish(at(0)));
    SOON(match_at(1).phase == LSTEP_PHASE_LOBBY);
}

SCENARIO(host, stays_a_guest_if_the_role_was_handed_on_meanwhile)
{
    IN_MATCH(.peers = 3, CLOCK_MODE);
    run_ms(1500);
    sim_freeze(world, 0, 2000);
    SOON(match_at(1).host == id_of(1));
    OK(lstep_transfer_host(at(1), id_of(2)));
    run_ms(4000);
    EQUAL(match_at(0).host, id_of(2));
}

SCENARIOS(duel, its_crashed_host_restarts_and_play_goes_on_with_no_call, 8)
{
    IN_MATCH(.peers = 2, .observers = 1, EITHER_MODE, .session.port = variant / 4 ? 7777 : 0);
    run_ms(1500);
    const uint64_t match_id = match_at(1).match_id;
    sim_crash(world, 0);
    run_ms(variant / 2 % 2 ? 3000 : 0);
    OK(sim_join(world, 0, 1));
    WITHIN(500 + 2 * 40, sim_in_match(world, 0));
    SOON(side_at(0, 128).commandable && match_at(2).match_id == match_at(1).match_id);
    sim_settle(world);
    CHECK(match_at(1).match_id != match_id && match_at(1).host == id_of(0));
}

SCENARIOS(duel, nothing_else_forks_by_itself, 3)
{
    IN_MATCH(.peers = variant == 1 ? 4 : 2, CLOCK_MODE,
             .session.flags = variant == 2 ? LSTEP_DEDICATED : 0);
    run_ms(1500);
    const uint64_t match_id = match_at(1).match_id;
    sim_crash(world, 0);
    if (variant == 1)
        sim_crash(world, 2);
    const int joiner = variant ? 0 : sim_add_peer(world);
    OK(sim_join(world, joiner, 1));
    WITHIN(12000, latest(joiner, LSTEP_EVENT_ENDED));
    CHECK(match_at(1).cut_off && match_at(1).match_id == match_id);
}

SCENARIO(duel, a_match_of_three_is_none_while_the_third_player_is_only_silent)
{
    IN_MATCH(.peers = 3, .session.absence_ms = LSTEP_FOREVER, CLOCK_MODE);
    run_ms(1500);
    const uint64_t match_id = match_at(1).match_id;
    sim_crash(world, 2);
    run_ms(3000);
    sim_crash(world, 0);
    OK(sim_join(world, 0, 1));
    WITHIN(12000, latest(0, LSTEP_EVENT_ENDED));
    EQUAL(match_at(1).match_id, match_id);
}

SCENARIOS(identity, a_second_run_is_refused_while_the_first_answers, 18)
{
    const int first = (int)variant % 3;
    IN_LOBBY(.peers = 3, CLOCK_MODE);
    if (variant / 9) {
        sim_begin(world);
        run_ms(1500);
    }
    const int second = sim_add_peer(world);
    sim_options(world, second)->identity = sim_options(world, first)->identity;
    OK(sim_join(world, second, (int)variant / 3 % 3));
    ENDS(second, LSTEP_ERR_TAKEN, "same identity*still running");
    run_ms(3000);
    for (int peer = 0; peer < 3; peer++)
        CHECK(sim_in_match(world, peer) && match_at(peer).peer_count == 3 &&
              !latest(peer, LSTEP_EVENT_COORDINATOR));
}

SCENARIOS(identity, a_restart_gets_in_within_one_silence_and_two_round_trips, 3)
{
    static const uint32_t delays_ms[] = {1, 25, 50};
    IN_MATCH(.peers = 3, .delay_ms = delays_ms[variant], CLOCK_MODE);
    run_ms(2000);
    OK(sim_restart(world, 2));
    WITHIN(500 + 4 * delays_ms[variant], sim_in_match(world, 2));
}

SCENARIOS(identity, a_restart_gets_in_though_a_silence_is_longer_than_join_ms, 4)
{
    const int crashed = (int)variant % 2;
    IN_MATCH(.peers = 2 + (int)variant / 2, .session.silence_ms = 30000,
             .session.absence_ms = LSTEP_FOREVER, CLOCK_MODE);
    run_ms(2000);
    OK(sim_restart(world, crashed));
    WITHIN(32000, sim_in_match(world, crashed));
}

SCENARIO(returning, a_peer_that_was_away_learns_where_the_coordinator_has_moved)
{
    IN_MATCH(.peers = 4, CLOCK_MODE);
    sim_isolate(world, 3);
    sim_move(world, 3);
    run_ms(3000);
    sim_move(world, 0);
    run_ms(12000);
    sim_heal(world);
    WITHIN(20000, latest(3, LSTEP_EVENT_RECONNECTED));
    sim_settle(world);
}

SCENARIOS(returning, a_coordinator_that_moved_as_it_froze_calls_the_others_when_it_wakes, 2)
{
    IN_MATCH(.peers = 2, .delay_ms = variant ? 375 : 20, CLOCK_MODE);
    sim_freeze(world, 0, 15000);
    sim_move(world, 0);
    WITHIN(15000 + 9000, latest(1, LSTEP_EVENT_RECONNECTED));
    sim_settle(world);
}

SCENARIOS(returning, a_host_that_moved_while_everyone_timed_out_calls_them, 2)
{
    IN_MATCH(.peers = 2 + 2 * (int)variant, .session.flags = LSTEP_DEDICATED, CLOCK_MODE);
    sim_isolate(world, 0);
    run_ms(45000);
    sim_move(world, 0);
    sim_heal(world);
    WITHIN(40000, latest(1, LSTEP_EVENT_RECONNECTED));
    sim_settle(world);
}

SCENARIO(returning, a_coordinator_that_was_long_frozen_gives_the_silent_a_whole_absence_again)
{
    IN_MATCH(.peers = 4, .session.flags = LSTEP_DEDICATED, CLOCK_MODE);
    sim_isolate(world, 0);
    sim_move(world, 0);
    run_ms(9000);
    sim_freeze(world, 0, 13000);
    sim_heal(world);
    run_ms(13000 + 8000);
    for (int peer = 1; peer < 4; peer++) {
        CHECK(latest(peer, LSTEP_EVENT_RECONNECTED));
        EQUAL(turn_of_change(0, sim_side(world, peer), LSTEP_SIDE_OPEN, LSTEP_REASON_TIMED_OUT),
              LSTEP_TURN_NONE);
    }
}
