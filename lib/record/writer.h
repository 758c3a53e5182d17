/* Cuts a match into blocks, and passes them to a spool for a file or a buffer. */
#ifndef LSTEP_RECORD_WRITER_H
#define LSTEP_RECORD_WRITER_H

#include "record/spool.h"

typedef struct lstep_writer {
    lstep_spool *spool; /* With none, everything is written at once. */
    lstep_sink *sink;   /* While it has jobs, only its file's path and handle may be read. */
    uint32_t format;
    lstep_file_kind kind;
    uint64_t first_new_turn; /* Earlier turns have their hashes, if they are run again. */
    lstep_buffer plain;
    lstep_failure failure; /* The first one known; later writes do nothing. */
} lstep_writer;

/* Begins a file in `memory` or, if that is null, as a draft of `path`. Null when memory runs out;
 * any other failure is in the writer. */
lstep_writer *lstep_writer_new(const lstep_allocator *allocator, lstep_spool *spool,
                               const char *path, lstep_buffer *memory);
/* What it has been given is still written. Accepts null. */
void lstep_writer_free(lstep_writer *writer);
/* Frees `first`, and has `writer`, which has written nothing yet, fail if that one does. */
void lstep_writer_follow(lstep_writer *writer, lstep_writer *first);

/* Rewrites the header, if the file is of an older format. */
void lstep_write_format(lstep_writer *writer, uint32_t format);
void lstep_write_opening(lstep_writer *writer, lstep_bytes plain);
/* In place of an opening: the first `size` bytes of a file that begins with this one. */
void lstep_write_copy(lstep_writer *writer, const lstep_disk_file *from, const lstep_block *opening,
                      uint64_t size);
void lstep_write_holders(lstep_writer *writer, lstep_bytes plain);
/* `owner` holds the world's bytes, and is retained in place of a copy. */
void lstep_write_snapshot(lstep_writer *writer, uint64_t next_turn, uint8_t flags, lstep_bytes head,
                          lstep_bytes world, lstep_blob *owner);
void lstep_write_void(lstep_writer *writer, uint64_t from_turn);
/* Any number of packed turns, or of a hash log's reports, in as many blocks as they need. */
void lstep_write_turns(lstep_writer *writer, uint64_t first_turn, lstep_bytes turns);
void lstep_write_hashes(lstep_writer *writer, lstep_bytes reports);

/* Makes what has been written durable, under the file's real name, and marks the file with its
 * kind and size. */
void lstep_writer_commit(lstep_writer *writer);

/* LSTEP_OK, or the writer's failure so far. */
lstep_result lstep_writer_outcome(lstep_writer *writer, lstep_failure *failure);

#endif
