/* A file being played: a replay, or the end of a save before the match goes on. */
#ifndef LSTEP_SESSION_FILES_REPLAY_H
#define LSTEP_SESSION_FILES_REPLAY_H

#include "base/owners.h"
#include "record/playback.h"
#include "wire/items.h"

enum { LSTEP_REPORT_LATENESS_MAX = 256 }; /* In turns. */

typedef struct lstep_saved_report {
    uint64_t turn;
    lstep_report report;
} lstep_saved_report;

typedef LSTEP_OWNED_BY_FILES struct lstep_replay {
    lstep_playback *playback;
    uint64_t next_turn;
    uint64_t hashes_turn;
    uint64_t compared_end_turn; /* One past the last turn that the game reported. */
    bool follows_on;            /* The next step was not reached by a seek. */
    bool desynced;
    /* After a save has been played: its hashes of the turns that the game may yet report. */
    LSTEP_ARRAY(lstep_saved_report) awaited;

    /* A save is played at once, so these are for a replay alone. */
    lstep_phase phase;
    bool paused;
    uint32_t speed_percent;
    uint64_t due_us;
    uint64_t seek_turn;
    lstep_buffer path;
    bool seek_due; /* It waits for the next poll, as the last event points into the file. */
} lstep_replay;

/* replay.c */

/* Takes over the playback. */
void lstep_replay_open(lstep_session *session, lstep_playback *playback);
/* For a second reader of the same file. False when memory runs out. */
bool lstep_replay_keep_path(lstep_session *session, const char *path);
/* Begins to play the save that a live match goes on from, after its opening. False if the session
 * has failed. */
bool lstep_replay_open_save(lstep_session *session);
void lstep_replay_close(lstep_session *session);

/* False if no step is due, or the session has failed. A save is closed at its end. */
bool lstep_replay_advance(lstep_session *session, bool holding, lstep_step *step, uint64_t *due_us);

void lstep_replay_seek(lstep_replay *replay, uint64_t turn);
/* `speed_percent` is checked. */
void lstep_replay_set_speed(lstep_session *session, bool paused, uint32_t speed_percent);
/* 0 when flat out. */
uint64_t lstep_replay_period_us(const lstep_replay *replay);

/* hashes.c */

/* Owes DESYNC if the file that is played, or the save that was, has other hashes. */
void lstep_replay_compare(lstep_session *session, uint64_t turn, const lstep_report *report);
/* The save's bytes are about to go, and a game may report its last turns later. */
void lstep_replay_keep_hashes(lstep_session *session);

#endif
