/* Durations, for their percentiles. */
#ifndef BENCH_NETWORK_SAMPLES_H
#define BENCH_NETWORK_SAMPLES_H

#include "base/memory.h"

typedef LSTEP_ARRAY(uint64_t) samples;

void samples_add(samples *to, uint64_t duration_us);
/* By nearest rank. Sorts the samples, of which there must be some. */
double samples_percentile_ms(samples *of, unsigned percent);
void samples_free(samples *freed);

#endif
