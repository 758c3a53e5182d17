#include "files/solo.h"
#include "record/meter.h"

#include <string.h>
#include <unistd.h>

SCRATCH_SUITE(replays);

static void assert_played_to_the_end(const solo *replay, uint64_t end_turn)
{
    cr_assert_eq(replay->notice_result, LSTEP_OK, "%s", replay->notice);
    cr_assert_gt(replay->counts[LSTEP_EVENT_ENDED], 0);
    cr_assert_eq(replay->next_turn, end_turn);
    cr_assert_eq(replay->counts[LSTEP_EVENT_DESYNC], 0);
}

Test(replays, a_replay_gives_the_live_matchs_turns_and_hashes)
{
    for (uint32_t snapshot_turns = 0; snapshot_turns <= 500; snapshot_turns += 500) {
        solo *live = solo_record("match", snapshot_turns, 1200);
        solo *replay = solo_replay("match");
        solo_poll(replay);
        assert_played_to_the_end(replay, 1200);
        assert_same_hashes(live, replay, 0, 1200);
        cr_assert_eq(replay->counts[LSTEP_EVENT_SNAPSHOT], 0);

        lstep_file_info info = {.size = sizeof info};
        lstep_match_info match = {.size = sizeof match};
        solo_must(live, lstep_replay_info(live->session, "match", &info));
        solo_must(live, lstep_get_match(live->session, &match));
        cr_assert(info.match_id == match.match_id && !strcmp(info.game, "solo 1"));
        cr_assert(info.end_turn == 1200 && info.command_count == 1200 && info.side_count == 2);
        cr_assert_eq(info.snapshot_count, live->counts[LSTEP_EVENT_SNAPSHOT_WANTED]);
        solo_close(replay);
        solo_close(live);
    }
}

Test(replays, seeking_goes_both_ways_and_works_after_the_end)
{
    solo *live = solo_record("match", 100, 450);
    solo *replay = solo_replay("match");
    const uint64_t targets[] = {399, 100, 250, 449};
    for (size_t i = 0; i < LSTEP_COUNT_OF(targets); i++) {
        memset(replay->hashes, 0, sizeof replay->hashes);
        solo_must(replay, lstep_seek(replay->session, targets[i]));
        solo_poll(replay);
        cr_assert_eq(replay->snapshot_turn, targets[i] / 100 * 100);
        assert_played_to_the_end(replay, 450);
        assert_same_hashes(live, replay, replay->snapshot_turn, 450);
    }
    cr_assert_eq(replay->counts[LSTEP_EVENT_START], 1);
    solo_close(replay);
    solo_close(live);
}

Test(replays, a_seek_while_paused_stops_at_its_turn)
{
    for (uint32_t snapshot_turns = 0; snapshot_turns <= 20; snapshot_turns += 20) {
        solo *live = solo_record("match", snapshot_turns, 90);
        solo *replay = solo_replay("match");
        solo_must(replay, lstep_pause(replay->session, 1));
        const uint64_t targets[] = {75, 33, 40, 0, 5};
        for (size_t i = 0; i < LSTEP_COUNT_OF(targets); i++) {
            solo_must(replay, lstep_seek(replay->session, targets[i]));
            solo_poll(replay);
            cr_assert_eq(replay->next_turn, targets[i]);
        }
        solo_must(replay, lstep_pause(replay->session, 0));
        solo_poll(replay);
        assert_played_to_the_end(replay, 90);
        assert_same_hashes(live, replay, 0, 90);
        solo_close(replay);
        solo_close(live);
    }
}

