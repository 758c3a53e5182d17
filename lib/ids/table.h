/* The inside of a remap table. */
#ifndef LSTEP_IDS_TABLE_H
#define LSTEP_IDS_TABLE_H

#include "ids/remap.h"

enum {
    LSTEP_FEW_RANGES = 16,       /* The most that any kernel holds in its registers. */
    LSTEP_BUCKETS_PER_RANGE = 8, /* At most; at least half as many. */
    LSTEP_DENSE_IDS_PER_RANGE = 16
};

/* How one ID between the first source and the last is translated. */
typedef enum lstep_method {
    LSTEP_METHOD_ONE,    /* There is one range, and the ID is in it. */
    LSTEP_METHOD_DENSE,  /* `targets` has the answer for every ID in the span. */
    LSTEP_METHOD_BUCKETS /* `buckets` names a range at or just before the ID's. */
} lstep_method;

struct lstep_remap {
    const lstep_allocator *allocator;
    const struct lstep_kernel *kernel;

    lstep_range *ranges; /* Sorted and merged; then one that starts above every ID. */
    size_t count;
    lstep_id low;  /* The first source. */
    uint64_t span; /* From there to the end of the last. */

    lstep_method method;
    unsigned shift;    /* A bucket covers 2^shift IDs. */
    uint32_t *buckets; /* For each, the last range that starts at or before it does. */
    LSTEP_ARRAY(lstep_id) targets;

    size_t capacity; /* In ranges, of `ranges` and `buckets`, which share one allocation. */
    struct {         /* Stands in for that allocation while the table is small. */
        lstep_range ranges[LSTEP_FEW_RANGES + 1];
        uint32_t buckets[LSTEP_FEW_RANGES * LSTEP_BUCKETS_PER_RANGE + 1];
    } small;

    /* A table of 2 to 16 ranges as vectors load it, with the last range repeated to the end. */
    struct {
        lstep_id from[LSTEP_FEW_RANGES];
        lstep_id to[LSTEP_FEW_RANGES];
        uint64_t count[LSTEP_FEW_RANGES];
    } few;
};

/* Chooses the method for a table's ranges, of which there are some, and builds what it needs. */
void lstep_table_index(lstep_remap *remap);

/* Translates the IDs at the given byte offsets from `first`. Each lies within the table's span. */
void lstep_table_translate(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                           size_t count);

#endif
