/* poll() on a socket pair. A kqueue would time more finely, but a forked child does not inherit it,
 * and could not tell its number from one of its own. */
#include "platform/posix/calls.h"
#include "platform/socket.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

enum { READER, WRITER };

bool lstep_waiter_open(lstep_waiter *waiter, lstep_system_error *error)
{
    int ends[2] = {-1, -1};
    const bool is_open = lstep_posix_socket_pair(ends) == 0;
    if (!is_open)
        *error = lstep_system_error_of(errno);
    *waiter = (lstep_waiter){is_open, {ends[READER], ends[WRITER]}};
    return is_open;
}

void lstep_waiter_close(lstep_waiter *waiter)
{
    for (size_t i = 0; waiter->is_open && i < LSTEP_COUNT_OF(waiter->handles); i++)
        (void)close((int)waiter->handles[i]);
    waiter->is_open = false;
}

/* If the pair is full, a wake is waiting already. */
void lstep_waiter_wake(const lstep_waiter *waiter)
{
    (void)write((int)waiter->handles[WRITER], "", 1);
}

void lstep_waiter_wait(const lstep_waiter *waiter, const lstep_socket *const *sockets, size_t count,
                       uint64_t timeout_us)
{
    struct pollfd watched[1 + LSTEP_WATCHED_MAX];
    const nfds_t watched_count =
        lstep_posix_watch(watched, (int)waiter->handles[READER], sockets, count);
    /* Rounded up, or the last part of a millisecond would be spent spinning. */
    const uint64_t timeout_ms = lstep_min(timeout_us / 1000 + (timeout_us % 1000 > 0), INT32_MAX);
    char wake = 0;
    if (poll(watched, watched_count, (int)timeout_ms) > 0 && watched[0].revents)
        while (read(watched[0].fd, &wake, 1) > 0)
            continue;
}
