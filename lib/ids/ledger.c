#include "ids/ledger.h"

#include "ids/ranges.h"

#include <string.h>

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
        return true;
    }
    if (!LSTEP_RESERVE(ledger->allocator, ledger->ranges, count + 1))
        return false;
    lstep_range *ranges = ledger->ranges.items;
    memmove(&ranges[at + 1], &ranges[at], (count - at) * sizeof range);
    ranges[at] = range;
    ledger->ranges.count++;
    return true;
}

lstep_id lstep_ledger_find(const lstep_ledger *ledger, lstep_id provisional)
{
    if (!ledger->ranges.count)
        return LSTEP_ID_NONE;
    const lstep_range *range =
        lstep_ranges_search(ledger->ranges.items, ledger->ranges.count, provisional);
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
}

void lstep_ledger_free(lstep_ledger *ledger)
{
    lstep_free(ledger->allocator, ledger->ranges.items);
    *ledger = (lstep_ledger){.allocator = ledger->allocator};
}
