#include "ids/random.h"
#include "remap/cases.h"

#include <stdlib.h>

const char *layout_name(layout kind)
{
    const char *const names[LAYOUTS] = {"dense", "scattered", "bunched"};
    return names[kind];
}

static int compare_sources(const void *left, const void *right)
{
    const lstep_id a = ((const lstep_range *)left)->from;
    const lstep_id b = ((const lstep_range *)right)->from;
    return (a > b) - (a < b);
}

lstep_range *make_ranges(layout kind, size_t count, size_t entities, uint64_t *random)
{
    const uint64_t far = LSTEP_ID_PROVISIONAL_MIN / 4;
    lstep_range *ranges = bench_alloc(count, sizeof *ranges);
    for (size_t i = 0; i < count; i++)
        ranges[i].from = kind == LAYOUT_SCATTERED ? random_below(random, 2 * far) : 0;
    qsort(ranges, count, sizeof *ranges, compare_sources);

    lstep_id from = LSTEP_ID_PROVISIONAL_MIN + random_below(random, far);
    lstep_id to = 1000000;
    size_t spare = entities > count ? entities - count : 0;
    for (size_t i = 0; i < count; i++) {
        const size_t left = count - i;
        const size_t extra = left > 1 ? random_below(random, 2 * spare / left + 1) : spare;
        from += kind == LAYOUT_BUNCHED && i == count / 2 ? far : 0;
        ranges[i] = (lstep_range){from + ranges[i].from, to, 1 + extra};
        spare -= extra;
        from += ranges[i].count;
        /* Other peers' creations come between. */
        to += ranges[i].count + 1 + random_below(random, 8);
    }
    return ranges;
}
