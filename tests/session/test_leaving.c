/* Peers that go, and the roles that they leave behind. */
#include "session/scenario.h"
#include "sim/harness/random.h"
#include "wire/packets.h"

static void depart(int peer, bool crashes)
{
    if (crashes)
        sim_crash(world, peer);
    else
        OK(sim_leave(world, peer));
}

SCENARIOS(leaving, all_see_a_player_drop_in_the_same_turn_the_observer_too, 8)
{
    IN_MATCH(.peers = 3, .observers = 1, .loss_percent = 3, .session.absence_ms = 1500,
             EITHER_MODE);
    const int gone = variant & 2 ? 0 : 2;
    run_ms(500);
    depart(gone, variant & 4);
    ALL_SEE(128 + gone, LSTEP_SIDE_OPEN, variant & 4 ? LSTEP_REASON_TIMED_OUT : LSTEP_REASON_LEFT);
    if (variant == 5 || variant == 7)
        ALL_SEE(128 + gone, LSTEP_SIDE_ABSENT, LSTEP_REASON_SILENT);
    sim_settle(world);
    EQUAL(match_at(3).peer_count, 3);
}

SCENARIOS(leaving, the_next_turn_runs_without_a_dropped_peer_that_was_caught_up, 4)
{
    IN_MATCH(.peers = 3, .by_hand = MANUAL, .session.absence_ms = 300);
    play_turn();
    run_ms(500);
    end_turn(0, 128);
    end_turn(1, 129);
    run_ms(500);
    if (variant < 2)
        depart(2, variant);
    else
        OK(variant == 2 ? lstep_kick(at(0), id_of(2)) : lstep_release(at(0), 130));
    static const lstep_side_reason reasons[] = {LSTEP_REASON_LEFT, LSTEP_REASON_TIMED_OUT,
                                                LSTEP_REASON_KICKED, LSTEP_REASON_RELEASED};
    EQUAL(ALL_SEE(130, LSTEP_SIDE_OPEN, reasons[variant]), 1);
}

SCENARIOS(leaving, another_peer_takes_the_automatic_sides_over, 4)
{
    IN_MATCH(.peers = 3, .session.absence_ms = 300, EITHER_MODE,
             SIDES({128, 0}, {129, 0}, {130, 0}, {140, LSTEP_SIDE_AI}, {141, LSTEP_SIDE_LOCKED},
                   {256, 0}));
    run_ms(500);
    CHECK(side_at(0, 140).commandable && !side_at(1, 140).commandable);
    depart(0, variant / 2);
    SOON(latest(1, LSTEP_EVENT_COORDINATOR) && latest(2, LSTEP_EVENT_COORDINATOR));
    const int successor = sim_coordinator(world);
    CHECK(successor == 1 || successor == 2);
    for (lstep_player player = 140; player; player = lstep_next_side(at(successor), player)) {
        CHECK(side_at(successor, player).commandable &&
              !side_at(3 - successor, player).commandable);
        EQUAL(side_at(3 - successor, player).peer, id_of(successor));
    }
    sim_by_hand(world, successor, SIM_COMMANDS);
    const lstep_id made = create(successor, 140, 1).first_id;
    sim_settle(world);
    CHECK(sim_survivors_agree_on_id(world, successor, made));
}

static void check_roles(void *unused, int peer, lstep_session *session, const lstep_event *event)
{
    (void)unused;
    if (!event->roles)
        return;
    EQUAL(lstep_coordinator(session), event->roles->coordinator);
    EQUAL(match_at(peer).host, event->roles->host);
    EQUAL(!!(peer_at(peer, peer).flags & LSTEP_PEER_HOST), event->roles->host == id_of(peer));
}

SCENARIOS(leaving, the_survivor_of_a_duel_is_host_by_its_event_and_its_queries, 6)
{
    IN_LOBBY(.peers = 2, EITHER_MODE);
    sim_listen(world, check_roles, NULL);
    if (variant >= 2)
        sim_begin(world);
    if (variant >= 4)
        OK(lstep_appoint(at(0), id_of(1)));
    run_ms(500);
    OK(sim_leave(world, 0));
    ENDS(0, LSTEP_OK, "left");
    run_ms(200);
    const lstep_roles *roles = latest(1, LSTEP_EVENT_COORDINATOR)->roles;
    CHECK(roles->host == id_of(1) && roles->coordinator == id_of(1));
    EQUAL(match_at(1).peer_count, 1);
    if (variant < 2)
        sim_begin(world);
    sim_settle(world);
}

