#include "net/bulk/congestion.h"

#include "net/bulk/format.h"
#include "net/bulk/lateness.h"

enum {
    SEGMENT = LSTEP_SEGMENT_BYTES_MAX,
    UPLOAD_BYTES_MIN = 16 << 10,
    /* The queue to keep: this long, and on top of that a segment, as a slow line needs. */
    TARGET_US = 5000,
    QUEUED_BYTES = SEGMENT,
    /* These two, like QUEUED_BYTES, are for all uploads together. */
    FIRST_WINDOW = 8 * SEGMENT,
    WINDOW_MIN = 3 * SEGMENT,
    WINDOW_MAX = LSTEP_SEGMENTS_AHEAD_MAX * SEGMENT,
    SEGMENT_GAP_US_MAX = 1000000,
    ROUND_US_MIN = 1000,
    EARNED_US = 1000000,
    CALM_ROUNDS = 4,
    WARY_ROUNDS_MAX = 32,
    /* Segments that are due this soon go together, which saves waking for each. */
    PACING_US = 1000
};

/* The effect of a change shows over a round later, so only half of an error is mended in one. */
static const double GAIN = 0.5;
static const double GROWTH_MAX = 0.125;
static const double BOOST_STEP = 0.0625;
static const double SLOW_START_BOOST = 0.5;
static const double FIRST_BACKGROUND_LOSS = 0.01;
static const double LOSS_CUT = 0.85;
static const double PACING_GAIN = 1.1;

static double least(double a, double b)
{
    return a < b ? a : b;
}

static double most(double a, double b)
{
    return a > b ? a : b;
}

static double share_of(const lstep_congestion *congestion, double bytes)
{
    return bytes / (congestion->budget->uploads + !congestion->is_upload);
}

static void report_rate(lstep_congestion *congestion)
{
    const uint64_t rate = congestion->is_upload
                              ? (uint64_t)(congestion->window * 1e6 / (double)congestion->round_us)
                              : 0;
    congestion->budget->bytes_per_second -= congestion->bytes_per_second;
    congestion->budget->bytes_per_second += congestion->bytes_per_second = rate;
}

static void set_window(lstep_congestion *congestion, double window)
{
    const double floor =
        most(share_of(congestion, WINDOW_MIN),
             SEGMENT * least((double)congestion->round_us / SEGMENT_GAP_US_MAX, 1));
    congestion->window = least(most(window, floor), WINDOW_MAX);
    if (congestion->is_answered)
        congestion->peak_window = most(congestion->peak_window, congestion->window);
    report_rate(congestion);
}

void lstep_congestion_start(lstep_congestion *congestion, lstep_budget *budget, uint64_t round_us,
                            uint64_t now_us)
{
    *congestion = (lstep_congestion){.budget = budget,
                                     .loss.background = FIRST_BACKGROUND_LOSS,
                                     .round_us = lstep_max(round_us, ROUND_US_MIN)};
    lstep_congestion_restart(congestion, now_us);
}

void lstep_congestion_restart(lstep_congestion *congestion, uint64_t now_us)
{
    congestion->started_us = congestion->calm_us = congestion->send_us = now_us;
    congestion->boost = SLOW_START_BOOST;
    congestion->peak_window = congestion->doubted_boost = 0;
    congestion->is_answered = false;
    congestion->earned_until_us = 0;
    congestion->delay = (lstep_delay){0};
    congestion->loss = (lstep_loss){.background = congestion->loss.background, .cut_us = now_us};
    /* Beside other uploads, it would take their queue for part of the path. */
    congestion->doubts_base = congestion->budget->uploads > congestion->is_upload;
    set_window(congestion, share_of(congestion, FIRST_WINDOW));
}

static uint64_t pacing_gap_us(const lstep_congestion *congestion, size_t bytes)
{
    const double gain = PACING_GAIN + congestion->boost / 2;
    return (uint64_t)((double)bytes * (double)congestion->round_us / (gain * congestion->window));
}

