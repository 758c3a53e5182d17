/* Choosing the next event: what is due comes first, then notices, then the next step. */
#include "platform/clock.h"
#include "session/session.h"

/* Without a thread, a long run of events is broken this often to serve the network. */
enum { STEP_US = 1000 };

/* A line from the journal, such as that a recording has stopped or a save is done. */
static const lstep_event *journal_line(lstep_session *session)
{
    lstep_failure *line = &session->events.line;
    if (lstep_journal_take_failure(session->recording.journal, line))
        return lstep_event_notice(session, LSTEP_EVENT_LOG, line);
    if (!lstep_journal_take_saved(session->recording.journal, line))
        return NULL;
    if (!line->result)
        lstep_describe(line, LSTEP_OK, "the match is saved");
    return lstep_event_notice(session, LSTEP_EVENT_SAVED, line);
}

static const lstep_event *give_ending(lstep_session *session, const lstep_failure *ending)
{
    lstep_events *events = &session->events;
    const bool is_live = session->use == LSTEP_USE_LIVE;
    if (is_live && !session->view.self && ending->result && !events->refusal_told) {
        events->refusal_told = true;
        return lstep_event_notice(session, LSTEP_EVENT_REFUSED, ending);
    }
    lstep_journal_end(session->recording.journal);
    if (lstep_recording_is_busy(session))
        return NULL;
    const lstep_event *line = journal_line(session);
    if (line || lstep_journal_is_saving(session->recording.journal))
        return line;
    events->ending_told = true;
    if (is_live && session->context.failure.result)
        lstep_pump_abort(&session->pump, ending);
    return lstep_event_notice(session, LSTEP_EVENT_ENDED, ending);
}

static const lstep_event *next_while_leaving(lstep_session *session)
{
    static const lstep_failure stopped = {LSTEP_OK, "the replay has been stopped"};
    static const lstep_failure left = {LSTEP_OK, "this peer has left the match"};
    const lstep_outputs *outputs = &session->inbox.outputs;
    if (session->use == LSTEP_USE_REPLAY)
        return give_ending(session, &stopped);
    if (!outputs->status.ended)
        return NULL;
    /* An end that overtook the leave is no failure: the game has what it asked for. */
    return give_ending(session,
                       outputs->ending.result == LSTEP_ERR_MEMORY ? &outputs->ending : &left);
}

static const lstep_event *next_before_step(lstep_session *session)
{
    const unsigned due = session->context.due;
    /* A snapshot's remap is being gathered, so it goes before any drop. */
    if (due & (LSTEP_DUE_JOINED | LSTEP_DUE_SNAPSHOT) || (due && !session->pending.dropped))
        return lstep_event_due(session);
    if (session->pending.dropped)
        return lstep_event_dropped(session);
    const lstep_event *line = journal_line(session);
    return line || !session->view.self ? line : lstep_event_of_notices(session);
}

static const lstep_event *next_before_start(lstep_session *session, bool *moved)
{
    const lstep_outputs *outputs = &session->inbox.outputs;
    const lstep_event *event = lstep_event_of_notices(session);
    if (event || !lstep_start_is_held(session))
        return event;
    *moved = !session->events.leaving && !outputs->status.ended && lstep_pass_over_round(session);
    /* No entry is taken until the game has heard of these. */
    if (*moved && session->pending.dropped && !(session->context.due & LSTEP_DUE_SNAPSHOT))
        return lstep_event_dropped(session);
    if (session->events.leaving)
        return next_while_leaving(session);
    return outputs->status.ended ? give_ending(session, &outputs->ending) : NULL;
}

