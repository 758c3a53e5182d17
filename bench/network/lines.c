/* How much of a line a snapshot fills, and what joiners on a thin one cost those who play. */
#include "cases.h"

enum { MEGABIT = 125000, BUFFER_SECONDS = 2, PATIENCE_MS = 10 * MINUTE_MS };

static void set_line(const game *of, uint32_t megabits)
{
    virtual_set_port(of->port, (virtual_path){.bytes_per_second = megabits * MEGABIT,
                                              .queue_bytes = megabits * MEGABIT * BUFFER_SECONDS});
}

/* Returns the seconds from their joining until the last has loaded its snapshot. */
static double join(match *played, size_t joiners)
{
    const size_t first = played->count;
    unsigned ms = 0;
    for (size_t i = 0; i < joiners; i++)
        match_add_observer(played);
    for (const game *at = played->games + first; at < played->games + played->count; at++) {
        for (; !at->tally.snapshots_loaded; ms++) {
            if (ms == PATIENCE_MS)
                report_failure("a snapshot never arrived");
            match_run_ms(played, 1);
        }
    }
    return ms / 1000.0;
}

static figure line_used(double bytes, double seconds, uint32_t megabits)
{
    return (figure){"line filled with snapshot", 100 * bytes / seconds / megabits / MEGABIT, "%",
                    0};
}

static void measure_rate(report *out, uint32_t megabits, size_t mebibytes, uint32_t loss_percent)
{
    enum { PLAYERS = 2 };
    match_plan plan = clock_plan(PLAYERS, TICK_20_HZ_US, loss_percent);
    plan.rules.snapshot_bytes = mebibytes << 20;
    match *played = match_start(plan);
    set_line(played->games, megabits);
    const double seconds = join(played, 1);
    lstep_stats joiner = {.size = sizeof joiner};
    game_check(played->games, lstep_get_stats(played->games[PLAYERS].session, &joiner));
    report_figure(out, (figure){"time to join", seconds, "s", 0});
    report_floor(out, line_used((double)plan.rules.snapshot_bytes, seconds, megabits),
                 loss_percent ? 50 : 70);
    report_figure(out, (figure){"bytes that the joiner sends back",
                                100 * (double)joiner.bytes_sent / (double)joiner.bytes_received,
                                "%", 0});
    match_end(played);
}

static void measure_uplink(report *out, uint32_t turn_us)
{
    enum { PLAYERS = 4, MEGABITS = 1 };
    match_plan plan = clock_plan(PLAYERS, turn_us, 0);
    plan.rules.snapshot_bytes = 1 << 20;
    match *played = match_start(plan);
    set_line(played->games, MEGABITS);
    /* The jitter buffer is still long from the start of the match, which would hide a rise. */
    match_run_ms(played, MINUTE_MS);
    match_mark(played);
    match_run_ms(played, UINT64_C(10) * SECOND_MS);
    const double p90_ms = match_latency_ms(played, 1, PLAYERS, 90);
    const double p99_ms = match_latency_ms(played, 1, PLAYERS, 99);
    match_mark(played);
    const double seconds = join(played, JOINERS_MAX);
    report_figure(out, (figure){"players' p90 before", p90_ms, "ms", 0});
    report_target(out,
                  (figure){"rise in players' p90",
                           match_latency_ms(played, 1, PLAYERS, 90) - p90_ms, "ms", 0},
                  100);
    report_figure(out, (figure){"rise in players' p99",
                                match_latency_ms(played, 1, PLAYERS, 99) - p99_ms, "ms", 0});
    report_figure(out, (figure){"time until all have joined", seconds, "s", 0});
    report_figure(out,
                  line_used((double)plan.rules.snapshot_bytes * JOINERS_MAX, seconds, MEGABITS));
    match_end(played);
}

void measure_lines(report *out)
{
    static const struct {
        uint32_t megabits;
        size_t mebibytes;
    } lines[] = {{5, 8}, {16, 24}, {50, 64}};
    static const uint32_t ticks_us[] = {TICK_20_HZ_US, TICK_60_HZ_US};
    for (size_t i = 0; i < LSTEP_COUNT_OF(lines); i++)
        for (uint32_t loss_percent = 0; loss_percent <= 1; loss_percent++)
            if (report_case(out, "line/%zu MiB at %u Mbit a second/%u%% loss", lines[i].mebibytes,
                            lines[i].megabits, loss_percent))
                measure_rate(out, lines[i].megabits, lines[i].mebibytes, loss_percent);
    for (size_t i = 0; i < LSTEP_COUNT_OF(ticks_us); i++)
        if (report_case(out, "uplink/four joiners/%u turns a second", 1000020 / ticks_us[i]))
            measure_uplink(out, ticks_us[i]);
}
