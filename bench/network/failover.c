/* The pause when a coordinator dies, and elections when none has. Default settings throughout. */
#include "cases.h"

enum { KILLS = 50, PATIENCE_MS = 10000, MEDIAN_MS_MAX = 850, PAUSE_MS_MAX = 1500 };

/* Until the last survivor runs a turn of the new coordinator's. */
static uint64_t pause_after_kill_us(match_plan plan)
{
    match *played = match_start(plan);
    match_run_ms(played, virtual_random() % SECOND_MS);
    const uint64_t killed_us = virtual_now_us();
    uint64_t resumed_us = 0;
    game_close(played->games);
    for (const game *at = played->games + 1; at < played->games + played->count; at++) {
        while (at->resumed_us < killed_us) {
            if (virtual_now_us() - killed_us > PATIENCE_MS * UINT64_C(1000))
                report_failure("seed %u: the match did not outlive its host", (unsigned)plan.seed);
            match_run_ms(played, 1);
        }
        resumed_us = lstep_max(resumed_us, at->resumed_us);
    }
    match_end(played);
    return resumed_us - killed_us;
}

static void measure_pause(report *out, match_plan plan)
{
    samples pauses = {0};
    for (plan.seed = 1; plan.seed <= KILLS; plan.seed++)
        samples_add(&pauses, pause_after_kill_us(plan));
    const figure longest = {"longest pause", samples_percentile_ms(&pauses, 100), "ms", 0};
    const figure median = {"median pause", samples_percentile_ms(&pauses, 50), "ms", 0};
    if (plan.loss_percent) {
        report_figure(out, median);
        report_figure(out, longest);
    } else {
        report_target(out, median, MEDIAN_MS_MAX);
        report_target(out, longest, PAUSE_MS_MAX);
    }
    samples_free(&pauses);
}

static void measure_hour(report *out, match_plan plan)
{
    match *played = match_start(plan);
    uint32_t changes = 0;
    uint32_t cut_offs = 0;
    match_run_ms(played, UINT64_C(60) * MINUTE_MS);
    for (const game *at = played->games; at < played->games + played->count; at++) {
        changes = (uint32_t)lstep_max(changes, at->tally.coordinator_changes);
        cut_offs += at->tally.cut_offs;
    }
    report_target(out, (figure){"elections", changes, "", 0}, 0);
    report_figure(out, (figure){"peers cut off", cut_offs, "", 0});
    report_figure(out, (figure){"sides taken for absent", played->games->tally.absences, "", 0});
    report_figure(out, (figure){"turns run", (double)played->games->tally.turns, "", 0});
    match_end(played);
}

void measure_failover(report *out)
{
    static const struct {
        size_t players;
        uint32_t loss_percent;
    } kills[] = {{3, 0}, {8, 0}, {8, 5}};
    for (size_t i = 0; i < LSTEP_COUNT_OF(kills); i++)
        if (report_case(out, "failover/%zu players/%u%% loss", kills[i].players,
                        kills[i].loss_percent))
            measure_pause(out, clock_plan(kills[i].players, TICK_20_HZ_US, kills[i].loss_percent));

    if (report_case(out, "an hour at 10%% loss/5 players/clock mode"))
        measure_hour(out, clock_plan(5, TICK_20_HZ_US, 10));
    /* Slow turns, so that heartbeats alone hold the match together. */
    match_plan waiting = clock_plan(3, 2000000, 10);
    waiting.rules.mode = LSTEP_MODE_WAIT;
    if (report_case(out, "an hour at 10%% loss/3 players/wait mode"))
        measure_hour(out, waiting);
}
