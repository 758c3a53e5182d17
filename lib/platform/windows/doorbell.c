/* Windows has no datagram socket pairs. A loopback socket that is connected to itself hears nobody
 * else. */
#include "platform/doorbell.h"

#include "platform/windows/calls.h"

enum { ARRIVAL_MS_MAX = 100 };

bool lstep_doorbell_open(lstep_doorbell *bell, lstep_system_error *error)
{
    lstep_address own = lstep_ipv4_address(LSTEP_LOOPBACK_IPV4, 0);
    SOCKET handle = INVALID_SOCKET;
    bell->is_open = lstep_winsock_open(&handle, &own);
    bell->reader = bell->writer = (intptr_t)handle;
    lstep_socket_address address;
    const socklen_t size = lstep_to_socket_address(&own, &address);
    if (bell->is_open && connect(handle, &address.any, size) == 0)
        return true;
    *error = lstep_system_error_of(WSAGetLastError());
    lstep_doorbell_close(bell);
    return false;
}

void lstep_doorbell_close(lstep_doorbell *bell)
{
    if (bell->is_open)
        lstep_winsock_close((SOCKET)bell->reader);
    bell->is_open = false;
}

/* Loopback need not have delivered the byte when send() returns. */
void lstep_doorbell_ring(const lstep_doorbell *bell)
{
    WSAPOLLFD watched = {.fd = (SOCKET)bell->reader, .events = POLLRDNORM};
    if (send((SOCKET)bell->writer, "", 1, 0) == 1)
        (void)WSAPoll(&watched, 1, ARRIVAL_MS_MAX);
}
