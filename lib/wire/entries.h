/* Log entries as bytes. */
#ifndef LSTEP_WIRE_ENTRIES_H
#define LSTEP_WIRE_ENTRIES_H

#include "wire/decoder.h"

/* Replaces what `out` holds; false when memory runs out. */
bool lstep_entry_encode(lstep_buffer *out, const lstep_entry *entry);

/* The entry points into the bytes and the decoder. */
lstep_result lstep_entry_decode(lstep_decoder *decoder, lstep_bytes bytes, lstep_entry *entry);

/* A turn's changes and commands. */
void lstep_write_turn(lstep_codec *codec, const lstep_entry *turn);
void lstep_read_turn(lstep_reader *in, lstep_decoder *decoder, lstep_entry *turn);

#endif
