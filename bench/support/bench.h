/* What the benchmark programs share: their flags, their clock, and their rows of JSON Lines. */
#ifndef BENCH_SUPPORT_BENCH_H
#define BENCH_SUPPORT_BENCH_H

#include "base/memory.h"

enum { BENCH_NAME_BYTES = 128, BENCH_CONTENDERS_MAX = 12, BENCH_ROUNDS_MAX = 63 };

typedef struct bench_options {
    const char *filter; /* Run the cases whose name holds this. */
    const char *traces; /* The folder of recorded matches; may be null. */
} bench_options;

bench_options bench_parse_options(int argc, char **argv);

/* Writes a case's name, and says whether the filter wants that case. */
__attribute__((format(printf, 3, 4))) bool
bench_wants(const bench_options *options, char name[BENCH_NAME_BYTES], const char *format, ...);

/* A wrong result or a failed call makes the figures worthless, so it ends the program. */
__attribute__((format(printf, 1, 2))) _Noreturn void bench_fail(const char *format, ...);

/* Zeroed and on a cache line; free() releases it. */
void *bench_alloc(size_t count, size_t size);

typedef struct bench_watch {
    double cpu_ns;
    double wall_ns;
} bench_watch;

bench_watch bench_watch_start(void);
/* This thread's running time in nanoseconds. The CPU clock leaves out other programs but is slow to
 * read, and the wall clock is the reverse; each errs upwards, so this is the lesser of the two. */
double bench_watch_read(bench_watch start);
double bench_wall_ns(void);
double bench_process_cpu_ns(void);

/* One case's samples, in a column for each contender or quantity. */
typedef struct bench_row {
    const char *name;
    const char *unit;
    size_t column_count;
    struct {
        const char *name;
        size_t count;
        double samples[BENCH_ROUNDS_MAX];
    } columns[BENCH_CONTENDERS_MAX];
} bench_row;

void bench_row_add(bench_row *row, const char *column, double sample);
/* Prints each column's median, least value, and spread (the interquartile range over the median),
 * and the median of its ratios to the first column, round by round. A ratio within one round holds
 * steady while the machine's speed wanders. Samples are above 0. */
void bench_row_print(const bench_row *row);

/* Contenders that do the same work on the same data. Only `run` is timed. */
typedef struct bench_race {
    const char *name;
    const char *unit;
    double work; /* Units of work in one run. */
    unsigned rounds;
    bool warm_up; /* Each timed run follows an untimed one, on other data. */
    const char *contenders[BENCH_CONTENDERS_MAX]; /* Up to the first null. */
    void *context;
    void (*prepare)(void *context, size_t batch); /* May be null. */
    void (*run)(void *context, size_t contender);
    bool (*is_right)(void *context, size_t contender);
} bench_race;

/* In each round every contender runs once, and the first to go rotates. All get the same batches,
 * but in different rounds, since kernels that share code would train each other's branches. */
void bench_run_race(const bench_race *race);

#endif
