/* The queue of jobs for a session's files, which are done in order: on a thread of their own, or
 * else a slice at a time. All calls are for the game's thread. */
#ifndef LSTEP_RECORD_SPOOL_H
#define LSTEP_RECORD_SPOOL_H

#include "platform/thread.h"
#include "record/sink.h"

typedef enum lstep_spool_mode {
    LSTEP_SPOOL_AT_ONCE,
    LSTEP_SPOOL_SLICES,
    LSTEP_SPOOL_THREAD
} lstep_spool_mode;

/* Zero, with an allocator, is ready for use. */
typedef struct lstep_spool {
    const lstep_allocator *allocator;
    lstep_spool_mode mode;
    uint64_t process; /* That started the thread. */
    uint64_t spent;   /* Bytes of the present slice. */
    uint64_t largest; /* Of the jobs in the queue. */
    uint64_t submitted;
    lstep_thread thread;

    /* Under the thread's lock. */
    struct lstep_queued_job *first;
    struct lstep_queued_job *last;
    uint64_t held_bytes;
    uint64_t finished;
    bool stop;
} lstep_spool;

/* Copies the job's head, retains its tail and opens its source again, unless it is done at once.
 * That it is with a null spool, and after all others if it cannot be queued. */
void lstep_spool_submit(lstep_spool *spool, lstep_job job);
/* Whether the first `count` jobs submitted are done. */
bool lstep_spool_has_done(lstep_spool *spool, uint64_t count);
/* Null unless the sink has failed. */
const lstep_failure *lstep_spool_failure_of(lstep_spool *spool, const lstep_sink *sink);

/* Without a thread, does a slice. True if more are to be done. */
bool lstep_spool_work(lstep_spool *spool);
/* Returns with every job done and no thread running. */
void lstep_spool_drain(lstep_spool *spool);
/* Whether this process is a forked child, which lacks the thread and may not take its lock. */
bool lstep_spool_is_inherited(const lstep_spool *spool);

#endif
