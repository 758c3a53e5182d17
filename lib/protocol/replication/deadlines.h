/* Each turn's sending deadline on this peer's clock. The datagram that first brings a turn echoes a
 * stamp of this peer's, and says how long that was held. Their sum is the last moment at which
 * something could have left here and been in that turn. */
#ifndef LSTEP_PROTOCOL_REPLICATION_DEADLINES_H
#define LSTEP_PROTOCOL_REPLICATION_DEADLINES_H

#include "protocol/replication/owner.h"

enum { LSTEP_DEADLINE_SAMPLES = 64 };

typedef struct lstep_deadlines {
    lstep_schedule schedule;
    uint64_t epoch;
    int64_t origins_us[LSTEP_DEADLINE_SAMPLES]; /* Turn 0's deadline, going by each recent turn. */
    size_t count;
    unsigned strays;
} lstep_deadlines;

/* After a DOWN that has brought new turns. */
void lstep_deadlines_take_sample(lstep_replication *replication, const lstep_flow *flow);
/* A coordinator's last turn was due at this time. */
void lstep_deadlines_take_seal(lstep_replication *replication, uint64_t sealed_us,
                               uint32_t median_round_trip_us);
/* Forgets the schedule when the clock stops or changes its rate. */
void lstep_deadlines_step(lstep_replication *replication);
/* How long before its deadline a player sends an aimed item, on average. */
uint64_t lstep_usual_lead_us(const lstep_match *match);

#endif
