/* Linux. */
#define _GNU_SOURCE /* For ppoll(), whose timeout is finer than a millisecond. */

#include "net/platform.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>

lstep_waker lstep_waker_open(void)
{
    return eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
}

void lstep_waker_close(lstep_waker waker)
{
    if (waker >= 0)
        close(waker);
}

void lstep_waker_wake(lstep_waker waker)
{
    eventfd_write(waker, 1);
}

void lstep_waker_wait(lstep_waker waker, ENetSocket first, ENetSocket second, uint64_t timeout_us)
{
    struct pollfd watched[] = {{.fd = waker, .events = POLLIN},
                               {.fd = first, .events = POLLIN},
                               {.fd = second, .events = POLLIN}};
    const struct timespec timeout = {.tv_sec = (time_t)lstep_min(timeout_us / 1000000, INT32_MAX),
                                     .tv_nsec = (long)(timeout_us % 1000000 * 1000)};
    eventfd_t wakes = 0;
    if (ppoll(watched, LSTEP_COUNT_OF(watched), &timeout, NULL) > 0 && watched[0].revents)
        eventfd_read(waker, &wakes);
}

void lstep_keep_from_children(ENetSocket socket)
{
    fcntl(socket, F_SETFD, FD_CLOEXEC);
}

lstep_system_error lstep_last_system_error(void)
{
    lstep_system_error error;
    (void)snprintf(error.text, sizeof error.text, "%s", strerror(errno));
    return error;
}

static uint32_t ip_of(const struct sockaddr *address)
{
    struct sockaddr_in internet;
    memcpy(&internet, address, sizeof internet);
    return ntohl(internet.sin_addr.s_addr);
}

size_t lstep_list_interfaces(lstep_interface interfaces[LSTEP_INTERFACES_MAX])
{
    struct ifaddrs *all = NULL;
    size_t count = 0;
    if (getifaddrs(&all) != 0)
        return 0;
    for (const struct ifaddrs *at = all; at && count < LSTEP_INTERFACES_MAX; at = at->ifa_next)
        if (at->ifa_addr && at->ifa_addr->sa_family == AF_INET && at->ifa_flags & IFF_UP)
            interfaces[count++] = (lstep_interface){ip_of(at->ifa_addr), ip_of(at->ifa_netmask),
                                                    (at->ifa_flags & IFF_BROADCAST) != 0};
    freeifaddrs(all);
    return count;
}
