/* The coordinator's CPU time in large matches, on a real socket. It sleeps in lstep_wait() as a
 * real one would, and the rest of the world runs on another thread while it does. */
#include "cases.h"
#include "gateway.h"

enum { SECONDS = 5, STEP_US = 100, STEPS_BETWEEN_RUNS = 10, CPU_PERCENT_MAX = 25 };

static void step_the_others(void *user)
{
    match *played = user;
    virtual_advance(STEP_US);
    for (size_t i = 1 + virtual_now_us() / STEP_US % STEPS_BETWEEN_RUNS; i < played->count;
         i += STEPS_BETWEEN_RUNS)
        match_run_game(played, i);
}

static lstep_stats stats_of(const game *host)
{
    lstep_stats stats = {.size = sizeof stats};
    game_check(host, lstep_get_stats(host->session, &stats));
    return stats;
}

static gateway_cost run_coordinator(match *played)
{
    game *host = played->games;
    gateway_start(host->port, step_the_others, played);
    for (const uint64_t end_us = virtual_now_us() + SECONDS * UINT64_C(1000000);
         virtual_now_us() < end_us;) {
        game_run(host);
        lstep_wait(host->session,
                   (uint32_t)((host->next_input_us - virtual_now_us() + 999) / 1000));
    }
    return gateway_stop();
}

/* Returns the nanoseconds for each byte sent. `first_ns` is that of the smallest match, or 0. */
static double measure(report *out, size_t players, double first_ns)
{
    match_plan plan = clock_plan(players, TICK_20_HZ_US, 2);
    plan.observers = 3 * players;
    gateway_reserve(true);
    match *played = match_start(plan);
    gateway_reserve(false);
    const lstep_stats before = stats_of(played->games);
    const gateway_cost cost = run_coordinator(played);
    const lstep_stats after = stats_of(played->games);

    const double bytes = (double)(after.bytes_sent - before.bytes_sent);
    const double sent = (double)(after.packets_sent - before.packets_sent);
    const double received = (double)(after.packets_received - before.packets_received);
    const figure per_byte = {"CPU for each byte sent", cost.cpu_ns / bytes, "ns", 0};
    report_figure(out, (figure){"coordinator sends", bytes / SECONDS / 1000, "kB/s", 0});
    report_figure(
        out, (figure){"coordinator's packets, both ways", (sent + received) / SECONDS, "/s", 0});
    report_figure(out, (figure){"players' p99 submit to run",
                                match_latency_ms(played, 1, players, 99), "ms", 0});
    report_figure(out, (figure){"everyone's ticks stalled",
                                match_stalled_percent(played, 0, played->count), "%", 0});
    report_figure(out, (figure){"sleeps", (double)cost.sleeps / SECONDS, "/s", 0});
    report_figure(out, (figure){"batches, both ways", (double)cost.batches / SECONDS, "/s", 0});
    report_target(out, (figure){"CPU with system calls", cost.cpu_ns / SECONDS / 1e7, "% core", 0},
                  CPU_PERCENT_MAX);
    if (first_ns > 0)
        report_target(out, per_byte, 1.25 * first_ns);
    else
        report_figure(out, per_byte);
    match_end(played);
    return per_byte.value;
}

void measure_scale(report *out)
{
    static const size_t sizes[] = {4, 16, 64, 128};
    double first_ns = 0;
    for (size_t i = 0; i < LSTEP_COUNT_OF(sizes); i++) {
        if (!report_case(out, "scale/%zu players and %zu observers", sizes[i], 3 * sizes[i]))
            continue;
        const double per_byte_ns = measure(out, sizes[i], first_ns);
        first_ns = i == 0 ? per_byte_ns : first_ns;
    }
}
