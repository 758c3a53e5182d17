/* A match of shooters on the virtual network: a round trip of 100 ms give or take 10, and 5% loss.
 */
#ifndef BENCH_NETWORK_SHOOTOUT_H
#define BENCH_NETWORK_SHOOTOUT_H

#include "shooter.h"

typedef struct shootout {
    shooter_rules rules;
    size_t count;
    shooter games[];
} shootout;

/* The map has `rules->players` sides, of which `spare_sides` stay open. */
shootout *shootout_start(const shooter_rules *rules, size_t spare_sides, uint64_t seed);
void shootout_end(shootout *ended);
/* Joins, and claims a side. */
void shootout_add_player(shootout *joined);
void shootout_run_ms(shootout *running, uint64_t duration_ms);
/* Starts the tallies afresh. */
void shootout_mark(shootout *marked);
/* Adds those of games `first` up to `end`. */
void shootout_add_up(const shootout *of, size_t first, size_t end, shooter_tally *sum);
lstep_stats shootout_stats(const shootout *of, size_t game);

#endif
