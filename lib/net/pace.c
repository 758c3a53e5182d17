#include "net/pace.h"

#include "base/memory.h"

enum { GROW_BELOW_MS = 6, SHRINK_ABOVE_MS = 10, PAUSE_MS = 250 };

void lstep_pace_start(lstep_pace *pace)
{
    *pace = (lstep_pace){.window = (size_t)2 * LSTEP_BULK_WINDOW_MIN,
                         .round_least_ms = UINT32_MAX,
                         .base_ms = UINT32_MAX};
}

void lstep_pace_resume(lstep_pace *pace, uint32_t now_ms)
{
    if (now_ms - pace->heard_at_ms > PAUSE_MS)
        lstep_pace_start(pace);
}

static void end_round(lstep_pace *pace)
{
    pace->base_ms = (uint32_t)lstep_min(pace->base_ms, pace->round_least_ms);
    const uint32_t queued_ms = pace->round_least_ms - pace->base_ms;
    if (queued_ms < GROW_BELOW_MS)
        pace->window = lstep_min(pace->window + pace->window / 8, LSTEP_BULK_WINDOW_MAX);
    else if (queued_ms > SHRINK_ABOVE_MS && pace->window > LSTEP_BULK_WINDOW_MIN)
        pace->window = lstep_max(pace->window - pace->window / 4, LSTEP_BULK_WINDOW_MIN);
    else if (queued_ms > SHRINK_ABOVE_MS)
        pace->base_ms = pace->round_least_ms; /* The delay is not of our making. */
    pace->round_bytes = 0;
    pace->round_least_ms = UINT32_MAX;
}

void lstep_pace_acknowledged(lstep_pace *pace, size_t bytes, uint32_t round_trip_ms,
                             uint32_t now_ms)
{
    pace->heard_at_ms = now_ms;
    pace->round_least_ms = (uint32_t)lstep_min(pace->round_least_ms, round_trip_ms);
    pace->round_bytes += bytes;
    if (pace->round_bytes >= pace->window)
        end_round(pace);
}
