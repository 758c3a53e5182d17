/* Hints: a predicting peer's input and small commands, sent straight to the other predicting peers.
 * They are repeated and never acknowledged, as the log brings whatever they miss. */
#ifndef LSTEP_PROTOCOL_REPLICATION_HINTS_H
#define LSTEP_PROTOCOL_REPLICATION_HINTS_H

#include "protocol/replication/owner.h"

typedef struct lstep_hints {
    lstep_queue own; /* Each tagged with the copies that are still to go. */
    uint64_t sent_end;
    uint64_t sent_us;
    lstep_queue withheld; /* From the coordinator's intake: when it is due, the sender, the item. */
    uint64_t checked_index;
    bool are_on;
} lstep_hints;

bool lstep_hints_are_on(lstep_replication *replication);
/* One of this peer's items. */
void lstep_hints_post(lstep_replication *replication, const lstep_item_head *head,
                      lstep_bytes item);
/* A coordinator's game takes its hints from the others' streams. */
void lstep_hints_take_item(lstep_replication *replication, lstep_peer from,
                           const lstep_item_head *head, lstep_bytes item);
lstep_drop_reason lstep_receive_hint(lstep_replication *replication, lstep_contact *contact,
                                     lstep_flow *flow);
void lstep_hints_step(lstep_replication *replication);
void lstep_hints_free(lstep_replication *replication);

#endif
