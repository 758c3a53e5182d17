/* Snapshots on their way: resuming, other servers, wrong bytes, memory and laggards. */
#include "session/scenario.h"
#include "wire/compress.h"
#include "wire/packets.h"

#define WITH_SNAPSHOTS .session.flags = LSTEP_SNAPSHOTS, .by_hand = SIM_COMMANDS, CLOCK_MODE

enum { BYTES = 3000000 };

static uint64_t downloaded(int peer)
{
    const lstep_event *event = latest(peer, LSTEP_EVENT_PROGRESS);
    return event ? event->progress->done_bytes : 0;
}

static struct {
    int liar;
    unsigned lies_left;
    unsigned pulls_of_liar;
    unsigned chunks_left; /* That the coordinator sends; after those it is as if it had stopped. */
    lstep_buffer bytes;
} meddling;

static bool meddle(void *unused, sim_message *message)
{
    (void)unused;
    static const uint8_t zeros[LSTEP_CHUNK_BYTES];
    lstep_parser parser = {0};
    lstep_packet packet;
    OK(lstep_packet_decode(&parser, message->bytes, &packet));
    const bool is_chunk = packet.type == LSTEP_PACKET_CHUNK;
    meddling.pulls_of_liar += packet.type == LSTEP_PACKET_PULL && message->to == meddling.liar;
    if (is_chunk && message->from == meddling.liar && meddling.lies_left) {
        lstep_buffer wrong = {0};
        meddling.lies_left--;
        CHECK(lstep_compress(&wrong, (lstep_bytes){zeros, packet.chunk.size}));
        packet.chunk.bytes = lstep_buffer_bytes(&wrong);
        CHECK(lstep_packet_encode(&meddling.bytes, &packet));
        message->bytes = lstep_buffer_bytes(&meddling.bytes);
        lstep_buffer_free(&wrong);
    }
    lstep_parser_free(&parser);
    if (!is_chunk || message->from != 0)
        return true;
    return meddling.chunks_left && meddling.chunks_left--;
}

static void begin_meddling(int liar, unsigned chunks_left)
{
    meddling.liar = liar;
    meddling.lies_left = liar != SIM_NOBODY;
    meddling.pulls_of_liar = 0;
    meddling.chunks_left = chunks_left;
    sim_set_tap(world, meddle, NULL);
}

static void end_meddling(void)
{
    sim_set_tap(world, NULL, NULL);
    lstep_buffer_free(&meddling.bytes);
}

/* Newer snapshots come meanwhile, on every peer. */
SCENARIOS(transfers, resume_after_a_stall_a_lost_link_or_a_failover, 4)
{
    IN_MATCH(.peers = 3, .delay_ms = 50, .line.down_kbit = 8000, .snapshot_bytes = BYTES,
             .session.snapshot_turns = 60, WITH_SNAPSHOTS);
    sim_run_turns(world, 61);
    const int late = join(LSTEP_OBSERVER);
    WITHIN(20000, downloaded(late) > BYTES / 3);
    const uint64_t before = downloaded(late);
    sim_isolate(world, late);
    run_ms((uint32_t[]){2500, 8000, 15000, 4000}[variant]);
    if (variant == 3)
        sim_crash(world, 0);
    sim_heal(world);
    WITHIN(30000, latest(late, LSTEP_EVENT_SNAPSHOT));
    EQUAL(latest(late, LSTEP_EVENT_SNAPSHOT)->snapshot->next_turn, 60);
    CHECK(before < BYTES);
    BETWEEN(stats_at(late).bytes_received, BYTES, BYTES * 13 / 10);
    sim_settle(world);
}

SCENARIO(transfers, another_peer_serves_the_rest_when_the_coordinator_does_not)
{
    IN_MATCH(.peers = 3, .delay_ms = 50, .line.down_kbit = 8000, .snapshot_bytes = BYTES,
             WITH_SNAPSHOTS);
    begin_meddling(SIM_NOBODY, 40);
    const int late = join(LSTEP_OBSERVER);
    WITHIN(30000, latest(late, LSTEP_EVENT_SNAPSHOT));
    EQUAL(latest(late, LSTEP_EVENT_PROGRESS)->progress->from, id_of(1));
    BETWEEN(stats_at(late).bytes_received, BYTES, BYTES * 13 / 10);
    end_meddling();
}

