/* The sources of steps: the view of a live match, a file, and the predictor. */
#include "session/session.h"

#include <inttypes.h>

static bool describe_start(lstep_session *session, const lstep_roster *roster,
                           lstep_start_info *start)
{
    const lstep_match *match = &session->view.match;
    lstep_events *events = &session->events;
    if (!LSTEP_RESERVE(session->allocator, events->sides, roster->side_count))
        return false;
    for (size_t i = 0; i < roster->side_count; i++)
        events->sides.items[i] = (lstep_side){roster->sides[i].player, roster->sides[i].flags};
    const lstep_bytes settings = lstep_blob_bytes(match->settings);
    *start = (lstep_start_info){.size = sizeof *start,
                                .mode = match->options.mode,
                                .turn_us = match->options.turn_us,
                                .turn_deadline_ms = match->options.turn_deadline_ms,
                                .match_id = match->match_id,
                                .seed = match->options.seed,
                                .first_id = match->options.first_id,
                                .void_from = session->view.starts_again ? session->view.void_from
                                                                        : LSTEP_TURN_NONE,
                                .settings = settings.data,
                                .sides = events->sides.items,
                                .settings_size = (uint32_t)settings.size,
                                .side_count = (uint32_t)roster->side_count};
    return true;
}

const lstep_event *lstep_event_live_start(lstep_session *session)
{
    const lstep_view *view = &session->view;
    const lstep_match *match = &view->match;
    lstep_opening opening = {.game = match->rules.game,
                             .start_id = match->start_id,
                             .resumed = match->resumed,
                             .resumes = lstep_takes_part_in_resume(session),
                             .past_end_turn = match->next_turn,
                             .past_has_snapshot = session->context.due & LSTEP_DUE_SNAPSHOT};
    if (match->resumed && match->phase == LSTEP_PHASE_LOADING) {
        if (!lstep_replay_open_save(session))
            return NULL;
        opening.roster = lstep_playback_opening(session->replay.playback)->roster;
        opening.past_has_snapshot =
            lstep_playback_peek(session->replay.playback) == LSTEP_STEP_SNAPSHOT;
    } else {
        lstep_replay_close(session); /* A rematch has other hashes than a save's. */
        if (!lstep_session_allocated(session, lstep_roster_of(session, match, &opening.roster)))
            return NULL;
    }
    if (!lstep_session_allocated(session, describe_start(session, &opening.roster, &opening.start)))
        return NULL;
    const bool kept =
        view->starts_again
            ? lstep_journal_jump(session->recording.journal, NULL, NULL, view->void_from)
            : lstep_journal_begin(session->recording.journal, &opening);
    return lstep_session_allocated(session, kept && lstep_recording_add_holders(session))
               ? lstep_event_start(session, &opening.start, match->next_derived_id)
               : NULL;
}

const lstep_event *lstep_event_live_snapshot(lstep_session *session)
{
    const lstep_view *view = &session->view;
    const lstep_match *match = &view->match;
    lstep_recorded_snapshot snapshot = {.next_turn = match->next_turn,
                                        .next_id = match->next_id,
                                        .next_derived_id = match->next_derived_id,
                                        .held = lstep_held_list_of(&match->held),
                                        .world = lstep_blob_bytes(view->loaded.world)};
    if (!lstep_session_allocated(session, lstep_roster_of(session, match, &snapshot.roster)))
        return NULL;
    const lstep_event *event = lstep_event_snapshot(session, &snapshot, view->loaded.world,
                                                    view->void_from, view->first_lost_id);
    return event && lstep_session_allocated(session, lstep_recording_add_holders(session)) ? event
                                                                                           : NULL;
}

static lstep_turn_gate gate_of(lstep_session *session)
{
    if (session->events.holding)
        return LSTEP_TURNS_HELD;
    if (!lstep_predictor_leads(session) && !lstep_predictor_checks(session))
        return LSTEP_TURNS_PACED;
    return lstep_predictor_holds_turn(session) ? LSTEP_TURNS_HELD : LSTEP_TURNS_AT_ONCE;
}

static const lstep_event *advance_view(lstep_session *session, bool *moved)
{
    const uint32_t round = session->view.round;
    const lstep_entry *entry = NULL;
    lstep_turn turn;
    uint64_t due_us = 0;
    const lstep_advance advance = lstep_view_advance(session, gate_of(session), &entry, &due_us);
    *moved = advance != LSTEP_ADVANCE_WAITS;
    if (round && round != session->view.round)
        lstep_journal_end(session->recording.journal);
    if (advance != LSTEP_ADVANCE_TURN)
        return NULL;
    lstep_predictor_take_entry(session, entry);
    return lstep_view_show_turn(session, entry, &turn) ? lstep_event_turn(session, &turn, due_us)
                                                       : NULL;
}

static const lstep_event *start_replay(lstep_session *session)
{
    lstep_start_info start = lstep_playback_opening(session->replay.playback)->start;
    start.void_from = LSTEP_TURN_NONE;
    return lstep_event_start(session, &start, LSTEP_ID_DERIVED_MIN);
}

static const lstep_event *end_replay(lstep_session *session)
{
    session->events.ending_told = true;
    lstep_describe(&session->events.line, LSTEP_OK, "the replay has ended after %" PRIu64 " turns",
                   session->replay.next_turn);
    return lstep_event_notice(session, LSTEP_EVENT_ENDED, &session->events.line);
}

static const lstep_event *advance_file(lstep_session *session)
{
    lstep_step step;
    uint64_t due_us = 0;
    if (!lstep_replay_advance(session, session->events.holding, &step, &due_us))
        return NULL;
    switch (step.type) {
    case LSTEP_STEP_OPENING:
        return start_replay(session);
    case LSTEP_STEP_SNAPSHOT:
        return lstep_event_snapshot(session, &step.snapshot, NULL, LSTEP_TURN_NONE, LSTEP_ID_NONE);
    case LSTEP_STEP_TURN:
        return lstep_event_turn(session, &step.turn, due_us);
    case LSTEP_STEP_END:
        break;
    }
    return end_replay(session);
}

static const lstep_event *advance_verified(lstep_session *session, bool *moved)
{
    if (!session->replay.playback)
        return advance_view(session, moved);
    const lstep_event *event = advance_file(session);
    *moved = !session->replay.playback; /* A save has ended, and the log goes on from it. */
    return event;
}

static const lstep_event *advance_predicted(lstep_session *session, bool is_drained)
{
    if (!session->predictor.options.size)
        return NULL;
    lstep_event_type type = lstep_predictor_step(session);
    if (!type) {
        lstep_predictor_begin(session, is_drained);
        type = lstep_predictor_step(session);
    }
    lstep_event *event = NULL;
    if (type == LSTEP_EVENT_COPY) {
        event = lstep_event_plain(session, type);
        event->copy = &session->predictor.copy;
    } else if (type) {
        event = lstep_event_remapping(session, type);
        if (event)
            event->turn = &session->predictor.turn;
    }
    return event;
}

const lstep_event *lstep_event_advance(lstep_session *session, bool *moved)
{
    const lstep_event *event = advance_predicted(session, false);
    if (!event && !session->context.failure.result)
        event = advance_verified(session, moved);
    return event || *moved || session->context.failure.result ? event
                                                              : advance_predicted(session, true);
}