SCENARIOS(leaving, the_successor_starts_a_lobby_that_was_half_ready, 2)
{
    IN_LOBBY(.peers = 3, .by_hand = SIM_READY, .session.absence_ms = 300);
    OK(lstep_ready(at(1), 1));
    run_ms(200);
    depart(0, variant);
    if (variant) {
        /* In the lobby the coordinator is the only voter. */
        SOON(match_at(1).cut_off && match_at(2).cut_off);
        OK(lstep_continue(at(1)));
        OK(lstep_continue(at(2)));
    }
    SOON(match_at(1).host == id_of(1) && match_at(1).peer_count == 2);
    REFUSES(1, lstep_start(at(1), NULL), LSTEP_ERR_NOT_READY, "peer2");
    OK(lstep_ready(at(2), 1));
    SOON(match_at(1).unready_count == 0);
    sim_begin(world);
}

SCENARIOS(leaving, the_successor_goes_on_or_cancels_while_peers_load, 4)
{
    IN_MATCH(.peers = 4, .by_hand = SIM_LOAD, .session.absence_ms = 300);
    OK(lstep_loaded(at(1)));
    OK(lstep_loaded(at(2)));
    run_ms(500);
    depart(0, variant % 2);
    SOON(match_at(1).host == id_of(1) && match_at(1).peer_count == 3);
    EQUAL(match_at(1).phase, LSTEP_PHASE_LOADING);
    sim_by_hand(world, SIM_EVERYONE, 0);
    if (variant / 2) {
        OK(lstep_finish(at(1)));
        SOON(match_at(1).phase == LSTEP_PHASE_LOBBY && match_at(1).unready_count == 0);
        sim_begin(world);
    }
    sim_settle(world);
}

SCENARIOS(leaving, commands_that_have_left_still_run, 4)
{
    IN_MATCH(.peers = 3, .by_hand = SIM_COMMANDS, EITHER_MODE);
    const int leaver = (int)variant / 2;
    run_ms(500);
    create(leaver, 128 + leaver, 2);
    if (variant % 2 == LSTEP_MODE_WAIT)
        end_turn(leaver, 128 + leaver);
    OK(sim_leave(world, leaver));
    OK(lstep_leave(at(leaver)));
    REFUSES(leaver, submit_bytes(leaver, 128 + leaver, 1, 0), LSTEP_ERR_STATE, "has left");
    ENDS(leaver, LSTEP_OK, "left");
    CHECK(stats_at(leaver).bytes_sent > 0);
    sim_settle(world);
    CHECK(command_at(2, 128 + leaver, 0).command);
}

SCENARIOS(leaving, a_leave_ends_in_time_though_nobody_answers, 3)
{
    IN_MATCH(.peers = 3, CLOCK_MODE);
    const int leaver = variant == 2 ? sim_add_joiner(world, 0) : (int)variant;
    sim_isolate(world, leaver);
    OK(sim_leave(world, leaver));
    WITHIN(6 * 500, latest(leaver, LSTEP_EVENT_ENDED));
    ENDS(leaver, LSTEP_OK, "left");
}

SCENARIOS(leaving, a_distant_observer_learns_that_the_last_players_have_left, 6)
{
    const int players = 1 + (int)variant / 2;
    IN_MATCH(.peers = players, .observers = 1, .delay_ms = 2, EITHER_MODE);
    sim_set_path(world, players, SIM_EVERYONE, (sim_path){.delay_ms = 60});
    sim_set_path(world, SIM_EVERYONE, players, (sim_path){.delay_ms = 60});
    run_ms(2500);
    for (int peer = 0; peer < players; peer++)
        OK(sim_leave(world, peer));
    ENDS(players, LSTEP_ERR_CLOSED, "closed");
    ENDS(0, LSTEP_OK, "left");
}

