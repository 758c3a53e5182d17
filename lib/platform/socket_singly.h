/* Batches for a system that has no call for one. */
#ifndef LSTEP_PLATFORM_SOCKET_SINGLY_H
#define LSTEP_PLATFORM_SOCKET_SINGLY_H

#include "platform/socket.h"

static inline size_t lstep_socket_send_singly(const lstep_socket *through,
                                              const lstep_parcel *parcels, size_t count)
{
    size_t done = 0;
    while (done < count && lstep_socket_send(through, &parcels[done].route,
                                             (lstep_bytes){parcels[done].data, parcels[done].size}))
        done++;
    return done;
}

static inline size_t lstep_socket_receive_singly(const lstep_socket *through, lstep_parcel *parcels,
                                                 size_t count)
{
    size_t done = 0;
    while (done < count && lstep_socket_receive(through, &parcels[done].route, parcels[done].data,
                                                &parcels[done].size))
        done++;
    return done;
}

#endif
