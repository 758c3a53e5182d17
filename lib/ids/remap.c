/* Makes and checks remap tables. */
#include "ids/remap.h"

#include "ids/kernel.h"
#include "ids/ranges.h"
#include "ids/table.h"

lstep_remap *lstep_remap_new(const lstep_allocator *allocator)
{
    lstep_remap *remap = lstep_realloc(allocator, NULL, sizeof *remap);
    if (!remap)
        return NULL;
    const lstep_kernel *kernels[LSTEP_KERNELS_MAX];
    lstep_kernels(kernels);
    memset(remap, 0, offsetof(lstep_remap, small));
    remap->allocator = allocator;
    remap->kernel = kernels[0];
    remap->ranges = remap->small.ranges;
    remap->buckets = remap->small.buckets;
    remap->capacity = LSTEP_FEW_RANGES;
    return remap;
}

static void free_ranges(lstep_remap *remap)
{
    if (remap->ranges != remap->small.ranges)
        lstep_free(remap->allocator, remap->ranges);
}

void lstep_remap_destroy(lstep_remap *remap)
{
    if (!remap)
        return;
    free_ranges(remap);
    lstep_free(remap->allocator, remap->extra.items);
    lstep_free(remap->allocator, remap);
}

static bool reserve(lstep_remap *remap, size_t count)
{
    const size_t bytes_each = sizeof(lstep_range) + LSTEP_BUCKETS_PER_RANGE * sizeof(uint32_t);
    if (count <= remap->capacity)
        return true;
    if (count > lstep_min(UINT32_MAX, SIZE_MAX / 4 / bytes_each))
        return false;
    const size_t capacity = lstep_max(count, 2 * remap->capacity);
    lstep_range *ranges = lstep_realloc(remap->allocator, NULL, (capacity + 1) * bytes_each);
    if (!ranges)
        return false;
    free_ranges(remap);
    remap->ranges = ranges;
    remap->buckets = (uint32_t *)(ranges + capacity + 1);
    remap->capacity = capacity;
    return true;
}

static bool is_sorted(const lstep_range *ranges, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (ranges[i].from < ranges[i - 1].from)
            return false;
    }
    return true;
}

static bool is_valid(const lstep_range *range)
{
    return range->from != LSTEP_ID_NONE && range->count < LSTEP_ID_END &&
           lstep_max(range->from, range->to) <= LSTEP_ID_END - range->count;
}

/* Takes in sorted ranges, which may be the table's own, leaving out the empty ones. */
static bool merge(lstep_remap *remap, const lstep_range *sorted, size_t count)
{
    lstep_range *merged = remap->ranges;
    size_t kept = 0;
    lstep_id end = 0;
    for (size_t i = 0; i < count; i++) {
        const lstep_range range = sorted[i];
        if (!range.count)
            continue;
        if (!is_valid(&range) || range.from < end)
            return false;
        if (kept && lstep_range_continues(&merged[kept - 1], &range))
            merged[kept - 1].count += range.count;
        else
            merged[kept++] = range;
        end = range.from + range.count;
    }
    remap->count = kept;
    return true;
}

lstep_result lstep_remap_fill(lstep_remap *remap, const lstep_range *ranges, size_t count)
{
    remap->count = 0;
    if (count && !ranges)
        return LSTEP_ERR_ARGUMENT;
    if (!reserve(remap, count))
        return LSTEP_ERR_MEMORY;
    if (!is_sorted(ranges, count)) {
        lstep_ranges_sort(remap->ranges, ranges, count, remap->buckets);
        ranges = remap->ranges;
    }
    if (!merge(remap, ranges, count))
        return LSTEP_ERR_ARGUMENT;
    if (remap->count)
        lstep_table_index(remap);
    return LSTEP_OK;
}

lstep_result lstep_remap_create(const lstep_range *ranges, size_t count, lstep_remap **remap)
{
    if (!remap)
        return LSTEP_ERR_ARGUMENT;
    *remap = lstep_remap_new(NULL);
    if (!*remap)
        return LSTEP_ERR_MEMORY;
    const lstep_result result = lstep_remap_fill(*remap, ranges, count);
    if (result != LSTEP_OK) {
        lstep_remap_destroy(*remap);
        *remap = NULL;
    }
    return result;
}

const lstep_range *lstep_remap_range(const lstep_remap *remap, size_t index)
{
    return remap && index < remap->count ? &remap->ranges[index] : NULL;
}
