#include "heap.h"
#include "ids/ledger.h"
#include "random.h"

#include <criterion/criterion.h>

enum { IDS = 2000, WINDOW = 4 };
#define BASE (LSTEP_ID_PROVISIONAL_MIN + 77)

static lstep_id find(const lstep_ledger *ledger, lstep_id id)
{
    const lstep_id near = lstep_ledger_peek(ledger, id);
    const lstep_id found = lstep_ledger_find(ledger, id);
    return !near || near == found ? found : UINT64_MAX;
}

static bool agrees(const lstep_ledger *ledger, const lstep_id *expected)
{
    for (size_t i = 0; i < IDS; i++) {
        if (find(ledger, BASE + i) != expected[i])
            return false;
    }
    return !lstep_ledger_find(ledger, BASE - 1) && !lstep_ledger_find(ledger, BASE + IDS);
}

/* Confirms a few commands in any order, drops some, and leaves gaps for other peers' IDs. */
static void confirm_some(lstep_ledger *ledger, lstep_id *expected, size_t *used, lstep_id *next,
                         uint64_t *random)
{
    lstep_range pending[WINDOW];
    for (size_t i = 0; i < WINDOW; i++) {
        pending[i] = (lstep_range){.from = BASE + *used, .count = random_below(random, 5)};
        *used += pending[i].count;
    }
    for (size_t left = WINDOW; left; left--) {
        lstep_range *chosen = &pending[random_below(random, left)];
        chosen->to = random_below(random, 8) ? *next : LSTEP_ID_NONE;
        *next += chosen->count + random_below(random, 2);
        cr_assert(lstep_ledger_add(ledger, *chosen));
        for (uint64_t i = 0; chosen->to && i < chosen->count; i++)
            expected[chosen->from - BASE + i] = chosen->to + i;
        *chosen = pending[left - 1];
    }
}

Test(ledger, agrees_with_a_model_through_swaps_and_lost_turns)
{
    for (unsigned seed = 0; seed < 10; seed++) {
        uint64_t random = seed;
        lstep_ledger ledger = {0};
        lstep_id expected[IDS] = {0};
        lstep_id next = 1;
        for (size_t used = 0; used < IDS - 4 * WINDOW;) {
            confirm_some(&ledger, expected, &used, &next, &random);
            if (random_below(&random, 10))
                continue;
            next -= random_below(&random, lstep_min(next, 30));
            lstep_ledger_void(&ledger, next);
            for (size_t i = 0; i < used; i++)
                expected[i] = expected[i] < next ? expected[i] : LSTEP_ID_NONE;
            cr_assert(agrees(&ledger, expected), "seed %u", seed);
        }
        cr_assert(agrees(&ledger, expected), "seed %u", seed);
        lstep_ledger_free(&ledger);
        cr_assert_eq(lstep_ledger_find(&ledger, BASE), LSTEP_ID_NONE);
    }
}

Test(ledger, consecutive_swaps_share_a_range)
{
    lstep_ledger ledger = {0};
    for (uint64_t i = 0; i < 100; i++)
        cr_assert(lstep_ledger_add(&ledger, (lstep_range){BASE + 2 * i, 1 + 2 * i, 2}));
    cr_assert_eq(ledger.ranges.count, 1);
    cr_assert_eq(lstep_ledger_find(&ledger, BASE + 199), 200);
    lstep_ledger_free(&ledger);
}

Test(ledger, keeps_what_it_has_when_memory_runs_out)
{
    heap memory;
    lstep_ledger ledger = {.allocator = heap_start(&memory)};
    uint64_t count = 0;
    for (; lstep_ledger_add(&ledger, (lstep_range){BASE + count, 1 + 2 * count, 1}); count++)
        memory.exhausted = count > 20;
    for (uint64_t i = 0; i < count; i++)
        cr_assert_eq(lstep_ledger_find(&ledger, BASE + i), 1 + 2 * i);
    cr_assert_eq(lstep_ledger_find(&ledger, BASE + count), LSTEP_ID_NONE);
    lstep_ledger_free(&ledger);
    cr_assert_eq(memory.blocks, 0);
}

static lstep_id find_naively(const lstep_range *ranges, size_t count, lstep_id id)
{
    for (size_t i = 0; i < count; i++) {
        if (id - ranges[i].from < ranges[i].count)
            return ranges[i].to + (id - ranges[i].from);
    }
    return LSTEP_ID_NONE;
}

static bool edges_agree(const lstep_ledger *ledger, const lstep_range *added, size_t count,
                        lstep_range range)
{
    const lstep_id end = range.from + range.count;
    const lstep_id ids[] = {range.from - 1, range.from, range.from + range.count / 2, end - 1, end};
    for (size_t i = 0; i < LSTEP_COUNT_OF(ids); i++) {
        if (find(ledger, ids[i]) != find_naively(added, count, ids[i]))
            return false;
    }
    return true;
}

Test(ledger, its_index_follows_ranges_of_any_length_in_any_order)
{
    enum { RANGES = 200 };
    for (unsigned seed = 0; seed < 60; seed++) {
        uint64_t random = seed;
        lstep_range ranges[RANGES] = {{0}};
        lstep_id from = BASE;
        for (size_t i = 0; i < RANGES; i++) {
            const uint64_t longest = UINT64_C(2) << random_below(&random, 1 + seed / 2);
            const uint64_t count = 1 + random_below(&random, longest);
            const size_t at = i - random_below(&random, lstep_min(i, (size_t)seed % 4 * 3) + 1);
            ranges[i] = ranges[at];
            /* Half take up where the last one ended. */
            ranges[at] = (lstep_range){from, from - BASE + 1, count};
            from += count + random_below(&random, 2) * random_below(&random, longest);
        }
        heap memory;
        lstep_ledger ledger = {.allocator = heap_start(&memory)};
        bool right = true;
        for (size_t count = 1; count <= RANGES; count++) {
            /* At times the ranges have room and the index has none. */
            memory.exhausted = seed % 3 == 0 && count / 20 % 2;
            if (!lstep_ledger_add(&ledger, ranges[count - 1])) {
                memory.exhausted = false;
                cr_assert(lstep_ledger_add(&ledger, ranges[count - 1]));
            }
            right = right && edges_agree(&ledger, ranges, count, ranges[count - 1]) &&
                    edges_agree(&ledger, ranges, count, ranges[random_below(&random, RANGES)]);
            right = right && ledger.buckets.count <= 4 * ledger.ranges.count;
        }
        cr_assert(right, "seed %u", seed);
        lstep_ledger_free(&ledger);
        cr_assert_eq(memory.blocks, 0);
    }
}

Test(ledger, a_peek_finds_ranges_of_even_length)
{
    lstep_ledger ledger = {0};
    for (uint64_t i = 0; i < 1000; i++)
        cr_assert(lstep_ledger_add(&ledger, (lstep_range){BASE + 7 * i, 1 + 9 * i, 7}));
    bool found = true;
    for (uint64_t i = 0; i < 7000; i++)
        found = found && lstep_ledger_peek(&ledger, BASE + i) == 1 + i / 7 * 9 + i % 7;
    cr_assert(found);
    lstep_ledger_free(&ledger);
}
