/* The replicated state: a function of the log alone, so the same on every peer at the same index.
 */
#ifndef LSTEP_MATCH_MATCH_H
#define LSTEP_MATCH_MATCH_H

#include "base/buffer.h"
#include "base/invite.h"
#include "match/held.h"
#include "match/history.h"
#include "match/progress.h"
#include "match/rules.h"

#include <lockstep/ids.h>

/* Bits of lstep_member.votes. During a change of voters both sets count. */
enum { LSTEP_VOTES_NOW = 1, LSTEP_VOTES_NEXT = 2 };

enum {
    LSTEP_BANNED_MAX = 4096,
    LSTEP_FORMER_MAX = 1024,
    LSTEP_DORMANT_MAX = 512,
    LSTEP_MEMBERS_MAX = 4 * LSTEP_PEERS_CEILING
};

typedef enum lstep_predicting {
    LSTEP_PREDICTS_NOT,
    LSTEP_PREDICTS_UNHINTED, /* It is relay-only. */
    LSTEP_PREDICTS_WITH_HINTS
} lstep_predicting;

/* What a peer says of itself when it joins, and where it was seen. */
typedef struct lstep_profile {
    lstep_key key;
    uint64_t run; /* Random for each session: tells a repeated request from a restart. */
    lstep_address address;
    uint16_t own_port; /* Differs from the address's behind a NAT or a relay. */
    bool observer;
    bool keeps_identity; /* The game gave the key, so a later run can have it too. */
    bool takes_over;     /* It replaces an earlier run of its key that still answers. */
    char name[LSTEP_NAME_MAX + 1];
} lstep_profile;

typedef struct lstep_member {
    lstep_peer peer;
    lstep_profile profile;
    bool ready;
    bool loaded;
    bool silent;
    bool departed; /* Listed only while it votes, coordinates, is shown in a seat or is dormant. */
    bool dormant;  /* It departed when its absence ran out, and is taken back if it is heard. */
    bool may_pause;
    bool has_chosen; /* It has claimed a side, so it gets none by default. */
    uint8_t votes;
    lstep_predicting predicts;
    lstep_result end_reason;
    uint32_t seat_count;
    uint64_t requests_done;
    /* Of the entry by which its silence cost it the host's role, which it has again on its return;
     * or 0. A stand-in can be lost in its turn, so several may have one, and the earliest wins. */
    uint64_t host_lost_index;
    uint64_t desync_index; /* Of the entry that named it; 0 while it is in step. */
    uint64_t desync_turn;
    uint32_t desync_repeats;  /* Times in a row that a majority has found it wrong. */
    lstep_blob *addresses;    /* Its own, packed. */
    uint64_t addresses_index; /* Of the entry that last changed those, or where it was seen. */
    uint32_t unreached; /* Who could not reach it when it last was a standby; see standbys.h. */
    lstep_blob *data;
    LSTEP_ARRAY(lstep_side_progress) progress;
} lstep_member;

/* What stays of a member that has gone, in case its key returns. */
typedef struct lstep_former_member {
    lstep_key key;
    bool may_pause;
} lstep_former_member;

/* Who held a side in the save that the match resumes, or until it left. */
typedef struct lstep_saved_holder {
    uint64_t key_hash;             /* From lstep_match_key_hash(); 0 if the file has none. */
    char name[LSTEP_NAME_MAX + 1]; /* Empty unless it names one peer of the file. */
    bool left;                     /* It quit, so it is named in a save but not awaited. */
} lstep_saved_holder;

/* A side. Requests change `flags` and `owner` at once; the game sees `shown`, which follows in a
 * turn. */
typedef struct lstep_seat {
    lstep_side_change shown;
    uint32_t flags;
    lstep_peer owner;
    lstep_side_reason reason;
    bool changing;          /* The next turn that shows it starts a new generation. */
    bool kept;              /* Its owner has restarted, and turns wait while it loads. */
    bool hidden;            /* Declared mid-match, and not yet shown. */
    bool untold;            /* Given back between two turns; the next one lists the change. */
    bool by_default;        /* Its owner did not ask for it. */
    bool reserved;          /* Only `last_holder`'s key may have it. */
    lstep_peer last_holder; /* A dormant member, which gets it back if it is still open. */
    /* Names one spell of one driver, uniquely in the match. A command is for one generation, and is
     * dropped if that ends first. */
    uint64_t generation;
    lstep_saved_holder saved_holder;
} lstep_seat;