Test(replays, restarting_a_running_replay_resets_everything_and_the_hashes_repeat)
{
    solo *live = solo_record("match", 20, 60);
    solo *replay = solo_replay("match");
    solo_poll_to(replay, 45);
    const lstep_id entity = replay->world.last_entity;
    solo_must(replay, lstep_bind(replay->session, entity, 1));

    memset(replay->hashes, 0, sizeof replay->hashes);
    solo_must(replay, lstep_seek(replay->session, 0));
    solo_poll_to(replay, 1);
    cr_assert_eq(replay->counts[LSTEP_EVENT_START], 2);
    cr_assert_eq(lstep_find(replay->session, entity, NULL), LSTEP_ERR_NOT_FOUND);
    cr_assert_eq(replay->world.last_derived, LSTEP_ID_DERIVED_MIN);
    solo_poll(replay);
    assert_played_to_the_end(replay, 60);
    assert_same_hashes(live, replay, 0, 60);
    solo_close(replay);
    solo_close(live);
}

Test(replays, a_game_that_plays_differently_is_told_the_turn_and_section_once)
{
    solo_close(solo_record("match", 0, 60));
    solo *replay = solo_replay("match");
    replay->faulty_turn = 37;
    for (size_t pass = 1; pass <= 2; pass++) {
        solo_poll(replay);
        cr_assert_eq(replay->counts[LSTEP_EVENT_DESYNC], pass);
        cr_assert_eq(replay->desync_turn, 37);
        cr_assert_str_eq(replay->desync_section, "world");
        cr_assert_eq(replay->next_turn, 60);
        solo_must(replay, lstep_seek(replay->session, 0));
    }
    solo_close(replay);
}

Test(replays, the_last_turn_is_checked_too)
{
    solo *live = solo_host(0);
    solo_must(live, lstep_record(live->session, "match"));
    solo_start(live);
    solo_run_to(live, 10);
    solo_close(live);
    solo *replay = solo_replay("match");
    replay->faulty_turn = 9;
    solo_poll(replay);
    cr_assert_eq(replay->desync_turn, 9);
    solo_close(replay);
}

Test(replays, a_recording_begun_mid_match_starts_at_the_last_snapshot_or_the_start)
{
    for (uint32_t snapshot_turns = 0; snapshot_turns <= 20; snapshot_turns += 20) {
        solo *live = solo_host(snapshot_turns);
        solo_start(live);
        solo_run_to(live, 50);
        solo_must(live, lstep_record(live->session, "match"));
        solo_run_to(live, 70);
        solo_must(live, lstep_record(live->session, NULL));
        solo_run_to(live, 80);

        solo *replay = solo_replay("match");
        solo_poll(replay);
        cr_assert_eq(replay->snapshot_turn, snapshot_turns ? 40 : 0);
        assert_played_to_the_end(replay, 70);
        assert_same_hashes(live, replay, replay->snapshot_turn, 70);
        solo_close(replay);
        solo_close(live);
    }
}

Test(replays, a_rematch_needs_a_recording_of_its_own)
{
    solo *live = solo_host(0);
    solo_must(live, lstep_record(live->session, "first"));
    solo_start(live);
    solo_run_to(live, 12);
    solo_must(live, lstep_finish(live->session));
    solo_poll(live);
    solo_must(live, lstep_record(live->session, "second"));
    solo_start(live);
    solo_run_to(live, 5);
    solo_close(live);
    for (int i = 0; i < 2; i++) {
        solo *replay = solo_replay(i ? "second" : "first");
        solo_poll(replay);
        assert_played_to_the_end(replay, i ? 5 : 12);
        solo_close(replay);
    }
}

Test(replays, a_full_disk_stops_the_recording_and_not_the_match)
{
    solo *live = solo_host(20);
    solo_must(live, lstep_record(live->session, "match"));
    solo_start(live);
    solo_run_to(live, 40);
    limit_file_size(file_size("match") + 10);
    solo_run_to(live, 100);
    limit_file_size(SIZE_MAX);
    cr_assert_eq(live->notice_result, LSTEP_ERR_FILE);
    assert_mentions(live->notice, "the recording has stopped: cannot write \"match\"");

    solo *replay = solo_replay("match");
    solo_poll(replay);
    assert_played_to_the_end(replay, 40);
    solo_close(replay);
    solo_close(live);
}

