/* The system's headers, and what several files of this folder need. */
#ifndef LSTEP_PLATFORM_WINDOWS_CALLS_H
#define LSTEP_PLATFORM_WINDOWS_CALLS_H

#include "base/link.h"

#include <winsock2.h> /* Before windows.h, which might bring the old Winsock. */

#include <windows.h>
#include <ws2tcpip.h>

#include "platform/socket_address.h"

/* Winsock counts its users, so each one starts it, and calls WSACleanup() when done. Like Winsock's
 * own calls, these three leave the cause of a failure in WSAGetLastError(). */
bool lstep_winsock_start(void);
/* Bound and not blocking; `local` gets the port. It holds Winsock until it is closed. */
bool lstep_winsock_open(SOCKET *made, lstep_address *local);
void lstep_winsock_close(SOCKET closed);

/* The timeout of a wait is rounded up to a tick of 15.6 ms, and this timer's is not. Null if it
 * cannot be made. */
HANDLE lstep_timer_open(void);
/* Waits for one of `handles`, of which the last is such a timer. Returns its index. */
DWORD lstep_timer_wait(const HANDLE *handles, DWORD count, uint64_t timeout_us);

#endif
