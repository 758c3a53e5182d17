#include "report.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

static void print_json(const report *out, figure measured, const double *at_most)
{
    printf("{\"case\":\"%s\",\"figure\":\"%s\",\"value\":%.6g,\"unit\":\"%s\"", out->case_name,
           measured.name, measured.value, measured.unit);
    if (measured.baseline > 0)
        printf(",\"baseline\":%.6g", measured.baseline);
    if (at_most)
        printf(",\"at_most\":%.6g,\"met\":%s", *at_most,
               measured.value <= *at_most ? "true" : "false");
    printf("}\n");
}

static void print_row(figure measured, const double *at_most)
{
    printf("  %-40s %10.2f %-8s", measured.name, measured.value, measured.unit);
    if (measured.baseline > 0)
        printf("  GekkoNet %.5g", measured.baseline);
    if (at_most)
        printf("  at most %.5g: %s", *at_most, measured.value <= *at_most ? "met" : "MISSED");
    printf("\n");
}

static void print(const report *out, figure measured, const double *at_most)
{
    if (out->as_json)
        print_json(out, measured, at_most);
    else
        print_row(measured, at_most);
}

void report_figure(report *out, figure measured)
{
    print(out, measured, NULL);
}

void report_target(report *out, figure measured, double at_most)
{
    out->targets++;
    out->missed += !(measured.value <= at_most);
    print(out, measured, &at_most);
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