SCENARIO(leaving, a_seat_can_be_kept_for_ever)
{
    IN_MATCH(.peers = 3, .session.absence_ms = LSTEP_FOREVER, .start.turn_us = 1000000,
             .frame_ms = 1000, CLOCK_MODE);
    sim_crash(world, 2);
    run_ms(90000);
    EQUAL(side_at(1, 130).state, LSTEP_SIDE_ABSENT);
    CHECK(peer_at(1, 2).flags & LSTEP_PEER_SILENT);
    REFUSES(1, lstep_claim(at(1), 130), LSTEP_ERR_TAKEN, "130");
    REFUSES(0, lstep_appoint(at(0), id_of(2)), LSTEP_ERR_STATE, "peer 3 is silent");
    OK(sim_restart(world, 2));
    SOON(side_at(2, 130).commandable);
}

SCENARIOS(roles, the_host_appoints_a_coordinator_and_stays_host, 6)
{
    IN_LOBBY(.peers = 3, .observers = 1, EITHER_MODE);
    sim_listen(world, check_roles, NULL);
    const int chosen = variant >= 4 ? 3 : 2;
    if (variant >= 2)
        sim_begin(world);
    REFUSES(1, lstep_appoint(at(1), id_of(1)), LSTEP_ERR_NOT_HOST, "only the host, peer 1");
    REFUSES(0, lstep_appoint(at(0), 77), LSTEP_ERR_NOT_FOUND, "peer 77");
    OK(lstep_appoint(at(0), id_of(chosen)));
    WITHIN(400, latest(1, LSTEP_EVENT_COORDINATOR));
    const lstep_roles *roles = latest(1, LSTEP_EVENT_COORDINATOR)->roles;
    CHECK(roles->coordinator == id_of(chosen) && roles->previous_coordinator == id_of(0));
    EQUAL(roles->host, id_of(0));
    if (variant < 2)
        sim_begin(world);
    sim_settle(world);
    CHECK(peer_at(0, chosen).flags & LSTEP_PEER_COORDINATOR);
}

SCENARIO(roles, the_host_role_moves_without_the_coordinator_and_falls_back_to_it)
{
    IN_MATCH(.peers = 3);
    sim_listen(world, check_roles, NULL);
    OK(lstep_transfer_host(at(0), id_of(2)));
    REFUSES(0, lstep_finish(at(0)), LSTEP_ERR_NOT_HOST, "peer 3");
    SOON(match_at(2).host == id_of(2));
    const lstep_roles *roles = latest(2, LSTEP_EVENT_COORDINATOR)->roles;
    CHECK(roles->coordinator == id_of(0) && roles->previous_coordinator == id_of(0));
    OK(lstep_set_speed(at(2), 200));
    sim_crash(world, 2);
    SOON(match_at(1).host == id_of(0));
}

SCENARIO(roles, a_host_can_kick_the_coordinator)
{
    IN_MATCH(.peers = 3, CLOCK_MODE);
    OK(lstep_transfer_host(at(0), id_of(2)));
    SOON(match_at(2).host == id_of(2));
    OK(lstep_kick(at(2), id_of(0)));
    ENDS(0, LSTEP_ERR_KICKED, "kicked");
    ALL_SEE(128, LSTEP_SIDE_OPEN, LSTEP_REASON_KICKED);
    sim_settle(world);
    EQUAL(match_at(1).host, id_of(2));
}

SCENARIOS(roles, a_duel_whose_coordinator_crashes_goes_on_under_a_new_id, 4)
{
    IN_MATCH(.peers = 2, .observers = 1, .session.absence_ms = 500,
             .session.flags = variant / 2 ? LSTEP_SNAPSHOTS : 0, EITHER_MODE);
    run_ms(500);
    const uint64_t match_id = match_at(1).match_id;
    REFUSES(1, lstep_continue(at(1)), LSTEP_ERR_STATE, "not cut off");
    sim_crash(world, 0);
    SOON(match_at(1).cut_off && match_at(2).cut_off);
    OK(lstep_continue(at(2)));
    run_ms(2000);
    CHECK(match_at(2).cut_off);
    OK(lstep_continue(at(1)));
    SOON(latest(1, LSTEP_EVENT_RECONNECTED) && latest(2, LSTEP_EVENT_RECONNECTED));
    sim_settle(world);
    CHECK(match_at(1).match_id != match_id && match_at(2).match_id == match_at(1).match_id);
    EQUAL(latest(2, LSTEP_EVENT_COORDINATOR)->roles->match_id, match_at(1).match_id);
}

