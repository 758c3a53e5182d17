#include "baselines/baselines.h"

void bench_bare_pass(lstep_id *first, size_t stride_ids, size_t count)
{
    if (stride_ids == 1) {
#pragma GCC unroll 4
        for (size_t i = 0; i < count; i++)
            first[i]++;
        return;
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++)
        first[i * stride_ids]++;
}
