/* Joining a running match, snapshots, and desyncs. */
#include "session/scenario.h"

#define WITH_SNAPSHOTS .session.flags = LSTEP_SNAPSHOTS

static size_t position_of(int peer, lstep_event_type type)
{
    size_t index = 0;
    while (index < sim_event_count(world, peer) && sim_event(world, peer, index)->type != type)
        index++;
    return index;
}

static bool has_downloaded(int peer, uint64_t bytes)
{
    const lstep_event *event = latest(peer, LSTEP_EVENT_PROGRESS);
    return event && event->progress->done_bytes >= bytes;
}

SCENARIOS(joining, a_latecomer_takes_an_open_side, 6)
{
    IN_MATCH(.peers = 2, .spare_sides = 1, .loss_percent = 3, .session.snapshot_turns = 15,
             .session.flags = variant / 2 ? LSTEP_SNAPSHOTS : 0, EITHER_MODE);
    sim_run_turns(world, variant / 2 == 1 ? 5 : 40);
    const int late = sim_add_peer(world);
    sim_options(world, late)->flags = 0;
    OK(sim_join(world, late, 1));
    SOON(sim_in_match(world, late));
    OK(lstep_claim(at(late), 130));
    ALL_SEE(130, LSTEP_SIDE_CONTROLLED, LSTEP_REASON_CLAIMED);
    sim_settle(world);
    EQUAL(sim_count(world, late, LSTEP_EVENT_SNAPSHOT), variant >= 2);
    EQUAL(sim_nth(world, late, LSTEP_EVENT_TURN, 0)->turn->number,
          variant < 2 ? 0 : latest(late, LSTEP_EVENT_SNAPSHOT)->snapshot->next_turn);
    CHECK(position_of(late, LSTEP_EVENT_START) < position_of(late, LSTEP_EVENT_SNAPSHOT));
}

/* The start, or the snapshot, that the newcomer gets knows neither of the peers that are left. */
SCENARIOS(joining, a_newcomer_follows_coordinators_that_joined_after_its_checkpoint, 12)
{
    IN_MATCH(.peers = 1, .spare_sides = 3, .session.flags = variant % 2 ? LSTEP_SNAPSHOTS : 0,
             CLOCK_MODE);
    for (int peer = 1; peer <= 3; peer++) {
        OK(lstep_claim(at(join(0)), 128 + peer));
        SOON(peer_at(0, peer).flags & LSTEP_PEER_VOTER);
    }
    OK(sim_leave(world, 0));
    ENDS(0, LSTEP_OK, "left");
    run_ms(2000);
    const int newcomer = join(LSTEP_OBSERVER);
    SOON(latest(newcomer, LSTEP_EVENT_START));
    if (variant >= 2) {
        run_ms(variant / 2 * 10 - 10);
        sim_crash(world, 1);
    }
    sim_settle(world);
    CHECK(sim_in_match(world, newcomer));
}

SCENARIO(joining, a_peer_follows_a_coordinator_whose_number_it_gave_to_another_while_cut_off)
{
    IN_MATCH(.peers = 3, CLOCK_MODE);
    run_ms(1500);
    const int stranded = sim_add_joiner(world, 0);
    const int late = sim_add_peer(world);
    sim_partition(world, (int[]){0, stranded}, 2);
    SOON(match_at(1).host == id_of(1));
    sim_crash(world, stranded);
    OK(sim_join(world, late, 1));
    SOON(latest(late, LSTEP_EVENT_TURN));
    EQUAL(id_of(late), 4);
    OK(lstep_appoint(at(1), id_of(late)));
    SOON(lstep_coordinator(at(2)) == id_of(late));
    sim_heal(world);
    SOON(lstep_coordinator(at(0)) == id_of(late));
}

SCENARIO(joining, a_long_log_serves_a_game_that_gives_no_snapshots)
{
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS | SIM_SNAPSHOT, WITH_SNAPSHOTS, CLOCK_MODE,
             LIMITS(.turn_bytes_max = 1 << 20));
    for (uint8_t i = 0; i < 60; i++) {
        for (int k = 0; k < (i == 30 ? 20 : 6); k++)
            OK(submit_bytes(0, 128, 16000, i));
        run_ms(50);
    }
    const int late = join(LSTEP_OBSERVER);
    OK(lstep_hold_turns(at(late), 1));
    run_ms(8000);
    OK(lstep_hold_turns(at(late), 0));
    SOON(sim_next_turn(world, late) + 3 > sim_next_turn(world, 0));
    CHECK(command_at(late, 128, 373).command && !latest(late, LSTEP_EVENT_SNAPSHOT));
    BETWEEN(stats_at(late).bytes_received, 1, 1 << 20);
}

