#include "baselines/baselines.h"

size_t bench_maps(const bench_map *maps[BENCH_MAPS_MAX])
{
    size_t count = 0;
#ifdef BENCH_HAS_ABSL
    maps[count++] = bench_absl();
#endif
    if (bench_khash())
        maps[count++] = bench_khash();
    return count;
}

size_t bench_remappers(const bench_map *maps[BENCH_MAPS_MAX])
{
    size_t count = bench_maps(maps);
#ifdef BENCH_HAS_ABSL
    maps[count++] = bench_two_pass();
#endif
    return count;
}
