/* For in6_pktinfo, on Linux and on macOS. */
#undef _GNU_SOURCE
#define _GNU_SOURCE
#define __APPLE_USE_RFC_3542

#include "platform/posix/socket_message.h"

void lstep_message_add_control(struct msghdr *message, lstep_message_room *room, int level,
                               int type, lstep_bytes value)
{
    uint8_t *end = room->control.bytes + message->msg_controllen;
    struct cmsghdr header = {.cmsg_level = level, .cmsg_type = type};
    header.cmsg_len = (socklen_t)CMSG_LEN(value.size);
    memset(end, 0, CMSG_SPACE(value.size));
    memcpy(end, &header, sizeof header);
    memcpy(end + CMSG_LEN(0), value.data, value.size);
    message->msg_control = &room->control;
    message->msg_controllen += (socklen_t)CMSG_SPACE(value.size);
}

static void set_source(struct msghdr *message, lstep_message_room *room, const lstep_ip *source)
{
    struct in_pktinfo v4 = {0};
    struct in6_pktinfo v6 = {0};
    memcpy(&v4.ipi_spec_dst, source->bytes + LSTEP_IPV4_AT, sizeof v4.ipi_spec_dst);
    memcpy(&v6.ipi6_addr, source, sizeof *source);
    if (lstep_ip_is_v4(source))
        lstep_message_add_control(message, room, IPPROTO_IP, IP_PKTINFO,
                                  (lstep_bytes){(const uint8_t *)&v4, sizeof v4});
    else
        lstep_message_add_control(message, room, IPPROTO_IPV6, IPV6_PKTINFO,
                                  (lstep_bytes){(const uint8_t *)&v6, sizeof v6});
}

struct msghdr lstep_message_to(const lstep_socket *through, const lstep_route *to,
                               struct iovec *bytes, lstep_message_room *room)
{
    struct msghdr message = {.msg_name = &room->address,
                             .msg_namelen = lstep_to_socket_address(&to->address, &room->address),
                             .msg_iov = bytes,
                             .msg_iovlen = 1};
    if (lstep_needs_source(&through->address, to))
        set_source(&message, room, &to->local);
    return message;
}

struct msghdr lstep_message_for_receiving(struct iovec *bytes, lstep_message_room *room)
{
    room->address = (lstep_socket_address){0};
    return (struct msghdr){.msg_name = &room->address,
                           .msg_namelen = sizeof room->address,
                           .msg_iov = bytes,
                           .msg_iovlen = 1,
                           .msg_control = &room->control,
                           .msg_controllen = sizeof room->control};
}

lstep_route lstep_message_route(struct msghdr *received)
{
    const struct cmsghdr *header = CMSG_FIRSTHDR(received);
    lstep_route route = {.address = lstep_from_socket_address(received->msg_name)};
    if (header && header->cmsg_level == IPPROTO_IP) {
        struct in_pktinfo v4;
        memcpy(&v4, CMSG_DATA(header), sizeof v4);
        route.local = lstep_ipv4(ntohl(v4.ipi_addr.s_addr));
    } else if (header && header->cmsg_level == IPPROTO_IPV6) {
        memcpy(&route.local, CMSG_DATA(header) + offsetof(struct in6_pktinfo, ipi6_addr),
               sizeof route.local);
    }
    return route;
}
