#include "platform/posix/calls.h"

#include <signal.h>
#include <sys/socket.h>
#include <unistd.h>

int lstep_posix_udp_socket(int family)
{
    return socket(family, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
}

int lstep_posix_socket_pair(int ends[2])
{
    return socketpair(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0, ends);
}

void lstep_posix_condition_init(pthread_cond_t *condition)
{
    pthread_condattr_t monotonic;
    (void)pthread_condattr_init(&monotonic);
    (void)pthread_condattr_setclock(&monotonic, CLOCK_MONOTONIC);
    (void)pthread_cond_init(condition, &monotonic);
    (void)pthread_condattr_destroy(&monotonic);
}

void lstep_posix_condition_wait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                uint64_t timeout_us)
{
    const uint64_t now_us = lstep_posix_now_us(CLOCK_MONOTONIC) + 1;
    const struct timespec until =
        lstep_timespec_of(timeout_us < UINT64_MAX - now_us ? now_us + timeout_us : UINT64_MAX);
    (void)pthread_cond_timedwait(condition, mutex, &until);
}

int lstep_posix_sync(int descriptor)
{
    return fsync(descriptor);
}

bool lstep_posix_is_collector_signal(int number)
{
    return number == SIGPWR || number == SIGXCPU || (number >= SIGRTMIN && number <= SIGRTMAX);
}
