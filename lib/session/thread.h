/* The platform's thread, lock and signal. */
#ifndef LSTEP_SESSION_THREAD_H
#define LSTEP_SESSION_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

/* Zero is a thread that has not started, whose lock does nothing. */
typedef struct lstep_thread {
    bool started;
    pthread_t handle;
    pthread_mutex_t mutex;
    pthread_cond_t signal;
} lstep_thread;

bool lstep_thread_start(lstep_thread *thread, void *(*run)(void *), void *argument);
void lstep_thread_join(lstep_thread *thread);

void lstep_thread_lock(lstep_thread *thread);
void lstep_thread_unlock(lstep_thread *thread);
void lstep_thread_signal(lstep_thread *thread);
/* With the lock held: sleeps until a signal, or for at most `timeout_us`. */
void lstep_thread_await(lstep_thread *thread, uint64_t timeout_us);

#endif
