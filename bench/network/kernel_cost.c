#include "kernel_cost.h"

#include "report.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

enum { ROUNDS = 200, BATCH = 32 };

double thread_cpu_ns(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

kernel_cost measure_kernel_cost(size_t datagram_bytes)
{
    struct sockaddr_in self = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    struct sockaddr *address = (struct sockaddr *)&self;
    socklen_t size = sizeof self;
    const int udp = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK, 0);
    if (udp < 0 || bind(udp, address, size) != 0 || getsockname(udp, address, &size) != 0)
        report_failure("cannot open a socket on loopback");

    char datagram[2048] = {0};
    kernel_cost cost = {0};
    for (int round = 0; round < ROUNDS; round++) {
        const double start_ns = thread_cpu_ns();
        for (int i = 0; i < BATCH; i++)
            sendto(udp, datagram, datagram_bytes, 0, address, size);
        const double sent_ns = thread_cpu_ns();
        for (int i = 0; i < BATCH; i++)
            recv(udp, datagram, sizeof datagram, 0);
        const double received_ns = thread_cpu_ns();
        poll(&(struct pollfd){.fd = udp, .events = POLLIN}, 1, 1);
        recv(udp, datagram, sizeof datagram, 0);
        cost.wake_ns += (thread_cpu_ns() - received_ns) / ROUNDS;
        cost.send_ns += (sent_ns - start_ns) / (ROUNDS * BATCH);
        cost.receive_ns += (received_ns - sent_ns) / (ROUNDS * BATCH);
    }
    close(udp);
    return cost;
}
