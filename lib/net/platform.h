/* What the network needs from the system beyond ENet's sockets. */
#ifndef LSTEP_NET_PLATFORM_H
#define LSTEP_NET_PLATFORM_H

#include <enet/enet.h>

#include <stdbool.h>
#include <stdint.h>

/* Lets another thread end a wait. Negative when there is none. */
typedef int lstep_waker;

lstep_waker lstep_waker_open(void);
void lstep_waker_close(lstep_waker waker);
void lstep_waker_wake(lstep_waker waker);
/* Either socket may be ENET_SOCKET_NULL. */
void lstep_waker_wait(lstep_waker waker, ENetSocket first, ENetSocket second, uint64_t timeout_us);

/* So that a program that the game starts does not keep the port busy. */
void lstep_keep_from_children(ENetSocket socket);

/* Why the last call to the system failed. */
typedef struct lstep_system_error {
    char text[96];
} lstep_system_error;

lstep_system_error lstep_last_system_error(void);

/* An IPv4 network that this machine is on, in host byte order. */
typedef struct lstep_interface {
    uint32_t ip;
    uint32_t mask;
    bool broadcasts;
} lstep_interface;

enum { LSTEP_INTERFACES_MAX = 64 };

size_t lstep_list_interfaces(lstep_interface interfaces[LSTEP_INTERFACES_MAX]);

#endif
