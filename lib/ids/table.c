/* Builds the index that suits a table's ranges. */
#include "ids/table.h"

#include "ids/steps.h"

#include <string.h>

/* These bound an index's memory, and the time to build it, by the number of ranges. */
enum {
    TARGETS_PER_RANGE_MAX = 16,
    MOVE_NUMBERS_PER_RANGE_MAX = 512,
    MOVE_NUMBERS_MAX = 1 << 19, /* Past a megabyte they leave the cache, and buckets are faster. */
    NUMBERS_AT_ONCE = 32
};

/* With more ranges than this to a bucket, most look-ups miss the range that it names. */
enum { FEW_BUNCH_STEP = 3 };

static void index_few(lstep_remap *remap)
{
    for (size_t i = 0; i < LSTEP_FEW_RANGES; i++) {
        const lstep_range *range = &remap->ranges[lstep_min(i, remap->count - 1)];
        remap->few.from[i] = range->from;
        remap->few.to[i] = range->to;
        remap->few.count[i] = range->count;
    }
}

static void index_targets(lstep_remap *remap)
{
    lstep_id *target = remap->targets;
    lstep_id id = remap->low;
    for (size_t i = 0; i < remap->count; i++) {
        const lstep_range range = remap->ranges[i];
        const uint64_t keep = lstep_range_keep(&range);
        for (; id < range.from; id++)
            *target++ = id;
        for (uint64_t offset = 0; offset < range.count; offset++)
            *target++ = (range.to + offset) & keep;
        id += range.count;
    }
}

/* Writes in whole vectors, so it may run on into numbers that are yet to be set. */
static void set_numbers(uint16_t *numbers, uint64_t count, uint16_t number)
{
    for (uint64_t done = 0; done < count; done += NUMBERS_AT_ONCE) {
        for (size_t i = 0; i < NUMBERS_AT_ONCE; i++)
            numbers[done + i] = number;
    }
}

/* Move 0 leaves an ID as it is. */
static void index_moves(lstep_remap *remap)
{
    uint16_t *numbers = (uint16_t *)(remap->moves + remap->count + 1);
    remap->move_numbers = numbers;
    remap->moves[0] = (lstep_move){0, UINT64_MAX};
    uint64_t done = 0;
    for (size_t i = 0; i < remap->count; i++) {
        const lstep_range range = remap->ranges[i];
        const uint64_t start = range.from - remap->low;
        remap->moves[i + 1] = (lstep_move){range.to - range.from, lstep_range_keep(&range)};
        set_numbers(numbers + done, start - done, 0);
        set_numbers(numbers + start, range.count, (uint16_t)(i + 1));
        done = start + range.count;
    }
}

/* Fills the buckets from the first source to `last_offset` past it, and one more. Returns how many.
 */
static size_t fill_buckets(uint32_t *buckets, unsigned shift, uint64_t last_offset,
                           const lstep_range *ranges, size_t count)
{
    const size_t bucket_count = (last_offset >> shift) + 2;
    const lstep_id low = ranges->from - ((UINT64_C(1) << shift) - 1);

    /* Marking and then spreading avoids a loop of unpredictable length for each range. */
    memset(buckets, 0, bucket_count * sizeof *buckets);
    for (size_t i = 1; i < count; i++)
        buckets[(ranges[i - 1].from + ranges[i - 1].count - low) >> shift] = (uint32_t)i;
    uint32_t last = 0;
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < bucket_count; i++) {
        last = buckets[i] > last ? buckets[i] : last;
        buckets[i] = last;
    }
    return bucket_count;
}

/* Samples every step-th range: a bunch that slips between samples is small, and only slower. */
static bool is_bunched(const lstep_remap *remap, size_t step)
{
    const uint64_t width = UINT64_C(1) << remap->shift;
    for (size_t i = step; i < remap->count; i += step) {
        if (remap->ranges[i].from - remap->ranges[i - step].from < width)
            return true;
    }
    return false;
}

