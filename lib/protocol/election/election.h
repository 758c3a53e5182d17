/* Finding a coordinator, and being elected one. Every packet here is repeated until it is answered,
 * on the quick lane, as the reliable one is slow to recover from the very outages that matter.
 *
 * This folder alone writes the promise. It changes no role: a won election is returned to the
 * caller. */
#ifndef LSTEP_PROTOCOL_ELECTION_ELECTION_H
#define LSTEP_PROTOCOL_ELECTION_ELECTION_H

#include "match/standbys.h"
#include "protocol/replication/replication.h"

typedef enum lstep_stage {
    LSTEP_STAGE_IDLE,
    LSTEP_STAGE_PRE_VOTE, /* Changes nothing, so a peer that alone is cut off disturbs nobody. */
    LSTEP_STAGE_VOTE
} lstep_stage;

typedef struct lstep_vote {
    lstep_peer peer;
    lstep_log_end log_end;
} lstep_vote;

typedef enum lstep_fork { LSTEP_FORK_NONE, LSTEP_FORK_ASKED, LSTEP_FORK_UNASKED } lstep_fork;

/* The epoch that this peer is to coordinate; 0 for none. */
typedef struct lstep_new_epoch {
    uint64_t epoch;
    lstep_fork fork;
} lstep_new_epoch;

/* The dials to one standby, or to a peer that takes hints. */
typedef struct lstep_standby_dials {
    lstep_peer peer;
    uint64_t addresses_index; /* The sum of both ends'. New addresses end the back-off. */
    unsigned failures;
    uint64_t next_us;
} lstep_standby_dials;

typedef LSTEP_OWNED_BY_ELECTION struct lstep_election {
    lstep_context *context;
    lstep_log *log;
    lstep_contacts *contacts;
    lstep_replication *replication;

    uint64_t promise;  /* Read it with lstep_promised(). */
    uint64_t led_us;   /* When a coordinator was last heard; 0 for before the clock began. */
    uint64_t voted_us; /* When the candidate that has this peer's vote was. */
    uint64_t rival_us; /* When a voter last stood with a higher ballot than this peer's promise. */
    uint64_t guess_us; /* When to call the candidate that has this peer's vote; 0 for never. */
    bool is_guessing;  /* That is the source, and has not yet said that it has won. */
    uint64_t expected_us; /* When the coordinator that it has been told of should have answered. */
    uint64_t resigned_epoch;
    uint64_t highest; /* That any voter has told of. */
    bool cut_off;
    uint64_t probe_us;
    size_t probed;
    lstep_standby_dials dials[LSTEP_STANDBYS + 1];
    LSTEP_ARRAY(lstep_standby_dials) hint_dials;
    lstep_reach_packet reach; /* As last reported. */
    uint64_t reach_us;
    uint64_t forking_us;  /* Since the game called lstep_continue(); or 0. */
    uint64_t deferred_us; /* When an earlier peer in the roster last said that it will fork. */

    lstep_stage stage;
    uint32_t token;
    uint64_t ballot;
    uint64_t stage_us;
    uint64_t quorum_us; /* When the votes first made a quorum; or 0. */
    uint64_t send_us;
    uint64_t rest_until_us;
    LSTEP_ARRAY(lstep_vote) votes;

    lstep_peer outbidder;
    unsigned outbids;
    uint64_t outbid_us;
    /* A coordinator that renews its epoch is not lost, so that is no opening for anyone else. */
    lstep_peer renewer;
    uint64_t renewal_ends_us;
} lstep_election;

/* The highest epoch that this peer has promised or logged; it refuses to vote in a lower one. */
static inline uint64_t lstep_promised(const lstep_election *election)
{
    return lstep_max(election->promise, election->log->highest_epoch);
}

/* election.c */

void lstep_election_init(lstep_election *election, lstep_replication *replication);
void lstep_election_free(lstep_election *election);

