#include "platform/socket.h"
#include "platform/windows/calls.h"

enum { WAKE, TIMER };

static HANDLE handle_of(const lstep_waiter *waiter, size_t which)
{
    return (HANDLE)waiter->handles[which];
}

bool lstep_waiter_open(lstep_waiter *waiter, lstep_system_error *error)
{
    HANDLE wake = CreateEventW(NULL, FALSE, FALSE, NULL);
    HANDLE timer = wake ? lstep_timer_open() : NULL;
    *waiter = (lstep_waiter){timer != NULL, {(intptr_t)wake, (intptr_t)timer}};
    if (!timer)
        *error = lstep_system_error_of((int)GetLastError());
    if (wake && !timer)
        (void)CloseHandle(wake);
    return waiter->is_open;
}

void lstep_waiter_close(lstep_waiter *waiter)
{
    for (size_t i = 0; waiter->is_open && i < LSTEP_COUNT_OF(waiter->handles); i++)
        (void)CloseHandle(handle_of(waiter, i));
    waiter->is_open = false;
}

void lstep_waiter_wake(const lstep_waiter *waiter)
{
    (void)SetEvent(handle_of(waiter, WAKE));
}

void lstep_waiter_wait(const lstep_waiter *waiter, const lstep_socket *const *sockets, size_t count,
                       uint64_t timeout_us)
{
    HANDLE handles[2 + LSTEP_WATCHED_MAX] = {handle_of(waiter, WAKE)};
    DWORD listed = 1;
    for (size_t i = 0; i < count; i++)
        if (sockets[i]->is_open)
            handles[listed++] = sockets[i]->event;
    handles[listed++] = handle_of(waiter, TIMER);
    const DWORD ended = lstep_timer_wait(handles, listed, timeout_us);

    /* This resets the event. A receive that leaves a datagram behind sets it again. */
    WSANETWORKEVENTS happened;
    for (size_t i = 0; ended < listed && i < count; i++)
        if (sockets[i]->is_open && sockets[i]->event == handles[ended])
            (void)WSAEnumNetworkEvents((SOCKET)sockets[i]->handle, sockets[i]->event, &happened);
}