/* The host admits the observer on its own vote, so the guest forks without knowing of it. */
SCENARIO(roles, an_observer_that_a_fork_has_no_place_for_ends)
{
    IN_MATCH(.peers = 2, CLOCK_MODE);
    run_ms(500);
    sim_cut(world, 0, 1);
    const int observer = join(LSTEP_OBSERVER);
    sim_crash(world, 0);
    SOON(match_at(1).cut_off && match_at(observer).cut_off);
    OK(lstep_continue(at(1)));
    OK(lstep_continue(at(observer)));
    WITHIN(20000, latest(observer, LSTEP_EVENT_ENDED));
    ENDS(observer, LSTEP_ERR_CLOSED, "cannot continue");
}

SCENARIO(roles, a_fork_never_merges_with_the_match_that_it_left)
{
    IN_MATCH(.peers = 5, .session.absence_ms = LSTEP_FOREVER, CLOCK_MODE);
    run_ms(500);
    sim_partition(world, (int[]){3, 4}, 2);
    SOON(match_at(3).cut_off && match_at(4).cut_off);
    OK(lstep_continue(at(4)));
    OK(lstep_continue(at(3)));
    SOON(!match_at(3).cut_off && !match_at(4).cut_off);
    sim_settle(world);
    run_ms(3000);
    CHECK(match_at(3).match_id == match_at(4).match_id);
    CHECK(match_at(3).match_id != match_at(0).match_id);
    CHECK(side_at(0, 131).state == LSTEP_SIDE_ABSENT && side_at(3, 131).commandable);
}

SCENARIOS(roles, a_group_cut_off_loses_its_turns_and_is_reset, 2)
{
    IN_MATCH(.peers = 5, .by_hand = SIM_COMMANDS | SIM_BIND, .session.snapshot_turns = 10,
             .session.flags = variant ? LSTEP_SNAPSHOTS : 0, CLOCK_MODE);
    const lstep_id kept = sim_create_object(world, 1);
    run_ms(1500);
    sim_partition(world, (int[]){0, 1}, 2);
    run_ms(100);
    const lstep_id lost = sim_create_object(world, 1);
    OK(lstep_bind(at(1), lost, 1));
    SOON(match_at(1).cut_off);
    EQUAL(lstep_resolve(at(1), lost), 2);
    sim_settle(world);
    const lstep_event *reset =
        sim_nth(world, 1, variant ? LSTEP_EVENT_SNAPSHOT : LSTEP_EVENT_START, !variant);
    BETWEEN(variant ? reset->snapshot->void_from : reset->start->void_from, 25, 40);
    CHECK(lstep_resolve(at(1), kept) == 1 && !lstep_resolve(at(1), lost));
    GIVES(lstep_find(at(1), 2, NULL), LSTEP_ERR_NOT_FOUND);
    EQUAL(latest(1, LSTEP_EVENT_DROPPED)->dropped->first_id, lost);
    SOON(side_at(1, 129).commandable);
}

SCENARIOS(roles, a_frozen_coordinator_wakes_as_a_follower_and_keeps_its_side, 2)
{
    IN_MATCH(.peers = 3, EITHER_MODE);
    run_ms(500);
    sim_freeze(world, 0, 3000);
    run_ms(3000);
    sim_settle(world);
    CHECK(lstep_coordinator(at(0)) != id_of(0) && side_at(0, 128).commandable);
}

SCENARIO(roles, a_machine_that_sleeps_with_all_its_peers_loses_none)
{
    IN_MATCH(.peers = 3, .session.absence_ms = 1000, CLOCK_MODE);
    run_ms(500);
    for (int peer = 0; peer < 3; peer++)
        sim_freeze(world, peer, 20000 + 10 * (uint32_t)peer);
    run_ms(21000);
    sim_settle(world);
    CHECK(match_at(1).peer_count == 3 && !latest(1, LSTEP_EVENT_COORDINATOR));
}

