/* bench-service: what the rendezvous service holds, and what its work and its refusals cost.
 * docs/contributing/benchmarks.md gives the method. */
#include "cases.h"

#include "support/bench.h"

int main(int argc, char **argv)
{
    const bench_options options = bench_parse_options(argc, argv);
    char name[BENCH_NAME_BYTES];
    if (!bench_wants(&options, name, "internet/service"))
        return 0;
    rig bench;
    rig_open(&bench);
    measure_capacity(&bench);
    measure_floods(&bench);
    rig_close(&bench);
    return 0;
}
