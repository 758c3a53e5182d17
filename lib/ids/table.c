#include "ids/table.h"

#include "ids/kernel.h"
#include "ids/ranges.h"

static void index_few(lstep_remap *remap)
{
    for (size_t i = 0; i < LSTEP_FEW_RANGES; i++) {
        const lstep_range *range = &remap->ranges[lstep_min(i, remap->count - 1)];
        remap->few.from[i] = range->from;
        remap->few.to[i] = range->to;
        remap->few.count[i] = range->count;
    }
}

static void index_dense(lstep_remap *remap)
{
    lstep_id *target = remap->targets.items;
    lstep_id id = remap->low;
    for (size_t i = 0; i < remap->count; i++) {
        const lstep_range range = remap->ranges[i];
        const uint64_t keep = lstep_range_keep(&range);
        for (; id < range.from; id++)
            *target++ = id;
        for (uint64_t offset = 0; offset < range.count; offset++)
            *target++ = (range.to + offset) & keep;
        id += range.count;
    }
}

static void index_buckets(lstep_remap *remap)
{
    const unsigned shift =
        lstep_bucket_shift(remap->span - 1, remap->count * LSTEP_BUCKETS_PER_RANGE);
    const size_t count = ((remap->span - 1) >> shift) + 2;
    const uint64_t round_up = (UINT64_C(1) << shift) - 1;
    uint32_t *buckets = remap->buckets;

    /* Marking and then spreading avoids a loop of unpredictable length for each range. */
    memset(buckets, 0, count * sizeof *buckets);
    for (size_t i = 1; i < remap->count; i++)
        buckets[(remap->ranges[i].from - remap->low + round_up) >> shift] = (uint32_t)i;
    uint32_t last = 0;
    for (size_t i = 0; i < count; i++) {
        last = buckets[i] > last ? buckets[i] : last;
        buckets[i] = last;
    }
    remap->shift = shift;
}

void lstep_table_index(lstep_remap *remap)
{
    const lstep_range *last = &remap->ranges[remap->count - 1];
    remap->low = remap->ranges[0].from;
    remap->span = last->from + last->count - remap->low;
    remap->ranges[remap->count] = (lstep_range){.from = UINT64_MAX};

    if (remap->count == 1) {
        remap->method = LSTEP_METHOD_ONE;
    } else if (remap->count > LSTEP_FEW_RANGES &&
               remap->span <= remap->count * LSTEP_DENSE_IDS_PER_RANGE &&
               LSTEP_RESERVE(remap->allocator, remap->targets, remap->span)) {
        remap->method = LSTEP_METHOD_DENSE;
        index_dense(remap);
    } else {
        remap->method = LSTEP_METHOD_BUCKETS;
        index_buckets(remap);
        if (remap->count <= LSTEP_FEW_RANGES)
            index_few(remap);
    }
}

static void translate_one(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                          size_t count)
{
    const uint64_t delta = remap->ranges->to - remap->ranges->from;
    const uint64_t keep = lstep_range_keep(remap->ranges);
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint8_t *at = first + offsets[i];
        lstep_store_id(at, (lstep_load_id(at) + delta) & keep);
    }
}

static void translate_dense(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                            size_t count)
{
    const lstep_id *targets = remap->targets.items;
    const lstep_id low = remap->low;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        uint8_t *at = first + offsets[i];
        lstep_store_id(at, targets[lstep_load_id(at) - low]);
    }
}

static void translate_buckets(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                              size_t count)
{
    const lstep_range *ranges = remap->ranges;
    const uint32_t *buckets = remap->buckets;
    const lstep_id low = remap->low;
    const unsigned shift = remap->shift;
    for (size_t i = 0; i < count; i++) {
        uint8_t *at = first + offsets[i];
        const lstep_id id = lstep_load_id(at);
        const uint32_t *bucket = &buckets[(id - low) >> shift];
        size_t index = bucket[0];
        index += ranges[index + 1].from <= id;
        const lstep_range *range = &ranges[index];
        if (__builtin_expect(range[1].from <= id, 0))
            range = lstep_ranges_search(range + 1, bucket[1] - index, id);
        lstep_store_id(at, lstep_range_apply(range, id));
    }
}

void lstep_table_translate(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                           size_t count)
{
    switch (remap->method) {
    case LSTEP_METHOD_ONE:
        translate_one(remap, first, offsets, count);
        break;
    case LSTEP_METHOD_DENSE:
        translate_dense(remap, first, offsets, count);
        break;
    case LSTEP_METHOD_BUCKETS:
        translate_buckets(remap, first, offsets, count);
        break;
    }
}
