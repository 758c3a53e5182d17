/** Replays and saves. They share one format, and hold no address, key or password. */
#ifndef LOCKSTEP_FILES_H
#define LOCKSTEP_FILES_H

#include <lockstep/lobby.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Writes the match to `path` as it is played, from its start or, when called mid-match, from the
 *  last snapshot. It covers one match: a rematch needs another call. A null path stops it.
 *  A file of the same match is continued, after a rejoin, a resume or a fork too; if the match has
 *  left some of its turns behind, the file is first copied to PATH.fork-N. Another match's
 *  recording is replaced, once the game has polled any SNAPSHOT and saved turns that follow START.
 *  A damaged file, or one of only zeros, is renamed to PATH.damaged-N, with a LOG event.
 *  LSTEP_ERR_FILE refuses another match's save, and a file that is neither empty nor a match's.
 *  A refusal that must wait until the match is known, and a later failure such as a full disk,
 *  come as a LOG event. */
LSTEP_API lstep_result lstep_record(lstep_session *session, const char *path);

/** Saves the match up to the last turn polled: the last snapshot and the turns since. The file is
 *  replaced in one step, so a failure harms no earlier save. LSTEP_ERR_FILE refuses a file that is
 *  neither empty nor a match's. Returns LSTEP_ERR_STATE while the game is catching up after a
 * resume, a join, a repair or a reset, when it would save an earlier state than the match has had.
 */
LSTEP_API lstep_result lstep_save(lstep_session *session, const char *path);

/** As lstep_save(), but it returns before the file is written. The save is of the match as it is
 *  now, and a SAVED event tells when it is synced, or why it has failed; that comes before ENDED,
 *  and lstep_close() waits for the file too. Returns LSTEP_ERR_FULL until the last one's SAVED,
 *  and LSTEP_ERR_STATE after ENDED. A path that is refused before the writing begins gives
 *  LSTEP_ERR_FILE at once. No SAVED follows a call that has failed. */
LSTEP_API lstep_result lstep_save_in_background(lstep_session *session, const char *path);

/** As lstep_host(), but the lobby has the file's sides and settings, and by default each peer gets
 *  the side that it had. Joiners need no copy. After START everyone gets the file's last SNAPSHOT,
 * if any, and the turns after it. During those events, and START, the sides and peers that queries
 * give are the file's; with the last of them the sides become commandable. lstep_start() keeps the
 * file's mode, seed and IDs, and takes only the timing from its options (the file's, if they are
 * null). Hashes reported for the saved turns are compared as in lstep_play(); that DESYNC lists no
 * peers. */
LSTEP_API lstep_result lstep_resume(lstep_session *session, const char *path);

/** Plays a file: START, SNAPSHOT if it begins with one, every TURN, then ENDED. Hashes that the
 *  game reports are compared with the recorded ones, and the first difference gives DESYNC.
 *  Returns LSTEP_ERR_GAME if lstep_config.game is set and is not the file's. */
LSTEP_API lstep_result lstep_play(lstep_session *session, const char *path);

/** In a replay, also after its ENDED: starts again from the last snapshot at or before `turn`
 *  (SNAPSHOT) or from the beginning (START). Turns before `turn` then come at once, even while
 *  paused. */
LSTEP_API lstep_result lstep_seek(lstep_session *session, uint64_t turn);

typedef enum lstep_file_kind {
    LSTEP_FILE_UNMARKED, /**< Written by version 1.0.0. It counts as a recording. */
    LSTEP_FILE_RECORDING,
    LSTEP_FILE_SAVE /**< lstep_save() has written to it, so only its own match is recorded to it. */
} lstep_file_kind;

typedef struct lstep_file_info {
    uint32_t size;
    uint32_t format;
    uint64_t match_id;
    uint64_t first_turn;
    uint64_t end_turn; /**< One past the last. */
    uint64_t command_count;
    uint64_t cut_bytes; /**< Missing from the end, or in an unfinished last block; 0 if whole. */
    uint32_t snapshot_count;
    uint32_t side_count;
    lstep_mode mode;
    uint32_t turn_us;
    char game[LSTEP_NAME_MAX + 1];
    lstep_file_kind kind;
    uint32_t reserved;
} lstep_file_info;

/** Describes a file without playing it, in any state of the session. The caller sets `size`. */
LSTEP_API lstep_result lstep_replay_info(lstep_session *session, const char *path,
                                         lstep_file_info *info);

/** In a replay: the name of the `index`th section recorded for the last turn polled, and its hash;
 *  null past the last. After a SNAPSHOT that stands in for turns that were undone, it answers for
 *  the first of those, as the recording peer had it. */
LSTEP_API const char *lstep_recorded_section(const lstep_session *session, uint32_t index,
                                             uint64_t *hash);

#ifdef __cplusplus
}
#endif

#endif
