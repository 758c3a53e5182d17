#include "platform/thread.h"

#include "base/memory.h"
#include "platform/posix/calls.h"

#include <signal.h>

typedef struct posix_thread {
    pthread_t handle;
    pthread_mutex_t mutex;
    pthread_cond_t signal;
} posix_thread;
_Static_assert(sizeof(posix_thread) <= sizeof((lstep_thread){0}.system), "no room for a thread");

static posix_thread *inside(lstep_thread *thread)
{
    return (posix_thread *)&thread->system;
}

static void destroy(lstep_thread *thread)
{
    (void)pthread_cond_destroy(&inside(thread)->signal);
    (void)pthread_mutex_destroy(&inside(thread)->mutex);
    thread->started = false;
}

/* The game's signal handlers must not run on a thread that it does not know of. But a fault whose
 * signal is blocked ends the program at once, unseen by its crash reporter. And a garbage
 * collector would wait for ever for a thread that had run a transport written in its language. */
static void list_blocked_signals(const sigset_t *by_game, sigset_t *blocked)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGABRT};
    (void)sigfillset(blocked);
    for (size_t i = 0; i < LSTEP_COUNT_OF(faults); i++)
        (void)sigdelset(blocked, faults[i]);
    for (int number = 1; number < NSIG; number++)
        if (lstep_posix_is_collector_signal(number) && sigismember(by_game, number) == 0)
            (void)sigdelset(blocked, number);
}

bool lstep_thread_start(lstep_thread *thread, void *(*run)(void *), void *argument)
{
    lstep_posix_condition_init(&inside(thread)->signal);
    (void)pthread_mutex_init(&inside(thread)->mutex, NULL);
    thread->started = true;

    sigset_t blocked;
    sigset_t before;
    (void)pthread_sigmask(SIG_SETMASK, NULL, &before);
    list_blocked_signals(&before, &blocked);
    (void)pthread_sigmask(SIG_SETMASK, &blocked, NULL);
    const int failed = pthread_create(&inside(thread)->handle, NULL, run, argument);
    (void)pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (failed)
        destroy(thread);
    return !failed;
}

void lstep_thread_join(lstep_thread *thread)
{
    if (!thread->started)
        return;
    (void)pthread_join(inside(thread)->handle, NULL);
    destroy(thread);
}

void lstep_thread_lock(lstep_thread *thread)
{
    if (thread->started)
        (void)pthread_mutex_lock(&inside(thread)->mutex);
}

void lstep_thread_unlock(lstep_thread *thread)
{
    if (thread->started)
        (void)pthread_mutex_unlock(&inside(thread)->mutex);
}

void lstep_thread_signal(lstep_thread *thread)
{
    if (thread->started)
        (void)pthread_cond_signal(&inside(thread)->signal);
}

void lstep_thread_await(lstep_thread *thread, uint64_t timeout_us)
{
    lstep_posix_condition_wait(&inside(thread)->signal, &inside(thread)->mutex, timeout_us);
}
