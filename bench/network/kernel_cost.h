/* What real sockets cost on this machine, since the virtual network leaves that out. */
#ifndef BENCH_NETWORK_KERNEL_COST_H
#define BENCH_NETWORK_KERNEL_COST_H

#include <stddef.h>

typedef struct kernel_cost {
    double send_ns; /* On loopback, so with the delivery to the receiver's socket. */
    double receive_ns;
    double wake_ns; /* A sleep, and the read that finds the socket empty. */
} kernel_cost;

kernel_cost measure_kernel_cost(size_t datagram_bytes);

double thread_cpu_ns(void);

#endif
