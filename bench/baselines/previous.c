/* An earlier commit's remap, with each of its kernels. The library's headers here are its own. */
#include "baselines/baselines.h"

#ifdef BENCH_HAS_PREVIOUS

#include "ids/kernel.h"
#include "support/bench.h"

static void *create_with(const lstep_kernel *kernel)
{
    lstep_remap *table = lstep_remap_new(NULL);
    if (!table)
        bench_fail("out of memory for a remap table");
    lstep_remap_use(table, kernel);
    return table;
}

static void *create_avx512(void)
{
    return create_with(lstep_kernel_avx512());
}

static void *create_avx2(void)
{
    return create_with(lstep_kernel_avx2());
}

static void *create_neon(void)
{
    return create_with(lstep_kernel_neon());
}

static void *create_scalar(void)
{
    return create_with(lstep_kernel_scalar());
}

static void destroy(void *table)
{
    lstep_remap_destroy(table);
}

static void fill(void *table, const lstep_range *ranges, size_t count)
{
    if (lstep_remap_fill(table, ranges, count) != LSTEP_OK)
        bench_fail("a table of %zu ranges was refused", count);
}

static void remap(void *table, lstep_id *first, size_t stride_ids, size_t count)
{
    lstep_remap_apply_strided(table, first, stride_ids * sizeof *first, count);
}

#define KERNEL(kernel)                                                                             \
    {                                                                                              \
        .name = "old-" #kernel, .create = create_##kernel, .destroy = destroy, .fill = fill,       \
        .remap = remap                                                                             \
    }

size_t bench_previous_kernels(const bench_map *maps[BENCH_MAPS_MAX])
{
    static const bench_map all[] = {KERNEL(avx512), KERNEL(avx2), KERNEL(neon), KERNEL(scalar)};
    const lstep_kernel *const kernels[] = {lstep_kernel_avx512(), lstep_kernel_avx2(),
                                           lstep_kernel_neon(), lstep_kernel_scalar()};
    size_t count = 0;
    for (size_t i = 0; i < LSTEP_COUNT_OF(all); i++) {
        if (kernels[i])
            maps[count++] = &all[i];
    }
    return count;
}

#else

size_t bench_previous_kernels(const bench_map *maps[BENCH_MAPS_MAX])
{
    (void)maps;
    return 0;
}

#endif