SCENARIOS(joining, a_peer_that_takes_over_replaces_its_earlier_run_and_gets_its_sides, 4)
{
    IN_MATCH(.peers = 3, .session.flags = variant / 2 ? LSTEP_SNAPSHOTS : 0, EITHER_MODE);
    run_ms(1000);
    const int twin = sim_add_peer(world);
    sim_options(world, twin)->identity = sim_options(world, 2)->identity;
    sim_options(world, twin)->flags |= LSTEP_TAKE_OVER;
    OK(sim_join(world, twin, 1));
    ENDS(2, LSTEP_ERR_REPLACED, "same identity");
    ALL_SEE(130, LSTEP_SIDE_CONTROLLED, LSTEP_REASON_RETURNED);
    CHECK(side_at(twin, 130).commandable && id_of(twin) != id_of(2));
    sim_settle(world);
}

SCENARIOS(joining, a_downloader_runs_the_command_of_a_peer_that_came_and_went_meanwhile, 2)
{
    IN_MATCH(.peers = 1, .spare_sides = 1, .by_hand = SIM_COMMANDS, .snapshot_bytes = 100000,
             WITH_SNAPSHOTS, EITHER_MODE);
    const int slow = join(LSTEP_OBSERVER);
    SOON(has_downloaded(slow, 0));
    sim_isolate(world, slow);
    const int brief = join(0);
    OK(lstep_claim(at(brief), 129));
    SOON(side_at(brief, 129).commandable);
    const lstep_id made = sim_create_object(world, brief);
    SOON(lstep_resolve(at(brief), made) == 1);
    OK(sim_leave(world, brief));
    ENDS(brief, LSTEP_OK, "left");
    CHECK(!latest(slow, LSTEP_EVENT_SNAPSHOT));
    sim_heal(world);
    ALL_SEE(129, LSTEP_SIDE_OPEN, LSTEP_REASON_LEFT);
    EQUAL(command_at(slow, 129, 0).command->first_id, 1);
}

/* At every moment of a rejoin, from the first datagram to after the welcome. */
SCENARIOS(joining, a_side_changed_during_the_handshake_is_the_one_that_the_joiner_sees, 24)
{
    IN_LOBBY(.peers = 2, CLOCK_MODE);
    if (variant % 2)
        sim_begin(world);
    sim_options(world, 1)->flags |= LSTEP_TAKE_OVER;
    OK(sim_restart(world, 1));
    run_ms(variant / 2 * 20);
    OK(lstep_release(at(0), 129));
    OK(lstep_claim(at(0), 129));
    run_ms(1000);
    CHECK(sim_in_match(world, 1) && side_at(1, 129).peer == id_of(0));
    CHECK(!side_at(1, 129).commandable && !sim_side(world, 1));
}

SCENARIOS(snapshots, a_transfer_shows_its_progress_and_goes_on_when_its_source_is_lost, 3)
{
    enum { BYTES = 1500000 };
    IN_MATCH(.peers = 3, .snapshot_bytes = BYTES, .session.snapshot_turns = 200, WITH_SNAPSHOTS,
             .by_hand = SIM_COMMANDS, .line.down_kbit = 8000, CLOCK_MODE);
    sim_run_turns(world, 205);
    const int late = join(LSTEP_OBSERVER);
    SOON(has_downloaded(late, BYTES / 2));
    if (variant == 1)
        sim_crash(world, 0);
    if (variant == 2)
        OK(sim_leave(world, 0));
    SOON(latest(late, LSTEP_EVENT_SNAPSHOT));
    const lstep_progress *last = latest(late, LSTEP_EVENT_PROGRESS)->progress;
    EQUAL(last->done_bytes, latest(late, LSTEP_EVENT_SNAPSHOT)->snapshot->byte_count);
    CHECK(last->done_bytes == last->total_bytes && (last->from == id_of(0)) == !variant);
    BETWEEN(stats_at(late).bytes_received, BYTES, BYTES * 13 / 10);
    sim_settle(world);
}