static const lstep_event *next_event(lstep_session *session)
{
    const lstep_failure *failure = &session->context.failure;
    const lstep_outputs *outputs = &session->inbox.outputs;
    const bool leaving = session->events.leaving;
    for (bool moved = true; moved && !failure->result;) {
        if (lstep_recording_is_busy(session))
            return NULL;
        const lstep_event *event = lstep_event_content_wanted(session);
        if (!event && !failure->result && lstep_start_is_held(session)) {
            event = next_before_start(session, &moved);
            if (event || (!moved && !failure->result))
                return event;
            continue;
        }
        if (!event && !failure->result)
            event = next_before_step(session);
        if (!event && !failure->result)
            event = leaving ? next_while_leaving(session) : lstep_event_advance(session, &moved);
        if (event || (leaving && !failure->result))
            return event;
    }
    const lstep_event *waiting = failure->result ? NULL : lstep_event_waiting(session);
    if (failure->result)
        return give_ending(session, failure);
    if (!waiting && outputs->status.ended && !lstep_queue_count(&outputs->ordered) &&
        !session->replay.playback)
        return give_ending(session, &outputs->ending);
    return waiting;
}

static const lstep_event *collect_and_next(lstep_session *session, bool step)
{
    if (step)
        lstep_pump_step(&session->pump);
    (void)lstep_session_allocated(session,
                                  lstep_inbox_collect(session) && lstep_commands_retire(session));
    lstep_session_tick(session);
    lstep_session_wake_at(session, UINT64_MAX);
    return next_event(session);
}

/* A peer counts as loaded only when its game has caught up, so that nobody waits for it then. */
static bool may_tell_loaded(const lstep_session *session)
{
    const lstep_outputs *outputs = &session->inbox.outputs;
    if (session->events.leaving || session->replay.playback)
        return false;
    return session->view.match.phase == LSTEP_PHASE_LOADING ||
           (outputs->status.caught_up && outputs->status.resets == session->view.resets &&
            (!session->events.holding || !lstep_queue_count(&outputs->ordered)));
}

static const lstep_event *poll_live(lstep_session *session)
{
    const lstep_view *view = &session->view;
    const bool steps = !session->pump.thread.started;
    const bool overdue = steps && lstep_clock_us() >= session->pump.stepped_us + STEP_US;
    const lstep_event *event = collect_and_next(session, overdue);
    if (event)
        return event;
    const bool loaded_told = view->loaded_told;
    if (may_tell_loaded(session))
        lstep_view_tell_loaded(session);
    if (view->loaded_told != loaded_told || (steps && !overdue))
        event = collect_and_next(session, steps);
    if (!event && view->has_loaded && !view->loaded_told && may_tell_loaded(session) &&
        lstep_match_member(&view->match, view->self))
        lstep_session_wake_at(session, 0);
    return event;
}

const lstep_event *lstep_events_poll(lstep_session *session)
{
    lstep_predictor_end_event(session);
    lstep_world_end_event(session);
    lstep_inbox_drop_lent(&session->inbox);
    lstep_view_release_checkpoint(session);
    lstep_session_wake_at(session, UINT64_MAX);
    const lstep_event *event = NULL;
    if (session->events.ending_told) {
        if (session->use == LSTEP_USE_LIVE)
            (void)lstep_inbox_collect(session);
    } else if (session->use == LSTEP_USE_LIVE) {
        event = poll_live(session);
        lstep_recording_tick(session, !event);
    } else {
        lstep_session_tick(session);
        event = next_event(session);
    }
    if (event)
        lstep_session_wake_at(session, 0);
    else
        lstep_predictor_rest(session);
    return event;
}

void lstep_events_hold(lstep_session *session, bool hold)
{
    if (session->events.holding && !hold)
        lstep_session_wake_at(session, 0);
    session->events.holding = hold;
}

void lstep_events_leave(lstep_session *session)
{
    session->events.leaving = true;
    lstep_session_wake_at(session, 0);
}

void lstep_events_seek(lstep_session *session, uint64_t turn)
{
    lstep_world_flush(session);
    lstep_replay_seek(&session->replay, turn);
    session->events.ending_told = false;
    lstep_session_clear_failure(session);
    lstep_session_wake_at(session, 0);
}
