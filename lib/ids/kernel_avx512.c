#include "ids/kernel.h"

#if LSTEP_X86_64

#include "ids/cpu.h"
#include "ids/table.h"

#include <immintrin.h>

#define AVX512 LSTEP_TARGET("avx512f,popcnt")
#define AVX512_INLINE AVX512 LSTEP_ALWAYS_INLINE

enum {
    LANES = 8,
    VECTOR_BYTES = 64,
    GROUP_VECTORS = 4,
    GROUP = LANES * GROUP_VECTORS,
    RUN_GROUPS = 32,
    LEVELS_MAX = 4
};

/* One field of up to 16 ranges. */
typedef struct column {
    __m512i first, second;
} column;

/* A range's place in the columns is its number with the bits reversed. Each level of a search then
 * sets the next higher bit, and chooses among sources that lie side by side in one vector. */
typedef struct registers {
    column from, to, count;
    __m512i pivots[LEVELS_MAX];
} registers;

AVX512_INLINE static __m512i broadcast(uint64_t value)
{
    return _mm512_set1_epi64((long long)value);
}

/* The first `count` lanes, or all of them. */
AVX512_INLINE static __mmask8 lanes(size_t count)
{
    return (__mmask8)((1U << lstep_min(count, LANES)) - 1);
}

AVX512_INLINE static __m512i pick(column values, __m512i index, unsigned levels)
{
    if (levels == 0)
        return values.first;
    return levels > 3 ? _mm512_permutex2var_epi64(values.first, index, values.second)
                      : _mm512_permutexvar_epi64(index, values.first);
}

AVX512_INLINE static column load_column(const uint64_t *values, unsigned levels)
{
    const column sorted = {_mm512_loadu_si512(values), _mm512_loadu_si512(values + LANES)};
    const __m512i reversed =
        _mm512_srli_epi64(_mm512_setr_epi64(0, 8, 4, 12, 2, 10, 6, 14), LEVELS_MAX - levels);
    return (column){pick(sorted, reversed, levels),
                    pick(sorted, _mm512_or_si512(reversed, broadcast(1)), levels)};
}

/* Every lane makes its own binary search of 2^levels ranges. A step waits on the one before, so
 * several vectors take each step together. */
AVX512_INLINE static void swap_vectors(const registers *table, unsigned levels, __m512i *ids,
                                       size_t count)
{
    __m512i index[GROUP_VECTORS] = {{0}};
    LSTEP_UNROLL(4)
    for (unsigned level = 0; level < levels; level++) {
        LSTEP_UNROLL(4)
        for (size_t i = 0; i < count; i++) {
            const column pivots = {.first = table->pivots[level]};
            const __mmask8 reached = _mm512_cmpge_epu64_mask(ids[i], pick(pivots, index[i], level));
            index[i] = _mm512_mask_or_epi64(index[i], reached, index[i], broadcast(1U << level));
        }
    }
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < count; i++) {
        const __m512i offset = _mm512_sub_epi64(ids[i], pick(table->from, index[i], levels));
        const __m512i to = pick(table->to, index[i], levels);
        /* No target wraps, so -to is above every offset in the range, unless the target is none. */
        const __m512i kept = _mm512_min_epu64(offset, _mm512_sub_epi64(_mm512_setzero_si512(), to));
        const __mmask8 inside =
            _mm512_cmplt_epu64_mask(offset, pick(table->count, index[i], levels));
        ids[i] = _mm512_mask_add_epi64(ids[i], inside, to, kept);
    }
}

AVX512_INLINE static void swap_lanes(const registers *table, unsigned levels, uint8_t *at,
                                     __mmask8 present)
{
    __m512i ids = _mm512_maskz_loadu_epi64(present, at);
    swap_vectors(table, levels, &ids, 1);
    _mm512_mask_storeu_epi64(at, present, ids);
}

AVX512_INLINE static void swap_group(const registers *table, unsigned levels, uint8_t *at)
{
    __m512i ids[GROUP_VECTORS];
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < GROUP_VECTORS; i++)
        ids[i] = _mm512_loadu_si512(at + i * VECTOR_BYTES);
    swap_vectors(table, levels, ids, GROUP_VECTORS);
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < GROUP_VECTORS; i++)
        _mm512_storeu_si512(at + i * VECTOR_BYTES, ids[i]);
}

/* Provisional IDs are above all others, so one test passes over a group that has none. */
AVX512_INLINE static bool group_is_below(const uint8_t *at, __m512i low)
{
    __m512i all = _mm512_loadu_si512(at);
    LSTEP_UNROLL(4)
    for (size_t i = 1; i < GROUP_VECTORS; i++)
        all = _mm512_or_si512(all, _mm512_loadu_si512(at + i * VECTOR_BYTES));
    return !_mm512_cmpge_epu64_mask(all, low);
}

