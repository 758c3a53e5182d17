/* When a new turn is predicted: at the last poll from which this peer's input still reaches the
 * coordinator in time. */
#include "platform/clock.h"
#include "session/prediction/parts.h"

enum { JUMP_TURNS = 4, FASTER_PERMILLE = 30, SLOWER_PERMILLE = 15 };

uint32_t lstep_predictor_delay(const lstep_predictor *predictor)
{
    return predictor->options.delay_turns + predictor->clock.added_delay;
}

void lstep_timing_note_poll(lstep_session *session)
{
    lstep_predicted_clock *clock = &session->predictor.clock;
    if (clock->is_polling)
        return;
    const uint64_t now_us = lstep_clock_us();
    const uint64_t gap_us = lstep_min(now_us - clock->polled_us, clock->period_us);
    clock->frame_us = lstep_max(gap_us, clock->frame_us - lstep_min(clock->frame_us, gap_us / 64));
    clock->polled_us = now_us;
    clock->is_polling = true;
}

static int64_t wanted_origin(const lstep_schedule *schedule)
{
    return schedule->origin_us - schedule->repeats_us - schedule->lead_us -
           LSTEP_DEADLINE_MARGIN_US;
}

/* What would fill more than three quarters of the window becomes delay. It falls only by two turns
 * or more, so that it does not flicker. */
static void add_delay(lstep_session *session, const lstep_schedule *schedule)
{
    lstep_predictor *predictor = &session->predictor;
    const uint64_t ahead_us =
        (uint64_t)(schedule->origin_us - wanted_origin(schedule)) + schedule->round_trip_us;
    const uint64_t ahead = (ahead_us + schedule->period_us - 1) / schedule->period_us;
    const uint64_t room =
        (lstep_window_turns(session) * 3 + 2) / 4 + predictor->options.delay_turns;
    const uint64_t added = lstep_min(ahead - lstep_min(ahead, room), LSTEP_WINDOW_TURNS_MAX);
    if (added > predictor->clock.added_delay || added + 1 < predictor->clock.added_delay || !added)
        predictor->clock.added_delay = (uint32_t)added;
}

/* False while the clock stands still. */
static bool follow_schedule(lstep_session *session)
{
    lstep_predicted_clock *clock = &session->predictor.clock;
    const lstep_schedule *schedule = &session->inbox.outputs.status.schedule;
    const int64_t off_us = wanted_origin(schedule) - clock->origin_us;
    const int64_t far_us = (int64_t)(JUMP_TURNS * schedule->period_us);
    if (schedule->period_us &&
        (schedule->period_us != clock->period_us || off_us > far_us || off_us < -far_us)) {
        clock->origin_us += off_us;
        add_delay(session, schedule);
    }
    clock->period_us = session->events.holding ? 0 : schedule->period_us;
    return clock->period_us != 0;
}

/* The first turn that something sent at that time can reach. */
static uint64_t reach_from(const lstep_predicted_clock *clock, uint64_t time_us)
{
    return lstep_first_turn_from(clock->origin_us, clock->period_us, time_us);
}

uint64_t lstep_timing_wanted(lstep_session *session)
{
    const lstep_predictor *predictor = &session->predictor;
    const lstep_predicted_clock *clock = &predictor->clock;
    if (!follow_schedule(session) || clock->has_ticked)
        return predictor->high;
    const uint64_t now_us = session->context.now_us;
    const uint64_t next_poll_us = now_us + lstep_min(clock->frame_us, clock->period_us) + 1;
    const uint64_t delay = lstep_predictor_delay(predictor);
    const uint64_t aim_end = reach_from(clock, next_poll_us);
    if (aim_end > predictor->high + delay)
        return aim_end - delay;
    /* A turn that is nearly due keeps the beat, or frames would get none and two by turns. */
    const bool is_on_beat = now_us >= clock->ticked_us + clock->period_us * 7 / 8;
    return predictor->high + (is_on_beat && reach_from(clock, next_poll_us + clock->period_us / 4) >
                                                predictor->high + delay);
}

void lstep_timing_tick(lstep_session *session, bool is_stalled, uint64_t new_turns)
{
    lstep_predictor *predictor = &session->predictor;
    lstep_predicted_clock *clock = &predictor->clock;
    const lstep_schedule *schedule = &session->inbox.outputs.status.schedule;
    const lstep_present present = {predictor->high - 1 + lstep_predictor_delay(predictor),
                                   is_stalled};
    (void)lstep_session_allocated(session,
                                  (!new_turns || lstep_input_send_aimed(session, present.aim)) &&
                                      lstep_pump_post(&session->pump, LSTEP_INPUT_PRESENT, &present,
                                                      sizeof present, (lstep_bytes){0}, false));
    clock->has_ticked = true;
    if (!new_turns)
        return;
    clock->ticked_us = session->context.now_us;
    const uint64_t span_us = lstep_min(new_turns, JUMP_TURNS) * clock->period_us;
    const int64_t off_us = wanted_origin(schedule) - clock->origin_us;
    if (off_us < 0)
        clock->origin_us -= (int64_t)lstep_min((uint64_t)-off_us, span_us * FASTER_PERMILLE / 1000);
    else
        clock->origin_us += (int64_t)lstep_min((uint64_t)off_us, span_us * SLOWER_PERMILLE / 1000);
    add_delay(session, schedule);
}

void lstep_timing_rest(lstep_session *session)
{
    const lstep_predictor *predictor = &session->predictor;
    const lstep_predicted_clock *clock = &predictor->clock;
    if (!follow_schedule(session))
        return;
    const int64_t due_us =
        clock->origin_us +
        (int64_t)((predictor->high + lstep_predictor_delay(predictor)) * clock->period_us -
                  lstep_min(clock->frame_us, clock->period_us));
    const uint64_t now_us = session->context.now_us;
    const bool is_full = predictor->high >= predictor->verified + lstep_window_turns(session);
    const uint64_t soonest_us = is_full ? now_us + clock->period_us : now_us;
    lstep_session_wake_at(session,
                          lstep_min(session->context.idle_until_us,
                                    due_us > (int64_t)soonest_us ? (uint64_t)due_us : soonest_us));
}

uint64_t lstep_predictor_aim(lstep_session *session)
{
    lstep_predictor *predictor = &session->predictor;
    lstep_predicted_clock *clock = &predictor->clock;
    if (!lstep_predictor_leads(session))
        return 0;
    const uint64_t delay = lstep_predictor_delay(predictor);
    const uint64_t reachable = follow_schedule(session) ? reach_from(clock, lstep_clock_us()) : 0;
    const uint64_t window_end = predictor->verified + lstep_window_turns(session) + delay;
    clock->last_aim = lstep_max(
        clock->last_aim, lstep_max(predictor->high + delay, lstep_min(reachable, window_end)));
    return clock->last_aim;
}
