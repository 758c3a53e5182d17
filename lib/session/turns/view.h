/* The view: the match as of the last event polled. Only the log's entries and jumps to a
 * checkpoint change it, so it stays empty in a replay. */
#ifndef LSTEP_SESSION_TURNS_VIEW_H
#define LSTEP_SESSION_TURNS_VIEW_H

#include "base/owners.h"
#include "match/apply.h"
#include "protocol/io.h"
#include "session/turns/pacer.h"

typedef LSTEP_OWNED_BY_TURNS struct lstep_view {
    lstep_match match;
    lstep_peer self;
    bool previewing;
    uint64_t resets;
    uint32_t round;      /* The one that the game has been told to start; 0 in the lobby. */
    uint64_t high_index; /* The furthest that it has been, lost turns aside. */
    uint64_t high_turn;
    uint64_t repaired_index;
    uint64_t turns_read;
    lstep_pacer pacer;
    LSTEP_ARRAY(lstep_side_change) changes; /* Of the last turn. */

    /* The last jump. */
    lstep_checkpoint loaded; /* For SNAPSHOT, or the save to resume. */
    uint64_t void_from;
    lstep_id first_lost_id; /* None, unless it followed a loss of turns. */
    bool starts_again;

    /* What the game has been told, and has answered. */
    lstep_peer coordinator_told;
    lstep_pause_info pause_told;
    bool has_loaded;
    bool loaded_told;
    bool has_snapshot;
    lstep_match wanted; /* As it was at the last SNAPSHOT_WANTED. */
} lstep_view;

typedef enum lstep_advance {
    LSTEP_ADVANCE_WAITS,
    LSTEP_ADVANCE_MOVED, /* Events may be owed, or commands dropped. */
    LSTEP_ADVANCE_TURN
} lstep_advance;

/* view.c */

void lstep_view_init(lstep_view *view, const lstep_allocator *allocator);
/* Leaves it empty and usable. */
void lstep_view_free(lstep_view *view);

/* Follows a change of the phase or the round. */
void lstep_view_follow_round(lstep_session *session);
/* Lets the last jump's checkpoint go, once no event needs it. */
void lstep_view_release_checkpoint(lstep_session *session);

/* Each is for the event that tells it. */
lstep_roles lstep_view_tell_roles(lstep_view *view);
lstep_pause_info lstep_view_tell_pause(lstep_view *view);
/* Keeps the match for a snapshot that may come late. False when memory runs out. */
bool lstep_view_want_snapshot(lstep_view *view, lstep_id next_derived_id);

/* The game has answered START. */
void lstep_view_set_loaded(lstep_view *view);
/* Posts LOADED, once, if the game has answered. */
void lstep_view_tell_loaded(lstep_session *session);

/* advance.c */

typedef enum lstep_turn_gate {
    LSTEP_TURNS_HELD,
    LSTEP_TURNS_PACED, /* By the jitter buffer, in real-time play. */
    LSTEP_TURNS_AT_ONCE
} lstep_turn_gate;

/* Takes the oldest ordered output, unless it is a turn that has to wait. A turn's entry is valid
 * until the next poll. */
lstep_advance lstep_view_advance(lstep_session *session, lstep_turn_gate gate,
                                 const lstep_entry **turn, uint64_t *due_us);
/* Makes that entry into what the game is to see, in place. False if the session has failed. */
bool lstep_view_show_turn(lstep_session *session, const lstep_entry *entry, lstep_turn *turn);

/* jump.c: takes over the jump's checkpoint. */
void lstep_view_jump(lstep_session *session, const lstep_jump *jump);

#endif
