/* What a file tells of a match: only what the game saw, so no key or address can get into one. */
#ifndef LSTEP_RECORD_CONTENTS_H
#define LSTEP_RECORD_CONTENTS_H

#include "match/held.h"

#include <lockstep/events.h>
#include <lockstep/state.h>

typedef struct lstep_roster_member {
    lstep_peer peer;
    bool observer;
    const char *name;
    lstep_bytes data;
} lstep_roster_member;

/* Who is in the match at some moment, both lists ascending. The sides' reasons are unused. */
typedef struct lstep_roster {
    const lstep_side_change *sides;
    size_t side_count;
    const lstep_roster_member *peers;
    size_t peer_count;
} lstep_roster;

/* Who holds a side, for giving it back when the match is resumed. */
typedef struct lstep_side_holder {
    lstep_player player;
    uint64_t key_hash;             /* Salted with the start ID; 0 if it is not known. */
    char name[LSTEP_NAME_MAX + 1]; /* Empty if another peer has it too. */
} lstep_side_holder;

typedef struct lstep_holders {
    const lstep_side_holder *items; /* By player. */
    size_t count;
} lstep_holders;

typedef struct lstep_opening {
    const char *game;
    uint64_t start_id; /* Files with the same game and start ID are of the same match. */
    lstep_start_info start;
    lstep_roster roster;
    /* The past that follows at once in a match that is resumed or joined late. Not in a file. */
    uint64_t past_end_turn;
    bool past_has_snapshot;
    bool resumed; /* The match goes on from a save, so a file of it may hold another history. */
    bool resumes; /* This peer was there when the match was resumed, at `past_end_turn`. */
} lstep_opening;

/* The game's state between two turns. */
typedef struct lstep_recorded_snapshot {
    uint64_t next_turn;
    lstep_id next_id;
    lstep_id next_derived_id;
    lstep_roster roster;
    lstep_held_list held; /* In the turn before it. */
    lstep_bytes world;
} lstep_recorded_snapshot;

typedef struct lstep_recorded_hash {
    const char *section;
    uint64_t hash;
} lstep_recorded_hash;

#endif
