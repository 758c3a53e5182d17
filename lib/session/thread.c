#include "session/thread.h"

#include <signal.h>
#include <time.h>

static void destroy(lstep_thread *thread)
{
    (void)pthread_cond_destroy(&thread->signal);
    (void)pthread_mutex_destroy(&thread->mutex);
    thread->started = false;
}

bool lstep_thread_start(lstep_thread *thread, void *(*run)(void *), void *argument)
{
    pthread_condattr_t monotonic;
    (void)pthread_condattr_init(&monotonic);
    (void)pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    (void)pthread_cond_init(&thread->signal, &monotonic);
    (void)pthread_condattr_destroy(&monotonic);
    (void)pthread_mutex_init(&thread->mutex, NULL);
    thread->started = true;

    /* The game's signal handlers must not run on a thread that it does not know of. */
    sigset_t all;
    sigset_t before;
    (void)sigfillset(&all);
    (void)pthread_sigmask(SIG_SETMASK, &all, &before);
    const int failed = pthread_create(&thread->handle, NULL, run, argument);
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failed)
        destroy(thread);
    return !failed;
}

void lstep_thread_join(lstep_thread *thread)
{
    if (!thread->started)
        return;
    (void)pthread_join(thread->handle, NULL);
    destroy(thread);
}

void lstep_thread_lock(lstep_thread *thread)
{
    if (thread->started)
        (void)pthread_mutex_lock(&thread->mutex);
}

void lstep_thread_unlock(lstep_thread *thread)
{
    if (thread->started)
        (void)pthread_mutex_unlock(&thread->mutex);
}

void lstep_thread_signal(lstep_thread *thread)
{
    if (thread->started)
        (void)pthread_cond_signal(&thread->signal);
}

void lstep_thread_await(lstep_thread *thread, uint64_t timeout_us)
{
    struct timespec until;
    (void)clock_gettime(CLOCK_MONOTONIC, &until);
    const uint64_t nanoseconds = (uint64_t)until.tv_nsec + timeout_us % 1000000 * 1000;
    until.tv_sec += (time_t)(timeout_us / 1000000 + nanoseconds / 1000000000);
    until.tv_nsec = (long)(nanoseconds % 1000000000);
    (void)pthread_cond_timedwait(&thread->signal, &thread->mutex, &until);
}
