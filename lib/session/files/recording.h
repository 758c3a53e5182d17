/* Telling the journal what the game is given, for recordings and saves. Calls that return bool are
 * false when memory runs out. */
#ifndef LSTEP_SESSION_FILES_RECORDING_H
#define LSTEP_SESSION_FILES_RECORDING_H

#include "base/owners.h"
#include "match/match.h"
#include "record/journal.h"

typedef LSTEP_OWNED_BY_FILES struct lstep_recording {
    lstep_journal *journal;
    /* Where a running match stood when this peer joined it; 0 if it joined none. */
    uint32_t join_round;
    uint64_t join_turn;
    uint64_t worked_us;
    LSTEP_ARRAY(lstep_side_change) roster_sides;
    LSTEP_ARRAY(lstep_roster_member) roster_peers;
} lstep_recording;

/* recording.c */

bool lstep_recording_open(lstep_session *session);
void lstep_recording_close(lstep_session *session);

/* A match's sides and peers, valid until the next call. */
bool lstep_roster_of(lstep_session *session, const lstep_match *match, lstep_roster *roster);
/* Adds a turn, and names the peers that take sides in it. */
bool lstep_recording_add_turn(lstep_session *session, const lstep_turn *turn);
/* Adds who holds the sides in the view. */
bool lstep_recording_add_holders(lstep_session *session);

/* saving.c */

/* Follows the view's jumps. It must be called after each event, before the view moves on. */
void lstep_recording_follow_view(lstep_session *session);
/* Whether this peer is there as the match resumes from a save, as opposed to joining it later. */
bool lstep_takes_part_in_resume(const lstep_session *session);
/* lstep_record() and lstep_save(), once they are checked. */
lstep_result lstep_recording_start(lstep_session *session, const char *path);
lstep_result lstep_recording_save(lstep_session *session, const char *path, bool in_background);
/* While it is, no event is given. So a game may open a file as soon as it hears of the end. */
bool lstep_recording_is_busy(lstep_session *session);
/* After each poll: keeps the files moving, and has lstep_wait() return for their sake. */
void lstep_recording_tick(lstep_session *session, bool is_idle);

#endif
