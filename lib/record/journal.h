/* The match as this peer's game has seen it. In memory it keeps the opening, the last snapshot and
 * the turns since, which is what a save needs; while recording it also appends everything to a
 * file. */
#ifndef LSTEP_RECORD_JOURNAL_H
#define LSTEP_RECORD_JOURNAL_H

#include "base/failure.h"
#include "record/contents.h"
#include "record/spool.h"
#include "record/target.h"

typedef struct lstep_journal lstep_journal;

lstep_journal *lstep_journal_new(const lstep_allocator *allocator);
/* At first everything is written at once. */
void lstep_journal_set_mode(lstep_journal *journal, lstep_spool_mode mode);
/* Finishes any recording and any save. Accepts null. */
void lstep_journal_free(lstep_journal *journal);

/* Those of the next calls that return bool are false when memory runs out. The recording then
 * stops; if a turn was lost, saving fails until the next snapshot. */

/* A new match. A recording of an earlier one ends. One that waited for a match begins, but takes
 * no file's place until the opening's past has been told. */
bool lstep_journal_begin(lstep_journal *journal, const lstep_opening *opening);

/* The match is over. Its recording ends and a new one waits for the next; it can still be saved. */
void lstep_journal_end(lstep_journal *journal);
/* Whether a recording that has ended is being written, or a file to continue is being read. The
 * match must not go on meanwhile. */
bool lstep_journal_is_busy(lstep_journal *journal);

/* Who holds the sides from now on. */
bool lstep_journal_holders(lstep_journal *journal, lstep_holders holders);

/* Names a peer that takes a side in the next turn, since the roster may not have it yet. */
bool lstep_journal_introduce(lstep_journal *journal, const lstep_roster_member *member);

/* The next turn. `turn->commands` is an array of lstep_command. */
bool lstep_journal_turn(lstep_journal *journal, const lstep_turn *turn);

/* One turn's hashes, perhaps some turns late. */
bool lstep_journal_hashes(lstep_journal *journal, uint64_t turn, const lstep_recorded_hash *hashes,
                          size_t count);

/* A snapshot that the game gave, perhaps some turns late. `owner` holds the world's bytes, and is
 * retained in place of a copy. */
bool lstep_journal_snapshot(lstep_journal *journal, const lstep_recorded_snapshot *snapshot,
                            lstep_blob *owner);

/* The game loaded a snapshot, earlier or later than where it was, or with null went back to the
 * opening; the next turn follows it. Turns from `void_from` on (or LSTEP_TURN_NONE) do not stand.
 * With a null `owner` the world is copied. */
bool lstep_journal_jump(lstep_journal *journal, const lstep_recorded_snapshot *snapshot,
                        lstep_blob *owner, uint64_t void_from);

/* Call it often, on any steady clock: it writes out what has waited for two seconds. Returns when
 * it is next due, or UINT64_MAX. */
uint64_t lstep_journal_tick(lstep_journal *journal, uint64_t now_us);

/* Writes a slice if there is no thread for that, and notices a failure. True if more waits. */
bool lstep_journal_work(lstep_journal *journal);

bool lstep_journal_is_recording(const lstep_journal *journal);
/* Whether a recording has writes under way, which may yet fail. */
bool lstep_journal_is_writing(lstep_journal *journal);

/* Releases a blob on the thread that writes the files, if there can be one. */
void lstep_journal_release(lstep_journal *journal, lstep_blob *blob);

/* Between matches: what is known of the next, so that lstep_journal_record() can refuse at once. */
void lstep_journal_expect(lstep_journal *journal, const lstep_match_identity *match);

/* lstep_record() and lstep_save(). */
lstep_result lstep_journal_record(lstep_journal *journal, const char *path, lstep_failure *failure);
lstep_result lstep_journal_save(lstep_journal *journal, const char *path, lstep_failure *failure);

/* lstep_save_in_background(). It is under way until its outcome has been taken. */
lstep_result lstep_journal_begin_save(lstep_journal *journal, const char *path,
                                      lstep_failure *failure);
bool lstep_journal_is_saving(const lstep_journal *journal);
bool lstep_journal_take_saved(lstep_journal *journal, lstep_failure *outcome);

/* Adds a line for the game's log, and takes the oldest: a recording that has stopped, for one. */
void lstep_journal_notify(lstep_journal *journal, const lstep_failure *notice);
bool lstep_journal_take_failure(lstep_journal *journal, lstep_failure *failure);

#endif
