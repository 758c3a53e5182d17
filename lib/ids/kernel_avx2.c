#include "ids/kernel.h"

#if LSTEP_X86_64

#include "ids/cpu.h"
#include "ids/lookup.h"

#include <immintrin.h>

#define AVX2 LSTEP_TARGET("avx2,bmi2,popcnt")
#define AVX2_INLINE AVX2 LSTEP_ALWAYS_INLINE

enum {
    LANES = 4,
    VECTOR_BYTES = 32,
    PAIR = 2 * LANES,
    PAIR_BYTES = 2 * VECTOR_BYTES,
    GROUP_VECTORS = 8,
    GROUP = LANES * GROUP_VECTORS,
    RUN_GROUPS = 16,
    RANGES_MAX = 4
};

/* In IDs, for overlap(). */
enum {
    QUEUE = 2048, /* Sifted into one list. */
    LEAD = 128,   /* Sifted alone when the list runs short. */
    LAG = 32      /* Hits that wait in it, since a load from a vector just stored would stall. */
};

/* AVX2 compares only signed numbers, so both sides of a test for a span are moved by 2^63. */
typedef struct span_test {
    __m256i shift, limit;
} span_test;

typedef struct rule {
    span_test source;
    __m256i delta, keep;
} rule;

AVX2_INLINE static __m256i broadcast(uint64_t value)
{
    return _mm256_set1_epi64x((long long)value);
}

AVX2_INLINE static __m256i load(const uint8_t *at)
{
    return _mm256_loadu_si256((const void *)at);
}

AVX2_INLINE static span_test make_test(lstep_id from, uint64_t count)
{
    const uint64_t sign = UINT64_C(1) << 63;
    return (span_test){broadcast(sign - from), broadcast(sign + count)};
}

AVX2_INLINE static __m256i within(span_test test, __m256i ids)
{
    return _mm256_cmpgt_epi64(test.limit, _mm256_add_epi64(ids, test.shift));
}

/* The bits of which every source has at least one; for provisional IDs, no other kind has any. */
AVX2_INLINE static __m256i high_bits(const lstep_remap *remap)
{
    return broadcast(UINT64_MAX << (63 - lstep_leading_zeros(remap->low)));
}

AVX2_INLINE static bool group_lacks(const uint8_t *ids, __m256i bits)
{
    __m256i all = load(ids);
    LSTEP_UNROLL(8)
    for (size_t i = 1; i < GROUP_VECTORS; i++)
        all = _mm256_or_si256(all, load(ids + i * VECTOR_BYTES));
    return _mm256_testz_si256(all, bits);
}

/* `clears` says whether any range maps to none. */
AVX2_INLINE static void swap_vector(const rule *rules, size_t rule_count, bool clears, uint8_t *at)
{
    const __m256i ids = load(at);
    __m256i swapped = ids;
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < rule_count; i++) {
        const __m256i inside = within(rules[i].source, ids);
        swapped = _mm256_add_epi64(swapped, _mm256_and_si256(inside, rules[i].delta));
        if (clears)
            swapped = _mm256_andnot_si256(_mm256_andnot_si256(rules[i].keep, inside), swapped);
    }
    _mm256_storeu_si256((void *)at, swapped);
}

AVX2_INLINE static void swap_array(const lstep_remap *remap, size_t rule_count, bool clears,
                                   uint8_t *ids, size_t count)
{
    rule rules[RANGES_MAX];
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < rule_count; i++) {
        const lstep_range *range = &remap->ranges[lstep_min(i, remap->count - 1)];
        const uint64_t length = i < remap->count ? range->count : 0;
        rules[i] = (rule){make_test(range->from, length), broadcast(range->to - range->from),
                          broadcast(lstep_range_keep(range))};
    }
    const __m256i bits = high_bits(remap);
    while (count >= GROUP) {
        if (group_lacks(ids, bits)) {
            count -= GROUP;
            ids += GROUP * sizeof(lstep_id);
            continue;
        }
        /* After a find, a run of groups goes untested: the tests would cost more than they save. */
        for (size_t left = lstep_min(count / GROUP, RUN_GROUPS); left; left--) {
            LSTEP_UNROLL(8)
            for (size_t i = 0; i < GROUP_VECTORS; i++)
                swap_vector(rules, rule_count, clears, ids + i * VECTOR_BYTES);
            count -= GROUP;
            ids += GROUP * sizeof(lstep_id);
        }
    }
    for (; count >= LANES; count -= LANES, ids += VECTOR_BYTES)
        swap_vector(rules, rule_count, clears, ids);
    lstep_swap_each(remap, ids, count);
}

AVX2 static void swap(const lstep_remap *remap, uint8_t *ids, size_t count)
{
    bool clears = false;
    for (size_t i = 0; i < remap->count; i++)
        clears |= remap->ranges[i].to == LSTEP_ID_NONE;
    if (remap->count == 1 && !clears)
        swap_array(remap, 1, false, ids, count);
    else if (remap->count <= 2 && !clears)
        swap_array(remap, 2, false, ids, count);
    else if (!clears)
        swap_array(remap, RANGES_MAX, false, ids, count);
    else if (remap->count == 1)
        swap_array(remap, 1, true, ids, count);
    else if (remap->count == 2)
        swap_array(remap, 2, true, ids, count);
    else
        swap_array(remap, RANGES_MAX, true, ids, count);
}

