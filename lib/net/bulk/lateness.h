/* How long a datagram may wait before this end reads it. A game that polls once a frame adds up to
 * a frame to each round trip, which must not be taken for a queue. Such a caller is known by being
 * late for its timers. */
#ifndef LSTEP_NET_BULK_LATENESS_H
#define LSTEP_NET_BULK_LATENESS_H

#include "base/memory.h"

enum { LSTEP_ON_TIME_US = 2000, LSTEP_LATENESS_US_MAX = 35000 };

/* Zero is on time. */
typedef struct lstep_lateness {
    uint64_t left_us; /* The caller's last step, and when it was to take the next. */
    uint64_t due_us;
    uint64_t away_us; /* Smoothed. */
} lstep_lateness;

static inline void lstep_lateness_note_step(lstep_lateness *lateness, uint64_t now_us,
                                            uint64_t next_due_us)
{
    if (lateness->left_us && lateness->due_us <= now_us && lateness->left_us < now_us) {
        const uint64_t away_us = now_us - lateness->due_us > LSTEP_ON_TIME_US
                                     ? lstep_min(now_us - lateness->left_us, LSTEP_LATENESS_US_MAX)
                                     : 0;
        lateness->away_us = (7 * lateness->away_us + away_us) / 8;
    }
    lateness->left_us = now_us;
    lateness->due_us = next_due_us;
}

static inline uint8_t lstep_lateness_ms(const lstep_lateness *lateness)
{
    return (uint8_t)((lateness->away_us + 500) / 1000);
}

#endif
