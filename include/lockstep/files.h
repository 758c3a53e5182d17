/** Replays and saves. Both have the same format, and hold no address, key or password.
 *  docs/files.md has the details. */
#ifndef LOCKSTEP_FILES_H
#define LOCKSTEP_FILES_H

#include <lockstep/lobby.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Records the match to `path` as it is played. The recording begins at the start of the match or,
 *  if the match is already running, at the last snapshot. It covers one match, so a rematch needs
 *  another call. A null path stops the recording.
 *
 *  If the file is of the same match, it is continued, even after a rejoin, a resume or a fork. If
 *  it holds turns that are no longer part of the match, it is first copied to PATH.fork-N. A
 *  recording of another match is replaced, once the game has polled START and any SNAPSHOT and
 *  saved turns that follow it. A file that is damaged or holds only zeros is renamed to
 *  PATH.damaged-N, and a LOG event says so.
 *
 *  Returns LSTEP_ERR_FILE for a save of another match, and for a file that is not empty and is no
 *  replay or save. If the session does not know its match yet, that refusal may come later as a LOG
 *  event. So does any later failure, such as a full disk. */
LSTEP_API lstep_result lstep_record(lstep_session *session, const char *path);

/** Saves the match up to the last turn polled, as the last snapshot and the turns since. It blocks
 *  until the file is on the disk. The file is replaced in one step, so a failure never harms an
 *  earlier save.
 *
 *  Returns LSTEP_ERR_FILE rather than replace a file that is not empty and is no replay or save.
 *  Returns LSTEP_ERR_STATE while the game is catching up after a resume, a join, a repair or a
 *  reset, because the save would hold an earlier state than the match has reached. */
LSTEP_API lstep_result lstep_save(lstep_session *session, const char *path);

/** Works like lstep_save(), but returns before the file is written. The save holds the match as it
 *  is at this call. A SAVED event says when the file is on the disk, or why it could not be
 *  written. That event comes before ENDED, and lstep_close() also waits for the file.
 *
 *  Returns LSTEP_ERR_FULL until the previous save's SAVED event has come, LSTEP_ERR_STATE after
 *  ENDED, and LSTEP_ERR_FILE if the path is refused before writing begins. No SAVED event follows a
 *  call that has failed. */
LSTEP_API lstep_result lstep_save_in_background(lstep_session *session, const char *path);

/** Hosts a match that continues from a save or a recording. It works like lstep_host(), but the
 *  lobby has the file's sides and settings, and by default each peer gets the side that it had.
 *  Peers that join need no copy of the file. lstep_start() keeps the file's mode, seed and IDs. It
 *  takes only the timing from its options, and uses the file's timing if they are null.
 *
 *  After START, every peer gets the file's last SNAPSHOT, if it has one, and the turns after that.
 *  From START to the last of those events, queries describe the sides and peers of the file. The
 *  sides become commandable with the last one. Hashes that the game reports for the saved turns are
 *  compared with the file's, and a difference gives a DESYNC event that lists no peers. */
LSTEP_API lstep_result lstep_resume(lstep_session *session, const char *path);

/** Plays a recording or a save, with no network. The game gets START, then SNAPSHOT if the file
 *  begins with one, then every TURN, and then ENDED. Hashes that the game reports are compared with
 *  the recorded ones, and the first difference gives a DESYNC event. Returns LSTEP_ERR_GAME if
 *  lstep_config.game is set and differs from the file's. */
LSTEP_API lstep_result lstep_play(lstep_session *session, const char *path);

/** Jumps to `turn` in a replay, even after its ENDED event. The game gets the last SNAPSHOT at or
 *  before that turn, or START if there is none. The turns from there up to `turn` then come at
 *  once, even while the replay is paused. Returns LSTEP_ERR_STATE if the session is not playing a
 *  replay. */
LSTEP_API lstep_result lstep_seek(lstep_session *session, uint64_t turn);

/** Says which call wrote a file. */
typedef enum lstep_file_kind {
    LSTEP_FILE_UNMARKED,  /**< Version 1.0.0 wrote it. It counts as a recording. */
    LSTEP_FILE_RECORDING, /**< Only lstep_record() has written to it. */
    LSTEP_FILE_SAVE /**< lstep_save() has written to it, so no other match is recorded over it. */
} lstep_file_kind;

/** A summary of a recording or a save. */
typedef struct lstep_file_info {
    uint32_t size;
    uint32_t format; /**< The version of the file format. */
    uint64_t match_id;
    uint64_t first_turn;
    uint64_t end_turn; /**< One more than the last turn. */
    uint64_t command_count;
    /** The bytes that are missing from the file's end, or that are in an unfinished last block. It
     *  is 0 if the file is whole. */
    uint64_t cut_bytes;
    uint32_t snapshot_count;
    uint32_t side_count;
    lstep_mode mode;
    uint32_t turn_us;
    char game[LSTEP_NAME_MAX + 1];
    lstep_file_kind kind;
    uint32_t reserved;
} lstep_file_info;

/** Describes a file in `info` without playing it, in any state of the session. Set `info->size`
 *  first. It fails as lstep_play() does for a file that is missing, damaged or too new. */
LSTEP_API lstep_result lstep_replay_info(lstep_session *session, const char *path,
                                         lstep_file_info *info);

/** In a replay, lists the hashes that were recorded for the last turn polled. Returns the name of
 *  the section at `index` and sets `*hash`, or returns null past the last section. After a SNAPSHOT
 *  that replaces turns which were undone, it lists what the recording peer reported for the first
 *  of those turns. */
LSTEP_API const char *lstep_recorded_section(const lstep_session *session, uint32_t index,
                                             uint64_t *hash);

#ifdef __cplusplus
}
#endif

#endif
