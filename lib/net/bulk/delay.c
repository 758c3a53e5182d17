#include "net/bulk/delay.h"

#include "base/memory.h"

enum { JITTER_US_MAX = 40000 };

static uint64_t least_known(uint64_t known_us, uint64_t other_us)
{
    return other_us ? lstep_min(known_us, other_us) : known_us;
}

static void measure_jitter(lstep_delay *delay, uint64_t round_trip_us)
{
    if (!delay->sample_count)
        return;
    const uint64_t last_us =
        delay->samples[(delay->sample_count - 1) % LSTEP_DELAY_SAMPLES].round_trip_us;
    const uint64_t step_us = lstep_max(last_us, round_trip_us) - lstep_min(last_us, round_trip_us);
    delay->jitter_us = (15 * delay->jitter_us + lstep_min(step_us, JITTER_US_MAX)) / 16;
}

uint64_t lstep_delay_measure(lstep_delay *delay, lstep_delay_sample sample, uint64_t span_us,
                             uint64_t now_us)
{
    const uint64_t round_trip_us = now_us - sample.sent_us - sample.held_us;
    measure_jitter(delay, round_trip_us);
    const uint32_t at = delay->sample_count++ % LSTEP_DELAY_SAMPLES;
    uint64_t present_us = delay->samples[at].round_trip_us = lstep_max(round_trip_us, 1);
    delay->samples[at].taken_us = now_us;
    delay->base_us[0] = least_known(present_us, delay->base_us[0]);
    for (size_t i = 0; i < LSTEP_DELAY_SAMPLES; i++)
        if (now_us - delay->samples[i].taken_us <= span_us)
            present_us = least_known(present_us, delay->samples[i].round_trip_us);
    /* With no queue, the least of a few samples is still about this far above the least of all. */
    const uint64_t noise_us = lstep_max(delay->jitter_us * 3 / 4, sample.lateness_us);
    const uint64_t usual_us = least_known(delay->base_us[0], delay->base_us[1]) + noise_us;
    return present_us - lstep_min(present_us, usual_us);
}

void lstep_delay_begin_period(lstep_delay *delay)
{
    delay->base_us[1] = delay->base_us[0];
    delay->base_us[0] = 0;
}
