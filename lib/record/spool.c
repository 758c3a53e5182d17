#include "record/spool.h"

#include "platform/process.h"

/* Past this and two of the largest job, the game waits for the disk, so that nothing is lost. */
enum { HELD_BYTES_MAX = 64 << 20, NAP_US = 60000000 };

typedef struct lstep_queued_job {
    struct lstep_queued_job *next;
    lstep_job job;
    lstep_disk_file *from;
    uint8_t head[];
} queued_job;

static uint64_t weight_of(const lstep_job *job)
{
    return sizeof(queued_job) + job->head.size + job->tail.size;
}

static void discard(const lstep_spool *spool, queued_job *queued)
{
    if (queued->from)
        lstep_disk_close(queued->from);
    lstep_blob_release(queued->job.tail_owner);
    lstep_free(spool->allocator, queued->from);
    lstep_free(spool->allocator, queued);
}

static void note_failure(const lstep_job *job)
{
    if (job->sink && job->type != LSTEP_JOB_CLOSE)
        job->sink->has_failed = job->sink->failure.result != LSTEP_OK;
}

/* Does a slice of the oldest job, with the lock not held. */
static void step(lstep_spool *spool, queued_job *oldest)
{
    if (!lstep_job_step(&oldest->job))
        return;
    lstep_thread_lock(&spool->thread);
    note_failure(&oldest->job);
    spool->first = oldest->next;
    spool->held_bytes -= weight_of(&oldest->job);
    spool->finished++;
    lstep_thread_unlock(&spool->thread);
    discard(spool, oldest);
}

static void *run(void *argument)
{
    lstep_spool *spool = argument;
    for (;;) {
        lstep_thread_lock(&spool->thread);
        while (!spool->first && !spool->stop)
            lstep_thread_await(&spool->thread, NAP_US);
        queued_job *oldest = spool->first;
        lstep_thread_unlock(&spool->thread);
        if (!oldest)
            return NULL;
        step(spool, oldest);
    }
}

void lstep_spool_drain(lstep_spool *spool)
{
    lstep_thread_lock(&spool->thread);
    spool->stop = true;
    lstep_thread_unlock(&spool->thread);
    lstep_thread_signal(&spool->thread);
    lstep_thread_join(&spool->thread);
    spool->stop = false;
    while (spool->first)
        step(spool, spool->first);
}

/* Null if it cannot be made. */
static queued_job *copy_job(const lstep_spool *spool, const lstep_job *job)
{
    queued_job *queued = lstep_realloc(spool->allocator, NULL, sizeof *queued + job->head.size);
    if (!queued)
        return NULL;
    *queued = (queued_job){.job = *job};
    lstep_copy(queued->head, job->head.data, job->head.size);
    queued->job.head.data = queued->head;
    lstep_blob_retain(job->tail_owner);
    if (!job->from)
        return queued;
    queued->job.from = queued->from = lstep_alloc_zeroed(spool->allocator, sizeof *queued->from);
    if (queued->from && !lstep_disk_open(queued->from, job->from->path, NULL) &&
        lstep_disk_is_at(job->from, job->from->path))
        return queued;
    discard(spool, queued);
    return NULL;
}

static bool can_wait(lstep_spool *spool, const lstep_job *job)
{
    if (spool->mode == LSTEP_SPOOL_THREAD && !spool->thread.started) {
        spool->process = lstep_process_id();
        /* If the system has no thread to spare, slices do the work. */
        (void)lstep_thread_start(&spool->thread, run, spool);
    }
    if (spool->thread.started || spool->first)
        return true;
    if (spool->mode == LSTEP_SPOOL_AT_ONCE)
        return false;
    spool->spent += lstep_job_size(job);
    return spool->spent > LSTEP_SLICE_BYTES;
}

static void enqueue(lstep_spool *spool, queued_job *queued)
{
    const uint64_t weight = weight_of(&queued->job);
    lstep_thread_lock(&spool->thread);
    spool->largest = lstep_max(spool->first ? spool->largest : 0, weight);
    *(spool->first ? &spool->last->next : &spool->first) = queued;
    spool->last = queued;
    spool->held_bytes += weight;
    const bool is_full = spool->held_bytes > HELD_BYTES_MAX + 2 * spool->largest;
    lstep_thread_unlock(&spool->thread);
    lstep_thread_signal(&spool->thread);
    if (is_full)
        lstep_spool_drain(spool);
}

void lstep_spool_submit(lstep_spool *spool, lstep_job job)
{
    if (spool) {
        spool->submitted++;
        queued_job *queued = can_wait(spool, &job) ? copy_job(spool, &job) : NULL;
        if (queued) {
            enqueue(spool, queued);
            return;
        }
        lstep_spool_drain(spool);
        spool->finished++;
    }
    while (!lstep_job_step(&job))
        continue;
    note_failure(&job);
}

bool lstep_spool_has_done(lstep_spool *spool, uint64_t count)
{
    lstep_thread_lock(&spool->thread);
    const bool done = spool->finished >= count;
    lstep_thread_unlock(&spool->thread);
    return done;
}

const lstep_failure *lstep_spool_failure_of(lstep_spool *spool, const lstep_sink *sink)
{
    if (spool)
        lstep_thread_lock(&spool->thread);
    const bool has_failed = sink->has_failed;
    if (spool)
        lstep_thread_unlock(&spool->thread);
    return has_failed ? &sink->failure : NULL;
}

bool lstep_spool_work(lstep_spool *spool)
{
    if (spool->thread.started)
        return false;
    for (spool->spent = 0; spool->first && spool->spent < LSTEP_SLICE_BYTES;) {
        spool->spent += lstep_job_size(&spool->first->job);
        step(spool, spool->first);
    }
    spool->spent = 0;
    return spool->first != NULL;
}

bool lstep_spool_is_inherited(const lstep_spool *spool)
{
    return spool->thread.started && spool->process != lstep_process_id();
}
