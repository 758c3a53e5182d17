/* The cases of bench-service. Each prints its figures as JSON Lines. */
#ifndef BENCH_SERVICE_CASES_H
#define BENCH_SERVICE_CASES_H

#include "rig.h"

#include <stdio.h>

/* Leaves the service full, for the other cases. */
void measure_capacity(rig *bench);
void measure_floods(rig *bench);

typedef enum verdict { NO_TARGET, MET, MISSED } verdict;

static inline void print_figure(const char *name, double value, const char *unit, verdict outcome)
{
    static const char *const endings[] = {"", ",\"met\":true", ",\"met\":false"};
    printf("{\"case\":\"internet/service\",\"figure\":\"%s\",\"value\":%.4g,\"unit\":\"%s\"%s}\n",
           name, value, unit, endings[outcome]);
}

#endif
