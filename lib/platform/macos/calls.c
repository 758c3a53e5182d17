#include "platform/posix/calls.h"

#include <fcntl.h>
#include <sys/socket.h>
#include <unistd.h>

/* macOS cannot make a socket with these flags already set. */
static void set_flags(int descriptor)
{
    (void)fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    (void)fcntl(descriptor, F_SETFL, O_NONBLOCK);
    (void)setsockopt(descriptor, SOL_SOCKET, SO_NOSIGPIPE, &(int){1}, sizeof(int));
}

int lstep_posix_udp_socket(int family)
{
    const int made = socket(family, SOCK_DGRAM, 0);
    if (made >= 0)
        set_flags(made);
    return made;
}

int lstep_posix_socket_pair(int ends[2])
{
    if (socketpair(AF_UNIX, SOCK_DGRAM, 0, ends) != 0)
        return -1;
    set_flags(ends[0]);
    set_flags(ends[1]);
    return 0;
}

void lstep_posix_condition_init(pthread_cond_t *condition)
{
    (void)pthread_cond_init(condition, NULL);
}

void lstep_posix_condition_wait(pthread_cond_t *condition, pthread_mutex_t *mutex,
                                uint64_t timeout_us)
{
    const struct timespec timeout = lstep_timespec_of(timeout_us);
    (void)pthread_cond_timedwait_relative_np(condition, mutex, &timeout);
}

/* Network volumes have no F_FULLFSYNC. */
int lstep_posix_sync(int descriptor)
{
    return fcntl(descriptor, F_FULLFSYNC) == 0 ? 0 : fsync(descriptor);
}

/* They stop threads through Mach. */
bool lstep_posix_is_collector_signal(int number)
{
    (void)number;
    return false;
}