static void slow_down(lstep_congestion *congestion)
{
    lstep_budget *budget = congestion->budget;
    const uint64_t turn_us =
        pacing_gap_us(congestion, SEGMENT) * (budget->turns++ % budget->uploads) / budget->uploads;
    congestion->slowdowns = budget->slowdowns;
    congestion->send_us = lstep_max(congestion->send_us, budget->resume_us + turn_us);
    congestion->calm_us = lstep_max(congestion->calm_us, budget->resume_us);
    congestion->peak_window = congestion->window;
    congestion->wary_rounds /= 2;
    if (congestion->doubts_base)
        congestion->delay = (lstep_delay){0};
    congestion->doubts_base = false;
    lstep_delay_begin_period(&congestion->delay);
}

static void set_upload(lstep_congestion *congestion, bool is_upload, uint64_t now_us)
{
    lstep_budget *budget = congestion->budget;
    /* Small messages neither test a window nor divide it with the other uploads. */
    if (is_upload && congestion->is_answered && now_us >= congestion->earned_until_us)
        lstep_congestion_restart(congestion, now_us);
    congestion->earned_until_us = now_us + EARNED_US;
    congestion->is_upload = is_upload;
    if (is_upload)
        lstep_budget_enter(budget, now_us);
    else
        lstep_budget_leave(budget);
    /* It has missed earlier slowdowns, but takes part in one that is going on. */
    congestion->slowdowns = budget->slowdowns - (now_us < budget->resume_us);
    report_rate(congestion);
}

void lstep_congestion_set_waiting(lstep_congestion *congestion, size_t bytes, uint64_t now_us)
{
    congestion->is_limiting = bytes > 0;
    congestion->is_pacing &= congestion->is_limiting;
    if (congestion->is_upload ? !bytes : bytes >= UPLOAD_BYTES_MIN)
        set_upload(congestion, !congestion->is_upload, now_us);
    if (!congestion->is_upload)
        return;
    if (!congestion->is_answered)
        set_window(congestion, share_of(congestion, FIRST_WINDOW));
    if (congestion->doubts_base && now_us >= congestion->budget->resume_us)
        lstep_budget_ask_for_slowdown(congestion->budget);
    lstep_budget_step(congestion->budget, congestion->round_us, now_us);
    if (congestion->slowdowns != congestion->budget->slowdowns)
        slow_down(congestion);
}

uint64_t lstep_congestion_ask(lstep_congestion *congestion, size_t flight_bytes, uint64_t now_us)
{
    /* A caller that comes late may make up for it. */
    const uint64_t credit_us = congestion->is_pacing ? LSTEP_LATENESS_US_MAX : 0;
    congestion->send_us = lstep_max(congestion->send_us, now_us - lstep_min(now_us, credit_us));
    congestion->is_pacing = (double)flight_bytes < congestion->window;
    if (!congestion->is_pacing)
        return UINT64_MAX;
    return congestion->send_us < now_us + PACING_US ? now_us : congestion->send_us;
}

void lstep_congestion_sent(lstep_congestion *congestion, size_t bytes)
{
    congestion->send_us += pacing_gap_us(congestion, bytes);
}

void lstep_congestion_settled(lstep_congestion *congestion, uint64_t sent_us, bool is_lost)
{
    lstep_loss_count(&congestion->loss, sent_us, is_lost);
}

/* The sign of a full line is a round old, so that round's growth is taken back. */
static void end_boost(lstep_congestion *congestion, uint64_t now_us)
{
    congestion->peak_window /= 1 + congestion->boost;
    set_window(congestion, congestion->window / (1 + congestion->boost));
    congestion->boost = 0;
    congestion->calm_us = lstep_max(congestion->calm_us, now_us);
}

