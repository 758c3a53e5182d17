/* Whole turns through a coordinator: each case, and the same with ten times as much of one thing.
 */
#include "session/cases.h"
#include "session/match.h"

#include <lockstep/session.h>

enum { ROUNDS = 5, LONGEST = 1000000 /* Turns; played only once. */ };

static void add_sample(bench_row *row, const match_plan *plan)
{
    const match_cost cost = match_play(plan);
    const double commands = (double)plan->turns * (plan->peers - 1) * plan->commands;
    bench_row_add(row, "commands/s", commands / cost.wall_ns * 1e9);
    bench_row_add(row, "IDs/s", commands * plan->creates / cost.wall_ns * 1e9);
    bench_row_add(row, "turns/s", plan->turns / cost.wall_ns * 1e9);
    bench_row_add(row, "CPU ms", cost.cpu_ns / 1e6);
    bench_row_add(row, "coordinator kB", (double)cost.coordinator_bytes / 1e3);
    bench_row_add(row, "follower kB", (double)cost.follower_bytes / 1e3);
}

void bench_turns(const bench_options *options)
{
    const match_plan plans[] = {{2, 1000, 2, 100, 0},
                                {2, 1000, 20, 100, 0},
                                {2, 10000, 2, 100, 0},
                                {2, 1000, 2, 1000, 0},
                                {2, 1, 2, 10000, LSTEP_NO_THREAD | LSTEP_SNAPSHOTS},
                                {2, 1, 2, 100000, LSTEP_NO_THREAD | LSTEP_SNAPSHOTS},
                                {2, 1, 2, LONGEST, LSTEP_NO_THREAD | LSTEP_SNAPSHOTS},
                                {8, 1, 2, 100, LSTEP_NO_THREAD},
                                {80, 1, 2, 100, LSTEP_NO_THREAD}};
    enum { COUNT = LSTEP_COUNT_OF(plans) };
    char names[COUNT][BENCH_NAME_BYTES];
    static bench_row rows[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const match_plan *plan = &plans[i];
        const char *kind = plan->flags & LSTEP_SNAPSHOTS ? "snapshots"
                           : plan->flags                 ? "one-thread"
                                                         : "threads";
        if (bench_wants(options, names[i], "turns/%s/peers=%u/commands=%u/creates=%u/turns=%u",
                        kind, plan->peers, plan->commands, plan->creates, plan->turns))
            rows[i] = (bench_row){.name = names[i], .unit = ""};
    }
    /* The cases take turns, since they are compared with one another. */
    for (size_t i = 0; i < (size_t)ROUNDS * COUNT; i++) {
        if (rows[i % COUNT].name && (i < COUNT || plans[i % COUNT].turns < LONGEST))
            add_sample(&rows[i % COUNT], &plans[i % COUNT]);
    }
    for (size_t i = 0; i < COUNT; i++) {
        if (rows[i].name)
            bench_row_print(&rows[i]);
    }
}