AVX512_INLINE static void swap_array(const registers *table, unsigned levels, uint8_t *ids,
                                     size_t count)
{
    /* A short first step, so that no later one straddles two cache lines. */
    const size_t head = -(uintptr_t)ids % VECTOR_BYTES / sizeof(lstep_id);
    if (head && count >= RUN_GROUPS * GROUP) {
        swap_lanes(table, levels, ids, lanes(head));
        ids += head * sizeof(lstep_id);
        count -= head;
    }
    const __m512i low = pick(table->from, _mm512_setzero_si512(), levels);
    while (count >= GROUP) {
        if (group_is_below(ids, low)) {
            count -= GROUP;
            ids += GROUP * sizeof(lstep_id);
            continue;
        }
        /* After a find, a run of groups goes untested: the tests would often be mispredicted. */
        for (size_t left = lstep_min(count / GROUP, RUN_GROUPS); left; left--) {
            swap_group(table, levels, ids);
            count -= GROUP;
            ids += GROUP * sizeof(lstep_id);
        }
    }
    for (; count > LANES; count -= LANES, ids += VECTOR_BYTES)
        swap_lanes(table, levels, ids, lanes(LANES));
    swap_lanes(table, levels, ids, lanes(count));
}

AVX512_INLINE static void swap_few(const lstep_remap *remap, unsigned levels, uint8_t *ids,
                                   size_t count)
{
    const column from = load_column(remap->few.from, levels);
    const registers table = {from,
                             load_column(remap->few.to, levels),
                             load_column(remap->few.count, levels),
                             {_mm512_permutexvar_epi64(broadcast(1), from.first),
                              _mm512_alignr_epi64(from.first, from.first, 2),
                              _mm512_alignr_epi64(from.first, from.first, 4), from.second}};
    swap_array(&table, levels, ids, count);
}

AVX512 static void swap(const lstep_remap *remap, uint8_t *ids, size_t count)
{
    if (remap->count == 1) {
        const registers table = {.from.first = broadcast(remap->ranges->from),
                                 .to.first = broadcast(remap->ranges->to),
                                 .count.first = broadcast(remap->ranges->count)};
        swap_array(&table, 0, ids, count);
    } else if (remap->count <= 4) {
        swap_few(remap, 2, ids, count);
    } else {
        swap_few(remap, 4, ids, count);
    }
}

AVX512_INLINE static __mmask8 within(const uint8_t *at, __mmask8 present, __m512i low, __m512i span)
{
    const __m512i ids = _mm512_maskz_loadu_epi64(present, at);
    return _mm512_cmplt_epu64_mask(_mm512_sub_epi64(ids, low), span);
}

/* Compressing straight to memory is many times slower on Zen 4. */
AVX512_INLINE static size_t list(uint32_t *offsets, __mmask16 hits, __m512i candidates)
{
    _mm512_storeu_si512(offsets, _mm512_mask_compress_epi32(candidates, hits, candidates));
    return LSTEP_POPCOUNT(hits);
}

AVX512 static size_t sift(const lstep_remap *remap, const uint8_t *ids, size_t count,
                          uint32_t *offsets)
{
    const __m512i low = broadcast(remap->low);
    const __m512i span = broadcast(remap->span);
    __m512i candidates =
        _mm512_setr_epi32(0, 8, 16, 24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 104, 112, 120);
    size_t found = 0;
    for (; count / LANES >= 2; count -= (size_t)2 * LANES, ids += (size_t)2 * VECTOR_BYTES) {
        const __mmask16 hits = _mm512_kunpackb(within(ids + VECTOR_BYTES, lanes(LANES), low, span),
                                               within(ids, lanes(LANES), low, span));
        found += list(offsets + found, hits, candidates);
        candidates = _mm512_add_epi32(candidates, _mm512_set1_epi32(2 * VECTOR_BYTES));
    }
    __mmask16 hits = within(ids, lanes(count), low, span);
    if (count > LANES)
        hits = _mm512_kunpackb(within(ids + VECTOR_BYTES, lanes(count - LANES), low, span), hits);
    return found + list(offsets + found, hits, candidates);
}

const lstep_kernel *lstep_kernel_avx512(void)
{
    static const lstep_kernel kernel = {"avx512", LSTEP_FEW_RANGES, swap, sift, NULL};
    return lstep_cpu_has(LSTEP_CPU_AVX512) ? &kernel : NULL;
}

#else

const lstep_kernel *lstep_kernel_avx512(void)
{
    return NULL;
}

#endif