static void open_server(lstep_mode mode)
{
    world = sim_create(
        &(sim_config){.seed = sim_seed(), .start.mode = mode, .session.flags = LSTEP_DEDICATED});
    OK(sim_host(world, sim_add_peer(world)));
    OK(lstep_set_sides(at(0), (lstep_side[]){{128, 0}, {129, 0}, {256, 0}}, 3));
}

SCENARIOS(joining, a_match_that_stops_when_empty_resumes_when_its_player_is_back, 8)
{
    open_server(variant % 2);
    join(0);
    SOON(match_at(0).unready_count == 0);
    sim_begin(world);
    CHECK(sim_side(world, 0) == LSTEP_PLAYER_NONE && sim_side(world, 1) == 128);
    if (variant / 2 == 1) {
        OK(sim_leave(world, 1));
        ENDS(1, LSTEP_OK, "left");
    } else if (variant / 2) {
        sim_isolate(world, 1);
        run_ms(1000);
        const size_t turns = turns_at(0);
        run_ms(1000);
        EQUAL(turns_at(0), turns);
        sim_heal(world);
    }
    if (variant / 2 != 3)
        OK(sim_restart(world, 1));
    SOON(sim_in_match(world, 1));
    OK(lstep_claim(at(1), 128));
    SOON(side_at(1, 128).commandable);
    sim_settle(world);
}

SCENARIO(roles, a_dedicated_match_outlives_its_players_and_ends_with_its_host)
{
    open_server(LSTEP_MODE_CLOCK);
    join(0);
    join(0);
    SOON(match_at(0).unready_count == 0);
    sim_begin(world);
    REFUSES(0, lstep_appoint(at(0), id_of(1)), LSTEP_ERR_STATE, "LSTEP_DEDICATED");
    sim_crash(world, 1);
    sim_run_turns(world, 30);
    CHECK(!(peer_at(0, 2).flags & LSTEP_PEER_VOTER));
    const int server = join(0);
    OK(lstep_transfer_host(at(0), id_of(server)));
    SOON(lstep_coordinator(at(2)) == id_of(server));
    sim_run_turns(world, 10);
    OK(sim_leave(world, server));
    ENDS(2, LSTEP_ERR_CLOSED, "closed");
}

/* As at the end of most games. A session in the simulator falls silent at its ENDED, as one that
 * is closed at once does, so whatever it had yet to send or repeat is lost. */
SCENARIOS(leaving, peers_that_all_leave_at_once_wait_for_no_timeout, 600)
{
    sim_random random = {sim_seed() << 16 | variant};
    const int players = (int)sim_between(&random, 1, 5);
    const int count = players + (int)sim_below(&random, 3);
    const uint32_t delay_ms = sim_chance(&random, 50) ? 1 : 20;
    world = sim_lobby(&(sim_config){.seed = sim_draw(&random),
                                    .peers = players,
                                    .observers = count - players,
                                    .delay_ms = delay_ms,
                                    .jitter_ms = sim_below(&random, 2 * delay_ms),
                                    .loss_percent = sim_chance(&random, 30) ? 10 : 0,
                                    .session.silence_ms = 60000,
                                    .start.turn_us = 20000,
                                    EITHER_MODE});
    if (sim_chance(&random, 85))
        sim_begin(world);
    const int leavers = sim_chance(&random, 30) ? players : count;
    if (sim_chance(&random, 40))
        OK(lstep_appoint(at(0), id_of((int)sim_below(&random, (size_t)leavers))));
    run_ms(sim_below(&random, 400));

    const int first = (int)sim_below(&random, (size_t)count);
    const uint32_t gap_ms = 1 + sim_below(&random, 4) * delay_ms;
    for (int i = 0; i < count; i++) {
        const int peer = (first + i) % count;
        if (peer < leavers && sim_in_match(world, peer))
            OK(sim_leave(world, peer));
        run_ms(sim_below(&random, gap_ms));
        if (sim_chance(&random, 15))
            sim_freeze(world, peer, sim_below(&random, sim_chance(&random, 50) ? 200 : 3000));
    }
    for (int peer = 0; peer < count; peer++)
        WITHIN(15000, latest(peer, LSTEP_EVENT_ENDED));
}

