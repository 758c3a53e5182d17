/* A datagram and its route, as sendmsg() and recvmsg() take them. */
#ifndef LSTEP_PLATFORM_POSIX_SOCKET_MESSAGE_H
#define LSTEP_PLATFORM_POSIX_SOCKET_MESSAGE_H

#include "platform/socket.h"

#include <arpa/inet.h>
#include <netinet/in.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "platform/socket_address.h"

/* What a message points at, beside its bytes. */
typedef struct lstep_message_room {
    lstep_socket_address address;
    union {
        size_t alignment;
        uint8_t bytes[64];
    } control;
} lstep_message_room;

/* With the source address, if the socket does not fix it. */
struct msghdr lstep_message_to(const lstep_socket *through, const lstep_route *to,
                               struct iovec *bytes, lstep_message_room *room);
void lstep_message_add_control(struct msghdr *message, lstep_message_room *room, int level,
                               int type, lstep_bytes value);

struct msghdr lstep_message_for_receiving(struct iovec *bytes, lstep_message_room *room);
lstep_route lstep_message_route(struct msghdr *received);

#endif
