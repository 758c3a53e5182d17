/* Runs a table over an array, with the kernel and the method that suit it. */
#include "ids/kernel.h"
#include "ids/table.h"

/* A block should stay in the first-level cache from its sift to its translation. */
enum { STRIDED_BLOCK_IDS = LSTEP_BLOCK_IDS / 2 };

size_t lstep_kernels(const lstep_kernel *kernels[LSTEP_KERNELS_MAX])
{
    const lstep_kernel *const all[] = {lstep_kernel_avx512(), lstep_kernel_avx2(),
                                       lstep_kernel_neon(), lstep_kernel_scalar()};
    size_t count = 0;
    for (size_t i = 0; i < LSTEP_COUNT_OF(all); i++) {
        if (all[i])
            kernels[count++] = all[i];
    }
    return count;
}

void lstep_remap_use(lstep_remap *remap, const lstep_kernel *kernel)
{
    remap->kernel = kernel;
}

static void apply_in_blocks(const lstep_remap *remap, uint8_t *ids, size_t count)
{
    uint32_t offsets[LSTEP_BLOCK_IDS + LSTEP_SIFT_SLACK];
    size_t done = lstep_table_translate_run(remap, ids, sizeof(lstep_id), count);
    if (remap->kernel->overlap && count - done > LSTEP_BLOCK_IDS)
        done += remap->kernel->overlap(remap, ids + done * sizeof(lstep_id), count - done);
    for (; done < count; done += LSTEP_BLOCK_IDS) {
        uint8_t *block = ids + done * sizeof(lstep_id);
        const size_t found =
            remap->kernel->sift(remap, block, lstep_min(count - done, LSTEP_BLOCK_IDS), offsets);
        if (found)
            lstep_table_translate(remap, block, offsets, found);
    }
}

static void apply_contiguous(const lstep_remap *remap, uint8_t *ids, size_t count)
{
    if (remap->count <= remap->kernel->ranges_max)
        remap->kernel->swap(remap, ids, count);
    else
        apply_in_blocks(remap, ids, count);
}

/* Vector gathers load no faster than scalar code does, so every kernel shares this. */
static void apply_strided(const lstep_remap *remap, uint8_t *first, size_t stride, size_t count)
{
    uint32_t offsets[STRIDED_BLOCK_IDS + LSTEP_SIFT_SLACK];
    const size_t block_ids = stride <= UINT32_MAX / STRIDED_BLOCK_IDS ? STRIDED_BLOCK_IDS : 1;
    for (size_t done = lstep_table_translate_run(remap, first, stride, count); done < count;
         done += block_ids) {
        uint8_t *block = first + done * stride;
        const size_t found = lstep_sift_strided(remap, block, stride, 0,
                                                lstep_min(count - done, block_ids), offsets);
        if (found)
            lstep_table_translate(remap, block, offsets, found);
    }
}

void lstep_remap_apply(const lstep_remap *remap, lstep_id *ids, size_t count)
{
    if (remap && remap->count && ids)
        apply_contiguous(remap, (uint8_t *)ids, count);
}

void lstep_remap_apply_strided(const lstep_remap *remap, void *first, size_t stride, size_t count)
{
    if (!remap || !remap->count || !first || stride < sizeof(lstep_id))
        return;
    if (stride == sizeof(lstep_id))
        apply_contiguous(remap, first, count);
    else
        apply_strided(remap, first, stride, count);
}
