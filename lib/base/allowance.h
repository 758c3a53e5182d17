/* A limit on a rate, with room for a burst. */
#ifndef LSTEP_BASE_ALLOWANCE_H
#define LSTEP_BASE_ALLOWANCE_H

#include "base/memory.h"

/* When all that was spent will have been earned back. Zero is a full allowance. */
typedef struct lstep_allowance {
    uint64_t repaid_us;
} lstep_allowance;

/* When the next spending is allowed. */
static inline uint64_t lstep_allowance_due(const lstep_allowance *allowance, uint64_t burst_us)
{
    return allowance->repaid_us > burst_us ? allowance->repaid_us - burst_us : 0;
}

static inline void lstep_allowance_spend(lstep_allowance *allowance, uint64_t now_us,
                                         uint64_t cost_us)
{
    allowance->repaid_us = lstep_max(allowance->repaid_us, now_us) + cost_us;
}

#endif
