/* Action games in steady play: with prediction, with held input alone, and in paced wait mode. */
#include "cases.h"
#include "shootout.h"

enum { SEEDS = 4, SECONDS = 30, CROWD_SECONDS = 6, PACED_AHEAD_TURNS = 12 };

typedef struct steady_play {
    shooter_tally tally;
    double late_percent;
    double mean_kilobytes; /* A second. */
    double guest_kilobytes;
    double coordinator_kilobytes;
} steady_play;

static void add_stats(const shootout *played_match, double sign, double seconds, steady_play *sum)
{
    for (size_t i = 0; i < played_match->count; i++) {
        const lstep_stats stats = shootout_stats(played_match, i);
        const double kilobytes = sign * (double)stats.bytes_sent / 1000 / seconds;
        sum->late_percent += sign * (double)stats.late_inputs;
        sum->mean_kilobytes += kilobytes / (double)played_match->count;
        sum->guest_kilobytes += i ? kilobytes / (double)(played_match->count - 1) : 0;
        sum->coordinator_kilobytes += i ? 0 : kilobytes;
    }
}

/* The frames' phases move the figures, so several matches are pooled. */
static steady_play play(const shooter_rules *rules)
{
    const bool is_crowd = rules->players == SHOOTERS_MAX;
    const uint64_t seeds = is_crowd ? 1 : lstep_max(SEEDS, 24 / rules->players);
    const uint64_t seconds = is_crowd ? CROWD_SECONDS : SECONDS;
    steady_play sum = {0};
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        shootout *played_match = shootout_start(rules, 0, seed);
        add_stats(played_match, -1, (double)(seeds * seconds), &sum);
        shootout_run_ms(played_match, seconds * SECOND_MS);
        add_stats(played_match, 1, (double)(seeds * seconds), &sum);
        shootout_add_up(played_match, 0, played_match->count, &sum.tally);
        shootout_end(played_match);
    }
    sum.late_percent *= 100 / (double)sum.tally.changes;
    return sum;
}

static void forget(steady_play *played)
{
    samples_free(&played->tally.seen);
    samples_free(&played->tally.depths);
}

static double percent(uint64_t part, uint64_t whole)
{
    return 100 * (double)part / (double)whole;
}

typedef struct predicted_case {
    size_t players;
    const char *variant;
    uint32_t hint_peers_max, spare_worlds, rewind_turns;
    /* What the design's model gave; a tenth more is accepted. Zero is no target. */
    double seen_ms[2], depth[2], reruns, copies, kilobytes[2];
    /* GekkoNet b5c6528 with rollback, on the same network and input. */
    struct {
        double seen_ms[2], depth[2], reruns, copies, kilobytes;
    } baseline;
} predicted_case;

static const predicted_case cases[] = {
    {2, "", 0, 0, 0, {60, 71}, {0, 0}, 0.65, 0.10, {6.5, 7.5}, {{64, 84}, {0}, 0, 0, 6.8}},
    {4, "", 0, 0, 0, {59, 73}, {0, 0}, 2.5, 0.27, {13, 23}, {{60, 83}, {0}, 0, 0, 20.3}},
    {8, "", 0, 0, 0, {59, 72.7}, {0, 0}, 4.5, 0.52, {21, 58}, {{60, 83}, {0}, 0, 0, 47.4}},
    {16, "", 0, 0, 0, {59, 73}, {0, 0}, 6.7, 0.79, {36, 139}, {{59, 83}, {0}, 0, 0, 101.6}},
    {2, "/6 spares", 0, 6, 0, {0}, {3.5, 5}, 0.34, 1.44, {0}, {{0}, {3.57, 5}, 0.35, 1.45, 0}},
    {4, "/6 spares", 0, 6, 0, {0}, {3.6, 5}, 0.96, 2.2, {0}, {{0}, {3.58, 5}, 0.95, 2.22, 0}},
    {8, "/6 spares", 0, 6, 0, {0}, {3.6, 5}, 1.9, 3.4, {0}, {{0}, {3.68, 6}, 1.89, 3.4, 0}},
    {16, "/6 spares", 0, 6, 0, {0}, {3.7, 5}, 2.9, 4.7, {0}, {{0}, {3.83, 6}, 3.01, 4.8, 0}},
    {8, "/no hints", 1, 0, 0, {155, 179}, {9.4, 11}, 4.3, 0.49, {11, 46}, .baseline.reruns = 0},
    {128, "/no hints", 0, 0, 0, {156, 180}, {9.4, 11}, 7.1, 0.85, {27, 2763}, .baseline.reruns = 0},
    {128,
     "/rewind_turns 4",
     0,
     0,
     4,
     {182, 222},
     {12.4, 14},
     2.1,
     0.25,
     {27, 2763},
     .baseline.reruns = 0},
};

static void show(report *out, figure measured, double modelled)
{
    if (modelled > 0)
        report_target(out, measured, modelled * 1.1);
    else
        report_figure(out, measured);
}

/* Buffers are reused, and grow only when they reach a new high. */
static double allocating_later(const shooter_rules *rules)
{
    steady_play played = {0};
    shootout *played_match = shootout_start(rules, 0, 1);
    shootout_run_ms(played_match, 3 * MINUTE_MS);
    shootout_mark(played_match);
    shootout_run_ms(played_match, MINUTE_MS);
    shootout_add_up(played_match, 0, played_match->count, &played.tally);
    shootout_end(played_match);
    forget(&played);
    return percent(played.tally.allocating_frames, played.tally.frames);
}

