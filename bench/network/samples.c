#include "samples.h"

#include "report.h"

#include <stdlib.h>

void samples_add(samples *to, uint64_t duration_us)
{
    if (!LSTEP_PUSH(NULL, *to, duration_us))
        report_failure("out of memory");
}

static int compare(const void *left, const void *right)
{
    const uint64_t a = *(const uint64_t *)left;
    const uint64_t b = *(const uint64_t *)right;
    return (a > b) - (a < b);
}

double samples_percentile_ms(samples *of, unsigned percent)
{
    if (!of->count)
        report_failure("nothing ran while it was being measured");
    qsort(of->items, of->count, sizeof *of->items, compare);
    const size_t rank = (of->count * percent + 99) / 100;
    return (double)of->items[rank - 1] / 1000;
}

void samples_free(samples *freed)
{
    lstep_free(NULL, freed->items);
    *freed = (samples){0};
}
