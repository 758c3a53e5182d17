/* Criterion exits 0 when a filter matches nothing. */
#include <criterion/criterion.h>
#include <criterion/hooks.h>

#include <stdio.h>
#include <stdlib.h>

ReportHook(POST_ALL)(struct criterion_global_stats *stats)
{
    if (stats->tests_passed + stats->tests_failed == 0) {
        (void)fputs("no test ran\n", stderr);
        exit(1);
    }
}
