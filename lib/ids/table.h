/* The inside of a remap table. */
#ifndef LSTEP_IDS_TABLE_H
#define LSTEP_IDS_TABLE_H

#include "ids/ranges.h"
#include "ids/remap.h"

enum {
    LSTEP_FEW_RANGES = 16,       /* The most that any kernel holds in its registers. */
    LSTEP_BUCKETS_PER_RANGE = 8, /* At most; at least half as many. */
    LSTEP_CROWDED_RANGES = 16,   /* More than this lie within a crowded bucket. */
    LSTEP_CACHED_RANGES = 8192,  /* The index of more outgrows the cache. */
    LSTEP_BLOCK_IDS = 512        /* The most that are translated at once. */
};

/* How an ID between the first source and the last is translated, from the fastest way down. */
typedef enum lstep_method {
    LSTEP_METHOD_ONE,     /* There is one range, and the ID is in it. */
    LSTEP_METHOD_TARGETS, /* Short ranges close together: `targets` has every ID's answer. */
    LSTEP_METHOD_DELTAS,  /* Longer ones, with few short gaps: `steps` gives one of the `deltas`. */
    LSTEP_METHOD_MOVES,   /* With many: `move_numbers` gives every ID one of the `moves`. */
    LSTEP_METHOD_GUESSES, /* Far apart: `steps` names a range, which is then checked. */
    LSTEP_METHOD_SEARCH,  /* A few, in bunches that would crowd a bucket: a search of `few`. */
    LSTEP_METHOD_BUCKETS, /* Any: `buckets` names a range at or just before the ID's. */
    LSTEP_METHOD_BUNCHES  /* The same, through `fine_buckets` if the bucket is crowded. */
} lstep_method;

/* Takes an ID to (ID + delta) & keep. */
typedef struct lstep_move {
    uint64_t delta;
    uint64_t keep;
} lstep_move;

struct lstep_remap {
    const lstep_allocator *allocator;
    const struct lstep_kernel *kernel;

    lstep_range *ranges; /* Sorted and merged; then one that starts above every ID. */
    size_t count;
    lstep_id low;       /* The first source. */
    uint64_t minus_low; /* Adding it leaves the ID in its register, which subtracting does not. */
    uint64_t span;      /* From there to the end of the last. */

    lstep_method method;
    unsigned shift;    /* A bucket covers 2^shift IDs. */
    uint32_t *buckets; /* For each, the first range that does not end before it. */
    union {            /* As the method needs; in `extra`, or in place of the buckets. */
        lstep_id *targets;
        uint64_t *deltas;
        lstep_move *moves;
        uint32_t *fine_buckets; /* Buckets again, over the ranges within each crowded one. */
    };
    uint32_t *steps;
    /* With `targets`, the ranges as columns for guesses. One that maps to none has no length. */
    lstep_id *sources;
    uint64_t *lengths;
    uint16_t *move_numbers;
    LSTEP_ARRAY(uint8_t) extra;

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

/* Where sifting would cost more than it saves: translates elements for as long as they lie within
 * the span, and returns how many that was. */
size_t lstep_table_translate_run(const lstep_remap *remap, uint8_t *first, size_t stride,
                                 size_t count);

/* The width of the fine buckets over the `count` ranges that lie within one crowded bucket. */
static inline unsigned lstep_fine_shift(const lstep_range *ranges, size_t count)
{
    return lstep_bucket_shift(ranges[count - 1].from - ranges->from,
                              count * LSTEP_BUCKETS_PER_RANGE - 1);
}

#endif
