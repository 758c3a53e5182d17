/* The jitter buffer: gives the turns of real-time play out at a steady rate, as early as their
 * arrivals allow. A turn's lateness is its arrival less its place on an ideal clock. The delay
 * follows the third-worst lateness of late: up at once, and down slowly. */
#ifndef LSTEP_SESSION_TURNS_PACER_H
#define LSTEP_SESSION_TURNS_PACER_H

#include "base/memory.h"

enum { LSTEP_PACER_MEMORY = 128 };

/* Zero is a pacer that has seen no turn. */
typedef struct lstep_pacer {
    uint64_t period_us;
    uint64_t next_turn;
    uint64_t ideal_us; /* Of the last turn. */
    int64_t lateness_us[LSTEP_PACER_MEMORY];
    size_t count;
    unsigned strays;
    int64_t delay_us;
    uint64_t buffer_us;
    uint64_t release_us;
} lstep_pacer;

/* When a turn is due. It may be asked again about the same turn. */
uint64_t lstep_pacer_release(lstep_pacer *pacer, uint64_t turn, uint64_t arrived_us,
                             uint64_t period_us);

/* When the next turn is due at the present delay; 0 before the first. */
static inline uint64_t lstep_pacer_beat(const lstep_pacer *pacer)
{
    return pacer->count ? pacer->ideal_us + pacer->period_us + (uint64_t)pacer->delay_us : 0;
}

static inline void lstep_pacer_reset(lstep_pacer *pacer)
{
    pacer->count = 0;
}

#endif
