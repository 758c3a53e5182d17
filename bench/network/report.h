/* Figures and their verdicts, as JSON Lines. bench/run formats them. */
#ifndef BENCH_NETWORK_REPORT_H
#define BENCH_NETWORK_REPORT_H

#include <stdbool.h>

typedef struct report {
    const char *filter;
    char case_name[96];
} report;

typedef struct figure {
    const char *name;
    double value;
    const char *unit;
    double baseline; /* GekkoNet's; 0 for none. */
} figure;

/* From the program's arguments; wrong ones end it. */
report report_open(int argc, char **argv);

/* False if the filter does not want the case. */
__attribute__((format(printf, 2, 3))) bool report_case(report *out, const char *format, ...);
void report_figure(const report *out, figure measured);
void report_target(const report *out, figure measured, double at_most);
void report_floor(const report *out, figure measured, double at_least);

/* A match that breaks makes its figures worthless, so it ends the program. */
__attribute__((format(printf, 1, 2))) _Noreturn void report_failure(const char *format, ...);

#endif
