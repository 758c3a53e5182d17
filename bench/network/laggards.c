/* What one player's trouble costs the others. There is no loss, so any stall is that player's. */
#include "cases.h"

static void report_others(report *out, match *played, double baseline)
{
    const size_t others = played->count - 1;
    const game *laggard = &played->games[others];
    report_target(
        out,
        (figure){"others' ticks stalled", match_stalled_percent(played, 0, others), "%", baseline},
        0);
    report_figure(out, (figure){"others' p99 submit to run",
                                match_latency_ms(played, 1, others, 99), "ms", 0});
    report_figure(out, (figure){"its own median submit to run",
                                match_latency_ms(played, others, others + 1, 50), "ms", 0});
    report_figure(out, (figure){"its lag at the end",
                                (double)played->games->next_turn - (double)laggard->next_turn,
                                "turns", 0});
    match_end(played);
}

static void measure_distant(report *out, size_t players)
{
    match *played = match_start(clock_plan(players, TICK_60_HZ_US, 0));
    virtual_set_port(played->games[players - 1].port, (virtual_path){.delay_us = 150000});
    match_run_ms(played, MINUTE_MS);
    report_others(out, played, 57);
}

static void measure_frozen(report *out, size_t players)
{
    match *played = match_start(clock_plan(players, TICK_60_HZ_US, 0));
    played->games[players - 1].is_frozen = true;
    match_run_ms(played, 2 * SECOND_MS);
    played->games[players - 1].is_frozen = false;
    match_run_ms(played, 18 * SECOND_MS);
    report_others(out, played, 0);
}

static void measure_burst(report *out, size_t players)
{
    static const uint8_t payload[256];
    match *played = match_start(clock_plan(players, TICK_60_HZ_US, 0));
    game *bursting = &played->games[players - 1];
    for (size_t i = 0; i < 512; i++)
        game_submit(bursting, payload, sizeof payload);
    match_run_ms(played, 20 * SECOND_MS);
    report_others(out, played, 0);
}

void measure_laggards(report *out)
{
    static const size_t sizes[] = {3, 8};
    for (size_t i = 0; i < LSTEP_COUNT_OF(sizes); i++) {
        if (report_case(out, "laggard/one of %zu at 400 ms", sizes[i]))
            measure_distant(out, sizes[i]);
        if (report_case(out, "laggard/one of %zu frozen for 2 s", sizes[i]))
            measure_frozen(out, sizes[i]);
        if (report_case(out, "laggard/one of %zu submits 128 KiB at once", sizes[i]))
            measure_burst(out, sizes[i]);
    }
}
