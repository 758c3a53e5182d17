/* What the library is measured against. */
#ifndef BENCH_BASELINES_BASELINES_H
#define BENCH_BASELINES_BASELINES_H

#include <lockstep/ids.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A hash map from IDs to IDs or handles. `remap` has the map's code inlined into it. */
typedef struct bench_map {
    const char *name;
    void *(*create)(void);
    void (*destroy)(void *map);
    /* Replaces the contents with a pair for each ID in the ranges, reserving room first. */
    void (*fill)(void *map, const lstep_range *ranges, size_t count);
    /* Tests whether each ID is provisional, and looks it up if it is. */
    void (*remap)(void *map, lstep_id *first, size_t stride_ids, size_t count);
    void (*put)(void *map, lstep_id id, uint64_t handle);
    void (*remove)(void *map, lstep_id id);
    /* Each finds every ID and adds up the values. Like the library's callers, each makes a call for
     * an ID: one shaped like lstep_find(), or like lstep_resolve(). */
    uint64_t (*sum_found)(const void *map, const lstep_id *ids, size_t count);
    uint64_t (*sum_resolved)(const void *map, const lstep_id *ids, size_t count);
    size_t (*bytes)(const void *map);
} bench_map;

/* Keeps a function a plain call, as if it were in another file. */
#ifdef __clang__
#define BENCH_CALLED __attribute__((noinline))
#else
#define BENCH_CALLED __attribute__((noipa))
#endif

enum { BENCH_MAPS_MAX = 3 };

/* Each lists the maps that were installed at build time, and returns how many. The second adds the
 * two-pass swap, which first notes every object that will change and then changes them. */
size_t bench_maps(const bench_map *maps[BENCH_MAPS_MAX]);
size_t bench_remappers(const bench_map *maps[BENCH_MAPS_MAX]);
/* The remap of commit be3b418 with each kernel that this CPU runs. They only fill and remap. */
size_t bench_previous_kernels(const bench_map *maps[BENCH_MAPS_MAX]);

const bench_map *bench_absl(void);
const bench_map *bench_two_pass(void);
const bench_map *bench_khash(void);

/* The floor: adds a constant to every ID, with the widest vectors that the CPU has. */
void bench_bare_pass(lstep_id *first, size_t stride_ids, size_t count);

static inline uint64_t bench_count_ids(const lstep_range *ranges, size_t count)
{
    uint64_t ids = 0;
    for (size_t i = 0; i < count; i++)
        ids += ranges[i].count;
    return ids;
}

#ifdef __cplusplus
}
#endif

#endif
