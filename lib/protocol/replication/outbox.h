/* What this peer has sent, and must send again to any new coordinator until its outcome is
 * committed. Items are numbered, so a coordinator drops those that it has had. */
#ifndef LSTEP_PROTOCOL_REPLICATION_OUTBOX_H
#define LSTEP_PROTOCOL_REPLICATION_OUTBOX_H

#include "protocol/replication/owner.h"

/* The changes that are still to be sealed, and the one before them. */
typedef struct lstep_sent_input {
    lstep_player player;
    lstep_queue changes; /* Encoded items, by their aims. */
} lstep_sent_input;

typedef struct lstep_outbox {
    lstep_queue items; /* Each an lstep_item_head, then the encoded item. */
    size_t count_when_packed;
    LSTEP_ARRAY(lstep_item_head) ends; /* The latest for each side. */
    LSTEP_ARRAY(lstep_sent_input) inputs;
    lstep_present present;
    uint64_t present_us;

    /* Others' items that this peer held unsealed when it stopped coordinating. */
    lstep_queue unsealed;
    uint64_t unsealed_end; /* The last of them, by its number in the stream; or 0. */
} lstep_outbox;

/* Streams an item to the coordinator, if this peer follows one, and keeps it if need be. */
void lstep_outbox_post(lstep_replication *replication, const lstep_item_head *head,
                       lstep_bytes item);
/* Adds an item to the source's queue. */
void lstep_outbox_enqueue(lstep_replication *replication, const lstep_item_head *head,
                          lstep_bytes item);
void lstep_outbox_set_present(lstep_replication *replication, const lstep_present *present);

/* Fills the source's queue afresh, with everything that a new coordinator may lack. */
void lstep_outbox_gather(lstep_replication *replication);
/* That coordinator is this peer, and has taken it all. */
void lstep_outbox_forget_gathered(lstep_replication *replication);

void lstep_outbox_clear_unsealed(lstep_replication *replication);
void lstep_outbox_add_unsealed(lstep_replication *replication, const lstep_item *item);
/* Forgets them once they have arrived. */
void lstep_outbox_sweep_unsealed(lstep_replication *replication);

void lstep_outbox_sweep(lstep_replication *replication);
/* After lost turns: the commands may refer to IDs that now mean other entities. */
void lstep_outbox_forget_commands(lstep_replication *replication);
void lstep_outbox_free(lstep_replication *replication);

#endif
