#include "ids/ranges.h"

#include "base/memory.h"

#include <string.h>

enum { INSERTION_SORT_MAX = 12 };

static void insertion_sort(lstep_range *ranges, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        if (ranges[i - 1].from <= ranges[i].from)
            continue;
        const lstep_range moved = ranges[i];
        size_t at = i;
        for (; at && ranges[at - 1].from > moved.from; at--)
            ranges[at] = ranges[at - 1];
        ranges[at] = moved;
    }
}

/* Deals ranges into equal slices of the sources' span, and deals a crowded slice again. Each level
 * cuts the span by more than INSERTION_SORT_MAX, which bounds the depth. */
static void deal(lstep_range *sorted, const lstep_range *ranges, size_t count, lstep_range *spare,
                 uint32_t *next)
{
    lstep_id low = UINT64_MAX;
    lstep_id high = 0;
    for (size_t i = 0; i < count; i++) {
        low = lstep_min(low, ranges[i].from);
        high = lstep_max(high, ranges[i].from);
    }
    const unsigned shift = lstep_bucket_shift(high - low, 2 * count);
    const size_t slices = ((high - low) >> shift) + 1;

    memset(next, 0, slices * sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[(ranges[i].from - low) >> shift]++;
    uint32_t total = 0;
    uint32_t most = 0;
    for (size_t slice = 0; slice < slices; slice++) {
        const uint32_t size = next[slice];
        next[slice] = total;
        total += size;
        most = size > most ? size : most;
    }
    for (size_t i = 0; i < count; i++)
        sorted[next[(ranges[i].from - low) >> shift]++] = ranges[i];
    if (most <= INSERTION_SORT_MAX || !shift)
        return;

    for (size_t start = 0, end = 0; start < count; start = end) {
        const uint64_t slice = (sorted[start].from - low) >> shift;
        while (end < count && (sorted[end].from - low) >> shift == slice)
            end++;
        if (end - start > INSERTION_SORT_MAX) {
            memcpy(spare, sorted + start, (end - start) * sizeof *spare);
            deal(sorted + start, spare, end - start, spare, next);
        }
    }
}

void lstep_ranges_sort(lstep_range *sorted, const lstep_range *ranges, size_t count, void *scratch)
{
    lstep_range *spare = scratch;
    if (count > INSERTION_SORT_MAX)
        deal(sorted, ranges, count, spare, (uint32_t *)(spare + count));
    else
        lstep_copy(sorted, ranges, count * sizeof *ranges);
    insertion_sort(sorted, count);
}
