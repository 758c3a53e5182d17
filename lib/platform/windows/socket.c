#include "platform/socket.h"

#include "platform/windows/calls.h"

#include <mswsock.h>

enum { USUAL_HOPS = 128 };

/* One control message, as WSA_CMSG_DATA() would lay it out. */
typedef struct control_message {
    WSACMSGHDR header;
    union {
        IN_PKTINFO v4;
        IN6_PKTINFO v6;
    };
} control_message;

static void set_option(SOCKET handle, int level, int option, int value)
{
    (void)setsockopt(handle, level, option, (const char *)&value, sizeof value);
}

static bool find_receive(lstep_socket *made)
{
    GUID name = WSAID_WSARECVMSG;
    DWORD size = 0;
    return WSAIoctl((SOCKET)made->handle, SIO_GET_EXTENSION_FUNCTION_POINTER, &name, sizeof name,
                    (void *)&made->receive, sizeof made->receive, &size, NULL, NULL) == 0;
}

bool lstep_socket_open(lstep_socket *made, lstep_address local, lstep_socket_use use,
                       lstep_system_error *error)
{
    SOCKET handle = INVALID_SOCKET;
    *made = (lstep_socket){.is_open = lstep_winsock_open(&handle, &local)};
    made->handle = (intptr_t)handle;
    if (!made->is_open || !find_receive(made) || !(made->event = WSACreateEvent()) ||
        WSAEventSelect(handle, made->event, FD_READ) != 0) {
        *error = lstep_system_error_of(WSAGetLastError());
        lstep_socket_close(made);
        return false;
    }
    made->address = local;
    /* IP_PKTINFO and IPV6_PKTINFO are one number. */
    if (lstep_ip_is_any(&local.ip))
        set_option(handle, lstep_ip_is_v4(&local.ip) ? IPPROTO_IP : IPPROTO_IPV6, IP_PKTINFO, 1);
    if (use == LSTEP_SOCKET_DISCOVERY) {
        set_option(handle, SOL_SOCKET, SO_BROADCAST, 1);
    } else {
        set_option(handle, SOL_SOCKET, SO_RCVBUF, LSTEP_SOCKET_BUFFER_BYTES);
        set_option(handle, SOL_SOCKET, SO_SNDBUF, LSTEP_SOCKET_BUFFER_BYTES);
    }
    return true;
}

void lstep_socket_close(lstep_socket *closed)
{
    if (!closed->is_open)
        return;
    lstep_winsock_close((SOCKET)closed->handle);
    if (closed->event)
        (void)CloseHandle(closed->event);
    *closed = (lstep_socket){0};
}

void lstep_socket_set_hop_limit(const lstep_socket *limited, uint32_t hops)
{
    set_option((SOCKET)limited->handle, IPPROTO_IP, IP_TTL, hops ? (int)hops : USUAL_HOPS);
}

static WSABUF describe_source(control_message *control, const lstep_ip *source)
{
    const bool is_v4 = lstep_ip_is_v4(source);
    const size_t size = is_v4 ? sizeof control->v4 : sizeof control->v6;
    memset(control, 0, sizeof *control);
    control->header =
        (WSACMSGHDR){sizeof control->header + size, is_v4 ? IPPROTO_IP : IPPROTO_IPV6, IP_PKTINFO};
    if (is_v4)
        memcpy(&control->v4.ipi_addr, source->bytes + LSTEP_IPV4_AT, sizeof control->v4.ipi_addr);
    else
        memcpy(&control->v6.ipi6_addr, source, sizeof *source);
    return (WSABUF){(ULONG)(is_v4 ? control->header.cmsg_len : sizeof *control), (char *)control};
}

static bool lacks_room(void)
{
    const int error = WSAGetLastError();
    return error == WSAEWOULDBLOCK || error == WSAENOBUFS;
}

bool lstep_socket_send(const lstep_socket *through, const lstep_route *to, lstep_bytes datagram)
{
    lstep_socket_address address;
    const socklen_t size = lstep_to_socket_address(&to->address, &address);
    WSABUF bytes = {(ULONG)datagram.size, (char *)datagram.data};
    if (lstep_needs_source(&through->address, to)) {
        control_message control;
        WSAMSG message = {&address.any, size, &bytes, 1, describe_source(&control, &to->local), 0};
        DWORD sent = 0;
        if (WSASendMsg((SOCKET)through->handle, &message, 0, &sent, NULL, NULL) == 0)
            return true;
        /* Otherwise the machine may have lost that address, and another will do. */
        if (lacks_room())
            return false;
    }
    return sendto((SOCKET)through->handle, bytes.buf, (int)bytes.len, 0, &address.any, size) >= 0 ||
           !lacks_room();
}

static lstep_ip destination_of(const control_message *control)
{
    lstep_ip ip = {{0}};
    if (control->header.cmsg_type == IP_PKTINFO && control->header.cmsg_level == IPPROTO_IP)
        ip = lstep_ipv4(ntohl(control->v4.ipi_addr.s_addr));
    else if (control->header.cmsg_type == IP_PKTINFO)
        memcpy(&ip, &control->v6.ipi6_addr, sizeof ip);
    return ip;
}

bool lstep_socket_receive(const lstep_socket *through, lstep_route *from, void *data, size_t *size)
{
    for (;;) {
        lstep_socket_address address = {0};
        control_message control = {0};
        WSABUF room = {(ULONG)*size, data};
        WSAMSG message = {
            &address.any, sizeof address, &room, 1, {sizeof control, (char *)&control}, 0};
        DWORD got = 0;
        const int error =
            ((LPFN_WSARECVMSG)through->receive)((SOCKET)through->handle, &message, &got, NULL, NULL)
                ? WSAGetLastError()
                : 0;
        /* Reports on earlier sends are turned off, but a layered provider may not heed that. */
        if (error == WSAECONNRESET || error == WSAENETRESET)
            continue;
        if (error && error != WSAEMSGSIZE)
            return false;
        *from = (lstep_route){.address = lstep_from_socket_address(&address.any),
                              .local = destination_of(&control)};
        *size = error ? 0 : got;
        return true;
    }
}