/* Bit n is for lane 0, 1, 4, 5, 2, 3, 6 or 7: the order in which one shuffle joins two vectors. */
AVX2_INLINE static unsigned find_hits(span_test test, const uint8_t *at)
{
    const __m256 first = _mm256_castsi256_ps(within(test, load(at)));
    const __m256 second = _mm256_castsi256_ps(within(test, load(at + VECTOR_BYTES)));
    return (unsigned)_mm256_movemask_ps(_mm256_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0)));
}

/* For each mask of 1 to 8 bits: its lanes' byte offsets, a byte each, and then `rest`. */
#define LIST1(rest) (rest), (rest) << 8
#define LIST2(rest) LIST1(rest), LIST1((rest) << 8 | 8)
#define LIST3(rest) LIST2(rest), LIST2((rest) << 8 | 32)
#define LIST4(rest) LIST3(rest), LIST3((rest) << 8 | 40)
#define LIST5(rest) LIST4(rest), LIST4((rest) << 8 | 16)
#define LIST6(rest) LIST5(rest), LIST5((rest) << 8 | 24)
#define LIST7(rest) LIST6(rest), LIST6((rest) << 8 | 48)
#define LIST8(rest) LIST7(rest), LIST7((rest) << 8 | 56)

AVX2_INLINE static __m256i list_hits(unsigned hits)
{
    static const uint64_t lists[] = {LIST8(UINT64_C(0))};
    return _mm256_cvtepu8_epi32(_mm_loadl_epi64((const void *)&lists[hits]));
}

typedef struct sieve {
    span_test test;
    __m256i start; /* The byte offset of the next IDs. */
    const uint8_t *ids;
    uint32_t *offsets;
} sieve;

AVX2_INLINE static void sift_pair(sieve *state)
{
    const unsigned hits = find_hits(state->test, state->ids);
    _mm256_storeu_si256((void *)state->offsets, _mm256_add_epi32(list_hits(hits), state->start));
    state->offsets += LSTEP_POPCOUNT(hits);
    state->start = _mm256_add_epi32(state->start, _mm256_set1_epi32(PAIR_BYTES));
    state->ids += PAIR_BYTES;
}

/* Starts at the first group that may have a hit. */
AVX2_INLINE static sieve start_sieve(const lstep_remap *remap, const uint8_t *ids, size_t count,
                                     uint32_t *offsets)
{
    const __m256i bits = high_bits(remap);
    const uint8_t *at = ids;
    for (; count >= GROUP && group_lacks(at, bits); count -= GROUP)
        at += GROUP * sizeof(lstep_id);
    return (sieve){make_test(remap->low, remap->span), _mm256_set1_epi32((int)(at - ids)), at,
                   offsets};
}

AVX2_INLINE static void sift_until(sieve *state, const uint8_t *end)
{
    LSTEP_UNROLL(4)
    while (state->ids != end)
        sift_pair(state);
}

AVX2 static size_t sift(const lstep_remap *remap, const uint8_t *ids, size_t count,
                        uint32_t *offsets)
{
    const size_t paired = count - count % PAIR;
    sieve state = start_sieve(remap, ids, count, offsets);
    sift_until(&state, ids + paired * sizeof(lstep_id));
    return (size_t)(state.offsets - offsets) +
           lstep_sift_strided(remap, ids, sizeof(lstep_id), paired, count, state.offsets);
}

/* Look-ups mostly wait on loads, and leave the vector units free to sift meanwhile. */
AVX2_INLINE static size_t overlap_by(const lstep_remap *remap, lstep_method method, uint8_t *ids,
                                     size_t count)
{
    const lstep_range_lookup table = lstep_lookup_of(remap, method);
    uint32_t offsets[QUEUE + LSTEP_SIFT_SLACK];
    size_t done = 0;
    while (count - done >= PAIR) {
        const size_t length = lstep_min(count - done - (count - done) % PAIR, QUEUE);
        uint8_t *block = ids + done * sizeof(lstep_id);
        const uint8_t *end = block + length * sizeof(lstep_id);
        sieve state = start_sieve(remap, block, length, offsets);
        const uint32_t *next = offsets;
        while (state.ids != end) {
            sift_until(&state,
                       state.ids + lstep_min((size_t)(end - state.ids), LEAD * sizeof(lstep_id)));
            while (state.ids != end && state.offsets - next >= LAG) {
                sift_pair(&state);
                LSTEP_UNROLL(4)
                for (size_t i = 0; i < LANES; i++)
                    lstep_look_up(&table, method, block + next[i]);
                next += LANES;
            }
        }
        lstep_table_translate(remap, block, next, (size_t)(state.offsets - next));
        done += length;
    }
    return done;
}

AVX2 static size_t overlap(const lstep_remap *remap, uint8_t *ids, size_t count)
{
    if (remap->method == LSTEP_METHOD_TARGETS)
        return overlap_by(remap, LSTEP_METHOD_TARGETS, ids, count);
    if (remap->method == LSTEP_METHOD_DELTAS)
        return overlap_by(remap, LSTEP_METHOD_DELTAS, ids, count);
    if (remap->method == LSTEP_METHOD_GUESSES)
        return overlap_by(remap, LSTEP_METHOD_GUESSES, ids, count);
    return 0;
}

const lstep_kernel *lstep_kernel_avx2(void)
{
    static const lstep_kernel kernel = {"avx2", RANGES_MAX, swap, sift, overlap};
    return lstep_cpu_has(LSTEP_CPU_AVX2) ? &kernel : NULL;
}

#else

const lstep_kernel *lstep_kernel_avx2(void)
{
    return NULL;
}

#endif
