/* The calls on replays and saves, but for lstep_resume(). */
#include "base/sized.h"
#include "session/api/checks.h"
#include "session/files/reading.h"

static lstep_result check_recordable(lstep_session *session)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (session->use == LSTEP_USE_BROKEN || session->use == LSTEP_USE_REPLAY)
        return lstep_fail(&session->error, LSTEP_ERR_STATE, "only a live match can be written");
    lstep_world_flush(session);
    /* Sides change hands between turns too. */
    const lstep_view *view = &session->view;
    if (view->round && !view->previewing && !(session->context.due & LSTEP_DUE_START) &&
        !lstep_recording_add_holders(session))
        return lstep_fail_memory(&session->error);
    return LSTEP_OK;
}

lstep_result lstep_record(lstep_session *session, const char *path)
{
    const lstep_result result = check_recordable(session);
    return result ? result : lstep_recording_start(session, path);
}

static lstep_result save(lstep_session *session, const char *path, bool in_background)
{
    const lstep_result result = check_recordable(session);
    if (result)
        return result;
    if (!path)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT, "the path is null");
    if (in_background && session->events.ending_told)
        return lstep_fail(&session->error, LSTEP_ERR_STATE,
                          "no SAVED event can follow ENDED; use lstep_save");
    return lstep_recording_save(session, path, in_background);
}

lstep_result lstep_save(lstep_session *session, const char *path)
{
    return save(session, path, false);
}

lstep_result lstep_save_in_background(lstep_session *session, const char *path)
{
    return save(session, path, true);
}

lstep_result lstep_play(lstep_session *session, const char *path)
{
    lstep_playback *playback = NULL;
    lstep_result result = lstep_check_unused(session);
    if (!result)
        result = lstep_open_file(session, path, session->setup.rules.game[0] != '\0', &playback);
    if (result)
        return result;
    lstep_replay_open(session, playback);
    if (!lstep_replay_keep_path(session, path)) {
        lstep_replay_close(session);
        return lstep_fail_memory(&session->error);
    }
    session->use = LSTEP_USE_REPLAY;
    lstep_mention_cut(session, playback, path);
    return LSTEP_OK;
}

lstep_result lstep_seek(lstep_session *session, uint64_t turn)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (session->use != LSTEP_USE_REPLAY || session->events.leaving)
        return lstep_fail(&session->error, LSTEP_ERR_STATE, "the session is playing no replay");
    lstep_events_seek(session, turn);
    return LSTEP_OK;
}

lstep_result lstep_replay_info(lstep_session *session, const char *path, lstep_file_info *info)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    lstep_playback *playback = NULL;
    lstep_result result = lstep_sized_check(info, "lstep_file_info", &session->error);
    if (!result)
        result = lstep_open_file(session, path, false, &playback);
    if (!result)
        result = lstep_sized_write(info, lstep_playback_info(playback), sizeof(lstep_file_info),
                                   "lstep_file_info", &session->error);
    lstep_playback_close(playback);
    return result;
}

const char *lstep_recorded_section(const lstep_session *session, uint32_t index, uint64_t *hash)
{
    lstep_recorded_hash recorded[LSTEP_SECTIONS_MAX];
    if (!session || !session->replay.playback || session->replay.hashes_turn == LSTEP_TURN_NONE ||
        index >=
            lstep_playback_hashes(session->replay.playback, session->replay.hashes_turn, recorded))
        return NULL;
    if (hash)
        *hash = recorded[index].hash;
    return recorded[index].section;
}