/* As in HyStart++, a boost goes on if the delay that ended it does not last. */
static void steer_boost(lstep_congestion *congestion, bool shows_queue, double rounds,
                        uint64_t now_us)
{
    const uint64_t calm_us = now_us - lstep_min(now_us, congestion->calm_us);
    if (shows_queue && congestion->boost > 0) {
        congestion->doubted_boost = congestion->boost;
        congestion->doubted_us = now_us;
    } else if (shows_queue && now_us > congestion->doubted_us + congestion->round_us / 2) {
        congestion->doubted_boost = 0;
    }
    if (shows_queue) {
        end_boost(congestion, now_us);
    } else if (!congestion->is_limiting) {
        congestion->calm_us = lstep_max(congestion->calm_us, now_us);
    } else if (congestion->doubted_boost > 0 && calm_us > congestion->round_us) {
        congestion->boost = congestion->doubted_boost;
        congestion->doubted_boost = 0;
    } else if (calm_us > CALM_ROUNDS * congestion->round_us) {
        congestion->boost = least(congestion->boost + BOOST_STEP * rounds, SLOW_START_BOOST);
    }
}

/* An upload that has less than its share bears a longer queue, and so gains on the others. */
static double target_us(const lstep_congestion *congestion)
{
    if (!congestion->bytes_per_second)
        return TARGET_US;
    const double mean = share_of(congestion, (double)congestion->budget->bytes_per_second);
    return TARGET_US * (0.5 + mean / (mean + (double)congestion->bytes_per_second));
}

static void follow_delay(lstep_congestion *congestion, size_t bytes, double queue_us,
                         uint64_t now_us)
{
    /* Each is a share of the window. */
    const double round_us = (double)congestion->round_us;
    const double queued = queue_us / round_us;
    const double timed = target_us(congestion) / round_us;
    const double counted = share_of(congestion, QUEUED_BYTES) / congestion->window;
    const double rounds = least((double)bytes / congestion->window, 1);

    steer_boost(congestion, queued > (timed + counted) * 3 / 4, rounds, now_us);
    const double mended = least(GAIN * (timed - queued), GROWTH_MAX) + GAIN * least(counted, 1);
    const double growth = congestion->boost > 0 ? most(mended, congestion->boost) : mended;
    if (growth < 0 || congestion->is_limiting)
        set_window(congestion, congestion->window * (1 + most(growth, -GAIN) * rounds));
    /* A longer route looks like a queue that no cut shortens. */
    congestion->doubts_base |= growth < 0 && congestion->window < congestion->peak_window / 2;
}

static void follow_loss(lstep_congestion *congestion, uint64_t now_us)
{
    switch (lstep_loss_judge(&congestion->loss, congestion->window / SEGMENT,
                             congestion->budget->uploads > 1, now_us)) {
    case LSTEP_LOSS_EXCESSIVE:
        congestion->doubted_boost = 0;
        end_boost(congestion, now_us);
        set_window(congestion,
                   congestion->window * LOSS_CUT * most(1 - congestion->loss.cut_for, 0.5));
        break;
    case LSTEP_LOSS_CURED:
        /* Once may be chance. */
        congestion->calm_us = now_us + congestion->wary_rounds * congestion->round_us;
        congestion->wary_rounds = lstep_min(4 * congestion->wary_rounds + 4, WARY_ROUNDS_MAX);
        break;
    case LSTEP_LOSS_USUAL:
        break;
    }
}

void lstep_congestion_acknowledged(lstep_congestion *congestion, size_t bytes,
                                   lstep_delay_sample sample, uint64_t now_us)
{
    if (sample.sent_us < congestion->started_us)
        return;
    const uint64_t round_us = lstep_max(now_us - sample.sent_us, ROUND_US_MIN);
    congestion->round_us =
        congestion->is_answered ? (7 * congestion->round_us + round_us) / 8 : round_us;
    congestion->is_answered = true;
    /* While the window grows fast, a queue must show early. */
    const uint64_t span_us = congestion->round_us / (congestion->boost > 0 ? 2 : 1);
    const uint64_t queue_us = lstep_delay_measure(&congestion->delay, sample, span_us, now_us);
    follow_delay(congestion, bytes, (double)queue_us, now_us);
    follow_loss(congestion, now_us);
}
