/* A remap table that the session refills for every event, reusing its memory. */
#ifndef LSTEP_IDS_REMAP_H
#define LSTEP_IDS_REMAP_H

#include "base/memory.h"

#include <lockstep/ids.h>

/* An empty table, freed by lstep_remap_destroy(); null when memory runs out. */
lstep_remap *lstep_remap_new(const lstep_allocator *allocator);

/* Replaces the ranges, with the checks of lstep_remap_create(). A failure leaves it empty. */
lstep_result lstep_remap_fill(lstep_remap *remap, const lstep_range *ranges, size_t count);

#endif
