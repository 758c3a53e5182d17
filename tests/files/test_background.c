/* Files that are written behind the game's back: on a thread, or in slices. */
#include "record/scratch.h"

#include <lockstep/lockstep.h>

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

SCRATCH_SUITE(background);

enum { WORLD_BYTES = (5 << 20) + 3, PATIENCE_MS = 60000 };

static uint8_t world[WORLD_BYTES];
static unsigned idle_polls;

#define MUST(session, call) cr_assert_eq(call, LSTEP_OK, "%s", lstep_error(session))

static const lstep_event *await(lstep_session *session, lstep_event_type type)
{
    for (idle_polls = 0;;) {
        const lstep_event *event = lstep_poll(session);
        if (event && event->type == type)
            return event;
        if (event)
            cr_assert_neq(event->type, LSTEP_EVENT_ENDED, "%s",
                          event->notice ? event->notice->text : "");
        else
            cr_assert(lstep_wait(session, PATIENCE_MS));
        idle_polls += !event;
    }
}

static void play_turn(lstep_session *session, uint64_t turn)
{
    MUST(session, lstep_end_turn(session, 128, turn));
    await(session, LSTEP_EVENT_TURN);
}

static lstep_session *open_session(uint32_t flags)
{
    lstep_session *session = NULL;
    const lstep_config config = {
        .size = sizeof config, .flags = flags | LSTEP_SNAPSHOTS, .bind_address = "127.0.0.1"};
    MUST(session, lstep_open(&config, &session));
    return session;
}

static void load(lstep_session *session)
{
    MUST(session, lstep_ready(session, 1));
    MUST(session, lstep_start(session, NULL));
    await(session, LSTEP_EVENT_START);
    MUST(session, lstep_loaded(session));
}

/* With a first turn run, and a snapshot after it that compresses or does not. */
static lstep_session *start(uint32_t flags, const char *recording, bool is_noise)
{
    uint64_t state = 1;
    for (size_t i = 0; i < sizeof world; i++) {
        state = state * 6364136223846793005U + 1;
        world[i] = (uint8_t)(state >> (is_noise ? 56 : 62));
    }
    lstep_session *session = open_session(flags);
    MUST(session, lstep_host(session));
    MUST(session, lstep_set_sides(session, &(lstep_side){128, 0}, 1));
    MUST(session, lstep_record(session, recording));
    load(session);
    play_turn(session, 0);
    MUST(session, lstep_give_snapshot(session, 1, world, sizeof world));
    return session;
}

static void check_file(const char *path, lstep_file_kind kind, uint64_t end_turn)
{
    lstep_session *replay = NULL;
    lstep_file_info info = {.size = sizeof info};
    MUST(replay, lstep_open(&(lstep_config){.size = sizeof(lstep_config)}, &replay));
    MUST(replay, lstep_replay_info(replay, path, &info));
    cr_assert(info.kind == kind && info.end_turn == end_turn && !info.cut_bytes);
    MUST(replay, lstep_play(replay, path));
    MUST(replay, lstep_seek(replay, 1));
    const lstep_snapshot *snapshot = await(replay, LSTEP_EVENT_SNAPSHOT)->snapshot;
    cr_assert(snapshot->byte_count == sizeof world &&
              !memcmp(snapshot->bytes, world, sizeof world));
    lstep_close(replay);
}

static const uint32_t modes[] = {0, LSTEP_OFFLINE};

Test(background, a_save_is_of_the_moment_of_the_call)
{
    for (unsigned variant = 0; variant < 4; variant++) {
        lstep_session *session = start(modes[variant % 2], NULL, variant / 2);
        play_turn(session, 1);
        MUST(session, lstep_save_in_background(session, "save"));
        cr_assert_eq(lstep_save_in_background(session, "other"), LSTEP_ERR_FULL);
        MUST(session, lstep_give_snapshot(session, 2, "later", 5));
        cr_assert_eq(await(session, LSTEP_EVENT_SAVED)->notice->result, LSTEP_OK);
        cr_assert(!modes[variant % 2] || idle_polls >= 5, "it was not done in slices");
        check_file("save", LSTEP_FILE_SAVE, 2);
        lstep_close(session);
    }
}

