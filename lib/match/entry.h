/* What the log is made of. Everything that peers must agree on is an entry, the lobby included. */
#ifndef LSTEP_MATCH_ENTRY_H
#define LSTEP_MATCH_ENTRY_H

#include "match/match.h"

#include <lockstep/turns.h>

/* The numbers are on the wire. Each comment says what `value` holds. */
typedef enum lstep_request_type {
    LSTEP_REQUEST_SIDES = 0,
    LSTEP_REQUEST_CLAIM = 1,   /* The player. */
    LSTEP_REQUEST_RELEASE = 2, /* The player. */
    LSTEP_REQUEST_SETTINGS = 3,
    LSTEP_REQUEST_PEER_DATA = 4,
    LSTEP_REQUEST_READY = 5, /* 0, or one more than the ready_clearings that the sender saw. */
    LSTEP_REQUEST_START = 6,
    LSTEP_REQUEST_LOADED = 7, /* The round. */
    LSTEP_REQUEST_KICK = 8,   /* The peer. */
    LSTEP_REQUEST_FINISH = 9,
    LSTEP_REQUEST_PAUSE = 10,   /* 0 or 1. */
    LSTEP_REQUEST_SPEED = 11,   /* The percentage. */
    LSTEP_REQUEST_APPOINT = 12, /* The peer. */
    LSTEP_REQUEST_HOST = 13,    /* The peer. */
    LSTEP_REQUEST_LEAVE = 14,
    LSTEP_REQUEST_RESET = 15,    /* The sender ran lost turns. */
    LSTEP_REQUEST_REPAIRED = 16, /* The index of the desync. */
    LSTEP_REQUEST_CLEAR_READY = 17,
    LSTEP_REQUEST_JOINABLE = 18,     /* 0 or 1. */
    LSTEP_REQUEST_ALLOW_PAUSE = 19,  /* The peer; none for all. */
    LSTEP_REQUEST_FORBID_PAUSE = 20, /* The same. */
    LSTEP_REQUEST_RENEW_INVITE = 21,
    LSTEP_REQUEST_CONTENT = 22,
    LSTEP_REQUEST_PREDICT = 23, /* An lstep_predicting. */
} lstep_request_type;

enum { LSTEP_REQUEST_TYPES = LSTEP_REQUEST_PREDICT + 1 };

typedef struct lstep_request {
    lstep_request_type type;
    uint64_t value;
    lstep_bytes bytes;
    const lstep_side *sides;
    size_t side_count;
    lstep_start_options options;
} lstep_request;

typedef enum lstep_entry_type {
    LSTEP_ENTRY_TURN = 0,
    LSTEP_ENTRY_TURN_WITH_IDS = 1,
    LSTEP_ENTRY_REQUEST = 2, /* Logged even if it is refused, which every peer works out alike. */
    LSTEP_ENTRY_ADMIT = 3,
    LSTEP_ENTRY_DEPART = 4,
    LSTEP_ENTRY_PRESENCE = 5,
    LSTEP_ENTRY_VOTERS = 6, /* Begins a change of voters, with the coordinator as tie-breaker. */
    LSTEP_ENTRY_VOTERS_DONE = 7,
    LSTEP_ENTRY_EPOCH = 8,
    LSTEP_ENTRY_HANDOVER = 9,
    LSTEP_ENTRY_DESYNC = 10,
    LSTEP_ENTRY_FLOOR = 11,   /* A peer will refer to none of its commands before this ticket. */
    LSTEP_ENTRY_READMIT = 12, /* A dormant member is back. */
    LSTEP_ENTRY_RETURN = 13,  /* A returning player has its side again, before the next turn. */
    LSTEP_ENTRY_LAPSE = 14,   /* A side's reservation has run out. */
    LSTEP_ENTRY_ADDRESSES = 15,
    LSTEP_ENTRY_REACH = 16, /* How many members cannot reach a standby. */
    LSTEP_ENTRY_INVITE = 17,
} lstep_entry_type;

enum { LSTEP_ENTRY_TYPES = LSTEP_ENTRY_INVITE + 1 };

/* In lstep_command.reserved. A cancelled command only uses its ticket up. A change of input has its
 * bytes as the payload, and for a ticket the number of turns by which it missed its aim. */
enum { LSTEP_COMMAND_CANCELLED = 1, LSTEP_COMMAND_INPUT = 2, LSTEP_LATENESS_MAX = 127 };

static inline bool lstep_command_is_cancelled(const lstep_command *command)
{
    return command->reserved == LSTEP_COMMAND_CANCELLED;
}

static inline bool lstep_command_is_input(const lstep_command *command)
{
    return command->reserved == LSTEP_COMMAND_INPUT;
}

static inline lstep_bytes lstep_command_payload(const lstep_command *command)
{
    return (lstep_bytes){command->payload, command->payload_size};
}

/* Each type uses the fields that name it. */
typedef struct lstep_entry {
    lstep_entry_type type;
    lstep_peer peer;     /* Each that is about one member, but ADMIT. */
    lstep_player player; /* RETURN, LAPSE */

    /* TURN. A command's ticket is its distance from the side's last, until it is applied. */
    lstep_id first_id;
    const lstep_player *shown;
    size_t shown_count;
    lstep_command *commands;
    size_t command_count;
    bool numbered; /* It has been applied once, which filled in its tickets and first IDs. */

    lstep_request request;
    uint64_t skipped;      /* REQUEST: the sender's earlier ones that a fork has lost. */
    lstep_profile profile; /* ADMIT */
    lstep_bytes addresses; /* ADMIT, ADDRESSES: the member's own, packed. */
    lstep_address seen; /* ADMIT: where the joiner found the coordinator. ADDRESSES: the reverse. */
    uint32_t unreached; /* REACH */
    lstep_invite invite;     /* INVITE */
    lstep_result end_reason; /* DEPART */
    bool silent;             /* PRESENCE. DEPART: it becomes dormant. */
    bool has_commands;       /* HANDOVER: unsealed ones follow. */
    bool unasked;            /* EPOCH: no game called for the fork. */
    bool leaving;            /* HANDOVER */
    uint64_t epoch;          /* EPOCH */
    uint64_t fork_lineage;   /* EPOCH: 0 unless it forks the match. */
    uint64_t fork_match_id;  /* EPOCH */
    uint64_t floor;          /* FLOOR */
    const lstep_peer *peers; /* VOTERS, DESYNC */
    size_t peer_count;

    /* DESYNC */
    uint64_t turn;
    bool by_majority;
    uint64_t right_hash;
    uint64_t wrong_hash;
    char section[LSTEP_NAME_MAX + 1];
} lstep_entry;

static inline bool lstep_entry_is_turn(const lstep_entry *entry)
{
    return entry->type <= LSTEP_ENTRY_TURN_WITH_IDS;
}

#endif
