/* What all of a peer's uploads share, since they most likely share its uplink too. They divide one
 * allowance of queue between them, and they slow down together, as one that went on would keep the
 * queue from emptying and the others from seeing their base delay. */
#ifndef LSTEP_NET_BULK_BUDGET_H
#define LSTEP_NET_BULK_BUDGET_H

#include <stdint.h>

/* Zero is unused. */
typedef struct lstep_budget {
    uint32_t uploads;
    uint64_t bytes_per_second; /* Of them all. */
    uint32_t slowdowns;
    uint64_t resume_us; /* The end of the last slowdown. */
    uint64_t next_slowdown_us;
    uint64_t soonest_slowdown_us;
    uint32_t turns; /* Counts uploads as they resume, so that they do not all send at once. */
} lstep_budget;

void lstep_budget_enter(lstep_budget *budget, uint64_t now_us);
void lstep_budget_leave(lstep_budget *budget);

/* For an upload that doubts its base delay. */
void lstep_budget_ask_for_slowdown(lstep_budget *budget);
/* Starts a slowdown if one is due, for about as long as the caller's round trip. */
void lstep_budget_step(lstep_budget *budget, uint64_t round_trip_us, uint64_t now_us);

#endif