SCENARIOS(leaving, a_leavers_last_command_runs_though_the_coordinator_goes_too, 40)
{
    IN_MATCH(.peers = 3, .by_hand = SIM_COMMANDS, .delay_ms = 5, .start.turn_us = 100000,
             CLOCK_MODE);
    run_ms(500 + variant / 4 * 10);
    create(1, 129, 1);
    OK(sim_leave(world, 1));
    run_ms(variant / 2 % 2 * 10);
    OK(variant % 2 ? sim_leave(world, 0) : lstep_appoint(at(0), id_of(2)));
    SOON(command_at(2, 129, 0).command);
}

/* Peer 1 stands first, but only peer 2 has the last turns. */
SCENARIO(roles, a_peer_whose_log_was_copied_in_an_election_stops_sending_it)
{
    IN_MATCH(.peers = 4, .by_hand = SIM_COMMANDS, CLOCK_MODE);
    run_ms(1500);
    sim_cut(world, 0, 1);
    run_ms(60);
    sim_cut(world, 0, 3);
    run_ms(60);
    sim_crash(world, 0);
    SOON(lstep_coordinator(at(2)) == id_of(1));
    run_ms(3000);
    const uint64_t before[] = {stats_at(2).bytes_sent, stats_at(3).bytes_sent};
    for (int turn = 0; turn < 100; turn++) {
        create(1, 129, 1);
        run_ms(50);
    }
    BETWEEN(stats_at(2).bytes_sent - before[0], 0, (stats_at(3).bytes_sent - before[1]) * 5 / 4);
}

SCENARIOS(roles, a_follower_finds_the_successor_of_an_successor_without_waiting_for_a_long_silence,
          2)
{
    IN_MATCH(.peers = 6, .session.silence_ms = 60000, CLOCK_MODE);
    run_ms(1500);
    if (variant)
        sim_isolate(world, 5);
    else
        sim_freeze(world, 5, 3000);
    for (int peer = 0; peer < 3; peer++) {
        OK(sim_leave(world, peer));
        ENDS(peer, LSTEP_OK, "left");
    }
    sim_heal(world);
    SOON(lstep_coordinator(at(5)) == id_of(3));
}

SCENARIOS(roles, a_match_outlives_all_but_one_if_they_crash_in_turn_and_their_seats_are_kept, 2)
{
    IN_MATCH(.peers = 5, .session.absence_ms = LSTEP_FOREVER, CLOCK_MODE);
    run_ms(500);
    for (int lost = 0; lost < 4; lost++) {
        sim_crash(world, variant && lost < 3 ? sim_coordinator(world) : sim_any_follower(world));
        run_ms(3000);
        sim_run_turns(world, 5);
    }
    EQUAL(sim_count(world, sim_coordinator(world), LSTEP_EVENT_CUT_OFF), 0);
}

SCENARIOS(roles, a_follower_that_alone_cannot_hear_the_coordinator_disturbs_nobody, 4)
{
    IN_MATCH(.peers = 3 + (int)variant / 2, CLOCK_MODE);
    const int deaf = 1 + (int)variant % 2;
    run_ms(500);
    sim_cut(world, 0, deaf);
    for (int turn = 0; turn < 100; turn++) {
        const size_t turns = turns_at(3 - deaf);
        WITHIN(150, turns_at(3 - deaf) > turns);
    }
    sim_settle(world);
    CHECK(!latest(deaf, LSTEP_EVENT_COORDINATOR) && !has_logged(0, "coordinat"));
}

SCENARIO(roles, a_coordinator_that_can_send_but_not_hear_is_replaced)
{
    IN_MATCH(.peers = 3, CLOCK_MODE);
    run_ms(1500);
    sim_cut(world, SIM_EVERYONE, 0);
    WITHIN(1500, lstep_coordinator(at(2)) == id_of(1));
    sim_settle(world);
    EQUAL(sim_count(world, 0, LSTEP_EVENT_START), 1);
}

