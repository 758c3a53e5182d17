/* bench-network: whole matches over the real ENet and encryption, in virtual time.
 * docs/contributing/benchmarks.md gives the method. */
#include "cases.h"

int main(int argc, char **argv)
{
    report out = report_open(argc, argv);
    measure_play(&out);
    measure_action(&out);
    measure_action_trouble(&out);
    measure_laggards(&out);
    measure_failover(&out);
    measure_snapshots(&out);
    measure_lines(&out);
    measure_scale(&out);
    return 0;
}
