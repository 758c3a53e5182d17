#include "ids/kernel.h"
#include "remap/cases.h"

/* Gives tables to the `count` maps that have just been listed. */
static void add_maps(field *all, size_t count)
{
    for (; count; count--, all->count++) {
        all->names[all->count] = all->maps[all->count]->name;
        all->tables[all->count] = all->maps[all->count]->create();
    }
}

field field_open(bool every_kernel)
{
    const lstep_kernel *kernels[LSTEP_KERNELS_MAX];
    const size_t kernel_count = lstep_kernels(kernels);
    field all = {.kernel_count = every_kernel ? kernel_count : 1};
    for (; all.count < all.kernel_count; all.count++) {
        lstep_remap *remap = lstep_remap_new(NULL);
        if (!remap)
            bench_fail("out of memory for a remap table");
        if (all.count)
            lstep_remap_use(remap, kernels[all.count]);
        all.names[all.count] = all.count ? kernels[all.count]->name : "lockstep";
        all.tables[all.count] = remap;
    }
    add_maps(&all, bench_remappers(&all.maps[all.count]));
    return all;
}

void field_add_previous(field *all)
{
    add_maps(all, bench_previous_kernels(&all->maps[all->count]));
}

void field_close(field *all)
{
    for (size_t i = 0; i < all->count; i++) {
        if (all->maps[i])
            all->maps[i]->destroy(all->tables[i]);
        else
            lstep_remap_destroy(all->tables[i]);
    }
}

void field_fill(const field *all, size_t contender, const lstep_range *ranges, size_t count)
{
    if (all->maps[contender])
        all->maps[contender]->fill(all->tables[contender], ranges, count);
    else if (lstep_remap_fill(all->tables[contender], ranges, count) != LSTEP_OK)
        bench_fail("a table of %zu ranges was refused", count);
}

void field_remap(const field *all, size_t contender, lstep_id *first, size_t stride_ids,
                 size_t count)
{
    void *table = all->tables[contender];
    if (all->maps[contender])
        all->maps[contender]->remap(table, first, stride_ids, count);
    else if (stride_ids == 1)
        lstep_remap_apply(table, first, count);
    else
        lstep_remap_apply_strided(table, first, stride_ids * sizeof *first, count);
}
