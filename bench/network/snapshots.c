/* A large snapshot on its way beside the turns, and the memory that snapshots let a match free. */
#include "cases.h"

enum { PLAYERS = 4, LINE_BYTES_PER_SECOND = 5000000 / 8, PATIENCE_MS = 10 * MINUTE_MS };

/* On lines slow enough for the snapshot to fill them; on endless ones it could delay nothing. */
static void measure_transfer(report *out)
{
    const virtual_path line = {.bytes_per_second = LINE_BYTES_PER_SECOND};
    match_plan plan = clock_plan(PLAYERS, TICK_60_HZ_US, 2);
    plan.rules.snapshot_bytes = 64 << 20;
    match *played = match_start(plan);
    for (size_t i = 0; i < PLAYERS; i++)
        virtual_set_port(played->games[i].port, line);
    match_run_ms(played, MINUTE_MS);
    const double before_ms = match_latency_ms(played, 1, PLAYERS, 99);

    match_mark(played);
    const game *joiner = match_add_observer(played);
    virtual_set_port(joiner->port, line);
    unsigned ms = 0;
    for (; !joiner->tally.snapshots_loaded; ms++) {
        if (ms == PATIENCE_MS)
            report_failure("the snapshot never arrived");
        match_run_ms(played, 1);
    }
    const double during_ms = match_latency_ms(played, 1, PLAYERS, 99);
    report_figure(out, (figure){"time to arrive", ms / 1000.0, "s", 0});
    report_figure(out, (figure){"players' p99 before", before_ms, "ms", 0});
    report_target(out, (figure){"rise in players' p99", during_ms - before_ms, "ms", 0},
                  TICK_60_HZ_US / 1000.0);
    report_figure(
        out, (figure){"players' ticks stalled", match_stalled_percent(played, 0, PLAYERS), "%", 0});
    for (ms = 0; joiner->next_turn + 30 < played->games->next_turn; ms++) {
        if (ms == PATIENCE_MS)
            report_failure("the joiner never caught up");
        match_run_ms(played, 1);
    }
    report_figure(out, (figure){"time to catch up after that", ms / 1000.0, "s", 0});
    match_end(played);
}

static double peak_kibibytes(const match *of)
{
    size_t peak = 0;
    for (size_t i = 0; i < of->count; i++)
        peak = lstep_max(peak, of->games[i].heap.peak_bytes);
    return (double)peak / 1024;
}

static void measure_big_world(report *out)
{
    enum { BYTES = 250 << 20, FAST_LINE_BYTES_PER_SECOND = 10 * LINE_BYTES_PER_SECOND };
    match_plan plan = clock_plan(2, TICK_60_HZ_US, 0);
    plan.rules.snapshot_bytes = BYTES;
    match *played = match_start(plan);
    virtual_set_port(played->games->port,
                     (virtual_path){.bytes_per_second = FAST_LINE_BYTES_PER_SECOND,
                                    .queue_bytes = FAST_LINE_BYTES_PER_SECOND});
    match_run_ms(played, 15 * (uint64_t)SECOND_MS);
    const game *joiner = match_add_observer(played);
    unsigned ms = 0;
    for (; !joiner->tally.snapshots_loaded; ms++) {
        if (ms == PATIENCE_MS)
            report_failure("the snapshot never arrived");
        match_run_ms(played, 1);
    }
    /* Until every game has given another snapshot. */
    match_run_ms(played, 25 * (uint64_t)SECOND_MS);
    if (joiner->next_turn + 30 < played->games->next_turn)
        report_failure("the joiner never caught up");
    report_figure(out, (figure){"time to join", ms / 1000.0, "s", 0});
    report_target(out,
                  (figure){"most copies on one peer", peak_kibibytes(played) * 1024 / BYTES, "", 0},
                  2.05);
    match_end(played);
}

/* Runs to the host's turn `end`, and returns how many allocations a peer made on the way. */
static double run_to_turn(match *played, uint64_t end)
{
    const double before = match_count(played).allocations;
    for (unsigned ms = 0; played->games->next_turn < end; ms++) {
        if (ms == PATIENCE_MS)
            report_failure("the match has stopped");
        match_run_ms(played, 1);
    }
    return (match_count(played).allocations - before) / PLAYERS;
}

static void measure_memory(report *out)
{
    enum { PERIOD = 1000, MARGIN = 30, SHORT = 7, LONG = 10 * SHORT };
    match_plan plan = clock_plan(PLAYERS, TICK_60_HZ_US, 2);
    plan.rules.snapshot_bytes = 4096;
    match *played = match_start(plan);
    run_to_turn(played, SHORT * PERIOD + MARGIN);
    const double short_peak = peak_kibibytes(played);
    double between = 0;
    double around = 0;
    for (uint64_t snapshot = SHORT + 1; snapshot <= LONG; snapshot++) {
        between += run_to_turn(played, snapshot * PERIOD - MARGIN) / (LONG - SHORT);
        around += run_to_turn(played, snapshot * PERIOD + MARGIN) / (LONG - SHORT);
    }
    report_figure(out, (figure){"largest peak in 7,000 turns", short_peak, "KiB", 0});
    /* Neither bound is exact, as a queue grows when it meets a worse run of losses than before. */
    report_target(out, (figure){"largest peak in 70,000 turns", peak_kibibytes(played), "KiB", 0},
                  1.05 * short_peak);
    report_target(out, (figure){"a peer's allocations in 940 plain turns", between, "", 0}, 1);
    report_figure(out, (figure){"and in the 60 around a snapshot", around, "", 0});
    match_end(played);
}

void measure_snapshots(report *out)
{
    if (report_case(out, "snapshots/64 MiB to a joiner"))
        measure_transfer(out);
    if (report_case(out, "snapshots/250 MiB to a joiner"))
        measure_big_world(out);
    if (report_case(out, "snapshots/memory of a long match"))
        measure_memory(out);
}
