/* The slow half of writing a file: compressing, checksumming, appending and syncing. It takes
 * jobs, a slice at a time, on whichever thread runs them. */
#ifndef LSTEP_RECORD_SINK_H
#define LSTEP_RECORD_SINK_H

#include "record/block.h"
#include "record/disk.h"

enum { LSTEP_SLICE_BYTES = 1 << 20 };

typedef struct lstep_sink {
    lstep_disk_file file;
    lstep_buffer *memory; /* In place of the file. */
    uint64_t size;
    lstep_block opening;
    struct ZSTD_CCtx_s *compressor;
    void *checksum_room;
    lstep_buffer stored;
    /* A file that must have been written for this one to be. It is freed with this one. */
    struct lstep_sink *prerequisite;
    bool syncs_as_it_goes; /* So that no slice waits for all of a large draft. */
    lstep_failure failure; /* The first one; later jobs do nothing. */
    bool has_failed;       /* Under the spool's lock. Once it is set, `failure` may be read. */
} lstep_sink;

typedef enum lstep_job_type {
    LSTEP_JOB_BLOCK,  /* `block`, whose plain bytes are `head` and then `tail`. */
    LSTEP_JOB_COPY,   /* The first `copy_size` bytes of `from`, whose opening is `block`. */
    LSTEP_JOB_FORMAT, /* Puts `format` in the file's header. */
    LSTEP_JOB_COMMIT, /* Marks the file as of `kind`, syncs it and gives it its name. */
    LSTEP_JOB_CLOSE,  /* Frees the sink. */
    LSTEP_JOB_CALL    /* Has no sink, and calls `call`. It cannot be sliced. */
} lstep_job_type;

/* A large block is gone over more than once, so that it needs no buffer of its own size and the
 * file still grows only at its end. */
typedef enum lstep_pass { LSTEP_PASS_MEASURE, LSTEP_PASS_CHECKSUM, LSTEP_PASS_APPEND } lstep_pass;

typedef struct lstep_job {
    lstep_job_type type;
    lstep_sink *sink;
    lstep_block block;
    lstep_bytes head;
    lstep_bytes tail;
    lstep_blob *tail_owner;
    const lstep_disk_file *from;
    uint64_t copy_size;
    uint32_t format;
    lstep_file_kind kind;
    void (*call)(void *argument);
    void *argument;

    lstep_pass pass;
    uint64_t done; /* Plain bytes, in this pass. */
} lstep_job;

/* Begins a file in `memory` or, if that is null, as a draft of `path`. Null when memory runs out;
 * any other failure is in the sink. */
lstep_sink *lstep_sink_new(const lstep_allocator *allocator, const char *path,
                           lstep_buffer *memory);

/* How many bytes a job goes over. */
uint64_t lstep_job_size(const lstep_job *job);
/* Does a slice of it, and is true once it is done. */
bool lstep_job_step(lstep_job *job);

#endif