SCENARIO(snapshots, a_transfer_that_outlasts_many_later_snapshots_is_made_once)
{
    enum { BYTES = 1500000 };
    IN_MATCH(.peers = 2, .snapshot_bytes = BYTES, .session.snapshot_turns = 4, WITH_SNAPSHOTS,
             .by_hand = SIM_COMMANDS, CLOCK_MODE);
    sim_run_turns(world, 5);
    const int late = join(LSTEP_OBSERVER);
    SOON(turns_at(late) > 10);
    EQUAL(sim_count(world, late, LSTEP_EVENT_SNAPSHOT), 1);
    BETWEEN(stats_at(late).bytes_received, BYTES, BYTES * 13 / 10);
}

SCENARIO(snapshots, are_wanted_on_time_and_bad_ones_are_refused)
{
    IN_MATCH(.peers = 2, .by_hand = MANUAL | SIM_SNAPSHOT, .session.snapshot_turns = 3,
             WITH_SNAPSHOTS, LIMITS(.snapshot_bytes_max = 4));
    for (int turn = 0; turn < 8; turn++)
        play_turn();
    EQUAL(sim_count(world, 1, LSTEP_EVENT_SNAPSHOT_WANTED), 2);
    EQUAL(latest(1, LSTEP_EVENT_SNAPSHOT_WANTED)->snapshot->next_turn, 6);
    REFUSES(1, lstep_give_snapshot(at(1), 3, "a", 1), LSTEP_ERR_TOO_LATE, "turn 3*8");
    REFUSES(1, lstep_give_snapshot(at(1), 9, "a", 1), LSTEP_ERR_ARGUMENT, "turn 9*8");
    REFUSES(1, lstep_give_snapshot(at(1), 8, NULL, 1), LSTEP_ERR_ARGUMENT, "null");
    REFUSES(1, lstep_give_snapshot(at(1), 8, "large", 5), LSTEP_ERR_TOO_BIG,
            "5 bytes*snapshot_bytes_max, 4");
    OK(lstep_give_snapshot(at(1), 6, "a", 1));
    OK(lstep_give_snapshot(at(1), 8, NULL, 0));
}

SCENARIO(snapshots, keep_memory_from_growing_with_the_match)
{
    IN_MATCH(.peers = 2, .by_hand = SIM_COMMANDS, .session.snapshot_turns = 20, WITH_SNAPSHOTS,
             CLOCK_MODE);
    size_t early_bytes = 0;
    for (int tick = 0; tick < 1000; tick++) {
        OK(submit_bytes(1, 129, 1000, 0));
        run_ms(50);
        early_bytes = tick == 200 ? sim_heap_of(world, 0)->peak_bytes : early_bytes;
    }
    BETWEEN(sim_heap_of(world, 0)->peak_bytes, early_bytes, early_bytes + 100000);
}

SCENARIO(desync, bad_reports_are_refused)
{
    IN_MATCH(.peers = 1, .by_hand = MANUAL | SIM_REPORT);
    play_turn();
    REFUSES(0, lstep_report_state(at(0), 1, "units", 0), LSTEP_ERR_ARGUMENT, "turn 1 has not run");
    REFUSES(0, lstep_report_state(at(0), 0, NULL, 0), LSTEP_ERR_ARGUMENT, "name");
    REFUSES(0, lstep_report_state(at(0), 0, "a\nb", 0), LSTEP_ERR_ARGUMENT, "control");
    for (int i = 0; i < LSTEP_SECTIONS_MAX; i++)
        OK(lstep_report_state(at(0), 0, "units", 0));
    REFUSES(0, lstep_report_state(at(0), 0, "more", 0), LSTEP_ERR_TOO_BIG, "LSTEP_SECTIONS_MAX");
    REFUSES(0, lstep_give_snapshot(at(0), 1, "", 0), LSTEP_ERR_STATE, "LSTEP_SNAPSHOTS");
}

/* Each peer reports at a lag of its own. Peer 2 is wrong from the turn given. */
static void report_late(void *wrong_from, int peer, lstep_session *session,
                        const lstep_event *event)
{
    const uint64_t lag = 3 * (uint64_t)peer;
    if (!event->turn || event->turn->number < lag)
        return;
    const uint64_t turn = event->turn->number - lag;
    OK(lstep_report_state(session, turn, "map", turn));
    OK(lstep_report_state(session, turn, "units",
                          turn + (peer == 2 && turn >= *(uint64_t *)wrong_from)));
}

