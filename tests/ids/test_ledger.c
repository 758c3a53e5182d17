#include "heap.h"
#include "ids/ledger.h"
#include "random.h"

#include <criterion/criterion.h>

enum { IDS = 2000, WINDOW = 4 };
#define BASE (LSTEP_ID_PROVISIONAL_MIN + 77)

static bool agrees(const lstep_ledger *ledger, const lstep_id *expected)
{
    for (size_t i = 0; i < IDS; i++) {
        if (lstep_ledger_find(ledger, BASE + i) != expected[i])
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
