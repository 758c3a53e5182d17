/* The links that are open, whose they are, and how to reach a peer.
 *
 * Nothing here knows what a link carries. When one closes, the layers above find that out from
 * lstep_contacts_take_closures(), and end their streams and transfers on it. */
#ifndef LSTEP_PROTOCOL_LINK_CONTACTS_H
#define LSTEP_PROTOCOL_LINK_CONTACTS_H

#include "base/allowance.h"
#include "protocol/log/log.h"

enum {
    LSTEP_MOVES_MAX = 4,
    LSTEP_BULK_BACKLOG_BYTES = 192 << 10,
    LSTEP_NEWCOMERS_MAX = 16,
    /* No peer makes the others wait for longer by seeming further away than this. */
    LSTEP_ROUND_TRIP_US_MAX = 2000000
};

typedef enum lstep_contact_state {
    LSTEP_CONTACT_DIALLING,
    LSTEP_CONTACT_OPEN,
    LSTEP_CONTACT_REMOVING, /* Only sends REMOVED. */
    LSTEP_CONTACT_CLOSED    /* Kept until the next sweep, which spaces redials out. */
} lstep_contact_state;

typedef LSTEP_OWNED_BY_LINK struct lstep_contact {
    lstep_link link;
    lstep_contact_state state;
    lstep_key key;         /* While dialling, the one expected. */
    lstep_address address; /* None until it is open. */
    lstep_peer peer;       /* The member that has its key, once that is known. */
    bool dialled;
    size_t trusted_bytes;
    uint64_t since_us;
    uint64_t heard_us;
    uint64_t asked_us;   /* The first unanswered packet that calls for an answer. */
    uint32_t last_token; /* A stream is never opened twice under one token. */
    lstep_peer follower;
    uint64_t last_hint;
    lstep_allowance hint_allowance;

    /* Round trips, from the stamps in envelopes. */
    uint64_t member_heard_us;
    uint32_t stamp_heard;
    uint32_t sample_us;
    uint32_t round_trip_us;
    bool to_player;

    /* It has asked to join and shown no peer number, so it is not the member that has its key. */
    bool joiner;
    uint32_t claimed_round_trip_us;

    bool left_first; /* Its follower had departed when this peer stopped coordinating. */
    lstep_removed_packet removal;
    uint64_t notices_left;
} lstep_contact;

typedef struct lstep_peer_address {
    lstep_peer peer;
    lstep_key key;
    lstep_address address;
} lstep_peer_address;

/* What is known of round trips. It outlasts the coordinator that told it. */
typedef struct lstep_round_trips {
    uint32_t between_players_us; /* Bounds, from the coordinator's own round trips. */
    uint32_t between_peers_us;
    uint32_t own_us;    /* To the latest coordinator. */
    uint32_t direct_us; /* The longest on this peer's links to other players. */
} lstep_round_trips;

typedef LSTEP_OWNED_BY_LINK struct lstep_contacts {
    lstep_context *context;
    lstep_log *log;
    LSTEP_ARRAY(lstep_contact *) all; /* By link. */
    bool any_closed;
    uint64_t sweep_us;
    uint64_t removal_us; /* When REMOVED is next repeated; 0 for never. */

    lstep_peer_address entry; /* The address that the game gave, and the peer found there. */
    lstep_peer_address newcomers[LSTEP_NEWCOMERS_MAX]; /* Peers that are newer than this log. */
    size_t newcomers_added;
    /* Where links last moved to, newest first. The roster may never have heard of it. */
    lstep_peer_address moves[LSTEP_MOVES_MAX];
    uint64_t told_index; /* The network has the members' addresses as of this entry. */
    uint64_t retell_us;
    lstep_round_trips round_trips;

    lstep_buffer packet_bytes;
    lstep_buffer compressed;
} lstep_contacts;

/* contacts.c */

void lstep_contacts_init(lstep_contacts *contacts, lstep_log *log);
void lstep_contacts_free(lstep_contacts *contacts);

/* Null for one that is being removed, or is closed. */
lstep_contact *lstep_contact_find(const lstep_contacts *contacts, lstep_link link);
lstep_contact *lstep_contact_dial(lstep_contacts *contacts, const lstep_destination *destination);
/* Null if the link is turned away. It may close another link of that key, but never `spared`. */
lstep_contact *lstep_contact_opened(lstep_contacts *contacts, lstep_link link, const lstep_key *key,
                                    lstep_address address, lstep_link spared);
void lstep_contact_close(lstep_contacts *contacts, lstep_contact *contact);
void lstep_contact_moved(lstep_contacts *contacts, lstep_link link, lstep_address address);
/* A peer is at that address now, which dials then try as well as the roster's. */
void lstep_note_move(lstep_contacts *contacts, const lstep_key *key, lstep_address address);
lstep_address lstep_latest_address(const lstep_contacts *contacts, const lstep_peer_address *where);
void lstep_contact_lost(lstep_contacts *contacts, lstep_link link);
/* Whether any link has stopped being usable since the last call. */
bool lstep_contacts_take_closures(lstep_contacts *contacts);
/* Now and then hangs up on the stale and frees the closed, and says so. No contact is freed
 * anywhere else. */