typedef struct lstep_match {
    const lstep_allocator *allocator;
    lstep_rules rules;
    uint64_t index; /* Of the last entry applied. */
    lstep_history history;
    uint64_t match_id;
    uint64_t lineage; /* Like the match ID, but known to members alone. */
    uint64_t parent_lineage;
    bool forked_by_itself; /* For a duel's returning host; peers that are cut off follow unasked. */

    lstep_invite invite;
    bool needs_invite;    /* A new key is admitted only with the invite's secret. */
    bool invite_is_spent; /* By a kick or a fork. The coordinator is to make another. */

    lstep_peer coordinator;
    lstep_peer host;
    lstep_peer appointed;
    lstep_peer successor; /* Named by a hand-over, which is the last entry of its epoch. */
    bool successor_replaces_leaver;
    bool successor_awaits_commands; /* The last coordinator passes its unsealed commands on. */
    lstep_peer tie_breaker;
    lstep_peer next_tie_breaker; /* Set during a change of voters. */
    lstep_peer next_peer;
    LSTEP_ARRAY(lstep_member) members; /* By peer. */
    LSTEP_ARRAY(lstep_seat) seats;     /* By player. */
    LSTEP_ARRAY(lstep_key) banned;
    LSTEP_ARRAY(lstep_former_member) former; /* Oldest first. */
    lstep_blob *settings;
    lstep_blob *content; /* A packed list; see content_list.h. */
    bool closed;         /* To new keys. */
    bool guests_may_pause;
    uint64_t ready_clearings; /* Counts the times that the host has cleared readiness. */

    lstep_phase phase;
    uint32_t round;      /* Names the latest start; 0 before the first. */
    uint64_t start_id;   /* Tells one start from all others. A fork or a resume keeps it. */
    uint64_t save_bytes; /* The size of the save that a resumed match's peers fetch. */
    lstep_start_options options;
    bool resumed;
    bool refereed;
    bool paused;
    lstep_peer paused_by;
    uint32_t speed_percent;
    uint64_t next_turn;
    lstep_id next_id;
    lstep_id next_derived_id; /* No entry moves it: it is the game's count, in a snapshot. */
    uint64_t last_generation;
    lstep_held_inputs held; /* In the last turn. */
} lstep_match;

/* Makes a lobby with the host alone in it. `match` holds the allocator, rules and identifiers. */
bool lstep_match_found(lstep_match *match, const lstep_profile *host);

/* Replaces `to`, which is left empty when memory runs out. */
bool lstep_match_copy(lstep_match *to, const lstep_match *from);
void lstep_member_free(const lstep_allocator *allocator, lstep_member *member);
void lstep_match_free(lstep_match *match);

/* Each gives null if there is none. The first finds departed members too. */
lstep_member *lstep_match_member(const lstep_match *match, lstep_peer peer);
lstep_member *lstep_match_present(const lstep_match *match, lstep_peer peer);
lstep_member *lstep_match_keyholder(const lstep_match *match, const lstep_key *key);
/* The same, or else the dormant member with that key. */
lstep_member *lstep_match_last_keyholder(const lstep_match *match, const lstep_key *key);
lstep_seat *lstep_match_seat(const lstep_match *match, lstep_player player);
lstep_side_progress *lstep_member_progress(const lstep_member *member, lstep_player player);

/* The last of a peer's commands for a side that has run; 0 for none. */
uint64_t lstep_match_last_ticket(const lstep_match *match, lstep_peer peer, lstep_player player);
bool lstep_match_bans(const lstep_match *match, const lstep_key *key);
uint32_t lstep_match_peer_count(const lstep_match *match);

/* Stands for a key in files. It is salted with start_id, so it links no two matches. Never 0. */
uint64_t lstep_match_key_hash(const lstep_match *match, const lstep_key *key);

/* A turn's length at the present speed. */
uint64_t lstep_match_period_us(const lstep_match *match);
uint64_t lstep_turn_period_us(uint32_t turn_us, uint32_t speed_percent);

/* Whether a desynced peer can be repaired from this one. Accepts null. */
static inline bool lstep_member_is_sound(const lstep_member *member)
{
    return member && member->loaded && !member->departed && !member->silent &&
           !member->desync_index;
}

static inline lstep_log_end lstep_match_log_end(const lstep_match *match)
{
    return (lstep_log_end){lstep_history_last(&match->history)->epoch, match->index};
}

static inline bool lstep_match_started(const lstep_match *match)
{
    return match->phase >= LSTEP_PHASE_LOADING;
}

/* Wait mode, unless its turns are short enough to pass for real time. */
static inline bool lstep_match_is_turn_based(const lstep_match *match)
{
    const lstep_start_options *options = &match->options;
    return lstep_match_started(match) && options->mode == LSTEP_MODE_WAIT &&
           (!options->turn_us || options->turn_us > LSTEP_PACED_TURN_US_MAX);
}

static inline bool lstep_match_is_paced(const lstep_match *match)
{
    return lstep_match_started(match) && match->options.mode == LSTEP_MODE_WAIT &&
           !lstep_match_is_turn_based(match);
}

/* Whether turns are being sealed by the clock. */
static inline bool lstep_match_is_ticking(const lstep_match *match)
{
    return match->phase == LSTEP_PHASE_RUNNING && match->options.mode == LSTEP_MODE_CLOCK &&
           !match->paused;
}

/* Whether few enough players predict for hints to be sent. */
bool lstep_match_has_hints(const lstep_match *match);

static inline bool lstep_member_trades_hints(const lstep_member *member)
{
    return member && member->predicts == LSTEP_PREDICTS_WITH_HINTS && member->seat_count &&
           !member->departed;
}

static inline uint32_t lstep_match_absence_ms(const lstep_match *match)
{
    if (match->rules.absence_ms)
        return match->rules.absence_ms;
    return lstep_match_is_turn_based(match) ? LSTEP_ABSENCE_TURN_BASED_MS
                                            : LSTEP_ABSENCE_DEFAULT_MS;
}

#endif