Test(replays, a_refused_file_leaves_the_session_free_for_another)
{
    solo_close(solo_record("match", 0, 10));
    lstep_buffer bytes = read_file("match");
    bytes.data[bytes.size / 2] ^= 1;
    write_file("damaged", bytes.data, bytes.size);
    lstep_buffer_free(&bytes);

    solo *game = solo_open((lstep_config){.game = "solo 2"});
    cr_assert_eq(lstep_play(game->session, "match"), LSTEP_ERR_GAME);
    assert_mentions(lstep_error(game->session), "solo 1");
    assert_mentions(lstep_error(game->session), "solo 2");
    cr_assert_eq(lstep_resume(game->session, "match"), LSTEP_ERR_GAME);
    solo_close(game);

    game = solo_open((lstep_config){0});
    cr_assert_eq(lstep_play(game->session, NULL), LSTEP_ERR_ARGUMENT);
    cr_assert_eq(lstep_play(game->session, "missing"), LSTEP_ERR_FILE);
    cr_assert_eq(lstep_play(game->session, "damaged"), LSTEP_ERR_DAMAGED);
    cr_assert_eq(lstep_resume(game->session, "damaged"), LSTEP_ERR_DAMAGED);
    cr_assert_eq(lstep_seek(game->session, 0), LSTEP_ERR_STATE);
    solo_must(game, lstep_play(game->session, "match"));
    solo_poll(game);
    assert_played_to_the_end(game, 10);
    solo_close(game);
}

Test(replays, a_file_that_fails_while_playing_ends_with_the_cause)
{
    solo_close(solo_record("match", 20, 60));
    solo *replay = solo_replay("match");
    solo_poll_to(replay, 5);
    cr_assert_eq(truncate("match", 100), 0);
    solo_poll(replay);
    cr_assert(replay->counts[LSTEP_EVENT_ENDED] == 1 && replay->notice_result == LSTEP_ERR_FILE);
    assert_mentions(replay->notice, "has shrunk");
    solo_close(replay);
}

/* True if a call or the last event said that memory ran out. */
static bool runs_out_of_memory(const lstep_allocator *allocator, bool resuming)
{
    const lstep_config config = {.size = sizeof config,
                                 .flags = LSTEP_OFFLINE | LSTEP_SNAPSHOTS,
                                 .game = "solo 1",
                                 .allocator = allocator};
    lstep_session *session = NULL;
    lstep_result result = lstep_open(&config, &session);
    if (!result)
        result = resuming ? lstep_resume(session, "match") : lstep_play(session, "match");
    if (!result)
        result = resuming ? lstep_ready(session, 1) : lstep_seek(session, 25);
    if (!result && resuming)
        result = lstep_start(session, NULL);
    uint64_t next_turn = 0;
    for (const lstep_event *event; !result && (event = lstep_poll(session));) {
        if (event->turn)
            next_turn = event->turn->number + 1;
        (void)lstep_recorded_section(session, 0, NULL);
        result = event->notice ? event->notice->result : LSTEP_OK;
    }
    lstep_close(session);
    cr_assert(result == LSTEP_ERR_MEMORY || (!result && next_turn == 30), "%s before turn %d",
              lstep_result_name(result), (int)next_turn);
    return result;
}

Test(replays, each_failed_allocation_while_playing_or_resuming_is_an_error)
{
    solo_close(solo_record("match", 20, 30));
    for (int resuming = 0; resuming < 2; resuming++) {
        meter used;
        cr_assert_not(runs_out_of_memory(meter_start(&used, 0), resuming));
        for (size_t call = used.calls; call; call--) {
            cr_assert(runs_out_of_memory(meter_start(&used, call), resuming), "call %zu", call);
            cr_assert_eq(used.bytes, 0, "call %zu", call);
        }
    }
}
