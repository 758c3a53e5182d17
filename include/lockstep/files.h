/** Replays and saves. They share one format, and hold no address, key or password. */
#ifndef LOCKSTEP_FILES_H
#define LOCKSTEP_FILES_H

#include <lockstep/lobby.h>

#ifdef __cplusplus
extern "C" {
#endif

/** Writes the match to `path` as it is played, from its start or, when called mid-match, from the
 *  last snapshot. It covers one match: a rematch needs another call. A null path stops it.
 *  A file that is there is replaced, once the game has polled any SNAPSHOT and saved turns that
 *  follow START. A later failure, such as a full disk, stops the recording with a LOG event. */
LSTEP_API lstep_result lstep_record(lstep_session *session, const char *path);

/** Saves the match up to the last turn polled: the last snapshot and the turns since. The file is
 *  replaced in one step, so a failure harms no earlier save. */
LSTEP_API lstep_result lstep_save(lstep_session *session, const char *path);

/** As lstep_host(), but the lobby has the file's sides and settings, and the sides are claimed
 *  anew. Joiners need no copy. After START everyone gets the file's last SNAPSHOT, if any, and the
 *  turns after it. During those events, and START, the sides and peers that queries give are the
 *  file's; with the last of them the sides become commandable. lstep_start() keeps the file's mode,
 *  seed and IDs, and takes only the timing from its options (the file's, if they are null). */
LSTEP_API lstep_result lstep_resume(lstep_session *session, const char *path);

/** Plays a file: START, SNAPSHOT if it begins with one, every TURN, then ENDED. Hashes that the
 *  game reports are compared with the recorded ones, and the first difference gives DESYNC.
 *  Returns LSTEP_ERR_GAME if lstep_config.game is set and is not the file's. */
LSTEP_API lstep_result lstep_play(lstep_session *session, const char *path);

/** In a replay, also after its ENDED: starts again from the last snapshot at or before `turn`
 *  (SNAPSHOT) or from the beginning (START). Turns before `turn` then come at once, even while
 *  paused. */
LSTEP_API lstep_result lstep_seek(lstep_session *session, uint64_t turn);

typedef struct lstep_file_info {
    uint32_t size;
    uint32_t format;
    uint64_t match_id;
    uint64_t first_turn;
    uint64_t end_turn; /**< One past the last. */
    uint64_t command_count;
    uint64_t cut_bytes; /**< An unfinished last block, which is ignored. */
    uint32_t snapshot_count;
    uint32_t side_count;
    lstep_mode mode;
    uint32_t turn_us;
    char game[LSTEP_NAME_MAX + 1];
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
