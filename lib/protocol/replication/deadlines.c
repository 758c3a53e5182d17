#include "protocol/replication/replication.h"

enum { EARLIEST_KEPT = 3, STRAYS_MAX = 8, STRAY_US_MIN = 30000, HELD_US_MAX = 1000000 };

static int64_t origin_of(const lstep_match *match, uint64_t last_deadline_us)
{
    return (int64_t)(last_deadline_us - (match->next_turn - 1) * lstep_match_period_us(match));
}

/* The third earliest, once there are enough to spare two. */
static int64_t estimate(const lstep_deadlines *deadlines)
{
    int64_t earliest_us[EARLIEST_KEPT] = {INT64_MAX, INT64_MAX, INT64_MAX};
    for (size_t i = 0; i < lstep_min(deadlines->count, LSTEP_DEADLINE_SAMPLES); i++) {
        int64_t origin_us = deadlines->origins_us[i];
        for (size_t rank = 0; rank < EARLIEST_KEPT; rank++) {
            const int64_t kept_us = earliest_us[rank];
            earliest_us[rank] = origin_us < kept_us ? origin_us : kept_us;
            origin_us = origin_us < kept_us ? kept_us : origin_us;
        }
    }
    return earliest_us[lstep_min(deadlines->count / 24, EARLIEST_KEPT - 1)];
}

void lstep_deadlines_take_sample(lstep_replication *replication, const lstep_flow *flow)
{
    lstep_deadlines *deadlines = &replication->deadlines;
    const lstep_match *match = &replication->log->match;
    const lstep_stream *stream = &replication->source.stream;
    const uint64_t now_us = replication->context->now_us;
    const uint64_t period_us = lstep_match_period_us(match);
    if (!lstep_match_is_ticking(match) || replication->context->profile.observer)
        return;
    if (deadlines->epoch != replication->source.epoch || deadlines->schedule.period_us != period_us)
        deadlines->count = deadlines->strays = 0;
    deadlines->epoch = replication->source.epoch;

    const bool is_stamped = flow->serial && flow->echo_us && flow->held_us < HELD_US_MAX;
    if (!is_stamped && deadlines->count)
        return;
    const uint64_t trip_us = replication->contacts->round_trips.own_us;
    const int64_t origin_us =
        origin_of(match, is_stamped ? now_us - (lstep_stamp(now_us) - flow->echo_us) + flow->held_us
                                    : now_us - trip_us);
    /* Deadlines that stay later are a shorter path, or a clock that has stalled. */
    const bool is_stray =
        deadlines->count &&
        origin_us > deadlines->schedule.origin_us + (int64_t)lstep_max(2 * period_us, STRAY_US_MIN);
    deadlines->strays = is_stray ? deadlines->strays + 1 : 0;
    if (deadlines->strays >= STRAYS_MAX)
        deadlines->count = deadlines->strays = 0;
    deadlines->origins_us[deadlines->count++ % LSTEP_DEADLINE_SAMPLES] = origin_us;
    deadlines->schedule = (lstep_schedule){
        .period_us = period_us,
        .origin_us = estimate(deadlines),
        .next_turn = match->next_turn,
        .repeats_us = (uint32_t)((lstep_aimed_copies(stream) - 1) * lstep_aimed_spacing_us(match)),
        .round_trip_us = (uint32_t)trip_us};
}

uint64_t lstep_usual_lead_us(const lstep_match *match)
{
    return 2 * lstep_aimed_spacing_us(match) + LSTEP_DEADLINE_MARGIN_US +
           lstep_match_period_us(match) / 2;
}

void lstep_deadlines_take_seal(lstep_replication *replication, uint64_t sealed_us,
                               uint32_t median_round_trip_us)
{
    const lstep_match *match = &replication->log->match;
    const uint32_t one_way_us = median_round_trip_us / 2;
    /* A player's deadline follows the slowest of its datagrams, some 5% of a round trip later. */
    const uint64_t players_lead_us =
        one_way_us + one_way_us / 10 + 2 * lstep_aimed_spacing_us(match);
    if (!lstep_match_is_ticking(match))
        return;
    replication->deadlines.count = 0;
    replication->deadlines.schedule =
        (lstep_schedule){.period_us = lstep_match_period_us(match),
                         .origin_us = origin_of(match, sealed_us),
                         .next_turn = match->next_turn,
                         .round_trip_us = median_round_trip_us,
                         .lead_us = one_way_us ? (uint32_t)players_lead_us : 0,
                         .withheld_us = lstep_hints_are_on(replication) ? 0 : one_way_us};
}

void lstep_deadlines_step(lstep_replication *replication)
{
    const lstep_match *match = &replication->log->match;
    lstep_schedule *schedule = &replication->deadlines.schedule;
    if (!lstep_match_is_ticking(match) || schedule->period_us != lstep_match_period_us(match))
        schedule->period_us = 0;
    schedule->next_turn = match->next_turn;
}
