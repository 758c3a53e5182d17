/* Latency, stalls, traffic and allocations of ordinary play at 60 Hz. */
#include "cases.h"

enum { SECONDS = 120 };

/* Zero stands for no baseline, or no target. */
typedef struct play_case {
    size_t players;
    uint32_t loss_percent;
    bool reports_state;
    uint32_t creates;
    struct {
        double kilobytes, packets, stalled_percent, allocations;
    } baseline;
    struct {
        double kilobytes, packets, latency_ms, stalled_percent;
    } at_most;
} play_case;

/* GekkoNet b5c6528 as a full mesh in pure lockstep, on the same network and input. */
static const play_case cases[] = {
    {2, 2, .baseline = {13.5, 2 * 124, 0, 36}},
    {4, 2, .baseline = {85, 4 * 406, 0, 87}},
    {8, 0, .baseline = {0}},
    {8, 2, .baseline = {406, 8 * 971, 0, 187},
     .at_most = {.kilobytes = 406 / 2.0, .packets = 8 * 971 / 7.0}},
    {8, 2, .reports_state = true},
    {8, 5, .at_most = {.latency_ms = 200, .stalled_percent = 1}},
    {8, 5, .creates = 1},
    {16, 2, .baseline = {1752, 16 * 2100, 2.1, 388},
     .at_most = {.kilobytes = 1752 / 3.0, .packets = 16 * 2100 / 12.0}},
    {16, 5, .baseline = {.stalled_percent = 5.8},
     .at_most = {.latency_ms = 200, .stalled_percent = 1}},
    {16, 10, .baseline = {.stalled_percent = 11}},
};

static void show(report *out, figure measured, double at_most)
{
    if (at_most > 0)
        report_target(out, measured, at_most);
    else
        report_figure(out, measured);
}

static void measure(report *out, const play_case *of)
{
    match_plan plan = clock_plan(of->players, TICK_60_HZ_US, of->loss_percent);
    plan.rules.reports_state = of->reports_state;
    plan.rules.creates = of->creates;
    match *played = match_start(plan);
    const match_totals before = match_count(played);
    match_run_ms(played, (uint64_t)SECONDS * SECOND_MS);
    const match_totals after = match_count(played);

    /* The coordinator's own input has no network to cross, and would flatter the figures. */
    const double median_ms = match_latency_ms(played, 1, of->players, 50);
    const double p99_ms = match_latency_ms(played, 1, of->players, 99);
    const double stalled = match_stalled_percent(played, 0, of->players);
    const double kilobytes = (after.bytes - before.bytes) / SECONDS / 1000;
    const double packets = (after.packets - before.packets) / SECONDS;
    const double allocations =
        (after.allocations - before.allocations) / (double)played->games->tally.turns;
    report_figure(out, (figure){"median submit to run", median_ms, "ms", 0});
    show(out, (figure){"p99 submit to run", p99_ms, "ms", 0}, of->at_most.latency_ms);
    show(out, (figure){"ticks stalled", stalled, "%", of->baseline.stalled_percent},
         of->at_most.stalled_percent);
    show(out, (figure){"wire bytes, whole match", kilobytes, "kB/s", of->baseline.kilobytes},
         of->at_most.kilobytes);
    show(out, (figure){"packets, whole match", packets, "/s", of->baseline.packets},
         of->at_most.packets);
    report_figure(
        out, (figure){"allocations, whole match", allocations, "/turn", of->baseline.allocations});
    match_end(played);
}

void measure_play(report *out)
{
    for (const play_case *at = cases; at < cases + LSTEP_COUNT_OF(cases); at++)
        if (report_case(out, "play/%zu players/%u%% loss%s%s", at->players, at->loss_percent,
                        at->reports_state ? "/a hash every turn" : "",
                        at->creates ? "/each input creates" : ""))
            measure(out, at);
}
