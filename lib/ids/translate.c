/* Looks up the IDs that a sift has found, by the table's method. */
#include "ids/lookup.h"

static void translate_one(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                          size_t count)
{
    const uint64_t delta = remap->ranges->to - remap->ranges->from;
    const uint64_t keep = lstep_range_keep(remap->ranges);
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < count; i++) {
        uint8_t *at = first + offsets[i];
        lstep_store_id(at, (lstep_load_id(at) + delta) & keep);
    }
}

LSTEP_NOINLINE void lstep_table_search(const lstep_remap *remap, uint8_t *at)
{
    const lstep_id id = lstep_load_id(at);
    const lstep_range *range = remap->ranges;
    if (remap->method == LSTEP_METHOD_GUESSES) {
        /* A wrong guess is seldom out by more than one. */
        const lstep_range_lookup table = lstep_lookup_of(remap, LSTEP_METHOD_GUESSES);
        range += lstep_guess_range(&table, id);
        range += id >= range[1].from;
        range -= id < range->from;
    }
    if (id < range->from || id >= range[1].from)
        range = lstep_ranges_search(remap->ranges, remap->count, id);
    lstep_store_id(at, lstep_range_apply(range, id));
}

LSTEP_ALWAYS_INLINE static void translate_by(const lstep_remap *remap, lstep_method method,
                                             uint8_t *first, const uint32_t *offsets, size_t count)
{
    const lstep_range_lookup table = lstep_lookup_of(remap, method);
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < count; i++)
        lstep_look_up(&table, method, first + offsets[i]);
}

static void translate_moves(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                            size_t count)
{
    const lstep_move *moves = remap->moves;
    const uint16_t *numbers = remap->move_numbers;
    const lstep_id low = remap->low;
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < count; i++) {
        uint8_t *at = first + offsets[i];
        const lstep_id id = lstep_load_id(at);
        const lstep_move *move = &moves[numbers[id - low]];
        lstep_store_id(at, (id + move->delta) & move->keep);
    }
}

static void translate_search(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                             size_t count)
{
    const lstep_id *from = remap->few.from;
    LSTEP_UNROLL(2)
    for (size_t i = 0; i < count; i++) {
        uint8_t *at = first + offsets[i];
        const lstep_id id = lstep_load_id(at);
        /* Two rounds of three comparisons wait on fewer loads than four rounds of one. */
        size_t index = 4 * ((size_t)(from[4] <= id) + (from[8] <= id) + (from[12] <= id));
        index +=
            (size_t)(from[index + 1] <= id) + (from[index + 2] <= id) + (from[index + 3] <= id);
        const uint64_t offset = id - from[index];
        const lstep_id to = remap->few.to[index];
        if (offset < remap->few.count[index])
            lstep_store_id(at, to ? to + offset : LSTEP_ID_NONE);
    }
}

/* For an ID that is in a gap, or more than one step from its bucket's range. */
LSTEP_NOINLINE LSTEP_COLD static lstep_id search_bucket(const lstep_remap *remap, lstep_id id)
{
    const uint32_t *bucket = &remap->buckets[(id - remap->low) >> remap->shift];
    const size_t count = (size_t)bucket[1] - bucket[0] + 1;
    return lstep_range_apply(lstep_ranges_search(&remap->ranges[bucket[0]], count, id), id);
}

/* The ID is nearly always in range `index` or the next, so only that choice avoids a branch. */
static inline lstep_id translate_near(const lstep_remap *remap, const lstep_range *ranges,
                                      size_t index, lstep_id id)
{
    index += ranges[index + 1].from <= id;
    const lstep_range *range = &ranges[index];
    const uint64_t offset = id - range->from;
    if (offset >= range->count)
        return search_bucket(remap, id);
    return LSTEP_LIKELY(range->to != LSTEP_ID_NONE) ? range->to + offset : LSTEP_ID_NONE;
}

static void translate_buckets(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                              size_t count)
{
    const lstep_range *ranges = remap->ranges;
    const uint32_t *buckets = remap->buckets;
    const lstep_id low = remap->low;
    const unsigned shift = remap->shift;
    LSTEP_UNROLL(4)
    for (size_t i = 0; i < count; i++) {
        uint8_t *at = first + offsets[i];
        const lstep_id id = lstep_load_id(at);
        lstep_store_id(at, translate_near(remap, ranges, buckets[(id - low) >> shift], id));
    }
}

