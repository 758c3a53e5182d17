/* Each side's commands, from their arrival until they are sealed. */
#ifndef LSTEP_PROTOCOL_COORDINATOR_SIDE_QUEUES_H
#define LSTEP_PROTOCOL_COORDINATOR_SIDE_QUEUES_H

#include "protocol/coordinator/coordinator.h"

/* A record of a side's queue. Its references, forward references and payload follow it. */
typedef struct lstep_queued {
    uint64_t ticket;
    uint64_t turn;
    lstep_id first_id; /* Once it is in the turn being made. */
    uint32_t create_count;
    uint32_t ref_count;
    uint32_t forward_count;
    uint32_t forwards_resolved;
    uint32_t payload_size;
    bool cancelled;
} lstep_queued;

static inline lstep_id *lstep_queued_refs(lstep_queued *command)
{
    return (lstep_id *)(command + 1);
}

static inline lstep_forward_ref *lstep_queued_forwards(lstep_queued *command)
{
    return (lstep_forward_ref *)(lstep_queued_refs(command) + command->ref_count);
}

static inline void *lstep_queued_payload(lstep_queued *command)
{
    return lstep_queued_forwards(command) + command->forward_count;
}

static inline lstep_side_queue *lstep_side_queue_of(const lstep_coordinator_state *coordinator,
                                                    lstep_player player)
{
    return &coordinator->sides[player - LSTEP_PLAYER_PLAYABLE_MIN];
}

/* The commands that a peer has sent outlast it, unless it was thrown out. */
static inline bool lstep_forfeits_commands(lstep_result end_reason)
{
    return end_reason == LSTEP_ERR_KICKED || end_reason == LSTEP_ERR_PROTOCOL;
}

/* A COMMAND, END, CANCEL or INPUT, from its author or `passed_on` by the last coordinator. */
void lstep_side_queue_take(lstep_coordinator_state *coordinator, lstep_account *sender,
                           const lstep_item *item, bool passed_on);
/* The number of the queued command with this ticket, or the queue's end. */
uint64_t lstep_side_queue_find(const lstep_side_queue *side, uint64_t ticket);
/* Takes the commands before `end` out, and off their sender's account. */
void lstep_side_queue_release(lstep_coordinator_state *coordinator, lstep_side_queue *side,
                              uint64_t end);
/* Empties the queues whose ownership generation has ended. */
void lstep_side_queues_drop_stale(lstep_coordinator_state *coordinator);

#endif
