#include "heap.h"
#include "ids/registry.h"
#include "random.h"

#include <criterion/criterion.h>

enum { KEYS_MAX = 3000 };

/* The registry beside a plain array of what it should hold; 0 there means absent. */
typedef struct model {
    lstep_registry registry;
    uint64_t keys[KEYS_MAX];
    uint64_t values[KEYS_MAX];
    size_t key_count;
    uint64_t random;
} model;

static uint64_t get(const lstep_registry *registry, uint64_t key)
{
    uint64_t value = 0;
    const uint64_t *near = lstep_registry_peek(registry, key);
    if (!lstep_registry_get(registry, key, &value))
        return near ? UINT64_MAX : 0;
    return !near || *near == value ? value : UINT64_MAX;
}

static bool step_agrees(model *test, unsigned put_percent)
{
    const size_t at = random_below(&test->random, test->key_count);
    const uint64_t old = test->values[at];
    if (random_below(&test->random, 100) < put_percent) {
        test->values[at] = random_next(&test->random) | 1;
        return lstep_registry_put(&test->registry, test->keys[at], test->values[at]);
    }
    test->values[at] = 0;
    if (random_below(&test->random, 3))
        return lstep_registry_remove(&test->registry, test->keys[at]) == (old != 0);
    const size_t to = random_below(&test->random, test->key_count);
    if (old)
        test->values[to] = old;
    return lstep_registry_rekey(&test->registry, test->keys[at], test->keys[to]) == (old != 0);
}

static bool contents_agree(const model *test)
{
    size_t count = 0;
    for (size_t i = 0; i < test->key_count; i++) {
        if (get(&test->registry, test->keys[i]) != test->values[i])
            return false;
        count += test->values[i] != 0;
    }
    return count == test->registry.count;
}

Test(registry, agrees_with_a_model_as_it_grows_and_shrinks)
{
    static model test;
    for (unsigned seed = 0; seed < 24; seed++) {
        test = (model){.random = seed, .key_count = seed % 2 ? KEYS_MAX : 30};
        const uint64_t strides[] = {1, 46368, random_next(&test.random) | 1};
        for (size_t i = 0; i < test.key_count; i++)
            test.keys[i] = (i + 1) * strides[seed % 3];
        for (unsigned round = 0; round < 80; round++) {
            bool agrees = true;
            for (size_t i = 0; i < test.key_count / 4; i++)
                agrees = agrees && step_agrees(&test, round / 20 % 2 ? 3 : 75);
            cr_assert(agrees && contents_agree(&test), "seed %u, round %u", seed, round);
        }
        lstep_registry_free(&test.registry);
    }
}

Test(registry, zero_is_a_value_and_never_a_key)
{
    lstep_registry registry = {0};
    cr_assert_not(lstep_registry_get(&registry, 1, NULL));
    cr_assert_not(lstep_registry_remove(&registry, 1));
    cr_assert_not(lstep_registry_rekey(&registry, 1, 2));
    cr_assert(lstep_registry_put(&registry, 1, 0));
    cr_assert(lstep_registry_get(&registry, 1, NULL));
    cr_assert_not(lstep_registry_get(&registry, 0, NULL));
    cr_assert_null(lstep_registry_peek(&registry, 0));
    cr_assert_not(lstep_registry_remove(&registry, 0));
    lstep_registry_free(&registry);
    cr_assert_not(lstep_registry_get(&registry, 1, NULL));
}

Test(registry, takes_at_most_40_bytes_an_entry_going_up_and_down)
{
    enum { FEW = 100, MANY = 50000 };
    heap memory;
    lstep_registry registry = {.allocator = heap_start(&memory)};
    size_t worst = 0;
    for (uint64_t step = 1; step <= 2 * MANY - FEW; step++) {
        if (step <= MANY)
            lstep_registry_put(&registry, step, step);
        else
            lstep_registry_remove(&registry, step - MANY);
        if (registry.count >= FEW)
            worst = lstep_max(worst, (memory.bytes + registry.count - 1) / registry.count);
    }
    cr_assert_eq(registry.count, FEW);
    cr_assert_leq(worst, 40);
    cr_assert_eq(memory.blocks, 1);
    lstep_registry_free(&registry);
    cr_assert_eq(memory.blocks, 0);
}

