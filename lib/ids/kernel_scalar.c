#include "ids/kernel.h"
#include "ids/ranges.h"
#include "ids/table.h"

enum { GROUP = 8, SAMPLE = 2 * GROUP };

size_t lstep_sift_strided(const lstep_remap *remap, const uint8_t *first, size_t stride,
                          size_t from, size_t count, uint32_t *offsets)
{
    const lstep_id low = remap->low;
    const uint64_t span = remap->span;
    const size_t end = count * stride;
    size_t found = 0;
    size_t at = from * stride;
    for (size_t groups = (count - from) / GROUP; groups; groups--, at += GROUP * stride) {
        /* Provisional IDs are above all others, so one test passes over a group that has none. */
        lstep_id all = 0;
        LSTEP_UNROLL(8)
        for (size_t i = 0; i < GROUP; i++)
            all |= lstep_load_id(first + at + i * stride);
        if (all < low)
            continue;
        LSTEP_UNROLL(8)
        for (size_t i = 0; i < GROUP; i++) {
            offsets[found] = (uint32_t)(at + i * stride);
            found += lstep_load_id(first + at + i * stride) - low < span;
        }
    }
    for (; at < end; at += stride) {
        offsets[found] = (uint32_t)at;
        found += lstep_load_id(first + at) - low < span;
    }
    return found;
}

void lstep_swap_each(const lstep_remap *remap, uint8_t *ids, size_t count)
{
    for (; count; count--, ids += sizeof(lstep_id)) {
        const lstep_id id = lstep_load_id(ids);
        const lstep_range *range = lstep_ranges_search(remap->ranges, remap->count, id);
        lstep_store_id(ids, lstep_range_apply(range, id));
    }
}

size_t lstep_sift_scalar(const lstep_remap *remap, const uint8_t *ids, size_t count,
                         uint32_t *offsets)
{
    const size_t sampled = lstep_min(count, SAMPLE);
    size_t found = lstep_sift_strided(remap, ids, sizeof(lstep_id), 0, sampled, offsets);
    if (found < SAMPLE / GROUP)
        return found +
               lstep_sift_strided(remap, ids, sizeof(lstep_id), sampled, count, offsets + found);
    /* With a hit in most groups, testing them costs more than it saves. */
    const lstep_id low = remap->low;
    const uint64_t span = remap->span;
    LSTEP_UNROLL(8)
    for (size_t at = sampled * sizeof(lstep_id); at < count * sizeof(lstep_id);
         at += sizeof(lstep_id)) {
        offsets[found] = (uint32_t)at;
        found += lstep_load_id(ids + at) - low < span;
    }
    return found;
}

const lstep_kernel *lstep_kernel_scalar(void)
{
    static const lstep_kernel kernel = {"scalar", 0, NULL, lstep_sift_scalar, NULL};
    return &kernel;
}
