/* Every swap that a session has made, at 24 bytes a range. */
#ifndef LSTEP_IDS_LEDGER_H
#define LSTEP_IDS_LEDGER_H

#include "base/memory.h"

#include <lockstep/ids.h>

/* Zero, with the allocator set, is empty. */
typedef struct lstep_ledger {
    const lstep_allocator *allocator;
    LSTEP_ARRAY(lstep_range) ranges;
} lstep_ledger;

/* Sources never overlap, and come in roughly rising order. False when memory runs out. */
bool lstep_ledger_add(lstep_ledger *ledger, lstep_range range);
/* None for an ID in no range. */
lstep_id lstep_ledger_find(const lstep_ledger *ledger, lstep_id provisional);
/* Forgets every swap to `first_lost` or a later ID. */
void lstep_ledger_void(lstep_ledger *ledger, lstep_id first_lost);
/* Leaves it empty and usable. */
void lstep_ledger_free(lstep_ledger *ledger);

#endif
