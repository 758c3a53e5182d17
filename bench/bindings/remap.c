/* The remap that each binding is timed against. The other languages' programs are ports.
 * It prints the least time of one pass in nanoseconds, and a checksum of the result. */
#include <lockstep/lockstep.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { IDS = 1000000, RANGES = 16, RANGE_IDS = 100, PASSES = 300 };

static uint64_t now_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

/* One ID in a hundred is provisional. */
static void fill(lstep_id *ids)
{
    for (uint64_t i = 0; i < IDS; i++)
        ids[i] = i % 100 ? i : LSTEP_ID_PROVISIONAL_MIN + i / 100 % ((uint64_t)RANGES * RANGE_IDS);
}

int main(void)
{
    lstep_range ranges[RANGES];
    for (uint64_t i = 0; i < RANGES; i++)
        ranges[i] = (lstep_range){LSTEP_ID_PROVISIONAL_MIN + i * RANGE_IDS, IDS + i * 2 * RANGE_IDS,
                                  RANGE_IDS};
    lstep_remap *remap;
    if (lstep_remap_create(ranges, RANGES, &remap) != LSTEP_OK)
        return 1;
    lstep_id *ids = malloc(IDS * sizeof *ids);
    if (!ids)
        return 1;
    uint64_t least_ns = UINT64_MAX;
    for (int pass = 0; pass < PASSES; pass++) {
        fill(ids);
        const uint64_t start_ns = now_ns();
        lstep_remap_apply(remap, ids, IDS);
        const uint64_t taken_ns = now_ns() - start_ns;
        least_ns = taken_ns < least_ns ? taken_ns : least_ns;
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < IDS; i++)
        sum += ids[i];
    printf("%" PRIu64 " %" PRIu64 "\n", least_ns, sum);
    free(ids);
    lstep_remap_destroy(remap);
    return 0;
}
