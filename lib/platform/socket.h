/* UDP sockets that never block, and waiting for them. Tests link a network in memory in place of
 * the files named socket*.c. */
#ifndef LSTEP_PLATFORM_SOCKET_H
#define LSTEP_PLATFORM_SOCKET_H

#include "base/buffer.h"
#include "base/link.h"
#include "platform/error.h"

/* Whether the system can cut one long packet into datagrams. */
typedef enum lstep_offload {
    LSTEP_OFFLOAD_UNTRIED,
    LSTEP_OFFLOAD_WORKS,
    LSTEP_OFFLOAD_FAILS
} lstep_offload;

/* Zero is closed. Programs that the game starts do not inherit it. */
typedef struct lstep_socket {
    bool is_open;
    lstep_address address; /* With the port that it got. */
    intptr_t handle;
    lstep_offload offload;
    void *event;           /* What a waiter waits on, where that is not the handle. */
    void (*receive)(void); /* The system's call, where each socket has to be asked for it. */
} lstep_socket;

typedef enum lstep_socket_use {
    /* Large buffers. A link's address comes from other peers, and must not make us broadcast. */
    LSTEP_SOCKET_LINKS,
    LSTEP_SOCKET_DISCOVERY /* May broadcast. */
} lstep_socket_use;

enum { LSTEP_SOCKET_BUFFER_BYTES = 4 << 20 }; /* The system may give less. */

/* Of the address's own family alone. */
bool lstep_socket_open(lstep_socket *made, lstep_address local, lstep_socket_use use,
                       lstep_system_error *error);
void lstep_socket_close(lstep_socket *closed);

/* False if the system has no room for the datagram now. After any other error it is lost, as it
 * might be on its way. */
bool lstep_socket_send(const lstep_socket *through, const lstep_route *to, lstep_bytes datagram);
/* For IPv4; 0 is the usual limit. */
void lstep_socket_set_hop_limit(const lstep_socket *limited, uint32_t hops);
/* False when nothing waits. `size` is the room in `data`, and becomes the datagram's size: 0 for
 * one that does not fit. */
bool lstep_socket_receive(const lstep_socket *through, lstep_route *from, void *data, size_t *size);

typedef struct lstep_parcel {
    lstep_route route;
    uint8_t *data;
    size_t size;
} lstep_parcel;

enum { LSTEP_BATCH_MAX = 32 };

/* Each does the same for up to LSTEP_BATCH_MAX datagrams, in order, and returns for how many it
 * would have been true. */
size_t lstep_socket_send_batch(lstep_socket *through, const lstep_parcel *parcels, size_t count);
size_t lstep_socket_receive_batch(const lstep_socket *through, lstep_parcel *parcels, size_t count);

/* Zero is closed. */
typedef struct lstep_waiter {
    bool is_open;
    intptr_t handles[2];
} lstep_waiter;

bool lstep_waiter_open(lstep_waiter *waiter, lstep_system_error *error);
void lstep_waiter_close(lstep_waiter *waiter);
/* From any thread: ends the present wait, or else the next. */
void lstep_waiter_wake(const lstep_waiter *waiter);

enum { LSTEP_WATCHED_MAX = 4 };

/* Sleeps until a datagram arrives, a wake or the time is up. It may end early. Any socket may be
 * closed. Receive from all of them before waiting again. */
void lstep_waiter_wait(const lstep_waiter *waiter, const lstep_socket *const *sockets, size_t count,
                       uint64_t timeout_us);

#endif