SCENARIOS(desync, hashes_for_different_turns_that_cross_on_a_slow_link_raise_no_false_alarm, 2)
{
    static uint64_t wrong_from = 100;
    IN_LOBBY(.peers = 3, .observers = 1, .by_hand = SIM_REPORT, .delay_ms = 150, .jitter_ms = 100,
             .loss_percent = 5, .ahead_turns = 10, .session.silence_ms = 1500, EITHER_MODE);
    sim_listen(world, report_late, &wrong_from);
    sim_begin(world);
    sim_run_turns(world, 180);
    for (int peer = 0; peer < 4; peer++) {
        EQUAL(sim_count(world, peer, LSTEP_EVENT_DESYNC), 1);
        const lstep_desync *desync = latest(peer, LSTEP_EVENT_DESYNC)->desync;
        CHECK(desync->turn == 100 && desync->right_hash == 100 && desync->wrong_hash == 101);
        CHECK(desync->peer_count == 1 && desync->peers[0] == id_of(2));
        CHECK(!strcmp(desync->section, "units") && peer_at(peer, 2).flags & LSTEP_PEER_DESYNCED);
    }
}

/* The coordinator, a follower or an observer goes wrong. */
SCENARIOS(desync, the_odd_one_out_is_named_and_repaired, 6)
{
    IN_MATCH(.peers = 3, .observers = 1, .snapshot_bytes = 50000, WITH_SNAPSHOTS, EITHER_MODE);
    const int odd = (int[]){0, 1, 3}[variant / 2];
    for (size_t time = 1; time <= 2; time++) {
        sim_run_turns(world, 10);
        const uint64_t turn = sim_next_turn(world, odd);
        sim_corrupt(world, odd);
        SOON(sim_count(world, odd, LSTEP_EVENT_SNAPSHOT) == time);
        sim_settle(world);
        const lstep_desync *desync = latest(2, LSTEP_EVENT_DESYNC)->desync;
        CHECK(desync->turn == turn && !strcmp(desync->section, "board"));
        CHECK(desync->peer_count == 1 && desync->peers[0] == id_of(odd));
        EQUAL(latest(odd, LSTEP_EVENT_SNAPSHOT)->snapshot->void_from, turn);
        SOON(!(peer_at(2, odd).flags & LSTEP_PEER_DESYNCED));
        EQUAL(sim_count(world, 2, LSTEP_EVENT_DESYNC), time);
    }
}

SCENARIO(desync, a_new_coordinator_is_asked_for_the_snapshot_that_a_repair_still_lacks)
{
    IN_MATCH(.peers = 4, .by_hand = SIM_SNAPSHOT, .session.flags = LSTEP_SNAPSHOTS, CLOCK_MODE);
    sim_run_turns(world, 20);
    sim_corrupt(world, 3);
    SOON(latest(1, LSTEP_EVENT_SNAPSHOT_WANTED));
    sim_crash(world, 0);
    SOON(sim_coordinator(world) == 1 && sim_count(world, 1, LSTEP_EVENT_SNAPSHOT_WANTED) == 2);
}

SCENARIO(desync, the_coordinator_wins_a_tie)
{
    IN_MATCH(.peers = 2, .observers = 2);
    sim_corrupt(world, 0);
    SOON(latest(1, LSTEP_EVENT_DESYNC));
    EQUAL(latest(1, LSTEP_EVENT_DESYNC)->desync->peers[0], id_of(1));
}

static void derive_alone(void *unused, int peer, lstep_session *session, const lstep_event *event)
{
    (void)unused;
    if (!event->turn)
        return;
    if (peer == 1 && event->turn->number == 7)
        CHECK(lstep_derive_id(session));
    OK(lstep_report_state(session, event->turn->number, "units", 1));
}

SCENARIO(desync, an_id_derived_by_one_peer_alone_is_found)
{
    IN_MATCH(.peers = 3, .by_hand = SIM_DERIVE | SIM_REPORT);
    sim_listen(world, derive_alone, NULL);
    SOON(latest(2, LSTEP_EVENT_DESYNC));
    const lstep_desync *desync = latest(2, LSTEP_EVENT_DESYNC)->desync;
    CHECK(desync->turn == 7 && !strcmp(desync->section, "lockstep") &&
          desync->peers[0] == id_of(1));
}
