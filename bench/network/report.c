#include "report.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

report report_open(int argc, char **argv)
{
    const struct option flags[] = {{"filter", required_argument, NULL, 'f'}, {0}};
    report out = {.filter = ""};
    int flag = 0;
    while ((flag = getopt_long(argc, argv, "", flags, NULL)) == 'f')
        out.filter = optarg;
    if (flag != -1 || optind < argc)
        report_failure("usage: %s [--filter TEXT]", argv[0]);
    return out;
}

bool report_case(report *out, const char *format, ...)
{
    const size_t prefix = (size_t)snprintf(out->case_name, sizeof out->case_name, "network/");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->case_name + prefix, sizeof out->case_name - prefix, format, arguments);
    va_end(arguments);
    return strstr(out->case_name, out->filter) != NULL;
}

typedef struct target {
    const char *end; /* "most" or "least" */
    double value;
    bool is_met;
} target;

static void print(const report *out, figure measured, const target *bound)
{
    printf("{\"case\":\"%s\",\"figure\":\"%s\",\"value\":%.6g,\"unit\":\"%s\"", out->case_name,
           measured.name, measured.value, measured.unit);
    if (measured.baseline > 0)
        printf(",\"baseline\":%.6g", measured.baseline);
    if (bound)
        printf(",\"at_%s\":%.6g,\"met\":%s", bound->end, bound->value,
               bound->is_met ? "true" : "false");
    printf("}\n");
    fflush(stdout);
}

void report_figure(const report *out, figure measured)
{
    print(out, measured, NULL);
}

void report_target(const report *out, figure measured, double at_most)
{
    print(out, measured, &(target){"most", at_most, measured.value <= at_most});
}

void report_floor(const report *out, figure measured, double at_least)
{
    print(out, measured, &(target){"least", at_least, measured.value >= at_least});
}

void report_failure(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}
