/* lstep_poll(), and the calls that wait for it or hold it back. */
#include "platform/clock.h"
#include "session/session.h"

const lstep_event *lstep_poll(lstep_session *session)
{
    return session && session->use >= LSTEP_USE_LIVE ? lstep_events_poll(session) : NULL;
}

int lstep_wait(lstep_session *session, uint32_t timeout_ms)
{
    if (!session)
        return 0;
    const uint64_t idle_us =
        session->use < LSTEP_USE_LIVE ? UINT64_MAX : session->context.idle_until_us;
    const uint64_t timeout_us =
        timeout_ms == LSTEP_FOREVER ? UINT64_MAX : lstep_clock_us() + (uint64_t)timeout_ms * 1000;
    return lstep_pump_wait(&session->pump, lstep_min(idle_us, timeout_us)) ||
           lstep_clock_us() >= idle_us;
}

lstep_result lstep_hold_turns(lstep_session *session, int hold)
{
    if (!session)
        return LSTEP_ERR_ARGUMENT;
    lstep_events_hold(session, hold != 0);
    return LSTEP_OK;
}

/* 0 unless turns come by the clock. */
static uint64_t beat_us(const lstep_session *session)
{
    const lstep_replay *replay = &session->replay;
    const lstep_match *match = &session->view.match;
    if (session->use != LSTEP_USE_REPLAY)
        return match->options.mode == LSTEP_MODE_CLOCK ? lstep_match_period_us(match) : 0;
    const lstep_mode mode = lstep_playback_opening(replay->playback)->start.mode;
    return mode == LSTEP_MODE_CLOCK ? lstep_replay_period_us(replay) : 0;
}

double lstep_turn_fraction(const lstep_session *session)
{
    const uint64_t period_us = session ? beat_us(session) : 0;
    if (!period_us)
        return 1;
    const uint64_t since_us =
        lstep_clock_us() - (session->predictor.is_sound && session->predictor.clock.period_us
                                ? session->predictor.clock.ticked_us
                                : session->world.due_us);
    return since_us < period_us ? (double)since_us / (double)period_us : 1;
}
