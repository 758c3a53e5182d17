/* A frame is a length and that many bytes; a record is a frame of one MessagePack array. Frames let
 * a reader skip turns unparsed, and keep each parse small: msgpack-c takes 24 bytes a value. */
#ifndef LSTEP_RECORD_FRAME_H
#define LSTEP_RECORD_FRAME_H

#include "wire/reader.h"

enum { LSTEP_RECORD_BYTES_MAX = 2 * 1024 * 1024 };

/* What is appended between these two calls becomes a frame. */
size_t lstep_frame_begin(lstep_buffer *out);
void lstep_frame_end(lstep_buffer *out, size_t begun);
/* Begins a record of so many fields; lstep_frame_end() ends it. */
size_t lstep_record_begin(lstep_buffer *out, size_t field_count);
/* The length alone, for a frame whose bytes lie elsewhere. */
void lstep_frame_length(lstep_buffer *out, size_t size);

/* Takes the first frame off `rest`; false if there is no whole one. */
bool lstep_frame_take(lstep_bytes *rest, lstep_bytes *frame);
/* Takes a record off `rest` and parses it. The parser's `bad` sticks from record to record. */
lstep_reader lstep_record_take(lstep_parser *parser, lstep_bytes *rest);
/* LSTEP_OK, LSTEP_ERR_DAMAGED or LSTEP_ERR_MEMORY for the records so far; then starts afresh. */
lstep_result lstep_record_verdict(lstep_parser *parser);

#endif
