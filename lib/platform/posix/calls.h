/* The few calls in which Linux and macOS differ. Each system's calls.c has them. */
#ifndef LSTEP_PLATFORM_POSIX_CALLS_H
#define LSTEP_PLATFORM_POSIX_CALLS_H

#include "platform/socket.h"

#include <poll.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>
#include <time.h>

/* These sockets never block and close on exec. Like the system's calls, both fail with -1. */
int lstep_posix_udp_socket(int family);
int lstep_posix_socket_pair(int ends[2]);

/* A condition whose timeout ignores the wall clock. */
void lstep_posix_condition_init(pthread_cond_t *condition);
void lstep_posix_condition_wait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                uint64_t timeout_us);

/* fsync(), through the drive's own cache. */
int lstep_posix_sync(int descriptor);

/* Lists `first` and the open sockets for poll(), and returns how many that makes. */
static inline nfds_t lstep_posix_watch(struct pollfd *watched, int first,
                                       const lstep_socket *const *sockets, size_t count)
{
    nfds_t listed = 0;
    watched[listed++] = (struct pollfd){.fd = first, .events = POLLIN};
    for (size_t i = 0; i < count; i++)
        if (sockets[i]->is_open)
            watched[listed++] = (struct pollfd){.fd = (int)sockets[i]->handle, .events = POLLIN};
    return listed;
}

/* Cut to 68 years, which fits any time_t. */
static inline struct timespec lstep_timespec_of(uint64_t duration_us)
{
    const uint64_t seconds = duration_us / 1000000;
    return (struct timespec){.tv_sec = (time_t)(seconds < INT32_MAX ? seconds : INT32_MAX),
                             .tv_nsec = (long)(duration_us % 1000000 * 1000)};
}

static inline uint64_t lstep_posix_now_us(clockid_t clock)
{
    struct timespec now;
    (void)clock_gettime(clock, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

/* Whether Mono or Unity may stop threads with this signal, to collect garbage. */
bool lstep_posix_is_collector_signal(int number);

#endif
