/** What the game tells the library about its world: hashes, which reveal a desync, and snapshots,
 *  which repair one and let players join late. */
#ifndef LOCKSTEP_STATE_H
#define LOCKSTEP_STATE_H

#include <lockstep/types.h>

#ifdef __cplusplus
extern "C" {
#endif

#define LSTEP_SECTIONS_MAX 32 /**< The most sections that a game can report for one turn. */

/** Hashes bytes with 64-bit XXH3, which gives the same result on every CPU. It is not a
 *  cryptographic hash. */
LSTEP_API uint64_t lstep_hash(const void *bytes, size_t size);

/** Reports the hash of one section of the world as it is after `turn`. A section is any part that
 *  the game chooses to name, such as "units". If the peers' hashes differ, each gets a DESYNC event
 *  that names the section.
 *
 *  Every peer must report the same sections, in the same order, for the same turns. A report may
 *  come some turns late, but all sections of a turn must be reported with no lstep_poll() between
 *  them. Returns LSTEP_ERR_ARGUMENT if the turn has not run or the name is empty or too long, and
 *  LSTEP_ERR_TOO_BIG above LSTEP_SECTIONS_MAX sections. */
LSTEP_API lstep_result lstep_report_state(lstep_session *session, uint64_t turn,
                                          const char *section, uint64_t hash);

/** Gives the library the whole world as it is just before `next_turn` runs. That must be the turn
 *  that the last SNAPSHOT_WANTED named, however long ago, or the next turn to be polled. The bytes
 *  are copied once, and must hold no provisional ID.
 *
 *  Returns LSTEP_ERR_STATE unless the host set LSTEP_SNAPSHOTS and the match has started,
 *  LSTEP_ERR_TOO_BIG above snapshot_bytes_max, and LSTEP_ERR_TOO_LATE for any other past turn. */
LSTEP_API lstep_result lstep_give_snapshot(lstep_session *session, uint64_t next_turn,
                                           const void *bytes, size_t size);

/** Lets the game write a large snapshot straight into the library's memory, which saves the copy.
 *  Sets `*bytes` to a buffer of `capacity` bytes, aligned to 8. The buffer stays valid across
 *  polls, until lstep_commit_snapshot() succeeds, this is called again or the session is closed. A
 *  capacity of 0 only frees the buffer. Returns LSTEP_ERR_TOO_BIG above snapshot_bytes_max. */
LSTEP_API lstep_result lstep_reserve_snapshot(lstep_session *session, size_t capacity,
                                              void **bytes);

/** Works like lstep_give_snapshot(), with the first `size` bytes of the reserved buffer. The
 *  library takes the buffer back. Returns LSTEP_ERR_STATE if none is reserved, and
 *  LSTEP_ERR_ARGUMENT if `size` is more than its capacity. */
LSTEP_API lstep_result lstep_commit_snapshot(lstep_session *session, uint64_t next_turn,
                                             size_t size);

#ifdef __cplusplus
}
#endif

#endif
