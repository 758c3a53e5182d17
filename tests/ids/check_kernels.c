/* Every kernel of this CPU against a naive reference, and so against the scalar kernel, on seeded
 * tables at every length and alignment near the vector and block widths. It needs no test library,
 * so it also runs cross-compiled. Naming a kernel makes its absence a failure. */
#include "ids/kernel.h"
#include "ids/table.h"
#include "random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    RANGES_MAX = 9000,
    POOL_IDS = 2200,
    SHORT_LENGTH_MAX = 72,
    STRIDE_MAX = 72,
    MARGIN = 128,
    FILLER = 0xA5
};

typedef enum shape {
    TOUCHING,
    SMALL_GAPS,
    MIDDLING,
    LONG,
    END_TO_END,
    VAST,
    SPACED,
    SCATTERED,
    BUNCHED,
    WHOLE_SPACE,
    SHAPES
} shape;

typedef struct trial {
    uint64_t seed;
    uint64_t random;
    lstep_range ranges[RANGES_MAX];
    size_t range_count;
    lstep_id before[POOL_IDS];
    lstep_id after[POOL_IDS];
    lstep_remap *remap;
    const lstep_kernel *kernel;
    unsigned long arrays_checked;
    unsigned methods_seen;
    _Alignas(64) uint8_t actual[POOL_IDS * STRIDE_MAX + 2 * MARGIN];
    uint8_t expected[POOL_IDS * STRIDE_MAX + 2 * MARGIN];
} trial;

static uint64_t pick(trial *test, uint64_t end)
{
    return random_below(&test->random, end);
}

static uint64_t pick_gap(trial *test, shape kind)
{
    const uint64_t far = (UINT64_C(1) << 50) / test->range_count;
    switch (kind) {
    case SMALL_GAPS:
    case LONG:
        return pick(test, 4);
    case MIDDLING:
        return pick(test, 2) * pick(test, 100);
    case END_TO_END:
    case VAST:
        return pick(test, 8) ? 0 : pick(test, 300);
    case SPACED:
        return pick(test, 20000);
    case SCATTERED:
        return pick(test, far);
    case BUNCHED:
        return pick(test, test->range_count) < 2 ? far : pick(test, 3);
    default:
        return 0;
    }
}

static void make_ranges(trial *test, shape kind)
{
    const lstep_id starts[] = {1, 1000, LSTEP_ID_DERIVED_MIN - 9, LSTEP_ID_PROVISIONAL_MIN,
                               LSTEP_ID_PROVISIONAL_MIN + (UINT64_C(1) << 32) - 9};
    /* Around the span at which steps outgrow 32 bits. */
    const uint64_t vast = (UINT64_C(1) << (33 + pick(test, 5))) / test->range_count;
    const uint64_t longest[SHAPES] = {5, 5, 100, 5000, 300, vast, 300, 5, 5, 5};
    lstep_id from = kind == WHOLE_SPACE ? 1 : starts[pick(test, LSTEP_COUNT_OF(starts))];
    for (size_t i = 0; i < test->range_count; i++) {
        uint64_t count = 1 + pick(test, longest[kind]);
        if (kind == WHOLE_SPACE)
            count = (LSTEP_ID_END - from) / (test->range_count - i);
        /* Some targets are other ranges' sources, which a second translation would change. */
        const lstep_id targets[] = {LSTEP_ID_NONE, lstep_min(from + 1, LSTEP_ID_END - count),
                                    1 + pick(test, LSTEP_ID_END - count), LSTEP_ID_END - count};
        test->ranges[i] = (lstep_range){from, targets[pick(test, LSTEP_COUNT_OF(targets))], count};
        from += count + pick_gap(test, kind);
    }
    for (size_t left = pick(test, 2) ? test->range_count : 0; left > 1; left--) {
        lstep_range *other = &test->ranges[pick(test, left)];
        const lstep_range moved = *other;
        *other = test->ranges[left - 1];
        test->ranges[left - 1] = moved;
    }
}

static lstep_id translate_naively(const trial *test, lstep_id id)
{
    for (size_t i = 0; i < test->range_count; i++) {
        const lstep_range *range = &test->ranges[i];
        if (id >= range->from && id < range->from + range->count)
            return range->to ? range->to + (id - range->from) : LSTEP_ID_NONE;
    }
    return id;
}

static lstep_id pick_id(trial *test)
{
    const lstep_range range = test->ranges[pick(test, test->range_count)];
    const lstep_id inside = range.from + pick(test, range.count);
    const lstep_id ids[] = {inside,
                            inside,
                            range.from - 1,
                            range.from,
                            range.from + range.count - 1,
                            range.from + range.count,
                            inside ^ (UINT64_C(1) << pick(test, 64)),
                            pick(test, 2) ? UINT64_MAX : random_next(&test->random)};
    return ids[pick(test, LSTEP_COUNT_OF(ids))];
}

