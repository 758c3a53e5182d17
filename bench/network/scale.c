/* The coordinator's CPU time in large matches. It sleeps in lstep_wait() as a real one would, and
 * the rest of the world runs inside that sleep, with the stopwatch stopped. */
#include "cases.h"
#include "kernel_cost.h"

#include <poll.h>
#include <signal.h>
#include <time.h>

enum { SECONDS = 5, STEP_US = 100, STEPS_BETWEEN_RUNS = 10, UDP_AND_IP_BYTES = 28 };

static struct {
    match *played;
    uint64_t steps;
    uint64_t sleeps;
    double started_ns;
    double spent_ns;
} stage;

static void step_the_others(void)
{
    virtual_advance(STEP_US);
    stage.steps++;
    for (size_t i = 1 + stage.steps % STEPS_BETWEEN_RUNS; i < stage.played->count;
         i += STEPS_BETWEEN_RUNS)
        match_run_game(stage.played, i);
}

/* Stands in for the C library's, in which the library sleeps. */
int ppoll(struct pollfd *watched, nfds_t count, const struct timespec *timeout,
          const sigset_t *mask);
int ppoll(struct pollfd *watched, nfds_t count, const struct timespec *timeout,
          const sigset_t *mask)
{
    (void)watched, (void)count, (void)mask;
    const uint16_t port = stage.played->games->port;
    const uint64_t end_us =
        virtual_now_us() + (uint64_t)timeout->tv_sec * 1000000 + (uint64_t)timeout->tv_nsec / 1000;
    stage.spent_ns += thread_cpu_ns() - stage.started_ns;
    stage.sleeps++;
    while (virtual_now_us() < end_us && !virtual_has_arrived(port))
        step_the_others();
    stage.started_ns = thread_cpu_ns();
    return 0;
}

static lstep_stats stats_of(const game *host)
{
    lstep_stats stats = {.size = sizeof stats};
    game_check(host, lstep_get_stats(host->session, &stats));
    return stats;
}

static void run_coordinator(match *played)
{
    game *host = played->games;
    stage.played = played;
    stage.sleeps = 0;
    stage.spent_ns = 0;
    stage.started_ns = thread_cpu_ns();
    for (const uint64_t end_us = virtual_now_us() + SECONDS * UINT64_C(1000000);
         virtual_now_us() < end_us;) {
        game_run(host);
        lstep_wait(host->session,
                   (uint32_t)((host->next_input_us - virtual_now_us() + 999) / 1000));
    }
    stage.spent_ns += thread_cpu_ns() - stage.started_ns;
}

/* Returns the nanoseconds for each byte sent. `first_ns` is that of the smallest match, or 0. */
static double measure(report *out, size_t players, double first_ns)
{
    match_plan plan = clock_plan(players, TICK_20_HZ_US, 2);
    plan.observers = 3 * players;
    match *played = match_start(plan);
    const lstep_stats before = stats_of(played->games);
    run_coordinator(played);
    const lstep_stats after = stats_of(played->games);

    const double bytes = (double)(after.bytes_sent - before.bytes_sent);
    const double sent = (double)(after.packets_sent - before.packets_sent);
    const double received = (double)(after.packets_received - before.packets_received);
    const kernel_cost cost = measure_kernel_cost((size_t)(bytes / sent) - UDP_AND_IP_BYTES);
    const double total_ns = stage.spent_ns + sent * cost.send_ns + received * cost.receive_ns +
                            (double)stage.sleeps * cost.wake_ns;
    const figure per_byte = {"CPU for each byte sent", total_ns / bytes, "ns", 0};
    report_figure(out, (figure){"coordinator sends", bytes / SECONDS / 1000, "kB/s", 0});
    report_figure(
        out, (figure){"coordinator's packets, both ways", (sent + received) / SECONDS, "/s", 0});
    report_figure(out, (figure){"players' p99 submit to run",
                                match_latency_ms(played, 1, players, 99), "ms", 0});
    report_figure(out, (figure){"everyone's ticks stalled",
                                match_stalled_percent(played, 0, played->count), "%", 0});
    report_figure(out, (figure){"CPU in the library", stage.spent_ns / SECONDS / 1e7, "% core", 0});
    report_target(out, (figure){"CPU with system calls", total_ns / SECONDS / 1e7, "% core", 0},
                  50);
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
