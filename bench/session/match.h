/* A match of real sessions on loopback, flat out in wait mode, all driven by this thread. */
#ifndef BENCH_SESSION_MATCH_H
#define BENCH_SESSION_MATCH_H

#include <stddef.h>
#include <stdint.h>

/* Every peer but the host submits. A command has 8 bytes of payload, and refers to what the peer's
 * last command created. */
typedef struct match_plan {
    uint32_t peers;
    uint32_t commands; /* From each of them, in each turn. */
    uint32_t creates;  /* In each command. */
    uint32_t turns;
    uint32_t flags;
} match_plan;

typedef struct match_cost {
    double wall_ns;           /* From the first submit until every peer has run the last turn. */
    double cpu_ns;            /* Of all threads, in that time. */
    size_t coordinator_bytes; /* Peaks, through the session's allocator. */
    size_t follower_bytes;
} match_cost;

/* Every peer checks every command that it runs. */
match_cost match_play(const match_plan *plan);

#endif
