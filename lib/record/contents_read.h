/* Checks blocks' plain bytes and turns them back into a file's contents. What comes out points into
 * those bytes and into the reader. Fields past the known ones are a later version's, and are
 * skipped. */
#ifndef LSTEP_RECORD_CONTENTS_READ_H
#define LSTEP_RECORD_CONTENTS_READ_H

#include "record/roster.h"
#include "wire/reader.h"

typedef struct lstep_contents_reader {
    lstep_parser parser;
    size_t turn_bytes_max; /* For one turn's commands and references, unpacked. */
    lstep_opening opening;
    char game[LSTEP_NAME_MAX + 1];
    lstep_side sides[LSTEP_ROSTER_SIDES_MAX];
    lstep_kept_roster first_roster;
    lstep_kept_roster roster; /* As of the last snapshot or turn read. */
    lstep_held_inputs held;   /* The same. */
    LSTEP_ARRAY(lstep_side_holder) holders;
    LSTEP_ARRAY(lstep_side_change) changes;
    LSTEP_ARRAY(lstep_command) commands;
    LSTEP_ARRAY(lstep_id) refs;
} lstep_contents_reader;

void lstep_contents_reader_init(lstep_contents_reader *contents, const lstep_allocator *allocator,
                                size_t turn_bytes_max);
void lstep_contents_reader_free(lstep_contents_reader *contents);

/* These give LSTEP_ERR_DAMAGED, LSTEP_ERR_MEMORY or LSTEP_ERR_TOO_BIG. Turn numbers are in the
 * block's header, so the caller sets them. */
lstep_result lstep_contents_read_opening(lstep_contents_reader *contents, lstep_bytes plain);
lstep_result lstep_contents_read_holders(lstep_contents_reader *contents, lstep_bytes plain);
lstep_result lstep_contents_read_snapshot(lstep_contents_reader *contents, lstep_bytes plain,
                                          lstep_recorded_snapshot *snapshot);
/* Takes one turn off `rest`. */
lstep_result lstep_contents_read_turn(lstep_contents_reader *contents, lstep_bytes *rest,
                                      lstep_turn *turn);

#endif
