#include "match.h"

#include "report.h"

#include <stdlib.h>

enum { SET_UP_MS_MAX = 60000, WARM_UP_MS = 5000, JOINERS_AT_ONCE = 32, OBSERVER_IDLE_MS = 8 };

static void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count, size);
    if (!memory)
        report_failure("out of memory");
    return memory;
}

void match_run_game(match *running, size_t index)
{
    game *at = &running->games[index];
    /* Idle polls of hundreds of observers would take most of the benchmark's time. */
    const bool may_rest = !at->side && (virtual_now_us() / 1000 + index) % OBSERVER_IDLE_MS;
    if (at->session && !at->is_frozen && (!may_rest || virtual_has_arrived(at->port)))
        game_run(at);
}

void match_run_ms(match *running, uint64_t duration_ms)
{
    for (uint64_t ms = 0; ms < duration_ms; ms++) {
        for (size_t i = 0; i < running->count; i++)
            match_run_game(running, i);
        virtual_advance(1000);
    }
}

static void run_until_all(match *running, bool (*is_done)(const game *), const char *what)
{
    size_t done = 0;
    for (unsigned ms = 0; done < running->count; ms++) {
        if (ms == SET_UP_MS_MAX)
            report_failure("peer %zu of %zu never %s", done, running->count, what);
        match_run_ms(running, 1);
        while (done < running->count && is_done(&running->games[done]))
            done++;
    }
}

static bool has_joined(const game *of)
{
    return of->has_joined;
}

static bool has_run_a_turn(const game *of)
{
    return of->last_turn_us != 0;
}

static game *add_game(match *to, lstep_player side)
{
    game *added = &to->games[to->count];
    game_open(added, &to->rules, side, to->count, to->count ? to->games : NULL);
    to->count++;
    return added;
}

game *match_add_observer(match *joined)
{
    return add_game(joined, LSTEP_PLAYER_NONE);
}

static void fill_lobby(match *filled, const match_plan *plan)
{
    lstep_side sides[LSTEP_PLAYER_NEUTRAL - LSTEP_PLAYER_PLAYABLE_MIN] = {{0}};
    for (size_t i = 0; i < plan->players; i++)
        sides[i].player = LSTEP_PLAYER_PLAYABLE_MIN + (lstep_player)i;
    const game *host = add_game(filled, sides[0].player);
    game_check(host, lstep_set_sides(host->session, sides, plan->players));
    for (size_t i = 1; i < plan->players + plan->observers; i++) {
        add_game(filled, i < plan->players ? sides[i].player : LSTEP_PLAYER_NONE);
        if (i % JOINERS_AT_ONCE == 0)
            run_until_all(filled, has_joined, "joined");
    }
    run_until_all(filled, has_joined, "joined");
    for (const game *at = filled->games; at < filled->games + plan->players; at++) {
        game_check(at, lstep_claim(at->session, at->side));
        game_check(at, lstep_ready(at->session, 1));
    }
}

match *match_start(match_plan plan)
{
    virtual_reset(plan.seed);
    virtual_set_core(
        (virtual_path){.delay_us = 50000, .jitter_us = 5000, .loss_percent = plan.loss_percent});
    match *started = allocate(1, sizeof *started);
    started->games = allocate(plan.players + plan.observers + JOINERS_MAX, sizeof *started->games);
    started->rules = plan.rules;
    started->rules.snapshot = allocate(plan.rules.snapshot_bytes + 1, 1);
    for (size_t i = 0; i < plan.rules.snapshot_bytes; i++)
        started->rules.snapshot[i] = (uint8_t)virtual_random();
    fill_lobby(started, &plan);

    const lstep_start_options options = {
        .size = sizeof options, .mode = plan.rules.mode, .turn_us = plan.rules.turn_us};
    lstep_result result = LSTEP_ERR_NOT_READY;
    for (unsigned ms = 0; result == LSTEP_ERR_NOT_READY && ms < SET_UP_MS_MAX; ms += 10) {
        match_run_ms(started, 10);
        result = lstep_start(started->games->session, &options);
    }
    game_check(started->games, result);
    run_until_all(started, has_run_a_turn, "ran a turn");
    match_run_ms(started, WARM_UP_MS);
    match_mark(started);
    return started;
}

void match_end(match *ended)
{
    for (size_t i = 0; i < ended->count; i++)
        game_close(&ended->games[i]);
    lstep_free(NULL, ended->rules.worlds.items);
    free(ended->rules.snapshot);
    free(ended->games);
    free(ended);
}

void match_mark(match *marked)
{
    for (size_t i = 0; i < marked->count; i++)
        game_mark(&marked->games[i]);
}

match_totals match_count(const match *counted)
{
    match_totals totals = {0};
    for (const game *at = counted->games; at < counted->games + counted->count; at++) {
        lstep_stats stats = {.size = sizeof stats};
        game_check(at, lstep_get_stats(at->session, &stats));
        totals.bytes += (double)stats.bytes_sent;
        totals.packets += (double)stats.packets_sent;
        totals.allocations += (double)at->heap.allocations;
    }
    return totals;
}

double match_latency_ms(const match *of, size_t first, size_t end, unsigned percent)
{
    samples all = {0};
    for (const game *at = of->games + first; at < of->games + end; at++)
        for (size_t i = 0; i < at->tally.latencies.count; i++)
            samples_add(&all, at->tally.latencies.items[i]);
    const double latency_ms = samples_percentile_ms(&all, percent);
    samples_free(&all);
    return latency_ms;
}

double match_stalled_percent(const match *of, size_t first, size_t end)
{
    uint64_t stalled = 0;
    uint64_t turns = 0;
    for (const game *at = of->games + first; at < of->games + end; at++) {
        stalled += game_stalled_ticks(at);
        turns += at->tally.turns;
    }
    return 100 * (double)stalled / (double)lstep_max(turns, 1);
}