static void index_bunches(lstep_remap *remap, size_t bucket_count)
{
    for (size_t i = 1; i < bucket_count; i++) {
        const size_t first = remap->buckets[i - 1] + 1;
        const size_t count = remap->buckets[i] - first;
        if (remap->buckets[i] <= first + LSTEP_CROWDED_RANGES)
            continue;
        const lstep_range *ranges = &remap->ranges[first];
        fill_buckets(&remap->fine_buckets[first * LSTEP_BUCKETS_PER_RANGE],
                     lstep_fine_shift(ranges, count), ranges[count - 1].from - ranges->from, ranges,
                     count);
    }
}

static bool reserve_extra(lstep_remap *remap, size_t bytes)
{
    if (!LSTEP_RESERVE(remap->allocator, remap->extra, bytes))
        return false;
    remap->targets = (void *)remap->extra.items;
    return true;
}

/* A method with no buckets has their room, which spares a small table an allocation. */
static bool reserve_instead_of_buckets(lstep_remap *remap, size_t bytes)
{
    remap->targets = (void *)remap->buckets;
    return bytes <= remap->capacity * LSTEP_BUCKETS_PER_RANGE * sizeof *remap->buckets ||
           reserve_extra(remap, bytes);
}

/* The steps follow `word_count` words of the method's own. */
static bool reserve_steps(lstep_remap *remap, size_t word_count)
{
    const size_t step_count = remap->count * LSTEP_STEPS_PER_RANGE + LSTEP_STEPS_SLACK;
    if (!reserve_instead_of_buckets(remap,
                                    word_count * sizeof(uint64_t) + step_count * sizeof(uint32_t)))
        return false;
    remap->steps = (uint32_t *)(remap->deltas + word_count);
    return true;
}

/* A method whose memory cannot be had gives way to a slower one that needs none. */
static lstep_method index_many(lstep_remap *remap)
{
    const size_t count = remap->count;
    const uint64_t span = remap->span;
    if (count <= LSTEP_FEW_RANGES)
        index_few(remap);
    if (span <= count * TARGETS_PER_RANGE_MAX &&
        reserve_instead_of_buckets(remap, span * sizeof(lstep_id))) {
        index_targets(remap);
        return LSTEP_METHOD_TARGETS;
    }
    remap->shift = lstep_bucket_shift(span - 1, count * LSTEP_STEPS_PER_RANGE);
    if (lstep_deltas_suit(remap) && reserve_steps(remap, 2 * count)) {
        lstep_index_deltas(remap);
        return LSTEP_METHOD_DELTAS;
    }
    if (count < UINT16_MAX &&
        span <= lstep_min(count * MOVE_NUMBERS_PER_RANGE_MAX, MOVE_NUMBERS_MAX) &&
        reserve_instead_of_buckets(remap, (count + 1) * sizeof(lstep_move) +
                                              (span + NUMBERS_AT_ONCE) * sizeof(uint16_t))) {
        index_moves(remap);
        return LSTEP_METHOD_MOVES;
    }
    if (lstep_guesses_suit(remap) && reserve_steps(remap, 3 * count)) {
        lstep_index_guesses(remap);
        return LSTEP_METHOD_GUESSES;
    }
    const size_t buckets_max = count * LSTEP_BUCKETS_PER_RANGE;
    remap->shift = lstep_bucket_shift(span - 1, buckets_max);
    if (count <= LSTEP_FEW_RANGES && is_bunched(remap, FEW_BUNCH_STEP))
        return LSTEP_METHOD_SEARCH;
    const size_t bucket_count =
        fill_buckets(remap->buckets, remap->shift, span - 1, remap->ranges, count);
    if (!is_bunched(remap, LSTEP_CROWDED_RANGES / 2) ||
        !reserve_extra(remap, buckets_max * sizeof(uint32_t)))
        return LSTEP_METHOD_BUCKETS;
    index_bunches(remap, bucket_count);
    return LSTEP_METHOD_BUNCHES;
}

void lstep_table_index(lstep_remap *remap)
{
    const lstep_range *last = &remap->ranges[remap->count - 1];
    remap->low = remap->ranges[0].from;
    remap->minus_low = 0 - remap->low;
    remap->span = last->from + last->count - remap->low;
    remap->ranges[remap->count] = (lstep_range){.from = UINT64_MAX};
    remap->method = remap->count == 1 ? LSTEP_METHOD_ONE : index_many(remap);
}
