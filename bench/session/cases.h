/* The benchmarks of whole sessions. */
#ifndef BENCH_SESSION_CASES_H
#define BENCH_SESSION_CASES_H

#include "support/bench.h"

void bench_registry(const bench_options *options);
void bench_resolving(const bench_options *options);
void bench_wire(const bench_options *options);
void bench_turns(const bench_options *options);
void bench_seeking(const bench_options *options);

#endif
