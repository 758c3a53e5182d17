/* The peers that take the log from this one. A coordinator has a record for every member, itself
 * too; any other peer only for candidates that copy its log. */
#ifndef LSTEP_PROTOCOL_REPLICATION_SERVING_H
#define LSTEP_PROTOCOL_REPLICATION_SERVING_H

#include "protocol/replication/owner.h"

typedef LSTEP_OWNED_BY_REPLICATION struct lstep_follower {
    lstep_peer peer;
    lstep_stream stream;
    bool awaits_checkpoint;
    uint64_t due_us;
    uint64_t answered_us; /* When it last showed that it hears this peer. */
    uint64_t grace_us;    /* It counts as heard until then, or until it answers. */
    uint64_t transfer_us; /* When more of a checkpoint or of a long log last reached it. */
    uint32_t fetches;
    uint32_t round_trip_us; /* The last one measured, on any stream. */

    /* Its last STATUS, when that came, and the match's turn then. */
    lstep_status_packet status;
    uint64_t status_us;
    uint64_t status_turn;
    uint64_t chunks_held;
    uint64_t excuses; /* How often its word alone has put its deadline off. */
} lstep_follower;

static inline uint64_t lstep_follower_heard_us(const lstep_follower *follower)
{
    return lstep_max(follower->answered_us, follower->grace_us);
}

lstep_follower *lstep_follower_of(const lstep_replication *replication, lstep_peer peer);
lstep_follower *lstep_follower_add(lstep_replication *replication, lstep_peer peer);
void lstep_follower_remove(lstep_replication *replication, lstep_peer peer);
void lstep_follower_set_grace(lstep_follower *follower, uint64_t until_us);

/* Forgets every follower; each is told to start again when it next sends. */
void lstep_serving_stop(lstep_replication *replication);
/* This program was frozen, and could hear nobody for that long. */
void lstep_serving_allow_for_freeze(lstep_replication *replication, uint64_t lost_us);
/* Drops the entries that the log can spare and no follower needs. */
void lstep_serving_trim_log(lstep_replication *replication);

/* From a peer that may be served. Sets `*opened` if a new stream has been opened for it. */
lstep_drop_reason lstep_receive_follow(lstep_replication *replication, lstep_contact *contact,
                                       const lstep_packet *packet, bool *opened);
/* The follower whose stream has this link and token, or null. */
lstep_follower *lstep_follower_on(const lstep_replication *replication,
                                  const lstep_contact *contact, uint32_t token);
/* Takes the header in; the items follow from lstep_follower_next_item(). An answer to anything sent
 * before `thawed_us` does not count as one. */
lstep_drop_reason lstep_receive_up(lstep_replication *replication, const lstep_contact *contact,
                                   const lstep_flow *flow, uint64_t thawed_us);
bool lstep_follower_next_item(lstep_follower *follower, lstep_flow *flow, lstep_bytes *item);

void lstep_serving_step(lstep_replication *replication);

#endif
