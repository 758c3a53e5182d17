/* The median of one figure for each player. */
#ifndef LSTEP_PROTOCOL_COORDINATOR_MEDIAN_H
#define LSTEP_PROTOCOL_COORDINATOR_MEDIAN_H

#include "match/rules.h"

#include "base/memory.h"

typedef struct lstep_median {
    uint32_t items[LSTEP_PLAYER_NEUTRAL - LSTEP_PLAYER_PLAYABLE_MIN]; /* Ascending. */
    size_t count;
} lstep_median;

static inline void lstep_median_add(lstep_median *median, uint32_t value)
{
    size_t at = 0;
    if (median->count == LSTEP_COUNT_OF(median->items))
        return;
    LSTEP_BISECT(at, median->count, median->items[at] < value);
    LSTEP_OPEN_GAP(*median, at);
    median->items[at] = value;
}

/* 0 if there are none. */
static inline uint32_t lstep_median_of(const lstep_median *median)
{
    return median->items[median->count / 2];
}

#endif
