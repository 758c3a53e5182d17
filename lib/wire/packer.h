/* Writes MessagePack to a buffer. Check the buffer's `failed` once, at the end. */
#ifndef LSTEP_WIRE_PACKER_H
#define LSTEP_WIRE_PACKER_H

#include "base/buffer.h"

void lstep_pack_array(lstep_buffer *out, size_t count);
void lstep_pack_uint(lstep_buffer *out, uint64_t value);
void lstep_pack_int(lstep_buffer *out, int64_t value);
void lstep_pack_bytes(lstep_buffer *out, lstep_bytes bytes);
void lstep_pack_extension(lstep_buffer *out, uint64_t type, lstep_bytes bytes);
void lstep_pack_text(lstep_buffer *out, const char *text);

/* IDs below 2^53, as an array of differences from the one before. */
void lstep_pack_ids(lstep_buffer *out, const lstep_id *ids, size_t count);

#endif
