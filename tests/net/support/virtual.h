/* A network and a clock in memory, which a program links in place of the platform's sockets.
 * Everything random, libsodium's keys too, follows one seed. */
#ifndef TESTS_NET_VIRTUAL_H
#define TESTS_NET_VIRTUAL_H

#include "base/buffer.h"
#include "base/link.h"

/* What happens to a datagram on one stretch of its way. */
typedef struct virtual_path {
    uint32_t delay_us;
    uint32_t jitter_us; /* Evenly spread on both sides of the delay. */
    uint32_t loss_percent;
    uint32_t bytes_per_second; /* Of a port, each way, behind a queue; 0 for any. */
    uint32_t queue_bytes;  /* That queue drops a datagram when it holds this much; 0 for never. */
    uint32_t buffer_bytes; /* Of a port: its socket is full when this much waits; 0 for never. */
} virtual_path;

typedef void virtual_tap(void *user, lstep_address from, lstep_address to, lstep_bytes datagram);

/* Starts afresh. Every socket must be closed. */
void virtual_reset(uint64_t seed);
uint64_t virtual_random(void);

uint64_t virtual_now_us(void);
void virtual_advance(uint64_t duration_us);

/* Every datagram takes the core path, and the paths of the two ports. */
void virtual_set_core(virtual_path path);
void virtual_set_port(uint16_t port, virtual_path path);

/* Shows each datagram as it is sent, lost or not. */
void virtual_set_tap(virtual_tap *tap, void *user);
/* Delivers a datagram at once, unseen by the tap. */
void virtual_inject(lstep_address from, uint16_t to_port, lstep_bytes datagram);
bool virtual_has_arrived(uint16_t port);
/* How long a datagram that the port sent now would wait for its line. */
uint64_t virtual_queued_us(uint16_t port);

#endif