static size_t run_guesses(const lstep_remap *remap, uint8_t *first, size_t stride, size_t count)
{
    const lstep_range_lookup table = lstep_lookup_of(remap, LSTEP_METHOD_GUESSES);
    const uint64_t span = remap->span;
    size_t done = 0;
    for (; done < count && lstep_load_id(first) + table.minus_low < span; done++, first += stride)
        lstep_look_up_guess(&table, first);
    return done;
}

size_t lstep_table_translate_run(const lstep_remap *remap, uint8_t *first, size_t stride,
                                 size_t count)
{
    if (remap->method == LSTEP_METHOD_GUESSES)
        return run_guesses(remap, first, stride, count);
    if (remap->method != LSTEP_METHOD_BUCKETS || remap->count > LSTEP_CACHED_RANGES)
        return 0;
    const lstep_range *ranges = remap->ranges;
    const uint32_t *buckets = remap->buckets;
    const lstep_id low = remap->low;
    const uint64_t span = remap->span;
    const unsigned shift = remap->shift;
    size_t done = 0;
    for (; done < count; done++, first += stride) {
        const lstep_id id = lstep_load_id(first);
        if (id - low >= span)
            break;
        lstep_store_id(first, translate_near(remap, ranges, buckets[(id - low) >> shift], id));
    }
    return done;
}

static size_t find_in_bunch(const lstep_remap *remap, lstep_id id)
{
    const uint32_t *bucket = &remap->buckets[(id - remap->low) >> remap->shift];
    const size_t first = (size_t)bucket[0] + 1;
    const lstep_range *bunch = &remap->ranges[first];
    if (bucket[1] <= first + LSTEP_CROWDED_RANGES || id < bunch->from)
        return bucket[0];
    const size_t count = bucket[1] - first;
    const uint64_t offset = lstep_min(id, bunch[count - 1].from) - bunch->from;
    const uint32_t *fine = &remap->fine_buckets[first * LSTEP_BUCKETS_PER_RANGE];
    return first + fine[offset >> lstep_fine_shift(bunch, count)];
}

/* For an index that outgrows the cache: a first loop starts every load that the second needs. */
static void translate_far(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                          size_t count)
{
    const lstep_range *ranges = remap->ranges;
    const bool bunched = remap->method == LSTEP_METHOD_BUNCHES;
    uint32_t near[LSTEP_BLOCK_IDS];
    for (size_t i = 0; i < count; i++) {
        const lstep_id id = lstep_load_id(first + offsets[i]);
        near[i] = bunched ? (uint32_t)find_in_bunch(remap, id)
                          : remap->buckets[(id - remap->low) >> remap->shift];
    }
    for (size_t i = 0; i < count; i++) {
        LSTEP_PREFETCH(&ranges[near[i]]);
        LSTEP_PREFETCH(&ranges[near[i] + 1]);
    }
    for (size_t i = 0; i < count; i++) {
        uint8_t *at = first + offsets[i];
        lstep_store_id(at, translate_near(remap, ranges, near[i], lstep_load_id(at)));
    }
}

void lstep_table_translate(const lstep_remap *remap, uint8_t *first, const uint32_t *offsets,
                           size_t count)
{
    switch (remap->method) {
    case LSTEP_METHOD_ONE:
        translate_one(remap, first, offsets, count);
        break;
    case LSTEP_METHOD_TARGETS:
        translate_by(remap, LSTEP_METHOD_TARGETS, first, offsets, count);
        break;
    case LSTEP_METHOD_DELTAS:
        translate_by(remap, LSTEP_METHOD_DELTAS, first, offsets, count);
        break;
    case LSTEP_METHOD_GUESSES:
        translate_by(remap, LSTEP_METHOD_GUESSES, first, offsets, count);
        break;
    case LSTEP_METHOD_MOVES:
        translate_moves(remap, first, offsets, count);
        break;
    case LSTEP_METHOD_SEARCH:
        translate_search(remap, first, offsets, count);
        break;
    case LSTEP_METHOD_BUCKETS:
        if (remap->count > LSTEP_CACHED_RANGES)
            translate_far(remap, first, offsets, count);
        else
            translate_buckets(remap, first, offsets, count);
        break;
    case LSTEP_METHOD_BUNCHES:
        translate_far(remap, first, offsets, count);
        break;
    }
}
