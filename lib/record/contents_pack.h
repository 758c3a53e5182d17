/* Turns a file's contents into blocks' plain bytes. Check the buffer's `failed` at the end. */
#ifndef LSTEP_RECORD_CONTENTS_PACK_H
#define LSTEP_RECORD_CONTENTS_PACK_H

#include "record/contents.h"

void lstep_contents_pack_opening(lstep_buffer *out, const lstep_opening *opening);
void lstep_contents_pack_holders(lstep_buffer *out, lstep_holders holders);
/* All but the world's own bytes, which follow. */
void lstep_contents_pack_snapshot_head(lstep_buffer *out, const lstep_recorded_snapshot *snapshot);
void lstep_contents_pack_member(lstep_buffer *out, const lstep_roster_member *member);
/* One frame, which depends on no other. `newcomers` are packed members. */
void lstep_contents_pack_turn(lstep_buffer *out, const lstep_turn *turn, lstep_bytes newcomers,
                              lstep_held_list held_before);
/* Each tells, without parsing, whether a snapshot's head or a turn's next part holds input. */
bool lstep_contents_head_has_input(lstep_bytes head);
bool lstep_contents_is_at_input(lstep_bytes parts);

/* Takes one packed turn off `rest` without parsing it; false if there is none. */
bool lstep_contents_skip_turn(lstep_bytes *rest, uint32_t *command_count, bool *has_input);
/* Whether the bytes of two turns' frames have the same side changes and commands. */
bool lstep_contents_same_turn(lstep_bytes a, lstep_bytes b);

#endif