Test(background, a_file_is_whole_by_the_time_that_the_game_hears_of_an_end)
{
    for (unsigned variant = 0; variant < 8; variant++) {
        lstep_session *session = start(modes[variant % 2], "replay", false);
        play_turn(session, 1);
        const unsigned way = variant / 2;
        if (way == 0) {
            MUST(session, lstep_finish(session));
            lstep_match_info match = {.size = sizeof match};
            while (!lstep_get_match(session, &match) && match.phase != LSTEP_PHASE_LOBBY)
                await(session, LSTEP_EVENT_LOBBY);
        } else {
            MUST(session, lstep_save_in_background(session, way == 3 ? "replay" : "save"));
        }
        if (way % 2) {
            MUST(session, lstep_leave(session));
            cr_assert_eq(await(session, LSTEP_EVENT_SAVED)->notice->result, LSTEP_OK);
            await(session, LSTEP_EVENT_ENDED);
            cr_assert_eq(lstep_save_in_background(session, "save"), LSTEP_ERR_STATE);
        }
        if (way == 2)
            lstep_close(session);
        check_file("replay", way == 3 ? LSTEP_FILE_SAVE : LSTEP_FILE_RECORDING, 2);
        if (way == 1 || way == 2)
            check_file("save", LSTEP_FILE_SAVE, 2);
        if (way != 2)
            lstep_close(session);
        (void)remove("save");
        (void)remove("replay");
    }
}

Test(background, a_resumed_match_continues_its_recording)
{
    for (unsigned variant = 0; variant < 2; variant++) {
        lstep_session *session = start(modes[variant], "replay", true);
        lstep_close(session);
        session = open_session(modes[variant]);
        MUST(session, lstep_resume(session, "replay"));
        MUST(session, lstep_record(session, "replay"));
        load(session);
        await(session, LSTEP_EVENT_SNAPSHOT);
        play_turn(session, 1);
        lstep_close(session);
        check_file("replay", LSTEP_FILE_RECORDING, 2);
    }
}

Test(background, a_game_that_sleeps_is_woken_to_write_out_its_last_turns)
{
    lstep_session *session = start(LSTEP_OFFLINE, "replay", false);
    lstep_file_info info = {.size = sizeof info};
    play_turn(session, 1);
    while (info.end_turn < 2) {
        while (lstep_poll(session))
            continue;
        (void)lstep_replay_info(session, "replay", &info);
        cr_assert(info.end_turn == 2 || lstep_wait(session, PATIENCE_MS));
    }
    lstep_close(session);
}

Test(background, a_full_disk_harms_no_earlier_save_and_stops_a_recording_at_a_whole_block)
{
    for (unsigned variant = 0; variant < 2; variant++) {
        lstep_session *session = start(modes[variant], NULL, true);
        MUST(session, lstep_save(session, "save"));
        lstep_close(session);
        limit_file_size(3 << 20);
        session = start(modes[variant], "replay", true);
        cr_assert(strstr(await(session, LSTEP_EVENT_LOG)->notice->text, "recording has stopped"));
        MUST(session, lstep_save_in_background(session, "save"));
        const lstep_notice *outcome = await(session, LSTEP_EVENT_SAVED)->notice;
        cr_assert(outcome->result == LSTEP_ERR_FILE && strstr(outcome->text, "save"));
        lstep_file_info info = {.size = sizeof info};
        MUST(session, lstep_replay_info(session, "replay", &info));
        cr_assert(info.end_turn == 1 && !info.cut_bytes);
        check_file("save", LSTEP_FILE_SAVE, 1);
        lstep_close(session);
        limit_file_size(SIZE_MAX);
    }
}
