/* Each runs the cases of one file that the filter wants. */
#ifndef BENCH_NETWORK_CASES_H
#define BENCH_NETWORK_CASES_H

#include "match.h"
#include "report.h"

void measure_play(report *out);
void measure_action(report *out);
void measure_action_trouble(report *out);
void measure_laggards(report *out);
void measure_failover(report *out);
void measure_snapshots(report *out);
void measure_lines(report *out);
void measure_scale(report *out);

static inline match_plan clock_plan(size_t players, uint32_t turn_us, uint32_t loss_percent)
{
    return (match_plan){.seed = 1,
                        .players = players,
                        .loss_percent = loss_percent,
                        .rules = {.mode = LSTEP_MODE_CLOCK, .turn_us = turn_us}};
}

#endif
