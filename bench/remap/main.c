/* bench-remap: the remap beside hash maps and a bare pass. bench/run formats its JSON Lines. */
#include "ids/kernel.h"
#include "remap/cases.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    const bench_options options = bench_parse_options(argc, argv);
    const lstep_kernel *kernels[LSTEP_KERNELS_MAX];
    lstep_kernels(kernels);
    printf("{\"remap_kernel\":\"%s\",\"compiler\":\"%s\"}\n", kernels[0]->name, BENCH_COMPILER);
    fflush(stdout);
    bench_applying(&options);
    bench_building(&options);
    bench_traces(&options);
    return 0;
}
