/* The queueing delay on a path: the present round trip less the base one, as in LEDBAT. A queue
 * delays even the quickest of several round trips, which jitter does not. */
#ifndef LSTEP_NET_BULK_DELAY_H
#define LSTEP_NET_BULK_DELAY_H

#include <stdint.h>

enum { LSTEP_DELAY_SAMPLES = 6 };

/* From one acknowledgement. */
typedef struct lstep_delay_sample {
    uint64_t sent_us;
    uint64_t held_us;     /* By the receiver, on purpose. */
    uint64_t lateness_us; /* It may be too long by this much, as either end reads late. */
} lstep_delay_sample;

/* Zero knows nothing. */
typedef struct lstep_delay {
    struct {
        uint64_t taken_us;
        uint64_t round_trip_us;
    } samples[LSTEP_DELAY_SAMPLES];
    uint32_t sample_count;
    uint64_t jitter_us;  /* The mean difference between two samples in a row. */
    uint64_t base_us[2]; /* The least in this period and in the last; 0 for none. */
} lstep_delay;

/* Adds a sample, and returns the queueing delay by those of the last `span_us`. */
uint64_t lstep_delay_measure(lstep_delay *delay, lstep_delay_sample sample, uint64_t span_us,
                             uint64_t now_us);
/* For when the queue is about to empty. A base that is not seen again lasts two periods. */
void lstep_delay_begin_period(lstep_delay *delay);

#endif
