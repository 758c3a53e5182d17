/* What one peer's trouble costs the others in real-time play. */
#include "cases.h"
#include "shootout.h"

enum { SEEDS = 8, PLAYERS = 8, PACED_PLAYERS = 4, PACED_AHEAD_TURNS = 12, AFTERMATH_MS = 4000 };

static void crash_host(shootout *played_match)
{
    shooter_close(&played_match->games[0]);
}

static void crash_guest(shootout *played_match)
{
    shooter_close(&played_match->games[played_match->count - 1]);
}

static void corrupt_guest(shootout *played_match)
{
    played_match->games[played_match->count - 1].is_corrupt = true;
}

typedef struct trouble {
    const char *name;
    void (*strike)(shootout *played_match);
    uint32_t window_ms; /* 0 for no prediction. */
    uint32_t ahead_turns;
    double freeze_ms_max;
} trouble;

/* A freeze of two frames is one frame stalled, as loss alone causes now and then. */
static const trouble troubles[] = {
    {"prediction/the coordinator crashes", crash_host, 400, 0, 1000},
    {"prediction/the coordinator crashes/1,600 ms window", crash_host, 1600, 0, 34},
    {"held input/a guest is repaired", corrupt_guest, 0, 0, 51},
    {"paced/a guest is repaired", corrupt_guest, 0, PACED_AHEAD_TURNS, 51},
    {"paced/a player joins", shootout_add_player, 0, PACED_AHEAD_TURNS, 51},
    {"paced/a guest crashes", crash_guest, 0, PACED_AHEAD_TURNS, 1500},
    {"paced/the coordinator crashes", crash_host, 0, PACED_AHEAD_TURNS, 1500},
};

static void measure_trouble(report *out, const trouble *of)
{
    const shooter_rules rules = {.players = of->window_ms ? PLAYERS : PACED_PLAYERS,
                                 .ahead_turns = of->ahead_turns,
                                 .sections = 1,
                                 .prediction = {.size = of->window_ms ? sizeof rules.prediction : 0,
                                                .window_ms = of->window_ms}};
    samples freezes = {0};
    uint64_t most_turns = 0;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        shootout *played_match = shootout_start(&rules, of->strike == shootout_add_player, seed);
        shooter_tally counts = {0};
        of->strike(played_match);
        shootout_run_ms(played_match, AFTERMATH_MS);
        const shooter *last = &played_match->games[played_match->count - 1];
        if (last->session && (!last->input || last->is_corrupt))
            report_failure("the last peer is not playing");
        shootout_add_up(played_match, 0, played_match->count - (of->strike != crash_host), &counts);
        samples_add(&freezes, counts.longest_freeze_us);
        most_turns = lstep_max(most_turns, counts.most_turns_in_a_frame);
        samples_free(&counts.seen);
        samples_free(&counts.depths);
        shootout_end(played_match);
    }
    report_target(
        out,
        (figure){"median freeze of the worst-hit", samples_percentile_ms(&freezes, 50), "ms", 0},
        of->freeze_ms_max);
    report_figure(out, (figure){"longest freeze", samples_percentile_ms(&freezes, 100), "ms", 0});
    if (of->window_ms)
        report_figure(out, (figure){"most turns run in one frame", (double)most_turns, "turns", 0});
    samples_free(&freezes);
}

static void measure_far_player(report *out)
{
    shootout *played_match = shootout_start(
        &(shooter_rules){.players = PLAYERS, .prediction.size = sizeof(lstep_prediction)}, 0, 1);
    shooter_tally counts = {0};
    virtual_set_port(played_match->games[PLAYERS - 1].port, (virtual_path){.delay_us = 150000});
    shootout_run_ms(played_match, 10 * SECOND_MS);
    shootout_mark(played_match);
    shootout_run_ms(played_match, MINUTE_MS);
    shootout_add_up(played_match, 0, PLAYERS - 1, &counts);
    report_target(out,
                  (figure){"the others' frames stalled",
                           100 * (double)counts.stalled_frames / (double)counts.frames, "%", 35},
                  0);
    report_target(out,
                  (figure){"its input delay", shootout_stats(played_match, PLAYERS - 1).delay_turns,
                           "turns", 0},
                  9);
    report_target(
        out,
        (figure){"another's input delay", shootout_stats(played_match, 1).delay_turns, "turns", 0},
        0);
    samples_free(&counts.seen);
    samples_free(&counts.depths);
    shootout_end(played_match);
}

void measure_action_trouble(report *out)
{
    if (report_case(out, "prediction/one player at 400 ms"))
        measure_far_player(out);
    for (const trouble *at = troubles; at < troubles + LSTEP_COUNT_OF(troubles); at++)
        if (report_case(out, "%s", at->name))
            measure_trouble(out, at);
}