static void measure_predicted(report *out, const predicted_case *of)
{
    const shooter_rules rules = {.players = of->players,
                                 .hint_peers_max = of->hint_peers_max,
                                 .prediction = {.size = sizeof rules.prediction,
                                                .spare_worlds = of->spare_worlds,
                                                .rewind_turns = of->rewind_turns}};
    steady_play played = play(&rules);
    shooter_tally *counts = &played.tally;
    const double frames = (double)counts->frames;
    show(out,
         (figure){"median until others see input", samples_percentile_ms(&counts->seen, 50), "ms",
                  of->baseline.seen_ms[0]},
         of->seen_ms[0]);
    show(out,
         (figure){"p99 until others see input", samples_percentile_ms(&counts->seen, 99), "ms",
                  of->baseline.seen_ms[1]},
         of->seen_ms[1]);
    show(out,
         (figure){"mean rollback depth", (double)counts->reruns / (double)counts->depths.count,
                  "turns", of->baseline.depth[0]},
         of->depth[0]);
    show(out,
         (figure){"p99 rollback depth", 1000 * samples_percentile_ms(&counts->depths, 99), "turns",
                  of->baseline.depth[1]},
         of->depth[1]);
    show(out,
         (figure){"turns rerun", (double)counts->reruns / frames, "/frame", of->baseline.reruns},
         of->reruns);
    show(out,
         (figure){"worlds copied", (double)counts->copies / frames, "/frame", of->baseline.copies},
         of->copies);
    show(out,
         (figure){"sent by the mean player", played.mean_kilobytes, "kB/s", of->baseline.kilobytes},
         of->kilobytes[0]);
    show(out, (figure){"sent by the coordinator", played.coordinator_kilobytes, "kB/s", 0},
         of->kilobytes[1]);
    report_target(out,
                  (figure){"own input not shown at once",
                           percent(counts->changes_unshown, counts->changes), "%", 0},
                  0);
    report_target(
        out, (figure){"frames stalled", percent(counts->stalled_frames, counts->frames), "%", 0},
        0);
    report_target(out, (figure){"input late", played.late_percent, "%", 0}, 0.1);
    forget(&played);
}

static void measure_frame(report *out)
{
    const shooter_rules rules = {.players = 8, .prediction.size = sizeof rules.prediction};
    steady_play played = play(&rules);
    const shooter_tally *counts = &played.tally;
    report_target(out,
                  (figure){"a frame's calls",
                           (double)counts->cpu_ns / (double)counts->frames / 1000, "us", 0},
                  50);
    report_target(out,
                  (figure){"frames that allocate, in the first minute",
                           percent(counts->allocating_frames, counts->frames), "%", 0},
                  0);
    report_target(
        out,
        (figure){"frames that allocate, in the fourth minute", allocating_later(&rules), "%", 0},
        0);
    forget(&played);
}

static void measure_entities(report *out)
{
    steady_play played = play(&(shooter_rules){
        .players = 8, .prediction.size = sizeof(lstep_prediction), .builds = true});
    const shooter_tally *counts = &played.tally;
    report_figure(out, (figure){"entities made", (double)counts->entities / 8, "", 0});
    report_figure(out, (figure){"shown, then withdrawn", (double)counts->withdrawn / 8, "", 0});
    report_target(out,
                  (figure){"sprites that changed entity", (double)counts->sprites_wrong, "", 0}, 0);
    report_target(out, (figure){"sprites made twice", (double)counts->sprites_remade, "", 0}, 0);
    report_target(out, (figure){"sounds lost", (double)counts->sounds_lost, "", 0}, 0);
    report_target(out, (figure){"sounds repeated", (double)counts->sounds_repeated, "", 0}, 0);
    forget(&played);
}

static void measure_unpredicted(report *out, const shooter_rules *rules)
{
    steady_play played = play(rules);
    shooter_tally *counts = &played.tally;
    report_figure(out, (figure){"median until others see input",
                                samples_percentile_ms(&counts->seen, 50), "ms", 0});
    report_target(out,
                  (figure){"turns that lack a side's input",
                           percent(counts->turns_without_input, counts->turns), "%", 0},
                  0);
    if (rules->ahead_turns)
        report_target(out, (figure){"hitches", percent(counts->hitches, counts->turns), "%", 0},
                      0.5);
    else
        report_target(out, (figure){"input late", played.late_percent, "%", 0}, 1);
    report_figure(out, (figure){"sent by a guest", played.guest_kilobytes, "kB/s", 0});
    forget(&played);
}

void measure_action(report *out)
{
    for (const predicted_case *at = cases; at < cases + LSTEP_COUNT_OF(cases); at++)
        if (report_case(out, "prediction/%zu players%s", at->players, at->variant))
            measure_predicted(out, at);
    if (report_case(out, "prediction/a frame of 8 players"))
        measure_frame(out);
    if (report_case(out, "prediction/sprites and sounds"))
        measure_entities(out);
    if (report_case(out, "held input/4 players"))
        measure_unpredicted(out, &(shooter_rules){.players = 4});
    if (report_case(out, "held input/4 players/four hashes every turn"))
        measure_unpredicted(out, &(shooter_rules){.players = 4, .sections = 4});
    if (report_case(out, "paced/4 players/%d turns ahead", PACED_AHEAD_TURNS))
        measure_unpredicted(out, &(shooter_rules){.players = 4, .ahead_turns = PACED_AHEAD_TURNS});
}
