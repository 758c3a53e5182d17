#include "platform/windows/calls.h"

#include "base/memory.h"

/* Older SDKs lack these. */
enum { HIGH_RESOLUTION = 2 };
#define UDP_NETRESET _WSAIOW(IOC_VENDOR, 15)
#define UDP_CONNRESET _WSAIOW(IOC_VENDOR, 12)

bool lstep_winsock_start(void)
{
    WSADATA details;
    const int error = WSAStartup(MAKEWORD(2, 2), &details);
    WSASetLastError(error);
    return !error;
}

static void turn_off(SOCKET handle, DWORD report)
{
    BOOL is_on = FALSE;
    DWORD returned = 0;
    (void)WSAIoctl(handle, report, &is_on, sizeof is_on, NULL, 0, &returned, NULL, NULL);
}

bool lstep_winsock_open(SOCKET *made, lstep_address *local)
{
    if (!lstep_winsock_start())
        return false;
    const BOOL yes = TRUE;
    u_long never_blocks = 1;
    lstep_socket_address address;
    socklen_t size = lstep_to_socket_address(local, &address);
    *made = WSASocketW(address.any.sa_family, SOCK_DGRAM, IPPROTO_UDP, NULL, 0,
                       WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT);
    /* Without SO_EXCLUSIVEADDRUSE a second program may bind the port and take its datagrams. */
    if (*made == INVALID_SOCKET ||
        setsockopt(*made, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, (const char *)&yes, sizeof yes) != 0 ||
        (address.any.sa_family == AF_INET6 &&
         setsockopt(*made, IPPROTO_IPV6, IPV6_V6ONLY, (const char *)&yes, sizeof yes) != 0) ||
        ioctlsocket(*made, (long)FIONBIO, &never_blocks) != 0 ||
        bind(*made, &address.any, size) != 0 || getsockname(*made, &address.any, &size) != 0) {
        lstep_winsock_close(*made);
        return false;
    }
    *local = lstep_from_socket_address(&address.any);
    /* Otherwise a send to a peer that has gone makes a later receive fail. */
    turn_off(*made, UDP_CONNRESET);
    turn_off(*made, UDP_NETRESET);
    return true;
}

void lstep_winsock_close(SOCKET closed)
{
    const int error = WSAGetLastError();
    if (closed != INVALID_SOCKET)
        (void)closesocket(closed);
    (void)WSACleanup();
    WSASetLastError(error);
}

/* Windows has had the finer kind since version 1803 of Windows 10. */
HANDLE lstep_timer_open(void)
{
    HANDLE timer = CreateWaitableTimerExW(NULL, NULL, HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    return timer ? timer : CreateWaitableTimerExW(NULL, NULL, 0, TIMER_ALL_ACCESS);
}

DWORD lstep_timer_wait(const HANDLE *handles, DWORD count, uint64_t timeout_us)
{
    /* In units of 100 ns; negative is from now, whatever the wall clock does. */
    const LARGE_INTEGER due = {.QuadPart = -10 * (LONGLONG)lstep_min(timeout_us, INT64_MAX / 100)};
    const bool is_set =
        timeout_us && SetWaitableTimer(handles[count - 1], &due, 0, NULL, NULL, FALSE);
    const DWORD timeout_ms = is_set ? INFINITE : (DWORD)lstep_min(timeout_us / 1000, INT32_MAX);
    return WaitForMultipleObjects(count, handles, FALSE, timeout_ms) - WAIT_OBJECT_0;
}