/* The liar serves all of it, the second part, or the first. */
SCENARIOS(transfers, a_peer_that_serves_wrong_bytes_is_found_and_not_asked_again, 3)
{
    IN_MATCH(.peers = 3, .snapshot_bytes = 300000, WITH_SNAPSHOTS);
    const int liar = variant == 1 ? 1 : 0;
    begin_meddling(liar, variant ? 4 : UINT32_MAX);
    const int late = join(LSTEP_OBSERVER);
    WITHIN(40000, latest(late, LSTEP_EVENT_SNAPSHOT));
    CHECK(has_logged(late, liar ? "peer 2 served*do not match" : "peer 1 served*do not match"));
    CHECK(!has_logged(late, liar ? "peer 1 served" : "peer 2 served") &&
          !has_logged(late, "peer 3 served"));
    meddling.pulls_of_liar = 0;
    sim_run_turns(world, 10);
    sim_corrupt(world, late);
    WITHIN(40000, sim_count(world, late, LSTEP_EVENT_SNAPSHOT) == 2);
    EQUAL(meddling.pulls_of_liar, 0);
    end_meddling();
}

SCENARIO(transfers, a_join_ends_with_the_cause_when_the_only_server_is_wrong)
{
    IN_MATCH(.peers = 1, .snapshot_bytes = 100000, WITH_SNAPSHOTS);
    begin_meddling(0, UINT32_MAX);
    ENDS(join(LSTEP_OBSERVER), LSTEP_ERR_PROTOCOL, "wrong snapshot*no other peer");
    end_meddling();
}

SCENARIO(transfers, no_peer_holds_more_than_two_large_snapshots)
{
    enum { LARGE = 9 << 20 };
    IN_MATCH(.peers = 2, .line.down_kbit = 20000, .snapshot_bytes = LARGE,
             .session.snapshot_turns = 40, WITH_SNAPSHOTS);
    sim_run_turns(world, 41);
    const int late = join(LSTEP_OBSERVER);
    SOON(downloaded(late));
    sim_isolate(world, late);
    const int later = join(LSTEP_OBSERVER);
    run_ms(8000);
    sim_heal(world);
    WITHIN(30000, turns_at(late) && turns_at(later));
    const size_t wanted = sim_count(world, 0, LSTEP_EVENT_SNAPSHOT_WANTED);
    WITHIN(10000, sim_count(world, 0, LSTEP_EVENT_SNAPSHOT_WANTED) > wanted);
    for (int peer = 0; peer <= later; peer++)
        BETWEEN(sim_heap_of(world, peer)->peak_bytes, LARGE, LARGE * 29 / 10);
}

SCENARIO(snapshots, reserved_bytes_are_taken_over_with_no_copy)
{
    IN_MATCH(.peers = 1, .by_hand = MANUAL | SIM_SNAPSHOT, .session.flags = LSTEP_SNAPSHOTS,
             LIMITS(.snapshot_bytes_max = BYTES));
    play_turn();
    void *bytes = NULL;
    REFUSES(0, lstep_commit_snapshot(at(0), 1, 0), LSTEP_ERR_STATE, "lstep_reserve_snapshot");
    REFUSES(0, lstep_reserve_snapshot(at(0), BYTES + 1, &bytes), LSTEP_ERR_TOO_BIG,
            "snapshot_bytes_max");
    REFUSES(0, lstep_reserve_snapshot(at(0), 1, NULL), LSTEP_ERR_ARGUMENT, "null");
    OK(lstep_reserve_snapshot(at(0), BYTES, &bytes));
    memset(bytes, 7, BYTES);
    REFUSES(0, lstep_commit_snapshot(at(0), 1, BYTES + 1), LSTEP_ERR_ARGUMENT, "reserved");
    REFUSES(0, lstep_commit_snapshot(at(0), 5, 1), LSTEP_ERR_ARGUMENT, "turn 5");
    OK(lstep_commit_snapshot(at(0), 1, BYTES - 1));
    run_ms(100);
    BETWEEN(sim_heap_of(world, 0)->peak_bytes, BYTES, 2 * BYTES - 1);
    const int late = join(LSTEP_OBSERVER);
    WITHIN(20000, latest(late, LSTEP_EVENT_SNAPSHOT));
    const lstep_snapshot *got = latest(late, LSTEP_EVENT_SNAPSHOT)->snapshot;
    CHECK(got->byte_count == BYTES - 1 && ((const uint8_t *)got->bytes)[BYTES - 2] == 7);
}

