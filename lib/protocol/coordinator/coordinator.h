/* What the layers above ask of a coordinator. It changes no role itself, and returns what should.
 */
#ifndef LSTEP_PROTOCOL_COORDINATOR_COORDINATOR_H
#define LSTEP_PROTOCOL_COORDINATOR_COORDINATOR_H

#include "protocol/coordinator/state.h"

typedef enum lstep_coordinator_outcome {
    LSTEP_COORDINATOR_GOES_ON,
    LSTEP_COORDINATOR_STEPS_DOWN,
    LSTEP_COORDINATOR_RENEWS /* Its epoch has no room for another hand-over. */
} lstep_coordinator_outcome;

void lstep_coordinator_init(lstep_coordinator_state *coordinator, lstep_election *election);
/* Leaves it as lstep_coordinator_init() does. */
void lstep_coordinator_clear(lstep_coordinator_state *coordinator);

/* For the first host, whose epoch is in the match already. */
void lstep_coordinator_start(lstep_coordinator_state *coordinator);
/* For any other: appends the epoch's first entry too. False if the session has ended. */
bool lstep_coordinator_begin_epoch(lstep_coordinator_state *coordinator, lstep_new_epoch won);
/* Before it is cleared: leaves its unsealed items in the outbox, for the next coordinator. */
void lstep_coordinator_keep_unsealed(lstep_coordinator_state *coordinator);

lstep_coordinator_outcome lstep_coordinator_step(lstep_coordinator_state *coordinator);
/* After a step. */
void lstep_coordinator_send_status(lstep_coordinator_state *coordinator);
/* This program was frozen for `gap_us`, of which `lost_us` are not to count as others' silence. */
void lstep_coordinator_allow_for_freeze(lstep_coordinator_state *coordinator, uint64_t gap_us,
                                        uint64_t lost_us);
void lstep_coordinator_note_stream(lstep_coordinator_state *coordinator, lstep_peer peer);
void lstep_coordinator_note_ack(lstep_coordinator_state *coordinator);
void lstep_coordinator_note_closure(lstep_coordinator_state *coordinator);

/* False once it has named a successor or begun to close the match. */
bool lstep_may_append(const lstep_coordinator_state *coordinator);
/* May move the members and seats. False if the session has ended. */
bool lstep_append(lstep_coordinator_state *coordinator, const lstep_entry *entry);

lstep_account *lstep_account_of(const lstep_coordinator_state *coordinator, lstep_peer peer);
/* Gives a member an account, or a fresh start on the one that it has. */
void lstep_enrol(lstep_coordinator_state *coordinator, lstep_peer peer);
/* Marks a peer to be dropped for breaking the protocol, and logs why. */
void lstep_offend(lstep_coordinator_state *coordinator, lstep_account *account, const char *cause);
/* Readmits a dormant member that calls. False if it has to wait, or has been turned away. */
bool lstep_take_back(lstep_coordinator_state *coordinator, lstep_contact *contact, lstep_peer peer);

/* An encoded item from a peer, this one included. Accepts a null account. */
void lstep_intake_item(lstep_coordinator_state *coordinator, lstep_account *account,
                       lstep_bytes bytes);
/* These three take a member's own word. The first is for this peer too. */
void lstep_receive_addresses(lstep_coordinator_state *coordinator, lstep_account *from,
                             lstep_bytes packed);
void lstep_receive_reach(lstep_coordinator_state *coordinator, lstep_account *from,
                         const lstep_reach_packet *reach);
/* False unless the introduction is for this peer. */
bool lstep_forward_introduction(lstep_coordinator_state *coordinator, lstep_account *from,
                                const lstep_introduce_packet *introduce);
void lstep_receive_receipt(lstep_coordinator_state *coordinator, lstep_account *from,
                           uint64_t index);

#endif
