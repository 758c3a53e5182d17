/* Epochs, and where each began in the log. */
#ifndef LSTEP_MATCH_HISTORY_H
#define LSTEP_MATCH_HISTORY_H

#include "base/memory.h"

/* An epoch is (count, peer, step), compared as one number. An election raises the count and names
 * its candidate, so no two share one. A hand-over raises the step: nothing lies between the two
 * epochs, so the heir needs no votes. */
enum { LSTEP_EPOCH_PART_MAX = (1 << 24) - 1, LSTEP_EPOCH_STEP_MAX = (1 << 16) - 1 };

static inline uint64_t lstep_epoch_make(uint64_t count, lstep_peer peer)
{
    return count << 40 | (uint64_t)peer << 16;
}

static inline uint64_t lstep_epoch_count(uint64_t epoch)
{
    return epoch >> 40;
}

static inline lstep_peer lstep_epoch_candidate(uint64_t epoch)
{
    return (lstep_peer)(epoch >> 16) & LSTEP_EPOCH_PART_MAX;
}

/* The end of a log. */
typedef struct lstep_tip {
    uint64_t epoch;
    uint64_t index;
} lstep_tip;

static inline bool lstep_tip_is_better(lstep_tip tip, lstep_tip than)
{
    return tip.epoch != than.epoch ? tip.epoch > than.epoch : tip.index > than.index;
}

/* An epoch's first entry, and the counters there. Two logs can part only at such a place. */
typedef struct lstep_era {
    uint64_t epoch;
    uint64_t first_index;
    uint64_t first_turn;
    lstep_id first_id;
} lstep_era;

enum { LSTEP_ERAS_MAX = 64 };

/* The latest eras, oldest first. */
typedef struct lstep_history {
    lstep_era eras[LSTEP_ERAS_MAX];
    size_t count;
} lstep_history;

static inline const lstep_era *lstep_history_last(const lstep_history *history)
{
    return &history->eras[history->count ? history->count - 1 : 0];
}

static inline void lstep_history_add(lstep_history *history, lstep_era era)
{
    if (history->count == LSTEP_ERAS_MAX)
        lstep_shift(history->eras, sizeof era, 0, 1, --history->count);
    history->eras[history->count++] = era;
}

#endif
