#include "report.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

report report_open(int argc, char **argv)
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
        exit(2);
    }
    return out;
}

void report_close(const report *out)
{
    if (!out->as_json && out->targets)
        printf("\n%u of %u targets met\n", out->targets - out->missed, out->targets);
}

bool report_case(report *out, const char *format, ...)
{
    const size_t prefix = (size_t)snprintf(out->case_name, sizeof out->case_name, "network/");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(out->case_name + prefix, sizeof out->case_name - prefix, format, arguments);
    va_end(arguments);
    const bool is_wanted = strstr(out->case_name, out->filter) != NULL;
    if (is_wanted && !out->as_json)
        printf("\n%s\n", out->case_name);
    fflush(stdout);
    return is_wanted;
}

typedef struct target {
    const char *end; /* "most" or "least" */
    double value;
    bool is_met;
} target;

static void print_json(const report *out, figure measured, const target *bound)
{
    printf("{\"case\":\"%s\",\"figure\":\"%s\",\"value\":%.6g,\"unit\":\"%s\"", out->case_name,
           measured.name, measured.value, measured.unit);
    if (measured.baseline > 0)
        printf(",\"baseline\":%.6g", measured.baseline);
    if (bound)
        printf(",\"at_%s\":%.6g,\"met\":%s", bound->end, bound->value,
               bound->is_met ? "true" : "false");
    printf("}\n");
}

static void print_row(figure measured, const target *bound)
{
    printf("  %-40s %10.2f %-8s", measured.name, measured.value, measured.unit);
    if (measured.baseline > 0)
        printf("  GekkoNet %.5g", measured.baseline);
    if (bound)
        printf("  at %s %.5g: %s", bound->end, bound->value, bound->is_met ? "met" : "MISSED");
    printf("\n");
}

static void print(const report *out, figure measured, const target *bound)
{
    if (out->as_json)
        print_json(out, measured, bound);
    else
        print_row(measured, bound);
}

void report_figure(report *out, figure measured)
{
    print(out, measured, NULL);
}

static void judge(report *out, figure measured, target bound)
{
    out->targets++;
    out->missed += !bound.is_met;
    print(out, measured, &bound);
}

void report_target(report *out, figure measured, double at_most)
{
    judge(out, measured, (target){"most", at_most, measured.value <= at_most});
}

void report_floor(report *out, figure measured, double at_least)
{
    judge(out, measured, (target){"least", at_least, measured.value >= at_least});
}

void report_failure(const char *format, ...)
{
    va_list arguments;
    fflush(stdout);
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    fputc('\n', stderr);
    exit(EXIT_FAILURE);
}