/* Stretches with few candidates reach the kernels' ways of passing over a group. */
static void make_ids(trial *test)
{
    for (size_t i = 0; i < POOL_IDS; i++) {
        const bool sparse = i / 300 % 2;
        test->before[i] = sparse && pick(test, 40) ? LSTEP_ID_NONE : pick_id(test);
        test->after[i] = translate_naively(test, test->before[i]);
    }
}

/* Compares whole bytes, so a write between the IDs or beyond them shows too. */
static bool check_array(trial *test, size_t length, size_t misalignment, size_t stride)
{
    const size_t start = pick(test, POOL_IDS - length + 1);
    const size_t first = MARGIN / 2 + misalignment;
    const size_t size = first + length * stride + MARGIN;
    memset(test->actual, FILLER, size);
    memset(test->expected, FILLER, size);
    for (size_t i = 0; i < length; i++) {
        lstep_store_id(test->actual + first + i * stride, test->before[start + i]);
        lstep_store_id(test->expected + first + i * stride, test->after[start + i]);
    }
    void *ids = test->actual + first;
    if (stride == sizeof(lstep_id) && misalignment % sizeof(lstep_id) == 0)
        lstep_remap_apply(test->remap, ids, length);
    else
        lstep_remap_apply_strided(test->remap, ids, stride, length);
    test->arrays_checked++;
    if (memcmp(test->actual, test->expected, size) == 0)
        return true;
    printf("%s is wrong: seed %" PRIu64 ", %zu ranges, length %zu, misalignment %zu, stride %zu\n",
           test->kernel->name, test->seed, test->range_count, length, misalignment, stride);
    return false;
}

static bool check_length(trial *test, size_t length)
{
    for (size_t misalignment = 0; misalignment < 64; misalignment += sizeof(lstep_id)) {
        if (!check_array(test, length, misalignment, sizeof(lstep_id)))
            return false;
    }
    return check_array(test, length, pick(test, 64), sizeof(lstep_id)) &&
           check_array(test, length, pick(test, 64), STRIDE_MAX - pick(test, 64));
}

static bool check_kernel(trial *test)
{
    lstep_remap_use(test->remap, test->kernel);
    for (size_t length = 0; length <= SHORT_LENGTH_MAX; length++) {
        if (!check_length(test, length))
            return false;
    }
    const size_t lengths[] = {255,     256, 257, 511, 512, 513, 1023, 1024, 1024 + pick(test, 64),
                              POOL_IDS};
    for (size_t i = 0; i < LSTEP_COUNT_OF(lengths); i++) {
        if (!check_length(test, lengths[i]))
            return false;
    }
    return true;
}

/* One table is refilled throughout, as a session's is. */
static bool check_tables(trial *test)
{
    const size_t counts[] = {1,  2,  3,          4,   5,  7,   8, 9, 15,
                             16, 17, RANGES_MAX, 700, 25, 100, 1, 3, 12};
    for (size_t i = 0; i < LSTEP_COUNT_OF(counts) * SHAPES; i++) {
        test->seed = test->random = i;
        test->range_count = counts[i / SHAPES];
        make_ranges(test, (shape)(i % SHAPES));
        make_ids(test);
        if (lstep_remap_fill(test->remap, test->ranges, test->range_count) != LSTEP_OK) {
            printf("the table of seed %" PRIu64 " was refused\n", test->seed);
            return false;
        }
        test->methods_seen |= 1U << test->remap->method;
        if (!check_kernel(test))
            return false;
    }
    if (test->methods_seen + 1 == 2U << LSTEP_METHOD_BUNCHES)
        return true;
    puts("the tables no longer reach every method");
    return false;
}

int main(int argc, char **argv)
{
    static trial test;
    const lstep_kernel *kernels[LSTEP_KERNELS_MAX];
    const size_t kernel_count = lstep_kernels(kernels);
    bool found = argc < 2;
    for (size_t i = 0; i < kernel_count; i++) {
        test = (trial){.kernel = kernels[i], .remap = lstep_remap_new(NULL)};
        const bool right = test.remap && check_tables(&test);
        lstep_remap_destroy(test.remap);
        if (!right)
            return EXIT_FAILURE;
        printf("%s: %lu arrays match the reference\n", kernels[i]->name, test.arrays_checked);
        found = found || strcmp(argv[1], kernels[i]->name) == 0;
    }
    if (!found)
        printf("this CPU has no %s kernel\n", argv[1]);
    return found ? EXIT_SUCCESS : EXIT_FAILURE;
}
