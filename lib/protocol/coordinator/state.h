/* What only the coordinator holds. All of it is dropped when it stops coordinating: whatever
 * matters is in the log, is sent again by its owner, or is passed on by handover.c. */
#ifndef LSTEP_PROTOCOL_COORDINATOR_STATE_H
#define LSTEP_PROTOCOL_COORDINATOR_STATE_H

#include "base/allowance.h"
#include "protocol/election/election.h"

/* One side's commands that wait for a turn. */
typedef struct lstep_side_queue {
    uint64_t generation; /* Of the ownership that they are for. */
    lstep_peer driver;
    uint64_t ended; /* The side has ended the turns before this. */
    uint64_t last_ticket;
    lstep_queue commands;
    lstep_queue inputs; /* See match/aimed.h. */
    bool awaits_inputs; /* Those that have been sent again so far may be older than the log's. */
    uint64_t excused_until_us; /* Paced play does not wait for it before then; see turn_clock.c. */
    uint64_t cursor;           /* While a turn is made: the first command that is not in it. */
    uint64_t sealed_ticket;
    uint64_t reserved_us; /* Since when the side has been reserved; or 0. */
} lstep_side_queue;

typedef struct lstep_sender {
    lstep_queue messages; /* By their numbers. */
    size_t weight;
    lstep_tally tally;
    lstep_allowance allowance;
    bool owed_word;
    bool any_skipped;
} lstep_sender;

typedef struct lstep_receiver {
    lstep_queue queue; /* What it has given no receipt for. */
    uint64_t sent_end;
    size_t bytes_under_way;
    uint64_t receipt_index;
    uint64_t progress_us;
    /* Bytes received in this second, in the one before and in its best. */
    uint64_t second_us;
    size_t bytes_now;
    size_t bytes_before;
    size_t bytes_best;
} lstep_receiver;

/* A report that differs from the one that is right. */
typedef struct lstep_suspicion {
    lstep_peer right; /* None unless the peer is under suspicion. */
    bool by_majority;
    uint64_t turn;
    uint64_t digests[2]; /* The right one, and the peer's. */
} lstep_suspicion;

/* Asking for the sections of those two reports. */
typedef struct lstep_inquiry {
    lstep_suspicion suspicion;
    uint64_t since_us;
    lstep_buffer reports[2];
} lstep_inquiry;

/* What the coordinator keeps for one member, itself too. */
typedef LSTEP_OWNED_BY_COORDINATOR struct lstep_account {
    lstep_peer peer;
    lstep_follower *follower;
    uint64_t waiting_version;
    uint64_t silent_us;
    uint64_t loading_us; /* Since when it has loaded with no transfer under way; or 0. */
    bool offended;
    lstep_result end_reason;

    bool has_given_commands; /* In this epoch, itself or through the last coordinator. */
    size_t queued_commands;
    size_t queued_bytes;
    uint64_t share_index; /* The entry that the next two count towards. */
    size_t share_commands;
    size_t share_bytes;

    lstep_queue requests;
    uint64_t requests_taken;
    lstep_allowance request_allowance;
    uint64_t floor;
    uint64_t floor_logged;

    lstep_queue reports;
    uint64_t reported_end;
    lstep_allowance desync_allowance;
    uint32_t desync_doublings; /* Of its back-off, with a majority against it or without. */
    lstep_suspicion suspicion;

    bool has_told_present; /* On its latest stream. That follows the input that it sends again. */
    uint64_t present_turn;
    uint64_t present_us;

    lstep_allowance address_allowance;
    lstep_allowance introduction_allowance;
    lstep_reach_packet reach; /* The latest that it has reported, as a standby. */
    uint64_t reach_us;
    uint64_t unreached_us;        /* Since when some member has not reached it; or 0. */
    lstep_invite_id invite_given; /* Whose key it has been sent. */

    lstep_sender sender;
    lstep_receiver receiver;
} lstep_account;

/* The unsealed items that the last coordinator passes on. */
typedef struct lstep_handover {
    lstep_peer from;
    lstep_log_end log_end;
    bool awaited;
    lstep_peer author;
    lstep_queue items; /* One author's are taken together, as they may refer to each other. */
} lstep_handover;

typedef LSTEP_OWNED_BY_COORDINATOR struct lstep_coordinator_state {
    lstep_context *context;
    lstep_log *log;
    lstep_contacts *contacts;
    lstep_replication *replication;
    lstep_election *election;

    LSTEP_ARRAY(lstep_account *) accounts; /* By peer. */
    uint64_t since_us;
    uint64_t moved_us; /* When its own addresses last changed, or may have; or 0. */
    bool hears_nobody;
    uint64_t first_index;      /* Of its epoch. */
    uint64_t review_us;        /* When it next looks over the members. */
    uint64_t last_commands_us; /* Since when leavers' commands have held the close back. */
    uint64_t yielding_us;      /* Since when it has sought a successor; or 0. */
    bool has_told_of_wait;
    uint64_t handed_us;
    uint64_t closing_us;
    /* When it woke from a freeze; 0 once a quorum has answered since. Until then the others may
     * have turned to a candidate, so a turn could be run by one voter and lost. */
    uint64_t thawed_us;
    lstep_peer predecessor;
    lstep_peer leaver; /* The coordinator before, if it is on its way out. */
    lstep_peer lost;   /* The last coordinator, if it was replaced for its silence. */
    bool forked;
    bool acks_changed;
    bool requests_wait;
    bool wants_to_leave;
    uint64_t two_copies; /* The last entry that another voter holds. */
    uint64_t voters_index;
    uint32_t furthest_us; /* The round trip to the furthest player, and the loss there. */
    uint32_t furthest_loss_ppm;
    uint32_t median_us; /* Of the round trips to the players. */

    lstep_side_queue *sides; /* One for each player from 128. */
    uint64_t opened_us;      /* When the next turn began to be waited for; 0 while none is. */
    uint64_t sealed_us;
    bool makes_up_turns;      /* Those that predicting games have run since the last coordinator. */
    uint64_t half_present_us; /* When half of those games had said how far that is. */
    lstep_handover handover;

    bool status_due;
    lstep_wait_list waiting;
    uint64_t waiting_version;
    uint32_t round_trip_told_us;
    uint64_t pings_us;
    size_t pinged;
    uint64_t call_us;
    size_t called;
    uint64_t forward_us;

    lstep_queue references; /* The report that was right, for each recent turn. */
    uint64_t checked_end;
    bool reports_wait;
    bool any_suspect;
    lstep_inquiry inquiry;

    /* Scratch space. */
    LSTEP_ARRAY(lstep_command) commands;
    LSTEP_ARRAY(lstep_peer) peers;
    lstep_buffer scratch;
    lstep_decoder items;
} lstep_coordinator_state;

#endif
