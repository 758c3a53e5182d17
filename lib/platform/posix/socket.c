/* For IPV6_RECVPKTINFO, on Linux and on macOS. */
#undef _GNU_SOURCE
#define _GNU_SOURCE
#define __APPLE_USE_RFC_3542

#include "platform/socket.h"

#include "platform/posix/calls.h"
#include "platform/posix/socket_message.h"

#include <errno.h>
#include <unistd.h>

enum { BUFFER_BYTES_MIN = 128 << 10, USUAL_HOPS = 64 };

static bool set_option(int descriptor, int level, int option, int value)
{
    return setsockopt(descriptor, level, option, &value, sizeof value) == 0;
}

/* Linux caps a size that is too large, and macOS refuses it. */
static void widen(int descriptor, int option)
{
    int size = LSTEP_SOCKET_BUFFER_BYTES;
    while (!set_option(descriptor, SOL_SOCKET, option, size) && size > BUFFER_BYTES_MIN)
        size /= 2;
}

bool lstep_socket_open(lstep_socket *made, lstep_address local, lstep_socket_use use,
                       lstep_system_error *error)
{
    lstep_socket_address address;
    socklen_t size = lstep_to_socket_address(&local, &address);
    const bool is_v4 = lstep_ip_is_v4(&local.ip);
    const int descriptor = lstep_posix_udp_socket(address.any.sa_family);
    *made = (lstep_socket){.is_open = descriptor >= 0, .handle = descriptor};
    if (!made->is_open || (!is_v4 && !set_option(descriptor, IPPROTO_IPV6, IPV6_V6ONLY, 1)) ||
        bind(descriptor, &address.any, size) != 0 ||
        getsockname(descriptor, &address.any, &size) != 0) {
        *error = lstep_system_error_of(errno);
        lstep_socket_close(made);
        return false;
    }
    made->address = lstep_from_socket_address(&address.any);
    if (lstep_ip_is_any(&local.ip))
        (void)set_option(descriptor, is_v4 ? IPPROTO_IP : IPPROTO_IPV6,
                         is_v4 ? IP_PKTINFO : IPV6_RECVPKTINFO, 1);
    if (use == LSTEP_SOCKET_DISCOVERY) {
        (void)set_option(descriptor, SOL_SOCKET, SO_BROADCAST, 1);
    } else {
        widen(descriptor, SO_RCVBUF);
        widen(descriptor, SO_SNDBUF);
    }
    return true;
}

/* Marked first, so that a child forked in between cannot close a number that is another's. */
void lstep_socket_close(lstep_socket *closed)
{
    const bool was_open = closed->is_open;
    closed->is_open = false;
    if (was_open)
        (void)close((int)closed->handle);
}

void lstep_socket_set_hop_limit(const lstep_socket *limited, uint32_t hops)
{
    (void)set_option((int)limited->handle, IPPROTO_IP, IP_TTL, hops ? (int)hops : USUAL_HOPS);
}

static bool lacks_room(void)
{
    return errno == EAGAIN || errno == ENOBUFS || errno == EINTR;
}

bool lstep_socket_send(const lstep_socket *through, const lstep_route *to, lstep_bytes datagram)
{
    lstep_message_room room;
    struct iovec bytes = {(void *)datagram.data, datagram.size};
    const struct msghdr message = lstep_message_to(through, to, &bytes, &room);
    if (message.msg_control) {
        if (sendmsg((int)through->handle, &message, 0) >= 0)
            return true;
        /* Otherwise the machine may have lost that address, and another will do. */
        if (lacks_room())
            return false;
    }
    return sendto((int)through->handle, datagram.data, datagram.size, 0, &room.address.any,
                  message.msg_namelen) >= 0 ||
           !lacks_room();
}

bool lstep_socket_receive(const lstep_socket *through, lstep_route *from, void *data, size_t *size)
{
    lstep_message_room room;
    struct iovec bytes = {.iov_base = data, .iov_len = *size};
    struct msghdr message = lstep_message_for_receiving(&bytes, &room);
    const ssize_t got = recvmsg((int)through->handle, &message, 0);
    if (got < 0)
        return false;
    *from = lstep_message_route(&message);
    *size = message.msg_flags & MSG_TRUNC ? 0 : (size_t)got;
    return true;
}
