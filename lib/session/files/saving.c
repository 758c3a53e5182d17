/* When a match may be saved, and which match a recording is of. */
#include "session/session.h"

#include <inttypes.h>

/* A long run of events is broken this often for a slice of writing. */
enum { SLICE_EVERY_US = 8000, LOOK_EVERY_US = 2000 };

void lstep_recording_follow_view(lstep_session *session)
{
    const lstep_view *view = &session->view;
    lstep_recording *recording = &session->recording;
    if (view->previewing && view->match.phase == LSTEP_PHASE_RUNNING) {
        recording->join_round = view->match.round;
        recording->join_turn = view->match.next_turn;
    } else if (view->first_lost_id && view->void_from != LSTEP_TURN_NONE) {
        recording->join_turn = lstep_min(recording->join_turn, view->void_from);
    }
}

bool lstep_takes_part_in_resume(const lstep_session *session)
{
    const lstep_match *match = &session->view.match;
    return match->resumed && match->phase != LSTEP_PHASE_RUNNING && !session->recording.join_round;
}

/* The turn that the game must reach before it has all that it had, or that the match had when this
 * peer joined or resumed it. A game that only lags has nothing to reach. */
static uint64_t turn_to_reach(const lstep_session *session)
{
    const lstep_view *view = &session->view;
    const bool in_joined_round = view->round == session->recording.join_round;
    return lstep_max(view->high_turn, in_joined_round ? session->recording.join_turn : 0);
}

static bool is_catching_up(const lstep_session *session)
{
    const lstep_view *view = &session->view;
    return view->round &&
           (session->context.due & LSTEP_DUE_SNAPSHOT || lstep_is_behind_file(session) ||
            view->match.next_turn < turn_to_reach(session));
}

static lstep_match_identity coming_match(const lstep_session *session)
{
    const lstep_match *match = &session->view.match;
    lstep_match_identity coming = {.start_id = match->start_id, .match_id = match->match_id};
    memcpy(coming.game, match->rules.game, sizeof coming.game);
    if (session->view.self && (match->resumed || lstep_match_started(match)))
        coming.certainty = LSTEP_MATCH_KNOWN;
    else if (session->view.self)
        coming.certainty = LSTEP_MATCH_NEW;
    return coming;
}

lstep_result lstep_recording_start(lstep_session *session, const char *path)
{
    const lstep_match_identity coming = coming_match(session);
    lstep_journal_expect(session->recording.journal, &coming);
    return lstep_journal_record(session->recording.journal, path, &session->error);
}

lstep_result lstep_recording_save(lstep_session *session, const char *path, bool in_background)
{
    if (is_catching_up(session))
        return lstep_fail(&session->error, LSTEP_ERR_STATE,
                          "cannot save while the game is catching up: poll until it is at turn "
                          "%" PRIu64,
                          turn_to_reach(session));
    if (!in_background)
        return lstep_journal_save(session->recording.journal, path, &session->error);
    lstep_session_wake_at(session, 0);
    return lstep_journal_begin_save(session->recording.journal, path, &session->error);
}

static void look_soon(lstep_session *session)
{
    lstep_session_wake_at(session, lstep_min(session->context.idle_until_us,
                                             session->context.now_us + LOOK_EVERY_US));
}

bool lstep_recording_is_busy(lstep_session *session)
{
    const bool is_busy = lstep_journal_is_busy(session->recording.journal);
    if (is_busy)
        look_soon(session);
    return is_busy;
}

void lstep_recording_tick(lstep_session *session, bool is_idle)
{
    lstep_recording *recording = &session->recording;
    const uint64_t now_us = session->context.now_us;
    const bool was_recording = lstep_journal_is_recording(recording->journal);
    const uint64_t flush_us = lstep_journal_tick(recording->journal, now_us);
    lstep_session_wake_at(session, lstep_min(session->context.idle_until_us, flush_us));
    if (!is_idle && now_us < recording->worked_us + SLICE_EVERY_US)
        return;
    recording->worked_us = now_us;
    /* The spool's thread wakes nobody, so a game in lstep_wait() has to look for its failures. */
    const bool was_writing = lstep_journal_is_writing(recording->journal);
    if (lstep_journal_work(recording->journal) ||
        was_recording != lstep_journal_is_recording(recording->journal))
        lstep_session_wake_at(session, 0);
    else if (was_writing || lstep_journal_is_saving(recording->journal))
        look_soon(session);
}
