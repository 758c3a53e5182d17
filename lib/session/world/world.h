/* The game's world, as far as the library follows it: the steps that it has been given, the IDs
 * that it has derived, and its hashes and snapshots. A live match and a file enter here alike. */
#ifndef LSTEP_SESSION_WORLD_WORLD_H
#define LSTEP_SESSION_WORLD_WORLD_H

#include "session/files/replay.h"

typedef LSTEP_OWNED_BY_WORLD struct lstep_world {
    uint64_t first_turn; /* Older turns belong to a world that has been replaced. */
    lstep_id next_derived_id;

    /* The last turn given. */
    bool in_turn; /* Until the next poll. */
    bool changed_sides;
    uint64_t turn;
    uint64_t due_us;

    lstep_blob *reserved; /* For the game to write a snapshot into. */

    LSTEP_ARRAY(lstep_blob *) large; /* Snapshots whose last reference is to be this one. */

    lstep_report report; /* The sections that have not been passed on. */
    uint64_t report_turn;
    /* The derived IDs given out by the end of each recent turn, for reports that come late. */
    uint64_t derived_counts[LSTEP_REPORT_LATENESS_MAX];
} lstep_world;

/* world.c */

/* Whether this peer drives the side, and its world is up to date. */
bool lstep_is_commandable(const lstep_session *session, const lstep_seat *seat);
/* The game makes a new world, or loads one. */
void lstep_world_replace(lstep_session *session, uint64_t next_turn, lstep_id next_derived_id);
void lstep_world_begin_turn(lstep_world *world, const lstep_turn *turn, uint64_t due_us);
/* None outside a turn. */
lstep_id lstep_world_derive_id(lstep_world *world);
/* Passes on what the game has done since the last event. */
void lstep_world_flush(lstep_session *session);
/* The same, when the game is done with that event. */
void lstep_world_end_event(lstep_session *session);
/* `section` is checked. False if the turn has too many. */
bool lstep_world_report(lstep_session *session, uint64_t turn, const char *section, uint64_t hash);

/* snapshots.c. Those that return bool are false, and change nothing, when memory runs out. */

/* Gives the protocol and the journal a snapshot as of `match`, which is the view's or the last
 * wanted. With no data, it is the first bytes of the reserved one. */
bool lstep_world_keep_snapshot(lstep_session *session, const lstep_match *match, lstep_bytes bytes);
/* Replaces the reserved one; a capacity of 0 leaves none. */
bool lstep_world_reserve_snapshot(lstep_session *session, size_t capacity);
/* Freeing a large snapshot takes milliseconds, which neither the game nor the network can spare. So
 * each is held until nothing else needs it, and then left to the thread that writes the files. */
void lstep_world_hold_snapshot(lstep_session *session, lstep_blob *world);
void lstep_world_retire_snapshots(lstep_session *session);
void lstep_world_free_snapshots(lstep_session *session);

#endif