/* An observer, a player, or a coordinator that is not the host. All settings are the defaults. */
SCENARIOS(laggards, everyone_sees_the_lag_and_the_laggard_skips_ahead, 3)
{
    IN_MATCH(.peers = 3, .observers = 1, .delay_ms = 50, .session.flags = LSTEP_SNAPSHOTS,
             CLOCK_MODE);
    const int slow = variant ? 2 : 3;
    if (variant == 2)
        OK(lstep_appoint(at(0), id_of(slow)));
    sim_slow_down(world, slow, 200);
    run_ms(20000);
    for (int viewer = 0; viewer < 4; viewer++) {
        BETWEEN(peer_at(viewer, slow).lag_turns, 250, 350);
        BETWEEN(peer_at(viewer, 1).lag_turns, 0, 8);
    }
    WITHIN(40000, latest(slow, LSTEP_EVENT_SNAPSHOT));
    const lstep_snapshot *snapshot = latest(slow, LSTEP_EVENT_SNAPSHOT)->snapshot;
    CHECK(snapshot->next_turn == 1000 && snapshot->void_from == LSTEP_TURN_NONE);
    CHECK(has_logged(slow, "skips from turn*to 1000") && turns_at(slow) < 400);
    sim_slow_down(world, slow, 0);
    sim_settle(world);
    SOON(peer_at(1, slow).lag_turns < 8);
}

SCENARIO(laggards, a_game_that_holds_its_turns_loses_none)
{
    IN_MATCH(.peers = 2, .session.snapshot_turns = 50, WITH_SNAPSHOTS);
    OK(lstep_hold_turns(at(1), 1));
    run_ms(40000);
    BETWEEN(peer_at(0, 1).lag_turns, 750, 810);
    OK(lstep_hold_turns(at(1), 0));
    sim_settle(world);
    CHECK(!latest(1, LSTEP_EVENT_SNAPSHOT));
}

SCENARIO(laggards, the_memory_of_a_game_that_runs_no_turns_is_bounded)
{
    enum { COMMAND_BYTES = 1 << 20, COMMANDS = 300 };
    IN_MATCH(.peers = 1, .observers = 1, .delay_ms = 1, .session.snapshot_turns = 10,
             .unwatched = true, WITH_SNAPSHOTS, LIMITS(.command_bytes_max = COMMAND_BYTES));
    static uint8_t payload[COMMAND_BYTES];
    OK(lstep_hold_turns(at(1), 1));
    for (int i = 0; i < COMMANDS; i++) {
        OK(lstep_submit(at(0),
                        &(lstep_command){.size = sizeof(lstep_command),
                                         .player = 128,
                                         .payload = payload,
                                         .payload_size = sizeof payload},
                        NULL));
        run_ms(250);
    }
    /* A queue's capacity is up to twice what it holds. */
    BETWEEN(sim_heap_of(world, 1)->peak_bytes, 64 << 20, 170 << 20);
    OK(lstep_hold_turns(at(1), 0));
    SOON(sim_next_turn(world, 1) + 5 > sim_next_turn(world, 0));
}

