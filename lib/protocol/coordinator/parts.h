/* The calls between the files of this folder. Each file says at its top what it is for. */
#ifndef LSTEP_PROTOCOL_COORDINATOR_PARTS_H
#define LSTEP_PROTOCOL_COORDINATOR_PARTS_H

#include "protocol/coordinator/side_queues.h"

/* accounts.c */
void lstep_account_remove(lstep_coordinator_state *coordinator, size_t at);

/* intake.c: logs the requests that their senders' allowances cover. */
void lstep_intake_requests(lstep_coordinator_state *coordinator);

/* sealer.c */
/* Whether the next turn would hold a change or a command. */
bool lstep_turn_has_content(const lstep_coordinator_state *coordinator);
/* Whether a side that is changing hands stays with its last driver for now: the commands that it
 * sent, and the turns that it ended before a restart, run first. */
bool lstep_seat_lingers(const lstep_coordinator_state *coordinator, const lstep_seat *seat);
void lstep_seal_turn(lstep_coordinator_state *coordinator);

/* turn_clock.c */
void lstep_turns_step(lstep_coordinator_state *coordinator);
/* The sides that hold the next turn up. */
bool lstep_list_awaited(const lstep_coordinator_state *coordinator, lstep_wait_list *list);
uint64_t lstep_turn_deadline_us(const lstep_coordinator_state *coordinator);

/* present.c: false while a new coordinator waits to hear how far the predicting games have got. */
bool lstep_take_up_clock(lstep_coordinator_state *coordinator);
void lstep_take_present(lstep_coordinator_state *coordinator, lstep_account *account,
                        uint64_t turn);

/* commit.c */
void lstep_count_acks(lstep_coordinator_state *coordinator);

/* membership.c */
void lstep_membership_step(lstep_coordinator_state *coordinator);

/* reachability.c */
void lstep_reachability_step(lstep_coordinator_state *coordinator);
/* Sets how many members cannot reach this one, if it has lately said. */
bool lstep_reach_is_known(const lstep_coordinator_state *coordinator, const lstep_account *account,
                          uint32_t *unreached);

/* invites.c */
void lstep_invites_step(lstep_coordinator_state *coordinator);

/* distances.c */
void lstep_measure_round_trips(lstep_coordinator_state *coordinator);

/* succession.c: false if the epoch has to be renewed first. */
bool lstep_succession_step(lstep_coordinator_state *coordinator);

/* handover.c */
bool lstep_has_unsealed(const lstep_coordinator_state *coordinator);
/* Whether a hand-over has announced some that may still come. */
bool lstep_awaits_unsealed(const lstep_coordinator_state *coordinator);
void lstep_unsealed_take(lstep_coordinator_state *coordinator, lstep_peer from,
                         const lstep_item *item);
/* A peer has opened a new stream, on which it starts again. */
void lstep_unsealed_restart(lstep_coordinator_state *coordinator, lstep_peer from);

/* desync_check.c */
void lstep_desync_check_take(lstep_coordinator_state *coordinator, lstep_account *account,
                             const lstep_item *digest);
/* A crowd is checked only when `thorough`, as each look costs a pass over it. */
void lstep_desync_check_step(lstep_coordinator_state *coordinator, bool thorough);

/* desync_inquiry.c */
/* Does nothing while the peer has been named too often of late. */
void lstep_suspect(lstep_coordinator_state *coordinator, lstep_account *account,
                   lstep_suspicion suspicion);
void lstep_inquiry_take_report(lstep_coordinator_state *coordinator, lstep_bytes report);
void lstep_inquiry_step(lstep_coordinator_state *coordinator);
/* Whether repairs have been tried often enough. */
bool lstep_keeps_desyncing(const lstep_member *member);

/* forwarding.c */
void lstep_forwarding_take(lstep_coordinator_state *coordinator, lstep_account *from,
                           const lstep_item *message, size_t item_size);
void lstep_forwarding_take_tally(lstep_coordinator_state *coordinator, lstep_account *from,
                                 const lstep_item *tally);
/* Tells a member that has been dormant how many messages it has missed. */
void lstep_forwarding_readmit(lstep_coordinator_state *coordinator, lstep_account *account);
/* The member has a new stream, and may have missed anything on the last. */
void lstep_forwarding_restart(lstep_coordinator_state *coordinator, lstep_account *account);
void lstep_forwarding_step(lstep_coordinator_state *coordinator);

#endif