/* Whether this peer coordinates or hears a coordinator, and so votes for nobody else. */
bool lstep_is_led(const lstep_election *election);
/* The same, but false sooner: the coordinator may have handed over and gone. */
bool lstep_hears_coordinator(const lstep_election *election);
/* Whether it stands itself, or has lately heard the candidate that has its vote. */
bool lstep_is_voting(const lstep_election *election);
/* Whether the game has asked for a fork, and this peer can make one itself. */
bool lstep_is_forking(const lstep_election *election);
/* Until when it waits for a coordinator that it is calling; 0 if it calls none. */
uint64_t lstep_coordinator_expected_us(const lstep_election *election);
/* Whether an epoch is near enough to be honest; one far ahead could use the counter up. */
bool lstep_epoch_is_plausible(const lstep_election *election, uint64_t epoch);
uint64_t lstep_next_ballot(const lstep_election *election);

/* Tells a peer who coordinates, as far as this one knows; or every member that has a link. */
void lstep_send_coordinator(lstep_election *election, const lstep_contact *contact, lstep_peer to);
void lstep_announce_coordinator(lstep_election *election);

/* A coordinator of this epoch has opened a stream to this peer. */
void lstep_election_settled(lstep_election *election, uint64_t epoch);
void lstep_election_heard_coordinator(lstep_election *election);
/* The coordinator has been lost, without waiting for the silence. */
void lstep_election_unled(lstep_election *election);
void lstep_election_reconnected(lstep_election *election);
/* This peer stands no more. */
void lstep_election_stop(lstep_election *election);
/* It stops coordinating. `was_committed` says whether its epoch's first entry ever was. */
void lstep_election_resign(lstep_election *election, bool was_committed);
/* The game has called lstep_continue(). */
void lstep_election_continue(lstep_election *election);
/* A link has opened, so requests that waited for one need not wait for their next repeat. */
void lstep_election_hurry(lstep_election *election);
/* This program was frozen, and could hear nobody for that long. */
void lstep_election_allow_for_freeze(lstep_election *election, uint64_t lost_us);

/* voting.c */

void lstep_voting_step(lstep_election *election);
void lstep_receive_pre_vote(lstep_election *election, const lstep_contact *contact,
                            const lstep_packet *packet);
lstep_drop_reason lstep_receive_request_vote(lstep_election *election, const lstep_contact *contact,
                                             const lstep_packet *packet);

/* announcements.c */

/* Sets `*follows` if this peer should now call lstep_election_follow() with the packet. */
lstep_drop_reason lstep_receive_coordinator(lstep_election *election, const lstep_packet *packet,
                                            bool *follows);
/* `resigned` if this peer was the coordinator until now. */
void lstep_election_follow(lstep_election *election, const lstep_packet *packet, bool resigned);

/* candidate.c */

lstep_drop_reason lstep_receive_vote(lstep_election *election, const lstep_packet *packet);
/* A follower has promised a higher epoch than the coordinator's, to a candidate that failed. False
 * if it has done so too often to be honest. */
bool lstep_election_note_outbid(lstep_election *election, lstep_peer follower, uint64_t promised);
/* Stands at once for an epoch above `promised`, having just resigned for that. */
void lstep_election_renew(lstep_election *election, uint64_t promised);
lstep_new_epoch lstep_candidate_step(lstep_election *election);
/* Until a silence has passed. The first in line gathers pre-votes in its last quarter. */
void lstep_candidate_prepare(lstep_election *election);
/* Before a fork: asks who else is cut off, and copies the best log. True while one is better. */
bool lstep_gather_logs(lstep_election *election);

/* standby_links.c */

/* Asks a peer who coordinates, which dials it if there is no link. */
void lstep_probe(lstep_election *election, lstep_peer peer);
/* Probes those that would stand first. */
void lstep_probe_standbys(lstep_election *election);
/* While a coordinator is heard: keeps a link to each, and on a standby counts who has one. */
void lstep_keep_standby_links(lstep_election *election);

/* seeking.c */

/* A follower's step: keeps standby links, or seeks a coordinator and stands. */
lstep_new_epoch lstep_seeking_step(lstep_election *election);

#endif
