/* bench-network: whole matches over the real ENet and encryption, in virtual time.
 * docs/network-performance.md gives the method. */
#include "cases.h"

#include <getopt.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    const struct option flags[] = {
        {"filter", required_argument, NULL, 'f'}, {"json", no_argument, NULL, 'j'}, {0}};
    report out = {.filter = ""};
    int flag = 0;
    while ((flag = getopt_long(argc, argv, "", flags, NULL)) == 'f' || flag == 'j') {
        out.as_json |= flag == 'j';
        out.filter = flag == 'f' ? optarg : out.filter;
    }
    if (flag != -1 || optind < argc) {
        fprintf(stderr, "usage: %s [--json] [--filter TEXT]\n", argv[0]);
        return 2;
    }
    measure_play(&out);
    measure_laggards(&out);
    measure_failover(&out);
    measure_snapshots(&out);
    measure_lines(&out);
    measure_scale(&out);
    if (!out.as_json && out.targets)
        printf("\n%u of %u targets met\n", out.targets - out.missed, out.targets);
    return 0;
}
