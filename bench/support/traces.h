/* The matches that benchmarks play back. */
#ifndef BENCH_SUPPORT_TRACES_H
#define BENCH_SUPPORT_TRACES_H

#include "peer/trace.h"
#include "support/bench.h"

enum { BENCH_SLICE_MS = 200 }; /* Of a trace's time in one turn. */

/* Reads NAME.tsv from the folder of traces; false if there is no such folder. */
bool bench_read_trace(trace *match, const bench_options *options, const char *name);

/* A stand-in for rts-8p, with its players, length, commands, objects and references. */
void bench_generate_trace(trace *match);

#endif
