/* Fetching bytes by their digest, from whichever peer has them. What has arrived is kept through a
 * stall, a lost link and a change of server. */
#ifndef LSTEP_PROTOCOL_REPLICATION_PULL_H
#define LSTEP_PROTOCOL_REPLICATION_PULL_H

#include "protocol/replication/assembly.h"

typedef struct lstep_pull {
    lstep_assembly assembly;

    /* A round asks the preferred peer, then the host, then a few of the others. */
    lstep_peer preferred;
    unsigned asked;
    lstep_peer last_other;
    uint64_t rest_until_us;
    unsigned failed_rounds;

    lstep_peer server;      /* None between two. */
    lstep_peer last_server; /* Of the last chunk. */
    lstep_link link;
    uint32_t token; /* 0 until the server has been asked. */
    bool has_moved;
    uint64_t active_us;
    uint64_t excused_until_us;
    uint64_t keep_alive_us;

    uint64_t told_us;
    uint64_t told_offset;
} lstep_pull;

/* How long a transfer may stand still before another peer is asked. */
uint64_t lstep_stall_us(const lstep_replication *replication);

/* Takes a reference over. The blob is filled unless it has its digest already. */
void lstep_pull_begin(lstep_replication *replication, lstep_cargo cargo, lstep_blob *blob,
                      const lstep_digest *digest);
void lstep_pull_end(lstep_replication *replication, lstep_cargo cargo);
/* Turns to this peer, unless another is serving well. */
void lstep_pull_prefer(lstep_replication *replication, lstep_cargo cargo, lstep_peer peer);
/* False when a round has just ended with no server found. */
bool lstep_pull_step(lstep_replication *replication, lstep_cargo cargo);
/* True now and then while it moves, and when it is whole. */
bool lstep_pull_has_news(lstep_replication *replication, lstep_cargo cargo);

lstep_drop_reason lstep_receive_chunk(lstep_replication *replication, const lstep_contact *contact,
                                      const lstep_chunk_packet *chunk);
lstep_drop_reason lstep_receive_lack(lstep_replication *replication, const lstep_contact *contact,
                                     uint32_t token);
lstep_drop_reason lstep_receive_progress(lstep_replication *replication,
                                         const lstep_contact *contact);

#endif
