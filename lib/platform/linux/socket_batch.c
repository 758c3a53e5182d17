/* Many datagrams in one call. A run of one size for one peer also passes the network stack as a
 * single packet, which is cut up only at the end (segmentation offload). */
#undef _GNU_SOURCE
#define _GNU_SOURCE /* For sendmmsg() and recvmmsg(). */

#include "platform/posix/socket_message.h"
#include "platform/socket_singly.h"

#include <errno.h>

enum { SEGMENT_OPTION = 103 }; /* UDP_SEGMENT, which older headers lack. */

/* A kernel before 4.18 would ignore the request, and send a run as one datagram. */
static bool can_offload(lstep_socket *through)
{
    int size = 0;
    socklen_t room = sizeof size;
    if (through->offload == LSTEP_OFFLOAD_UNTRIED)
        through->offload =
            getsockopt((int)through->handle, IPPROTO_UDP, SEGMENT_OPTION, &size, &room)
                ? LSTEP_OFFLOAD_FAILS
                : LSTEP_OFFLOAD_WORKS;
    return through->offload == LSTEP_OFFLOAD_WORKS;
}

/* Only the last of a run may be shorter. */
static size_t run_length(lstep_socket *through, const lstep_parcel *parcels, size_t count)
{
    size_t length = 1;
    while (length < count && parcels[length - 1].size == parcels->size && parcels[length].size &&
           parcels[length].size <= parcels->size &&
           lstep_same_route(&parcels[length].route, &parcels->route) &&
           lstep_same_ip(&parcels[length].route.local, &parcels->route.local))
        length++;
    return length > 1 && can_offload(through) ? length : 1;
}

/* Returns how many it sent, which is 0 after any error. */
static size_t send_some(lstep_socket *through, const lstep_parcel *parcels, size_t count)
{
    struct mmsghdr messages[LSTEP_BATCH_MAX];
    struct iovec bytes[LSTEP_BATCH_MAX];
    lstep_message_room rooms[LSTEP_BATCH_MAX];
    unsigned listed = 0;
    for (size_t i = 0; i < count; i++)
        bytes[i] = (struct iovec){parcels[i].data, parcels[i].size};
    for (size_t at = 0; at < count; at += messages[listed++].msg_hdr.msg_iovlen) {
        struct msghdr *message = &messages[listed].msg_hdr;
        const uint16_t size = (uint16_t)parcels[at].size;
        *message = lstep_message_to(through, &parcels[at].route, &bytes[at], &rooms[listed]);
        message->msg_iovlen = (uint8_t)run_length(through, parcels + at, count - at);
        if (message->msg_iovlen > 1)
            lstep_message_add_control(message, &rooms[listed], IPPROTO_UDP, SEGMENT_OPTION,
                                      (lstep_bytes){(const uint8_t *)&size, sizeof size});
    }
    const int sent = sendmmsg((int)through->handle, messages, listed, 0);
    /* The interface cannot make checksums. */
    if (sent < 0 && errno == EIO)
        through->offload = LSTEP_OFFLOAD_FAILS;
    size_t done = 0;
    for (int i = 0; i < sent; i++)
        done += messages[i].msg_hdr.msg_iovlen;
    return done;
}

size_t lstep_socket_send_batch(lstep_socket *through, const lstep_parcel *parcels, size_t count)
{
    size_t done = 0;
    while (done < count) {
        size_t sent = count - done > 1 ? send_some(through, parcels + done, count - done) : 0;
        /* Sent alone, a datagram gets a second try with another source, or is given up. */
        if (!sent)
            sent = lstep_socket_send_singly(through, parcels + done, 1);
        if (!sent)
            break;
        done += sent;
    }
    return done;
}

size_t lstep_socket_receive_batch(const lstep_socket *through, lstep_parcel *parcels, size_t count)
{
    struct mmsghdr messages[LSTEP_BATCH_MAX];
    struct iovec bytes[LSTEP_BATCH_MAX];
    lstep_message_room rooms[LSTEP_BATCH_MAX];
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (struct iovec){parcels[i].data, parcels[i].size};
        messages[i] =
            (struct mmsghdr){.msg_hdr = lstep_message_for_receiving(&bytes[i], &rooms[i])};
    }
    const int got = recvmmsg((int)through->handle, messages, (unsigned)count, 0, NULL);
    /* A sandbox may not know the call. */
    if (got < 0)
        return errno == EAGAIN ? 0 : lstep_socket_receive_singly(through, parcels, count);
    for (int i = 0; i < got; i++) {
        parcels[i].route = lstep_message_route(&messages[i].msg_hdr);
        parcels[i].size = messages[i].msg_hdr.msg_flags & MSG_TRUNC ? 0 : messages[i].msg_len;
    }
    return (size_t)got;
}
