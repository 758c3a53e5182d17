/* What a save holds, packed and in memory: the opening, the last snapshot, and what came since. */
#ifndef LSTEP_RECORD_RECENT_H
#define LSTEP_RECORD_RECENT_H

#include "record/contents.h"
#include "record/writer.h"

typedef struct lstep_recent {
    const lstep_allocator *allocator;
    lstep_spool *spool;         /* For the files that are written from it. */
    lstep_buffer opening;       /* Empty before the first match. */
    lstep_buffer snapshot_head; /* Empty if there is no snapshot. */
    lstep_blob *world_owner;
    lstep_bytes world;
    uint64_t first_turn;
    uint64_t next_turn;
    lstep_buffer turns;
    lstep_buffer hashes; /* A hash log. */
    lstep_buffer holders;
    lstep_held_inputs held; /* In the last turn. */
    lstep_buffer newcomers; /* For the next turn. */
} lstep_recent;

void lstep_recent_init(lstep_recent *recent, lstep_spool *spool);
void lstep_recent_free(lstep_recent *recent);

/* Forgets all but the opening. Unless `turn` is 0, nothing can be written until a snapshot is set.
 */
void lstep_recent_restart_at(lstep_recent *recent, uint64_t turn);

/* These are false when memory runs out; the turns and the snapshot then stay as they were. */
bool lstep_recent_set_opening(lstep_recent *recent, const lstep_opening *opening);
bool lstep_recent_set_holders(lstep_recent *recent, lstep_holders holders, bool *changed);
bool lstep_recent_introduce(lstep_recent *recent, const lstep_roster_member *member);
bool lstep_recent_add_turn(lstep_recent *recent, const lstep_turn *turn);
/* The snapshot lies from `first_turn` to `next_turn`, and what is before it goes. With a null
 * `owner` its world is copied. */
bool lstep_recent_set_snapshot(lstep_recent *recent, const lstep_recorded_snapshot *snapshot,
                               lstep_blob *owner);

/* The packed turns from `turn` on. It lies from `first_turn` to `next_turn`. */
lstep_bytes lstep_recent_turns_from(const lstep_recent *recent, uint64_t turn);

/* Refuses unless there is an opening, and a snapshot or else every turn. */
lstep_result lstep_recent_check(const lstep_recent *recent, lstep_failure *failure);
void lstep_recent_write_snapshot(const lstep_recent *recent, lstep_writer *writer, uint8_t flags);
/* Writes the turns from `turn` on, the hashes and the holders, and commits. A writer that has
 * failed is freed and set to null. */
lstep_result lstep_recent_write_rest(const lstep_recent *recent, uint64_t turn,
                                     lstep_writer **writer, lstep_failure *failure);
/* A draft of a new file, up to its first turn. Any failure to write it is in the writer. */
lstep_result lstep_recent_begin_file(const lstep_recent *recent, const char *path,
                                     lstep_file_kind kind, lstep_writer **writer,
                                     lstep_failure *failure);

#endif
