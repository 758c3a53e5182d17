/* Every swap that a session has made, at 24 bytes a range and up to 16 more for an index. */
#ifndef LSTEP_IDS_LEDGER_H
#define LSTEP_IDS_LEDGER_H

#include "base/memory.h"
#include "ids/ranges.h"

/* Zero, with the allocator set, is empty. */
typedef struct lstep_ledger {
    const lstep_allocator *allocator;
    LSTEP_ARRAY(lstep_range) ranges; /* Sorted; then one that starts above every ID. */
    /* For each, the last range that starts at or before it. Without them, finding is a search. */
    LSTEP_ARRAY(uint32_t) buckets;
    lstep_id low;   /* Where the first bucket starts. */
    unsigned shift; /* A bucket covers 2^shift IDs. */
} lstep_ledger;

/* Sources never overlap, and come in roughly rising order. False when memory runs out. */
bool lstep_ledger_add(lstep_ledger *ledger, lstep_range range);
/* None for an ID in no range. */
lstep_id lstep_ledger_find(const lstep_ledger *ledger, lstep_id provisional);
/* Forgets every swap to `first_lost` or a later ID. */
void lstep_ledger_void(lstep_ledger *ledger, lstep_id first_lost);
/* Leaves it empty and usable. */
void lstep_ledger_free(lstep_ledger *ledger);

/* What lstep_ledger_find() gives for nearly every ID that has a range; on none, ask that. This is
 * for lstep_resolve(), where one more call would cost as much as the look-up. */
static inline lstep_id lstep_ledger_peek(const lstep_ledger *ledger, lstep_id provisional)
{
    const uint64_t bucket = (provisional - ledger->low) >> ledger->shift;
    if (bucket >= ledger->buckets.count)
        return LSTEP_ID_NONE;
    size_t index = ledger->buckets.items[bucket];
    index += ledger->ranges.items[index + 1].from <= provisional;
    const lstep_range *range = &ledger->ranges.items[index];
    const uint64_t offset = provisional - range->from;
    return LSTEP_LIKELY(offset < range->count) ? range->to + offset : LSTEP_ID_NONE;
}

#endif
