#include "baselines/baselines.h"

#if __has_include(<htslib/khash.h>)

#include "support/bench.h"

#include <htslib/khash.h>

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
KHASH_MAP_INIT_INT64(ids, uint64_t) // NOLINT: khash's own code
#pragma GCC diagnostic pop

typedef khash_t(ids) table;

static void *create(void)
{
    return kh_init(ids);
}

static void destroy(void *map)
{
    kh_destroy(ids, map);
}

static void put(void *map, lstep_id id, uint64_t handle)
{
    int outcome = 0;
    const khint_t at = kh_put(ids, map, id, &outcome);
    if (outcome < 0)
        bench_fail("khash is out of memory");
    kh_value((table *)map, at) = handle;
}

static void fill(void *map, const lstep_range *ranges, size_t count)
{
    const uint64_t ids = bench_count_ids(ranges, count);
    kh_clear(ids, map);
    if (ids > ((table *)map)->upper_bound)
        kh_resize(ids, map, (khint_t)(ids + ids / 3));
    for (size_t i = 0; i < count; i++) {
        for (uint64_t offset = 0; offset < ranges[i].count; offset++)
            put(map, ranges[i].from + offset, ranges[i].to + offset);
    }
}

static void remap(void *map, lstep_id *first, size_t stride_ids, size_t count)
{
    const table pairs = *(table *)map;
    for (lstep_id *id = first; count; count--, id += stride_ids) {
        if (*id < LSTEP_ID_PROVISIONAL_MIN)
            continue;
        const khint_t at = kh_get(ids, &pairs, *id);
        if (at != kh_end(&pairs))
            *id = kh_value(&pairs, at);
    }
}

static void remove_id(void *map, lstep_id id)
{
    kh_del(ids, map, kh_get(ids, map, id));
}

BENCH_CALLED static bool find(const table *pairs, lstep_id id, uint64_t *handle)
{
    const khint_t at = kh_get(ids, pairs, id);
    if (at == kh_end(pairs))
        return false;
    *handle = kh_value(pairs, at);
    return true;
}

BENCH_CALLED static lstep_id resolve(const table *pairs, lstep_id id)
{
    if (id < LSTEP_ID_PROVISIONAL_MIN)
        return id;
    const khint_t at = kh_get(ids, pairs, id);
    return at == kh_end(pairs) ? LSTEP_ID_NONE : kh_value(pairs, at);
}

static uint64_t sum_found(const void *map, const lstep_id *ids, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t handle;
        if (find(map, ids[i], &handle))
            total += handle;
    }
    return total;
}

static uint64_t sum_resolved(const void *map, const lstep_id *ids, size_t count)
{
    uint64_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += resolve(map, ids[i]);
    return total;
}

/* A key, a value and two bits for each bucket. */
static size_t bytes(const void *map)
{
    const size_t buckets = kh_n_buckets((const table *)map);
    return buckets * 2 * sizeof(uint64_t) + buckets / 4;
}

const bench_map *bench_khash(void)
{
    static const bench_map map = {"khash", create,    destroy,   fill,         remap,
                                  put,     remove_id, sum_found, sum_resolved, bytes};
    return &map;
}

#else

const bench_map *bench_khash(void)
{
    return NULL;
}

#endif
