/* Stepping through a file, at the speed that the game asks for. */
#include "session/session.h"

enum { LATE_US_MAX = 250000 };

void lstep_replay_open(lstep_session *session, lstep_playback *playback)
{
    LSTEP_ASSERT(!session->replay.playback);
    session->replay = (lstep_replay){.playback = playback,
                                     .hashes_turn = LSTEP_TURN_NONE,
                                     .speed_percent = LSTEP_SPEED_FLAT_OUT};
}

bool lstep_replay_keep_path(lstep_session *session, const char *path)
{
    session->replay.path.allocator = session->allocator;
    return lstep_buffer_append(&session->replay.path, path, strlen(path) + 1);
}

void lstep_replay_close(lstep_session *session)
{
    lstep_playback_close(session->replay.playback);
    lstep_buffer_free(&session->replay.path);
    lstep_free(session->allocator, session->replay.awaited.items);
    session->replay = (lstep_replay){0};
}

static bool read_step(lstep_session *session, lstep_step *step)
{
    lstep_failure failure;
    if (!lstep_playback_step(session->replay.playback, step, &failure))
        return true;
    lstep_session_fail(session, &failure);
    return false;
}

bool lstep_replay_open_save(lstep_session *session)
{
    const lstep_view *view = &session->view;
    lstep_playback *playback = NULL;
    lstep_failure failure;
    lstep_step opening;
    lstep_replay_close(session);
    if (lstep_playback_open_bytes(session->allocator, lstep_blob_bytes(view->loaded.world),
                                  view->match.rules.limits.snapshot_bytes_max, &playback,
                                  &failure)) {
        lstep_session_fail(session, &failure);
        return false;
    }
    lstep_replay_open(session, playback);
    return read_step(session, &opening);
}

static bool must_wait(lstep_session *session, bool holding)
{
    const lstep_replay *replay = &session->replay;
    const lstep_step_type next = lstep_playback_peek(replay->playback);
    if (next == LSTEP_STEP_OPENING || (next == LSTEP_STEP_SNAPSHOT && !replay->follows_on))
        return false;
    if (holding)
        return true;
    if (session->use == LSTEP_USE_LIVE || next != LSTEP_STEP_TURN ||
        replay->next_turn < replay->seek_turn)
        return false;
    if (replay->paused)
        return true;
    if (replay->due_us <= session->context.now_us)
        return false;
    lstep_session_wake_at(session, replay->due_us);
    return true;
}

/* When the turn was due. A replay keeps its beat unless it has fallen far behind. */
static uint64_t time_turn(lstep_session *session, uint64_t turn)
{
    lstep_replay *replay = &session->replay;
    const uint64_t now_us = session->context.now_us;
    if (session->use == LSTEP_USE_LIVE)
        return now_us;
    const bool on_time = turn >= replay->seek_turn && replay->due_us <= now_us &&
                         now_us < replay->due_us + LATE_US_MAX;
    const uint64_t due_us = on_time ? replay->due_us : now_us;
    replay->due_us = due_us + lstep_replay_period_us(replay);
    return due_us;
}

bool lstep_replay_advance(lstep_session *session, bool holding, lstep_step *step, uint64_t *due_us)
{
    lstep_replay *replay = &session->replay;
    if (replay->seek_due)
        lstep_playback_seek(replay->playback, replay->seek_turn);
    replay->seek_due = false;
    if (must_wait(session, holding) || !read_step(session, step))
        return false;
    const bool follows = replay->follows_on;
    replay->follows_on = true;
    switch (step->type) {
    case LSTEP_STEP_OPENING:
        replay->phase = LSTEP_PHASE_LOADING;
        replay->next_turn = 0;
        replay->hashes_turn = LSTEP_TURN_NONE;
        break;
    case LSTEP_STEP_SNAPSHOT:
        replay->hashes_turn = follows && step->snapshot.next_turn > replay->next_turn
                                  ? replay->next_turn
                                  : LSTEP_TURN_NONE;
        replay->next_turn = step->snapshot.next_turn;
        break;
    case LSTEP_STEP_TURN:
        replay->phase = LSTEP_PHASE_RUNNING;
        replay->hashes_turn = step->turn.number;
        replay->next_turn = step->turn.number + 1;
        *due_us = time_turn(session, step->turn.number);
        break;
    case LSTEP_STEP_END:
        if (session->use == LSTEP_USE_REPLAY)
            break;
        lstep_replay_keep_hashes(session);
        lstep_playback_close(replay->playback);
        replay->playback = NULL;
        return false;
    }
    return true;
}

void lstep_replay_seek(lstep_replay *replay, uint64_t turn)
{
    replay->seek_turn = turn;
    replay->seek_due = true;
    replay->follows_on = replay->desynced = false;
}

void lstep_replay_set_speed(lstep_session *session, bool paused, uint32_t speed_percent)
{
    lstep_replay *replay = &session->replay;
    if (paused == replay->paused && speed_percent == replay->speed_percent)
        return;
    replay->paused = paused;
    replay->speed_percent = speed_percent;
    replay->due_us = 0;
    lstep_session_owe(session, LSTEP_DUE_PAUSE);
    lstep_session_wake_at(session, 0);
}

uint64_t lstep_replay_period_us(const lstep_replay *replay)
{
    if (replay->speed_percent == LSTEP_SPEED_FLAT_OUT)
        return 0;
    return lstep_turn_period_us(lstep_playback_opening(replay->playback)->start.turn_us,
                                replay->speed_percent);
}
