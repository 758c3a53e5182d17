/* START, SNAPSHOT and TURN. Every one passes through here, so the journal and the world follow
 * exactly what the game is given. */
#include "session/session.h"

const lstep_event *lstep_event_start(lstep_session *session, const lstep_start_info *start,
                                     lstep_id next_derived_id)
{
    lstep_predictor_replace_world(session, 0, start->first_id, true);
    lstep_world_replace(session, 0, next_derived_id);
    session->events.start = *start;
    session->events.start.size = sizeof *start;
    lstep_event *event = lstep_event_plain(session, LSTEP_EVENT_START);
    event->start = &session->events.start;
    return event;
}

const lstep_event *lstep_event_snapshot(lstep_session *session,
                                        const lstep_recorded_snapshot *snapshot, lstep_blob *owner,
                                        uint64_t void_from, lstep_id first_lost_id)
{
    lstep_events *events = &session->events;
    if (session->use == LSTEP_USE_LIVE &&
        !lstep_session_allocated(
            session, lstep_journal_jump(session->recording.journal, snapshot, owner, void_from)))
        return NULL;
    lstep_world_hold_snapshot(session, owner);
    /* What the game still holds of later entities would come to mean others. A fork's snapshot can
     * even be from after the lost turns, and have given their IDs out again. */
    const bool reuses_ids = first_lost_id && snapshot->next_turn > void_from;
    const lstep_id first_id =
        reuses_ids ? lstep_min(snapshot->next_id, first_lost_id) : snapshot->next_id;
    const lstep_id first_derived_id = reuses_ids ? LSTEP_ID_DERIVED_MIN : snapshot->next_derived_id;
    lstep_predictor_replace_world(session, snapshot->next_turn, snapshot->next_id, false);
    if (first_lost_id)
        lstep_predictor_forget_effects(session);
    if (!lstep_session_allocated(session, lstep_ids_void_from(session, first_id, first_derived_id)))
        return NULL;
    lstep_event *event = lstep_event_remapping(session, LSTEP_EVENT_SNAPSHOT);
    if (!event)
        return NULL;
    lstep_world_replace(session, snapshot->next_turn, snapshot->next_derived_id);
    events->snapshot = (lstep_snapshot){sizeof events->snapshot, (uint32_t)snapshot->world.size,
                                        snapshot->world.data, snapshot->next_turn, void_from};
    event->snapshot = &events->snapshot;
    return event;
}

const lstep_event *lstep_event_turn(lstep_session *session, const lstep_turn *turn, uint64_t due_us)
{
    if (session->use == LSTEP_USE_LIVE &&
        !lstep_session_allocated(session, lstep_recording_add_turn(session, turn)))
        return NULL;
    session->events.turn = *turn;
    session->events.turn.size = sizeof *turn;
    lstep_predictor_take_turn(session, &session->events.turn);
    lstep_event *event = lstep_event_remapping(session, LSTEP_EVENT_TURN);
    if (!event)
        return NULL;
    lstep_world_begin_turn(&session->world, turn, due_us);
    event->turn = &session->events.turn;
    return event;
}