Test(registry, churn_in_a_small_table_allocates_nothing)
{
    enum { LIVE = 64 };
    heap memory;
    lstep_registry registry = {.allocator = heap_start(&memory)};
    size_t warm = 0;
    for (uint64_t first = 1; first < 10000; first += LIVE) {
        for (uint64_t key = first; key < first + LIVE; key++)
            lstep_registry_put(&registry, key, key);
        for (uint64_t key = first; key < first + LIVE; key++)
            cr_assert(lstep_registry_remove(&registry, key));
        warm = warm ? warm : memory.allocations;
    }
    cr_assert_eq(memory.allocations, warm);
    lstep_registry_free(&registry);
}

Test(registry, no_stride_of_keys_makes_long_walks)
{
    enum { COUNT = 5000 };
    const uint64_t strides[] = {1, 6765, 46368, 832040, 1 << 16, 1ULL << 32, 2971215073};
    for (size_t i = 0; i < LSTEP_COUNT_OF(strides); i++) {
        lstep_registry registry = {0};
        for (uint64_t n = 1; n <= COUNT; n++)
            lstep_registry_put(&registry, n * strides[i], n);
        size_t walked = 0;
        for (uint64_t n = 1; n <= COUNT; n++) {
            const uint64_t key = n * strides[i];
            for (size_t at = lstep_registry_home(&registry, key);
                 registry.buckets[at].keys[lstep_registry_slot(&registry.buckets[at], key)] != key;
                 at = (at + 1) % registry.bucket_count)
                walked++;
        }
        cr_assert_leq(walked, (size_t)2 * COUNT, "stride %zu walked %zu", i, walked);
        lstep_registry_free(&registry);
    }
}

Test(registry, loses_nothing_when_memory_runs_out)
{
    heap memory;
    lstep_registry registry = {.allocator = heap_start(&memory)};
    memory.exhausted = true;
    cr_assert_not(lstep_registry_put(&registry, 1, 1));

    uint64_t count = 0;
    for (memory.exhausted = false; lstep_registry_put(&registry, count + 1, count + 1); count++)
        memory.exhausted = count > 1000;
    cr_assert_eq(registry.count, count);
    cr_assert(lstep_registry_put(&registry, 1, 1), "replacing needs no memory");
    for (uint64_t key = 1; key <= count; key++) {
        cr_assert(lstep_registry_rekey(&registry, key, key + count));
        cr_assert_eq(get(&registry, key + count), key);
        cr_assert(lstep_registry_remove(&registry, key + count));
    }
    lstep_registry_free(&registry);
    cr_assert_eq(memory.blocks, 0);
}

Test(registry, loses_nothing_whichever_allocation_of_a_growth_fails)
{
    enum { COUNT = 3000 };
    for (size_t limit = 1; limit < 20; limit++) {
        heap memory;
        lstep_registry registry = {.allocator = heap_start(&memory)};
        memory.limit = limit;
        uint64_t random = limit;
        for (uint64_t value = 1; value <= COUNT; value++) {
            const uint64_t key = random_next(&random);
            if (lstep_registry_put(&registry, key, value))
                continue;
            memory.limit = 0;
            cr_assert(lstep_registry_put(&registry, key, value));
        }
        random = limit;
        bool agrees = registry.count == COUNT;
        for (uint64_t value = 1; value <= COUNT; value++)
            agrees = agrees && get(&registry, random_next(&random)) == value;
        cr_assert(agrees, "limit %zu", limit);
        lstep_registry_free(&registry);
        cr_assert_eq(memory.blocks, 0);
    }
}
