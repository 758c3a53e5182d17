#include "ids/kernel.h"

#if defined(__aarch64__) && defined(__AARCH64EL__)

#include "ids/ranges.h"
#include "ids/table.h"

#include <arm_neon.h>

#define NEON_INLINE LSTEP_ALWAYS_INLINE

enum {
    LANES = 2,
    VECTOR_BYTES = 16,
    GROUP_VECTORS = 8,
    GROUP = LANES * GROUP_VECTORS,
    RANGES_MAX = 4
};

typedef struct rule {
    uint64x2_t from, count, to, keep;
} rule;

NEON_INLINE static uint64x2_t load(const uint8_t *at)
{
    return vreinterpretq_u64_u8(vld1q_u8(at));
}

/* Provisional IDs are above all others, so one test passes over a group that has none. */
NEON_INLINE static bool group_is_below(const uint8_t *ids, lstep_id low)
{
    uint64x2_t all = load(ids);
    LSTEP_UNROLL(8)
    for (size_t i = 1; i < GROUP_VECTORS; i++)
        all = vorrq_u64(all, load(ids + i * VECTOR_BYTES));
    return (vgetq_lane_u64(all, 0) | vgetq_lane_u64(all, 1)) < low;
}

NEON_INLINE static void swap_vector(const rule *rules, size_t rule_count, uint8_t *at)
{
    const uint64x2_t ids = load(at);
    uint64x2_t swapped = ids;
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < rule_count; i++) {
        const uint64x2_t offset = vsubq_u64(ids, rules[i].from);
        const uint64x2_t target = vandq_u64(vaddq_u64(offset, rules[i].to), rules[i].keep);
        swapped = vbslq_u64(vcltq_u64(offset, rules[i].count), target, swapped);
    }
    vst1q_u8(at, vreinterpretq_u8_u64(swapped));
}

NEON_INLINE static void swap_array(const lstep_remap *remap, size_t rule_count, uint8_t *ids,
                                   size_t count)
{
    rule rules[RANGES_MAX];
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < rule_count; i++) {
        const lstep_range *range = &remap->ranges[lstep_min(i, remap->count - 1)];
        rules[i] = (rule){vdupq_n_u64(range->from), vdupq_n_u64(range->count),
                          vdupq_n_u64(range->to), vdupq_n_u64(lstep_range_keep(range))};
    }
    const lstep_id low = remap->low;
    for (; count >= GROUP; count -= GROUP, ids += GROUP * sizeof(lstep_id)) {
        if (group_is_below(ids, low))
            continue;
        LSTEP_UNROLL(8)
        for (size_t i = 0; i < GROUP_VECTORS; i++)
            swap_vector(rules, rule_count, ids + i * VECTOR_BYTES);
    }
    for (; count >= LANES; count -= LANES, ids += VECTOR_BYTES)
        swap_vector(rules, rule_count, ids);
    lstep_swap_each(remap, ids, count);
}

static void swap(const lstep_remap *remap, uint8_t *ids, size_t count)
{
    if (remap->count == 1)
        swap_array(remap, 1, ids, count);
    else if (remap->count == 2)
        swap_array(remap, 2, ids, count);
    else
        swap_array(remap, RANGES_MAX, ids, count);
}

/* NEON has no instruction that packs chosen lanes, so the scalar sift serves. */
const lstep_kernel *lstep_kernel_neon(void)
{
    static const lstep_kernel kernel = {"neon", RANGES_MAX, swap, lstep_sift_scalar, NULL};
    return &kernel;
}

#else

const lstep_kernel *lstep_kernel_neon(void)
{
    return NULL;
}

#endif