bool lstep_contacts_sweep(lstep_contacts *contacts);

/* Lets a link carry what any member may send, or what one that serves this peer may. */
void lstep_trust_member(lstep_contacts *contacts, lstep_contact *contact);
void lstep_trust_server(lstep_contacts *contacts, lstep_contact *contact);

void lstep_contact_heard(const lstep_contacts *contacts, lstep_contact *contact);
/* A link that leaves a question unanswered for long is given up. Accepts null. */
void lstep_contact_asked(const lstep_contacts *contacts, lstep_contact *contact);
void lstep_contact_answered(lstep_contact *contact);
void lstep_contact_set_follower(lstep_contact *contact, lstep_peer peer);
void lstep_contact_set_joiner(lstep_contact *contact, uint32_t claimed_round_trip_us);
/* False for one that has been taken, or is one too many. */
bool lstep_contact_take_hint(const lstep_contacts *contacts, lstep_contact *contact,
                             uint64_t number);
void lstep_contact_use_token(lstep_contact *contact, uint32_t token);

static inline size_t lstep_backlog(const lstep_contacts *contacts, lstep_link link)
{
    const lstep_ports *ports = &contacts->context->ports;
    return ports->backlog(ports->user, link);
}

/* addresses.c */

void lstep_contacts_set_entry(lstep_contacts *contacts, lstep_peer_address entry);
/* Adds an address that another peer has named, in the form that works from here. */
void lstep_add_heard_address(const lstep_contacts *contacts, lstep_addresses *list,
                             lstep_address address);
void lstep_add_newcomer(lstep_contacts *contacts, lstep_peer_address newcomer);
/* Before a checkpoint replaces the match: it may be older than the source, and every player. */
void lstep_keep_addresses(lstep_contacts *contacts, lstep_peer source);
/* Fills in a peer's key and address; false if it is unknown. */
bool lstep_locate(const lstep_contacts *contacts, lstep_peer peer, lstep_peer_address *where);
/* All the addresses at which a located peer may be. */
void lstep_addresses_of(const lstep_contacts *contacts, const lstep_peer_address *where,
                        lstep_addresses *list);
/* Gives the network one member's addresses, or those of all that have changed. */
void lstep_tell_addresses(const lstep_contacts *contacts, lstep_peer peer);
void lstep_tell_new_addresses(lstep_contacts *contacts);
/* Whether a link to it is open, or is being dialled. */
bool lstep_has_contact_with(const lstep_contacts *contacts, lstep_peer peer);
/* The best open link to a peer, or null. */
lstep_contact *lstep_contact_of(const lstep_contacts *contacts, lstep_peer peer);
/* The same for a packet that calls for an answer: it dials if there is none. */
lstep_contact *lstep_reach(lstep_contacts *contacts, lstep_peer peer);

/* transmit.c */

void lstep_transmit(lstep_contacts *contacts, lstep_link link, lstep_lane lane,
                    lstep_packet *packet);
/* On the bulk lane, compressed unless it is too long for that. */
void lstep_transmit_compressed(lstep_contacts *contacts, lstep_link link, lstep_packet *packet);
/* Adds the envelope. Does nothing without a contact. */
void lstep_address_to(lstep_contacts *contacts, const lstep_contact *contact, lstep_peer to,
                      lstep_lane lane, lstep_packet *packet);

/* Never 0, which stands for none. */
static inline uint32_t lstep_stamp(uint64_t now_us)
{
    return (uint32_t)now_us | 1U;
}

/* round_trips.c */

/* Takes in the stamps of an envelope that has proved to be a member's. */
void lstep_contact_take_envelope(lstep_contacts *contacts, lstep_contact *contact,
                                 const lstep_envelope *envelope);
void lstep_set_own_round_trip(lstep_contacts *contacts, uint32_t round_trip_us);
void lstep_set_round_trip_bounds(lstep_contacts *contacts, uint32_t between_players_us,
                                 uint32_t between_peers_us);
/* The longest round trip that an election or a hand-over may meet. */
uint64_t lstep_round_trip_us(const lstep_contacts *contacts);
/* The unit of a wait for an answer: silence_ms, or 2.5 round trips if that is longer. */
uint64_t lstep_timeout_for_us(const lstep_contacts *contacts, uint64_t round_trip_us);
/* For a player's answer, and for any peer's. */
uint64_t lstep_timeout_us(const lstep_contacts *contacts);
uint64_t lstep_peer_timeout_us(const lstep_contacts *contacts);
/* How long a link may leave a question unanswered, or a dial be the only one. */
uint64_t lstep_redial_us(const lstep_contacts *contacts);

/* removal.c */

/* Why a peer has departed, as far as can still be told. */
lstep_result lstep_end_reason_of(const lstep_match *match, lstep_peer peer, const lstep_key *key);
/* Takes nothing more from the follower on this link, and tells it why. */
void lstep_contact_remove(lstep_contacts *contacts, lstep_contact *contact,
                          lstep_removed_packet removal, uint32_t round_trip_us);
/* When this peer stops coordinating: notes whose followers have departed by then. */
void lstep_contacts_note_departed(lstep_contacts *contacts);
/* False once nobody is being told. */
bool lstep_removals_step(lstep_contacts *contacts);

#endif
