/* Checkpoints that are kept, with the log after them, because a peer is fetching them. A lease
 * outlasts the link, so that the transfer can resume. Every peer holds one for the coordinator's
 * oldest, so that it can resume after a failover too. */
#ifndef LSTEP_PROTOCOL_REPLICATION_LEASES_H
#define LSTEP_PROTOCOL_REPLICATION_LEASES_H

#include "protocol/replication/owner.h"

typedef struct lstep_lease {
    lstep_peer holder;
    lstep_checkpoint checkpoint;
    uint32_t round; /* In which it may be offered; 0 if it may only be served by its digest. */
    uint64_t until_us;
} lstep_lease;

/* Whether a desync has put this peer's checkpoint at that index in doubt. */
bool lstep_is_in_doubt(const lstep_replication *replication, uint64_t index);

/* Each replaces the holder's lease. The first chooses what to offer it, and gives a reference,
 * which has no state if memory ran out. The second does nothing if the checkpoint is gone. */
lstep_checkpoint lstep_lease_for(lstep_replication *replication, lstep_peer holder,
                                 const lstep_fetch_packet *fetch);
void lstep_lease_renew(lstep_replication *replication, lstep_peer holder, uint64_t index);
/* It lasts a moment more, until the holder has asked for the log. */
void lstep_lease_end(lstep_replication *replication, lstep_peer holder);
/* 0 if there is none. */
uint64_t lstep_oldest_leased_index(const lstep_replication *replication);

void lstep_leases_step(lstep_replication *replication);
void lstep_leases_clear(lstep_replication *replication);

#endif
