/* The loops over a game's IDs, one set for each instruction set.
 *
 * A table that fits a kernel's registers is applied in one pass. A larger one takes two, block by
 * block: the kernel sifts out the IDs within the table's span, and only those are looked up. */
#ifndef LSTEP_IDS_KERNEL_H
#define LSTEP_IDS_KERNEL_H

#include "ids/remap.h"

#include <string.h>

/* A sift may write this many offsets past the ones that it counts. */
enum { LSTEP_SIFT_SLACK = 16, LSTEP_KERNELS_MAX = 3 };

/* No kernel needs `ids` to be aligned. */
typedef struct lstep_kernel {
    const char *name;
    size_t ranges_max; /* That `swap` takes. */
    void (*swap)(const lstep_remap *remap, uint8_t *ids, size_t count);
    /* Lists the byte offsets of the IDs within the table's span in any order, and returns how many.
     */
    size_t (*sift)(const lstep_remap *remap, const uint8_t *ids, size_t count, uint32_t *offsets);
    /* Optional. Both passes in one loop, which translates some IDs while it sifts later ones.
     * Returns how many it has done: all but a tail, or none if it lacks the table's method. */
    size_t (*overlap)(const lstep_remap *remap, uint8_t *ids, size_t count);
} lstep_kernel;

const lstep_kernel *lstep_kernel_scalar(void);
/* Each is null unless this CPU has it. */
const lstep_kernel *lstep_kernel_avx2(void);
const lstep_kernel *lstep_kernel_avx512(void);
const lstep_kernel *lstep_kernel_neon(void);

/* Lists this CPU's kernels, from the fastest to the scalar one, and returns how many. */
size_t lstep_kernels(const lstep_kernel *kernels[LSTEP_KERNELS_MAX]);

/* A new table has the fastest kernel; tests and benchmarks try the others. */
void lstep_remap_use(lstep_remap *remap, const lstep_kernel *kernel);

size_t lstep_sift_scalar(const lstep_remap *remap, const uint8_t *ids, size_t count,
                         uint32_t *offsets);

/* The scalar sift of elements `from` to `count`, for arrays of structs and for kernels' tails. */
size_t lstep_sift_strided(const lstep_remap *remap, const uint8_t *first, size_t stride,
                          size_t from, size_t count, uint32_t *offsets);

/* The scalar swap, for kernels' tails. */
void lstep_swap_each(const lstep_remap *remap, uint8_t *ids, size_t count);

static inline lstep_id lstep_load_id(const uint8_t *at)
{
    lstep_id id = 0;
    memcpy(&id, at, sizeof id);
    return id;
}

static inline void lstep_store_id(uint8_t *at, lstep_id id)
{
    memcpy(at, &id, sizeof id);
}

#endif
