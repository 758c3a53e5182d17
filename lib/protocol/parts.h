/* The parts of the protocol, lowest first, and the calls between the files above them. */
#ifndef LSTEP_PROTOCOL_PARTS_H
#define LSTEP_PROTOCOL_PARTS_H

#include "protocol/coordinator/coordinator.h"
#include "protocol/core.h"

/* This peer, on its way into a match. */
typedef struct lstep_joining {
    char game[LSTEP_NAME_MAX + 1];
    lstep_invite invite;
    lstep_lookup lookup; /* Where to begin: those that the service lists, or the game's address. */
    size_t tries;        /* Of those, in turn. */
    lstep_destination sent_on; /* The coordinator that a guest has named, until it is reached. */
    bool is_redirected;        /* The present dial is to that one. */
    lstep_link link;
    bool answered;
    bool turned_away; /* At a handshake limit. */
    uint32_t join_ms;
    uint32_t defer_ms;      /* Added to it, while the match waits for an earlier run to answer. */
    uint32_t round_trip_us; /* At least that of the slowest link yet, from its handshake. */
    uint64_t since_us;
    uint64_t opened_us;
    uint64_t progress_us; /* When more of the welcome was last on its way. */
    uint64_t retry_us;
} lstep_joining;

/* Another, on its way in through this one. */
typedef struct lstep_applicant {
    lstep_link link;
    lstep_profile profile;
    lstep_packed_addresses addresses;
    uint64_t knocked_us;
    bool undecided;
    lstep_peer admitted;
    bool welcomed;
} lstep_applicant;

typedef struct lstep_admission {
    LSTEP_ARRAY(lstep_applicant) applicants; /* By link. */
    bool any_undecided;
    bool any_unwelcomed;
} lstep_admission;

struct lstep_core {
    lstep_context context;
    lstep_log log;
    lstep_contacts contacts;
    lstep_replication replication;
    lstep_election election;
    lstep_coordinator_state coordinator;

    lstep_joining joining;
    lstep_admission admission;
    uint64_t addresses_us; /* When it may next tell the coordinator of its own. */
    bool removed;          /* Another peer has told it so. */
    uint64_t packets_dropped[LSTEP_DROP_REASONS_MAX];
    lstep_parser packets;
    lstep_buffer expanded;
};

/* roles.c */
void lstep_become_first_coordinator(lstep_core *core);
void lstep_become_coordinator(lstep_core *core, lstep_new_epoch won);
void lstep_stop_coordinating(lstep_core *core);
void lstep_step_down(lstep_core *core);
/* The coordinator stands at once for an epoch above `promised`. */
void lstep_renew_epoch(lstep_core *core, uint64_t promised);
/* A follower has promised a higher epoch, and so may never again help this one. */
void lstep_take_outbid(lstep_core *core, lstep_peer follower, uint64_t promised);

/* envelopes.c */
lstep_drop_reason lstep_check_envelope(lstep_core *core, const lstep_contact *contact,
                                       const lstep_packet *packet);

/* presence.c */
void lstep_presence_step(lstep_core *core);
/* `from` is the account of the link that it came on, if this peer coordinates. */
void lstep_receive_introduce(lstep_core *core, lstep_account *from,
                             const lstep_introduce_packet *introduce);
lstep_drop_reason lstep_receive_invite_key(lstep_core *core, const lstep_packet *packet);

/* join.c */
void lstep_joining_step(lstep_core *core);
void lstep_joining_connected(lstep_core *core, lstep_contact *contact);
void lstep_joining_closed(lstep_core *core, lstep_result why);
void lstep_receive_refuse(lstep_core *core, const lstep_refuse_packet *refuse);
void lstep_receive_defer(lstep_core *core, uint32_t defer_ms);
void lstep_receive_redirect(lstep_core *core, lstep_contact *contact,
                            const lstep_redirect_packet *redirect);
void lstep_receive_welcome(lstep_core *core, const lstep_contact *contact,
                           const lstep_welcome_packet *welcome);

/* admission.c */
lstep_drop_reason lstep_receive_join(lstep_core *core, lstep_contact *contact,
                                     const lstep_join_packet *join);
/* Decides on the applicants, some of which wait for another run of their identity to answer. */
void lstep_admission_step(lstep_core *core);
/* Welcomes those whose admission has been committed. */
void lstep_welcome_joiners(lstep_core *core);

#endif
