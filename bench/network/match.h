/* A match of games on the virtual network, with a round trip of 100 ms give or take 10. */
#ifndef BENCH_NETWORK_MATCH_H
#define BENCH_NETWORK_MATCH_H

#include "game.h"

#include "net/support/virtual.h"

enum { TICK_60_HZ_US = 16667, TICK_20_HZ_US = 50000, SECOND_MS = 1000, MINUTE_MS = 60000 };
enum { JOINERS_MAX = 4 };

typedef struct match_plan {
    uint64_t seed;
    size_t players;
    size_t observers;
    uint32_t loss_percent; /* Of datagrams, in each direction. */
    game_rules rules;
} match_plan;

typedef struct match {
    game_rules rules;
    size_t count;
    game *games; /* The host, the other players, the observers, and room for JOINERS_MAX more. */
} match;

/* Returns once everyone has been running turns for five seconds. */
match *match_start(match_plan plan);
void match_end(match *ended);
game *match_add_observer(match *joined);

/* For once a millisecond. Skips a game that is frozen or closed, and most idle polls of observers.
 */
void match_run_game(match *running, size_t index);
void match_run_ms(match *running, uint64_t duration_ms);
void match_mark(match *marked);

/* Sums over all games since they opened. */
typedef struct match_totals {
    double bytes;
    double packets;
    double allocations;
} match_totals;

match_totals match_count(const match *counted);

/* Of games `first` up to `end`, since the mark. */
double match_latency_ms(const match *of, size_t first, size_t end, unsigned percent);
double match_stalled_percent(const match *of, size_t first, size_t end);

#endif
