/* What the predictor does at present, and how far ahead. */
#include "session/prediction/parts.h"

bool lstep_is_offline(const lstep_session *session)
{
    return session->use == LSTEP_USE_REPLAY || session->setup.config.flags & LSTEP_OFFLINE;
}

static bool runs_by_clock(const lstep_session *session)
{
    const lstep_match *match = &session->view.match;
    return match->phase == LSTEP_PHASE_RUNNING && match->options.mode == LSTEP_MODE_CLOCK &&
           !session->replay.playback && !session->view.previewing && !session->events.leaving &&
           !session->events.ending_told;
}

bool lstep_predictor_checks(const lstep_session *session)
{
    if (!(session->predictor.options.flags & LSTEP_PREDICT_CHECK) || !lstep_is_offline(session))
        return false;
    if (session->use != LSTEP_USE_REPLAY)
        return runs_by_clock(session);
    return session->replay.phase == LSTEP_PHASE_RUNNING &&
           lstep_playback_opening(session->replay.playback)->start.mode == LSTEP_MODE_CLOCK;
}

bool lstep_predictor_leads(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    const lstep_match *match = &session->view.match;
    if (!predictor->options.size || !runs_by_clock(session) || lstep_predictor_checks(session) ||
        predictor->verified != match->next_turn)
        return false;
    if (predictor->checked_index != match->index) {
        predictor->checked_index = match->index;
        predictor->has_side = false;
        LSTEP_EACH (seat, match->seats)
            predictor->has_side |= lstep_is_commandable(session, seat);
    }
    return predictor->has_side;
}

uint64_t lstep_window_turns(const lstep_session *session)
{
    const lstep_prediction *options = &session->predictor.options;
    const uint64_t window_us =
        (options->size ? options->window_ms : LSTEP_WINDOW_MS) * UINT64_C(1000);
    const uint64_t period_us = session->use == LSTEP_USE_REPLAY
                                   ? lstep_playback_opening(session->replay.playback)->start.turn_us
                                   : lstep_match_period_us(&session->view.match);
    return period_us ? lstep_min(lstep_max((window_us + period_us / 2) / period_us, 1),
                                 LSTEP_WINDOW_TURNS_MAX)
                     : 1;
}
