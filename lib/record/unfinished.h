/* A file whose last jobs are still in the spool, and whose outcome somebody is to be told. */
#ifndef LSTEP_RECORD_UNFINISHED_H
#define LSTEP_RECORD_UNFINISHED_H

#include "record/writer.h"

/* Zero is none. */
typedef struct lstep_unfinished {
    bool is_awaited;
    uint64_t job_count;   /* It is done once the spool has done so many. */
    lstep_writer *writer; /* Null once the outcome is known. */
    bool owns_writer;
    lstep_failure outcome;
} lstep_unfinished;

/* Awaits all that the writer has been given. Unless the writer is handed over, call
 * lstep_unfinished_settle() before freeing it. */
void lstep_unfinished_await(lstep_unfinished *file, lstep_writer *writer, bool owns_writer);
/* Takes the writer's outcome so far as the file's, and lets the writer go. */
void lstep_unfinished_settle(lstep_unfinished *file);
/* True once, when it is done. */
bool lstep_unfinished_take(lstep_unfinished *file, lstep_spool *spool, lstep_failure *outcome);

#endif
