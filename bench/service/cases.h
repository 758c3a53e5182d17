/* The cases of bench-service. Each prints its figures as JSON Lines. */
#ifndef BENCH_SERVICE_CASES_H
#define BENCH_SERVICE_CASES_H

#include "rig.h"

#include <stdio.h>

/* Leaves the service full, for the other cases. */
void measure_capacity(rig *bench);
void measure_floods(rig *bench);

enum { NO_TARGET = 0 };

static inline void print_figure(const char *name, double value, const char *unit, double at_most)
{
    printf("{\"case\":\"internet/service\",\"figure\":\"%s\",\"value\":%.4g,\"unit\":\"%s\"", name,
           value, unit);
    if (at_most > NO_TARGET)
        printf(",\"at_most\":%g,\"met\":%s", at_most, value <= at_most ? "true" : "false");
    puts("}");
}

#endif