/* So young a match has no standby links yet, and peer 4 is a long way from the other voters. */
SCENARIOS(roles, an_election_waits_for_a_voter_whose_link_is_slow_to_open, 4)
{
    IN_MATCH(.peers = 5, .delay_ms = 5, .start.turn_us = 20000, CLOCK_MODE);
    for (int peer = 1; peer < 4; peer++) {
        const sim_path far = {.delay_ms = 72 + 3 * variant};
        sim_set_path(world, peer, 4, far);
        sim_set_path(world, 4, peer, far);
    }
    run_ms(200);
    sim_fade(world, 0, 4);
    run_ms(50);
    sim_crash(world, 0);
    run_ms(3000);
    CHECK(latest(4, LSTEP_EVENT_COORDINATOR));
    EQUAL(sim_count(world, 4, LSTEP_EVENT_START), 1);
}

static bool withhold_ballots(void *seen, sim_message *message)
{
    lstep_parser parser = {0};
    lstep_packet packet;
    OK(lstep_packet_decode(&parser, message->bytes, &packet));
    lstep_parser_free(&parser);
    *(bool *)seen |= packet.type == LSTEP_PACKET_REQUEST_VOTE;
    return packet.type != LSTEP_PACKET_REQUEST_VOTE;
}

/* The coordinator wakes before anyone has voted, and is lost for good while peer 1 still stands. */
SCENARIOS(roles, an_election_whose_quorum_comes_late_still_waits_for_every_voter, 4)
{
    bool stands = false;
    IN_MATCH(.peers = 5, .delay_ms = 5, .start.turn_us = 20000, CLOCK_MODE);
    run_ms(1500);
    sim_set_tap(world, withhold_ballots, &stands);
    sim_freeze(world, 0, 5000);
    SOON(stands);
    sim_freeze(world, 0, 0);
    run_ms(100);
    sim_set_tap(world, NULL, NULL);
    run_ms(380 + 30 * variant);
    sim_fade(world, 0, 4);
    run_ms(200);
    sim_crash(world, 0);
    run_ms(3000);
    CHECK(latest(4, LSTEP_EVENT_COORDINATOR));
    EQUAL(sim_count(world, 4, LSTEP_EVENT_START), 1);
}

SCENARIO(roles, a_peer_that_follows_a_fork_is_told_of_the_start_that_the_fork_made)
{
    IN_LOBBY(.peers = 3, .session.flags = LSTEP_SNAPSHOTS, .session.snapshot_turns = 5, CLOCK_MODE);
    sim_isolate(world, 1);
    OK(lstep_start(at(0), NULL));
    run_ms(500);
    sim_crash(world, 0);
    SOON(match_at(1).cut_off && match_at(2).cut_off);
    OK(lstep_continue(at(1)));
    SOON(match_at(1).host == id_of(1));
    OK(lstep_start(
        at(1), &(lstep_start_options){sizeof(lstep_start_options), LSTEP_MODE_CLOCK, .seed = 7}));
    OK(lstep_release(at(1), 128));
    OK(lstep_release(at(1), 130));
    SOON(turns_at(1) > 20);
    sim_heal(world);
    run_ms(3000);
    OK(lstep_continue(at(2)));
    SOON(latest(2, LSTEP_EVENT_SNAPSHOT));
    EQUAL(latest(2, LSTEP_EVENT_START)->start->seed, 7);
}

/* The first message waits out the reliable lane's back-off, on a link that carries a new stream. */
SCENARIOS(roles, a_message_from_an_earlier_epoch_never_follows_a_later_one, 8)
{
    IN_MATCH(.peers = 3, .delay_ms = 10, CLOCK_MODE);
    run_ms(1500);
    sim_cut(world, 0, SIM_EVERYONE);
    OK(lstep_send(at(0), NULL, 0, "1", 1));
    run_ms(900 + 100 * variant);
    sim_heal(world);
    SOON(lstep_coordinator(at(0)) == id_of(1));
    OK(lstep_send(at(0), NULL, 0, "2", 1));
    SOON(latest(2, LSTEP_EVENT_MESSAGE) && !(peer_at(1, 0).flags & LSTEP_PEER_SILENT));
    SOON(match_at(0).host == id_of(0));
    OK(lstep_appoint(at(0), id_of(0)));
    run_ms(3000);
    EQUAL(sim_count(world, 2, LSTEP_EVENT_MESSAGE), 2);
    EQUAL(*(const char *)latest(2, LSTEP_EVENT_MESSAGE)->message->bytes, '2');
}
