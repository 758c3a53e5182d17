#include "support/bench.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double read_clock(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

double bench_wall_ns(void)
{
    return read_clock(CLOCK_MONOTONIC);
}

double bench_process_cpu_ns(void)
{
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

bench_watch bench_watch_start(void)
{
    const double cpu_ns = read_clock(CLOCK_THREAD_CPUTIME_ID);
    return (bench_watch){cpu_ns, bench_wall_ns()};
}

double bench_watch_read(bench_watch start)
{
    const double wall_ns = bench_wall_ns() - start.wall_ns;
    const double cpu_ns = read_clock(CLOCK_THREAD_CPUTIME_ID) - start.cpu_ns;
    return wall_ns < cpu_ns ? wall_ns : cpu_ns;
}

void bench_row_add(bench_row *row, const char *column, double sample)
{
    size_t at = 0;
    while (at < row->column_count && strcmp(row->columns[at].name, column) != 0)
        at++;
    if (at == BENCH_CONTENDERS_MAX || row->columns[at].count == BENCH_ROUNDS_MAX)
        bench_fail("%s: no room for another sample of %s", row->name, column);
    row->column_count = lstep_max(row->column_count, at + 1);
    row->columns[at].name = column;
    row->columns[at].samples[row->columns[at].count++] = sample;
}

static int compare_samples(const void *left, const void *right)
{
    const double a = *(const double *)left;
    const double b = *(const double *)right;
    return (a > b) - (a < b);
}

static void print_column(const bench_row *row, size_t column)
{
    const size_t count = row->columns[column].count;
    double samples[BENCH_ROUNDS_MAX] = {0};
    double ratios[BENCH_ROUNDS_MAX] = {0};
    for (size_t i = 0; i < count; i++) {
        samples[i] = row->columns[column].samples[i];
        ratios[i] = samples[i] / row->columns[0].samples[i];
    }
    qsort(samples, count, sizeof *samples, compare_samples);
    qsort(ratios, count, sizeof *ratios, compare_samples);
    const double median = samples[count / 2];
    const double middle_half = samples[count - 1 - count / 4] - samples[count / 4];
    printf("\"%s\":{\"median\":%.6g,\"min\":%.6g,\"spread\":%.3f,\"over_first\":%.6g}",
           row->columns[column].name, median, samples[0], middle_half / median, ratios[count / 2]);
}

void bench_row_print(const bench_row *row)
{
    printf("{\"name\":\"%s\",\"unit\":\"%s\",\"results\":{", row->name, row->unit);
    for (size_t column = 0; column < row->column_count; column++) {
        if (column)
            putchar(',');
        print_column(row, column);
    }
    puts("}}");
    fflush(stdout);
}

static double time_run(const bench_race *race, size_t contender, size_t batch)
{
    if (race->prepare)
        race->prepare(race->context, batch);
    const bench_watch watch = bench_watch_start();
    race->run(race->context, contender);
    const double taken_ns = bench_watch_read(watch);
    if (!race->is_right(race->context, contender))
        bench_fail("%s: %s gave a wrong result", race->name, race->contenders[contender]);
    return taken_ns;
}

void bench_run_race(const bench_race *race)
{
    bench_row row = {.name = race->name, .unit = race->unit};
    size_t count = 0;
    while (count < BENCH_CONTENDERS_MAX && race->contenders[count])
        count++;
    for (size_t round = 0; round < race->rounds; round++) {
        for (size_t i = 0; i < count; i++) {
            const size_t contender = (round + i) % count;
            const size_t batch = 2 * ((round + contender) % race->rounds);
            if (race->warm_up)
                time_run(race, contender, batch + 1);
            bench_row_add(&row, race->contenders[contender],
                          time_run(race, contender, batch) / race->work);
        }
    }
    bench_row_print(&row);
}
