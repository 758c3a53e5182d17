/* The calls that give the library the game's state: hashes and snapshots. */
#include "base/text.h"
#include "session/session.h"

#include <inttypes.h>

static lstep_result check_started(lstep_session *session)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    if (session->use != LSTEP_USE_REPLAY && !session->view.round)
        return lstep_fail(&session->error, LSTEP_ERR_STATE, "the match has not started");
    return LSTEP_OK;
}

lstep_result lstep_report_state(lstep_session *session, uint64_t turn, const char *section,
                                uint64_t hash)
{
    const lstep_result result = check_started(session);
    if (result)
        return result;
    const size_t length = section ? strnlen(section, LSTEP_NAME_MAX + 1) : 0;
    if (!length || length > LSTEP_NAME_MAX || !lstep_text_is_plain(section, length))
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT,
                          "a section's name is 1 to %d bytes of UTF-8 with no control characters",
                          LSTEP_NAME_MAX);
    const bool is_predicted = session->predictor.in_turn;
    if (!is_predicted && turn >= lstep_next_turn(session))
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT, "turn %" PRIu64 " has not run",
                          turn);
    if (!(is_predicted ? lstep_predictor_report(session, turn, section, hash)
                       : lstep_world_report(session, turn, section, hash)))
        return lstep_fail(&session->error, LSTEP_ERR_TOO_BIG,
                          "turn %" PRIu64 " has LSTEP_SECTIONS_MAX sections, %d", turn,
                          LSTEP_SECTIONS_MAX);
    return LSTEP_OK;
}

static lstep_result check_size(lstep_session *session, size_t size)
{
    const lstep_rules *rules = &session->view.match.rules;
    if (session->replay.playback)
        return LSTEP_OK;
    if (!(rules->flags & LSTEP_SNAPSHOTS))
        return lstep_fail(&session->error, LSTEP_ERR_STATE, "the host did not set LSTEP_SNAPSHOTS");
    if (size > rules->limits.snapshot_bytes_max)
        return lstep_fail(&session->error, LSTEP_ERR_TOO_BIG,
                          "a snapshot of %zu bytes is over snapshot_bytes_max, %u", size,
                          rules->limits.snapshot_bytes_max);
    return LSTEP_OK;
}

/* With null `bytes`, it is the one that was reserved. */
static lstep_result keep(lstep_session *session, uint64_t next_turn, const void *bytes, size_t size)
{
    const lstep_match *now = &session->view.match;
    const lstep_match *match = next_turn == now->next_turn ? now : &session->view.wanted;
    if (!match->index || match->next_turn != next_turn)
        return lstep_fail(&session->error,
                          next_turn < now->next_turn ? LSTEP_ERR_TOO_LATE : LSTEP_ERR_ARGUMENT,
                          "turn %" PRIu64 " is neither the next, %" PRIu64 ", nor the last wanted",
                          next_turn, now->next_turn);
    lstep_session_wake_at(session, 0);
    return lstep_world_keep_snapshot(session, match, (lstep_bytes){bytes, size})
               ? LSTEP_OK
               : lstep_fail_memory(&session->error);
}

lstep_result lstep_give_snapshot(lstep_session *session, uint64_t next_turn, const void *bytes,
                                 size_t size)
{
    lstep_result result = check_started(session);
    if (!result)
        result = check_size(session, size);
    if (result || session->replay.playback)
        return result;
    if (size && !bytes)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT, "the snapshot's bytes are null");
    return keep(session, next_turn, bytes ? bytes : "", size);
}

lstep_result lstep_reserve_snapshot(lstep_session *session, size_t capacity, void **bytes)
{
    lstep_result result = session && !capacity ? LSTEP_OK : check_started(session);
    if (!result && capacity)
        result = check_size(session, capacity);
    if (result)
        return result;
    if (!bytes)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT, "the pointer to set is null");
    if (!lstep_world_reserve_snapshot(session, capacity))
        return lstep_fail_memory(&session->error);
    *bytes = capacity ? session->world.reserved->data : NULL;
    return LSTEP_OK;
}

lstep_result lstep_commit_snapshot(lstep_session *session, uint64_t next_turn, size_t size)
{
    lstep_result result = check_started(session);
    if (result)
        return result;
    const lstep_blob *reserved = session->world.reserved;
    if (!reserved)
        return lstep_fail(&session->error, LSTEP_ERR_STATE,
                          "no snapshot is reserved; call lstep_reserve_snapshot first");
    if (size > reserved->size)
        return lstep_fail(&session->error, LSTEP_ERR_ARGUMENT,
                          "a snapshot of %zu bytes is over the %zu reserved", size, reserved->size);
    result = session->replay.playback ? LSTEP_OK : keep(session, next_turn, NULL, size);
    if (!result)
        (void)lstep_world_reserve_snapshot(session, 0);
    return result;
}