SCENARIO(laggards, the_match_waits_for_a_host_that_coordinates_and_is_far_behind)
{
    enum { COMMAND_BYTES = 1 << 20, COMMANDS = 100 };
    IN_MATCH(.peers = 2, .delay_ms = 1, .session.snapshot_turns = 10, .unwatched = true,
             WITH_SNAPSHOTS, LIMITS(.command_bytes_max = COMMAND_BYTES));
    static uint8_t payload[COMMAND_BYTES];
    const lstep_command command = {
        .size = sizeof command, .player = 129, .payload = payload, .payload_size = sizeof payload};
    OK(lstep_hold_turns(at(0), 1));
    int sent = 0;
    for (uint64_t turn = UINT64_MAX; sent < COMMANDS && turn != sim_next_turn(world, 1); sent++) {
        turn = sim_next_turn(world, 1);
        OK(lstep_submit(at(1), &command, NULL));
        run_ms(250);
    }
    BETWEEN(sent, 64, COMMANDS - 1);
    const uint64_t stopped_at = sim_next_turn(world, 1);
    run_ms(10000);
    EQUAL(sim_next_turn(world, 1), stopped_at);
    OK(lstep_hold_turns(at(0), 0));
    WITHIN(20000, sim_next_turn(world, 0) > stopped_at + 20);
    CHECK(!latest(0, LSTEP_EVENT_SNAPSHOT));
}

SCENARIO(laggards, a_joiner_lags_from_its_snapshot_and_a_failover_does_not_hide_how_far_it_is)
{
    IN_LOBBY(.peers = 3, .delay_ms = 50, .line.down_kbit = 1500, .snapshot_bytes = BYTES,
             .session.snapshot_turns = 400, WITH_SNAPSHOTS);
    OK(sim_set_content(world, 0, (uint32_t[]){1000}, 1));
    sim_begin(world);
    WITHIN(30000, turns_at(0) > 410);
    const int late = join(LSTEP_OBSERVER);
    run_ms(4000);
    BETWEEN(peer_at(1, late).lag_turns, 30, 120);
    sim_crash(world, 0);
    for (int step = 0; step < 80; step++) {
        for (int viewer = 1; viewer < 3; viewer++) {
            EQUAL(peer_at(viewer, late).content_bytes_missing, 0);
            BETWEEN(peer_at(viewer, late).lag_turns, 30, 200);
        }
        run_ms(50);
    }
    CHECK(!latest(late, LSTEP_EVENT_SNAPSHOT));
}

SCENARIO(laggards, one_that_recovers_during_its_fetch_is_told_that_no_snapshot_comes)
{
    IN_MATCH(.peers = 2, .observers = 1, .line.down_kbit = 2000, .snapshot_bytes = BYTES,
             .session.snapshot_turns = 100, WITH_SNAPSHOTS, LIMITS(.lag_turns_max = 100));
    sim_slow_down(world, 2, 200);
    WITHIN(40000, downloaded(2));
    sim_slow_down(world, 2, 0);
    WITHIN(30000, latest(2, LSTEP_EVENT_PROGRESS)->progress->from == LSTEP_PEER_NONE);
    const size_t count = sim_count(world, 2, LSTEP_EVENT_PROGRESS);
    EQUAL(downloaded(2), latest(2, LSTEP_EVENT_PROGRESS)->progress->total_bytes);
    run_ms(15000);
    CHECK(!latest(2, LSTEP_EVENT_SNAPSHOT) && sim_count(world, 2, LSTEP_EVENT_PROGRESS) == count);
    sim_settle(world);
}

SCENARIO(snapshots, a_joiner_may_leave_those_wanted_while_it_catches_up_unanswered)
{
    IN_MATCH(.peers = 2, .line.down_kbit = 4000, .snapshot_bytes = BYTES,
             .session.snapshot_turns = 20, WITH_SNAPSHOTS);
    sim_run_turns(world, 21);
    const int late = join(LSTEP_OBSERVER);
    sim_by_hand(world, late, SIM_COMMANDS | SIM_SNAPSHOT);
    WITHIN(30000, sim_count(world, late, LSTEP_EVENT_SNAPSHOT_WANTED) > 3);
    sim_settle(world);
}
