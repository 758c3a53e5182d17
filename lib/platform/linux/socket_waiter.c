#undef _GNU_SOURCE
#define _GNU_SOURCE /* For ppoll(), whose timeout is finer than a millisecond. */

#include "platform/posix/calls.h"
#include "platform/socket.h"

#include <errno.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <unistd.h>

bool lstep_waiter_open(lstep_waiter *waiter, lstep_system_error *error)
{
    const int counter = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (counter < 0)
        *error = lstep_system_error_of(errno);
    *waiter = (lstep_waiter){.is_open = counter >= 0, .handles = {counter}};
    return waiter->is_open;
}

void lstep_waiter_close(lstep_waiter *waiter)
{
    if (waiter->is_open)
        (void)close((int)waiter->handles[0]);
    waiter->is_open = false;
}

void lstep_waiter_wake(const lstep_waiter *waiter)
{
    (void)eventfd_write((int)waiter->handles[0], 1);
}

void lstep_waiter_wait(const lstep_waiter *waiter, const lstep_socket *const *sockets, size_t count,
                       uint64_t timeout_us)
{
    struct pollfd watched[1 + LSTEP_WATCHED_MAX];
    const nfds_t watched_count =
        lstep_posix_watch(watched, (int)waiter->handles[0], sockets, count);
    const struct timespec timeout = lstep_timespec_of(timeout_us);
    eventfd_t wakes = 0;
    if (ppoll(watched, watched_count, &timeout, NULL) > 0 && watched[0].revents)
        (void)eventfd_read(watched[0].fd, &wakes);
}
