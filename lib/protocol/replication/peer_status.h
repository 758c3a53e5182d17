/* How each peer is getting on: its game's turn, its content and the checkpoint that it is fetching.
 * Each tells the coordinator, which tells everyone in PINGS. Any of it may be lost. */
#ifndef LSTEP_PROTOCOL_REPLICATION_PEER_STATUS_H
#define LSTEP_PROTOCOL_REPLICATION_PEER_STATUS_H

#include "protocol/replication/serving.h"

void lstep_receive_status(lstep_replication *replication, lstep_peer from,
                          const lstep_status_packet *status);
void lstep_status_step(lstep_replication *replication);

/* The coordinator fills PINGS in: what is for all, then a follower's part, at `pings->count`. */
void lstep_status_begin_pings(lstep_replication *replication, lstep_pings *pings);
void lstep_status_add_ping(const lstep_replication *replication, const lstep_follower *follower,
                           lstep_pings *pings);
void lstep_status_take_pings(lstep_replication *replication, const lstep_pings *pings);

#endif
