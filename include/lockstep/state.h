/** The game state as the library sees it: hashes to find desyncs, snapshots to mend them. */
#ifndef LOCKSTEP_STATE_H
#define LOCKSTEP_STATE_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_SECTIONS_MAX 32

/** XXH3, 64 bits: the same on every CPU for the same bytes. Not cryptographic. */
LSTEP_API uint64_t lstep_hash(const void *bytes, size_t size);

/** Reports the hash of one named section of the state after `turn`. Every peer reports the same
 *  sections, in the same order, for the same turns. A report may come some turns late, but a turn's
 *  sections must come together, with no lstep_poll() between them. Differences give DESYNC. */
LSTEP_API lstep_result lstep_report_state(lstep_session *session, uint64_t turn,
                                          const char *section, uint64_t hash);

/** Gives the game's whole state as it is before `next_turn`: the turn that the last
 *  SNAPSHOT_WANTED named, however long ago, or the next one to be polled. The bytes must hold no
 *  provisional ID. It costs one copy of them. Needs LSTEP_SNAPSHOTS. */
LSTEP_API lstep_result lstep_give_snapshot(lstep_session *session, uint64_t next_turn,
                                           const void *bytes, size_t size);

/** For a snapshot with no copy: sets `*bytes` to `capacity` bytes, aligned to 8, for the game to
 *  write its state into. They are the game's, across polls too, until lstep_commit_snapshot()
 *  succeeds, this is called again or the session is closed. A capacity of 0 only frees them.
 *  Returns LSTEP_ERR_TOO_BIG above snapshot_bytes_max. */
LSTEP_API lstep_result lstep_reserve_snapshot(lstep_session *session, size_t capacity,
                                              void **bytes);

/** As lstep_give_snapshot(), for the first `size` of the reserved bytes, which it takes over. */
LSTEP_API lstep_result lstep_commit_snapshot(lstep_session *session, uint64_t next_turn,
                                             size_t size);

#ifdef __cplusplus
}
#endif

#endif
