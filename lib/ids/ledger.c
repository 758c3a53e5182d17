#include "ids/ledger.h"

#include <string.h>

/* For each range. A new index has 1.5 to 3, so it lasts until the ledger has grown by a third. */
enum { BUCKETS_MIN = 1, BUCKETS_NEW = 3, BUCKETS_MAX = 4 };

static uint64_t last_offset(const lstep_ledger *ledger)
{
    const lstep_range *last = &ledger->ranges.items[ledger->ranges.count - 1];
    return last->from + last->count - 1 - ledger->low;
}

/* Sets the buckets from `bucket` on, which starts at or after range `index`. */
static void fill_buckets(lstep_ledger *ledger, size_t bucket, size_t index)
{
    for (; bucket < ledger->buckets.count; bucket++) {
        const lstep_id start = ledger->low + ((uint64_t)bucket << ledger->shift);
        while (ledger->ranges.items[index + 1].from <= start)
            index++;
        ledger->buckets.items[bucket] = (uint32_t)index;
    }
}

static bool index_suits(const lstep_ledger *ledger)
{
    const uint64_t needed = (last_offset(ledger) >> ledger->shift) + 1;
    return ledger->buckets.count && ledger->low == ledger->ranges.items->from &&
           needed <= ledger->ranges.count * BUCKETS_MAX &&
           (needed >= ledger->ranges.count * BUCKETS_MIN || !ledger->shift);
}

/* Brings the index up to date when the ranges before `changed` are as they were. Without the memory
 * for it the ledger is slower, and still right. */
static void update_index(lstep_ledger *ledger, size_t changed)
{
    const size_t count = ledger->ranges.count;
    lstep_range *ranges = ledger->ranges.items;
    if (!count || count > UINT32_MAX) {
        ledger->buckets.count = 0;
        return;
    }
    ranges[count] = (lstep_range){.from = UINT64_MAX};
    size_t first = 0;
    if (index_suits(ledger)) {
        first = lstep_min((ranges[changed].from - ledger->low) >> ledger->shift,
                          ledger->buckets.count - 1);
    } else {
        ledger->low = ranges->from;
        ledger->shift = lstep_bucket_shift(last_offset(ledger), count * BUCKETS_NEW);
    }
    const size_t needed = (last_offset(ledger) >> ledger->shift) + 1;
    ledger->buckets.count = LSTEP_RESERVE(ledger->allocator, ledger->buckets, needed) ? needed : 0;
    if (ledger->buckets.count)
        fill_buckets(ledger, first, first ? ledger->buckets.items[first - 1] : 0);
}

bool lstep_ledger_add(lstep_ledger *ledger, lstep_range range)
{
    /* An ID that maps to none resolves just as one that was never listed. */
    if (!range.count || range.to == LSTEP_ID_NONE)
        return true;
    const size_t count = ledger->ranges.count;
    size_t at = count;
    while (at && ledger->ranges.items[at - 1].from > range.from)
        at--;
    if (at && lstep_range_continues(&ledger->ranges.items[at - 1], &range)) {
        ledger->ranges.items[at - 1].count += range.count;
        update_index(ledger, at);
        return true;
    }
    if (!LSTEP_RESERVE(ledger->allocator, ledger->ranges, count + 2))
        return false;
    lstep_range *ranges = ledger->ranges.items;
    memmove(&ranges[at + 1], &ranges[at], (count - at) * sizeof range);
    ranges[at] = range;
    ledger->ranges.count++;
    update_index(ledger, at);
    return true;
}

lstep_id lstep_ledger_find(const lstep_ledger *ledger, lstep_id provisional)
{
    size_t first = 0;
    size_t end = ledger->ranges.count;
    if (!end)
        return LSTEP_ID_NONE;
    if (ledger->buckets.count) {
        const uint64_t bucket = (provisional - ledger->low) >> ledger->shift;
        if (bucket >= ledger->buckets.count)
            return LSTEP_ID_NONE;
        first = ledger->buckets.items[bucket];
        if (bucket + 1 < ledger->buckets.count)
            end = (size_t)ledger->buckets.items[bucket + 1] + 1;
    }
    const lstep_range *range =
        lstep_ranges_search(&ledger->ranges.items[first], end - first, provisional);
    const uint64_t offset = provisional - range->from;
    return offset < range->count ? range->to + offset : LSTEP_ID_NONE;
}

void lstep_ledger_void(lstep_ledger *ledger, lstep_id first_lost)
{
    size_t kept = 0;
    for (size_t i = 0; i < ledger->ranges.count; i++) {
        lstep_range range = ledger->ranges.items[i];
        if (range.to >= first_lost)
            continue;
        range.count = lstep_min(range.count, first_lost - range.to);
        ledger->ranges.items[kept++] = range;
    }
    ledger->ranges.count = kept;
    update_index(ledger, 0);
}

void lstep_ledger_free(lstep_ledger *ledger)
{
    lstep_free(ledger->allocator, ledger->ranges.items);
    lstep_free(ledger->allocator, ledger->buckets.items);
    *ledger = (lstep_ledger){.allocator = ledger->allocator};
}
