#include "ids/ranges.h"

#include "base/memory.h"

#include <string.h>

enum { INSERTION_SORT_MAX = 24 };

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

static void sink(lstep_range *heap, size_t count, size_t at, lstep_range moved)
{
    for (size_t child = 2 * at + 1; child < count; child = 2 * at + 1) {
        child += child + 1 < count && heap[child + 1].from > heap[child].from;
        if (heap[child].from <= moved.from)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = moved;
}

static void heap_sort(lstep_range *ranges, size_t count)
{
    for (size_t i = count / 2; i-- > 0;)
        sink(ranges, count, i, ranges[i]);
    while (--count) {
        const lstep_range moved = ranges[count];
        ranges[count] = ranges[0];
        sink(ranges, count, 0, moved);
    }
}

/* Deals ranges into equal slices of the sources' span, and sorts the slices that are crowded. */
static void deal(lstep_range *sorted, const lstep_range *ranges, size_t count, uint32_t *next)
{
    lstep_id low = UINT64_MAX;
    lstep_id high = 0;
    for (size_t i = 0; i < count; i++) {
        low = lstep_min(low, ranges[i].from);
        high = lstep_max(high, ranges[i].from);
    }
    const unsigned shift = lstep_bucket_shift(high - low, 2 * count);
    const size_t buckets = ((high - low) >> shift) + 1;

    memset(next, 0, (buckets + 1) * sizeof *next);
    for (size_t i = 0; i < count; i++)
        next[((ranges[i].from - low) >> shift) + 1]++;
    uint32_t total = 0;
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        total += next[bucket];
        next[bucket] = total;
    }
    for (size_t i = 0; i < count; i++)
        sorted[next[(ranges[i].from - low) >> shift]++] = ranges[i];

    size_t start = 0;
    for (size_t bucket = 0; bucket < buckets; bucket++) {
        if (next[bucket] - start > INSERTION_SORT_MAX)
            heap_sort(sorted + start, next[bucket] - start);
        start = next[bucket];
    }
}

void lstep_ranges_sort(lstep_range *sorted, const lstep_range *ranges, size_t count,
                       uint32_t *scratch)
{
    if (count > INSERTION_SORT_MAX)
        deal(sorted, ranges, count, scratch);
    else
        lstep_copy(sorted, ranges, count * sizeof *ranges);
    insertion_sort(sorted, count);
}
