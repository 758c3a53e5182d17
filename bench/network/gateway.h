/* Puts one peer of the virtual network on a real socket, so that its system calls and sleeps can be
 * timed. Each other peer has a real socket of its own address on loopback, through which the
 * gateway passes its datagrams to and from that one. Delay, loss and time stay virtual. */
#ifndef BENCH_NETWORK_GATEWAY_H
#define BENCH_NETWORK_GATEWAY_H

#include <stdbool.h>
#include <stdint.h>

/* While it is on, each socket that opens gets its real twin. Any peer that takes part needs one. */
void gateway_reserve(bool is_on);

/* Advances the virtual time a little, and runs the other peers. */
typedef void gateway_step(void *user);

typedef struct gateway_cost {
    double cpu_ns; /* Of the calling thread, in and out of the kernel. */
    uint64_t sleeps;
    uint64_t batches;
} gateway_cost;

/* From now on the peer at `port` uses its real socket. While it sleeps, another thread calls `step`
 * until a datagram or the time wakes it. */
void gateway_start(uint16_t port, gateway_step *step, void *user);
gateway_cost gateway_stop(void);

#endif
