/* Translates one ID within a table's span, for the methods that kernels build into their loops. */
#ifndef LSTEP_IDS_LOOKUP_H
#define LSTEP_IDS_LOOKUP_H

#include "ids/kernel.h"
#include "ids/steps.h"

/* A copy of the table's fields, which stays in registers while IDs are stored. */
typedef struct lstep_range_lookup {
    const lstep_remap *remap;
    const uint64_t *values; /* Targets or deltas. */
    const uint32_t *steps;
    const uint64_t *sources;
    const uint64_t *lengths;
    uint64_t minus_low;
    unsigned shift;
} lstep_range_lookup;

/* Translates an ID that its step does not settle. */
LSTEP_COLD void lstep_table_search(const lstep_remap *remap, uint8_t *at);

LSTEP_ALWAYS_INLINE static lstep_range_lookup lstep_lookup_of(const lstep_remap *remap,
                                                              lstep_method method)
{
    return (lstep_range_lookup){.remap = remap,
                                .values = remap->targets,
                                .steps = remap->steps,
                                .sources = remap->sources,
                                .lengths = remap->lengths,
                                .minus_low = remap->minus_low,
                                .shift = remap->shift -
                                         (method == LSTEP_METHOD_GUESSES ? LSTEP_GUESS_BITS : 0)};
}

LSTEP_ALWAYS_INLINE static void lstep_look_up_delta(const lstep_range_lookup *table, uint8_t *at)
{
    const lstep_id id = lstep_load_id(at);
    const uint64_t offset = id + table->minus_low;
    const uint32_t number =
        (table->steps[offset >> table->shift] + (uint32_t)offset) >> table->shift;
    const lstep_id target = id + table->values[number];
    if (LSTEP_LIKELY(target < LSTEP_DELTA_NONE))
        lstep_store_id(at, target);
    else if (target < LSTEP_DELTA_SEARCH)
        lstep_store_id(at, LSTEP_ID_NONE);
    else
        lstep_table_search(table->remap, at);
}

LSTEP_ALWAYS_INLINE static size_t lstep_guess_range(const lstep_range_lookup *table, lstep_id id)
{
    const uint64_t coarse = (id + table->minus_low) >> table->shift;
    return (table->steps[coarse >> LSTEP_GUESS_BITS] + (uint32_t)coarse) >> LSTEP_GUESS_BITS;
}

LSTEP_ALWAYS_INLINE static void lstep_look_up_guess(const lstep_range_lookup *table, uint8_t *at)
{
    const lstep_id id = lstep_load_id(at);
    const size_t guess = lstep_guess_range(table, id);
    const uint64_t offset = id - table->sources[guess];
    if (LSTEP_LIKELY(offset < table->lengths[guess]))
        lstep_store_id(at, table->values[guess] + offset);
    else
        lstep_table_search(table->remap, at);
}

/* `method` is a constant: targets, deltas or guesses. */
LSTEP_ALWAYS_INLINE static void lstep_look_up(const lstep_range_lookup *table, lstep_method method,
                                              uint8_t *at)
{
    if (method == LSTEP_METHOD_TARGETS)
        lstep_store_id(at, table->values[lstep_load_id(at) + table->minus_low]);
    else if (method == LSTEP_METHOD_DELTAS)
        lstep_look_up_delta(table, at);
    else
        lstep_look_up_guess(table, at);
}

#endif
